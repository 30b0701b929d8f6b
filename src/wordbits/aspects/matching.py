"""Give a review's sentences their aspects together, as an assignment problem.

Both functions take one review's scores: a row per sentence and a column per aspect.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment

from wordbits.support.settings import require_count


def as_scores(scores: ArrayLike) -> np.ndarray:
    scores = np.asarray(scores, dtype=float)
    if scores.ndim != 2 or scores.shape[1] == 0 or not np.isfinite(scores).all():
        raise ValueError("Give finite scores, with a row per sentence and a column per aspect.")
    return scores


def segment(scores: ArrayLike, may_skip: int = 0) -> np.ndarray:
    """Each sentence's aspect: the best total that leaves at most `may_skip` aspects unused.

    A review with fewer sentences than aspects is let off: each sentence takes its best aspect.

    >>> segment([[5, 1], [4, 3], [6, 0]]).tolist()
    [0, 1, 0]
    """
    scores = as_scores(scores)
    require_count("may_skip", may_skip, least=0)
    n_sentences, n_aspects = scores.shape
    chosen = scores.argmax(axis=1)
    if n_sentences < n_aspects or may_skip >= n_aspects:
        return chosen
    # Free sentences keep their best score, so only what the others give up matters. Matching on
    # that needs no free columns, and a long review no square table. A row of zeros is a skip.
    given_up = scores.max(axis=1, keepdims=True) - scores
    rows, aspects = linear_sum_assignment(np.vstack([given_up, np.zeros((may_skip, n_aspects))]))
    is_sentence = rows < n_sentences
    chosen[rows[is_sentence]] = aspects[is_sentence]
    return chosen


def summarise(scores: ArrayLike) -> dict[int, int]:
    """A different sentence for each aspect, with the best total, as {aspect: sentence}.

    If there are too few sentences, some aspects go without.

    >>> summarise([[5, 1], [4, 3], [6, 0]])
    {0: 2, 1: 1}
    """
    aspects, rows = linear_sum_assignment(as_scores(scores).T, maximize=True)
    return dict(zip(aspects.tolist(), rows.tolist(), strict=True))
