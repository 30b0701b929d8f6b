"""Tables of counts to entropy, mutual information and its rivals. Information is in bits.

A *table* has a row for documents with the word, a row for those without, and a column per class.
The `..._of_table` functions take one table, or many stacked along further axes.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from wordbits.support.settings import require_amount, require_choice
from wordbits.tally import Tally, tally

AgainstRest = Literal["each", "weighted", "max"]
CELLS = (0, 1)  # the axes to sum over, to add up each table


def as_counts(counts: ArrayLike, smoothing: float = 0) -> np.ndarray:
    require_amount("smoothing", smoothing)
    counts = np.asarray(counts, dtype=float)
    if counts.size and not counts.min() >= 0:
        raise ValueError("Counts cannot be negative or NaN.")
    return counts + smoothing if smoothing else counts


def divide(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """top / bottom, where 0 / 0 is 0: an empty row, column or table says nothing."""
    return top / np.maximum(bottom, 1e-300)


def log2_or_0(ratio: np.ndarray) -> np.ndarray:
    """For the terms p × log2(ratio), which are 0 for an empty cell."""
    return np.log2(ratio + (ratio == 0))


def expected_counts(table: np.ndarray) -> np.ndarray:
    """What each cell would hold if rows and columns were independent: row × column / total."""
    if table.ndim < 2:
        raise ValueError("A table needs rows and columns: [[with the word...], [without it...]].")
    rows, columns = table.sum(axis=1, keepdims=True), table.sum(axis=0, keepdims=True)
    return divide(rows * columns, rows.sum(axis=0))


def entropy(counts: ArrayLike) -> float:
    """The entropy of a list (or table) of counts: H = Σ p × log2(1 / p), with p = count / total.

    >>> entropy([50, 50])
    1.0
    """
    counts = as_counts(counts)
    p = counts[counts > 0] / counts.sum()
    return float((p * np.log2(1 / p)).sum())


def mi_of_table(table: ArrayLike, smoothing: float = 0) -> np.ndarray:
    """Mutual information between a table's rows and its columns.

    MI = Σ p × log2(observed / expected), over the cells, where p = observed / total and
    expected = row total × column total / total.

    >>> print(mi_of_table([[0, 800], [6000, 1200]]).round(6))
    0.226258
    """
    observed = as_counts(table, smoothing)
    expected = expected_counts(observed)
    p = divide(observed, observed.sum(CELLS))
    bits = (p * log2_or_0(divide(observed, expected))).sum(CELLS)
    return np.maximum(bits, 0)  # rounding can leave a zero just below zero


def chi_squared_of_table(table: ArrayLike, smoothing: float = 0) -> np.ndarray:
    """Pearson's chi-squared, with no continuity correction.

    χ² = Σ (observed − expected)² / expected, over every cell of the table.

    >>> print(chi_squared_of_table([[10, 5], [0, 5]]).round(2))
    6.67
    """
    observed = as_counts(table, smoothing)
    expected = expected_counts(observed)
    return divide((observed - expected) ** 2, expected).sum(CELLS)


def pmi_of_table(table: ArrayLike, smoothing: float = 0) -> np.ndarray:
    """Pointwise mutual information of a table's top left cell: minus infinity if it is empty.

    PMI = log2(observed / expected). It is 0 if the cell's whole row or column is empty.

    >>> print(pmi_of_table([[800, 0], [1200, 6000]]))
    2.0
    >>> print(pmi_of_table([[0, 800], [6000, 1200]]))
    -inf
    """
    table = as_counts(table, smoothing)
    expected, observed = expected_counts(table)[0, 0], table[0, 0]
    with np.errstate(divide="ignore"):
        return np.log2(np.where(expected > 0, divide(observed, expected), 1))


def score_tables(
    score: Callable[..., np.ndarray],
    tables: ArrayLike,
    against_rest: AgainstRest | None = None,
    smoothing: float = 0,
) -> np.ndarray:
    """Apply one of the `..._of_table` functions to whole tables, or to each class against the rest.

    >>> table = [[4, 0, 0], [0, 4, 8]]
    >>> score_tables(mi_of_table, table, against_rest="each").round(2).tolist()
    [0.81, 0.12, 0.31]
    """
    tables = as_counts(tables)
    if against_rest is None:
        return score(tables, smoothing)
    require_choice("against_rest", against_rest, [None, *get_args(AgainstRest)])
    rest = tables.sum(axis=1, keepdims=True) - tables
    per_class = score(np.stack([tables, rest], axis=1), smoothing)
    if against_rest == "weighted":
        return np.average(per_class, axis=0, weights=tables.sum(axis=0))
    return per_class.max(axis=0) if against_rest == "max" else per_class


def score_words(
    score: Callable[..., np.ndarray],
    words: Tally,
    against_rest: AgainstRest | None = None,
    smoothing: float = 0,
) -> np.ndarray:
    return words.apply(partial(score_tables, score, against_rest=against_rest, smoothing=smoothing))


def mutual_information(
    X: Any, y: ArrayLike, *, smoothing: float = 0, against_rest: AgainstRest | None = None
) -> np.ndarray:
    """The bits that each word's presence tells about the label; also called information gain.

    MI = H(label) − H(label | word present or absent), which is `mi_of_table` of the word's table.

    Parameters
    ----------
    X : matrix, sparse or dense, of shape (documents, words)
        Any value above zero means that the word is present.
    y : list or column
        Labels of any kind, one per document.
    smoothing : float
        A count to add to every cell of each table.
    against_rest : {None, "each", "weighted", "max"}
        None scores one table of all classes. The others score each class against the rest, and
        return a row per class (in sorted order), the average weighted by class size, or the best.

    Examples
    --------
    >>> mutual_information([[1, 1], [0, 1]], ["red", "white"]).tolist()
    [1.0, 0.0]
    """
    return score_words(mi_of_table, tally(X, y), against_rest, smoothing)


def chi_squared(
    X: Any, y: ArrayLike, *, smoothing: float = 0, against_rest: AgainstRest | None = None
) -> np.ndarray:
    """Chi-squared of each word's presence against the label, over every cell of the table.

    χ² = Σ (observed − expected)² / expected. Takes the same parameters as `mutual_information`.

    >>> chi_squared([[1, 1], [0, 1]], ["red", "white"]).tolist()
    [2.0, 0.0]
    """
    return score_words(chi_squared_of_table, tally(X, y), against_rest, smoothing)


def pointwise_mutual_information(
    X: Any, y: ArrayLike, *, smoothing: float = 0, against_rest: AgainstRest | None = "max"
) -> np.ndarray:
    """How much likelier a word makes a class: PMI = log2(p(class | word) / p(class)).

    Takes the same parameters as `mutual_information`, but there is no whole-table PMI. The
    default is the best class. A class that never has the word scores minus infinity, unless
    smoothed; a word that never occurs scores 0.

    >>> pointwise_mutual_information([[1, 1], [0, 1]], ["red", "white"]).tolist()
    [1.0, 0.0]
    """
    if against_rest is None:
        raise ValueError('PMI belongs to one class: against_rest is "each", "weighted" or "max".')
    return score_words(pmi_of_table, tally(X, y), against_rest, smoothing)
