"""What the two Persian chapters share: English glosses, and the original study's four scores."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordbits.datasets.tables import table
from wordbits.scores import chi_squared, mutual_information, pointwise_mutual_information
from wordbits.support.labels import read_labels

NO_GLOSS = "(no gloss)"


@cache
def glosses() -> dict[str, str]:
    return table("hamshahri/glosses", index_col="word")["gloss"].to_dict()


def gloss(word: str) -> str:
    """A Persian word's rough meaning, model-labelled, or "(no gloss)" if the book has none."""
    return glosses().get(word, NO_GLOSS)


def glossed(word: str) -> str:
    """A label with both languages. English comes first, so the label as a whole runs left to right.

    >>> glossed("تیم")
    'team · تیم'
    """
    return f"{gloss(word)} · {word}"


def averaged_pmi(X: Any, y: ArrayLike) -> np.ndarray:
    """Pointwise MI averaged by class size, with 0 for a class that never has the word."""
    each = pointwise_mutual_information(X, y, against_rest="each")
    return np.average(np.nan_to_num(each, neginf=0), axis=0, weights=read_labels(y).sizes())


SCORES: dict[str, Callable[[Any, Any], np.ndarray]] = {
    "information gain": mutual_information,
    "averaged PMI": averaged_pmi,
    "averaged MI": partial(mutual_information, against_rest="weighted"),
    "chi-squared": partial(chi_squared, against_rest="weighted"),
}
