"""Predict all of a review's ratings together, each from its own part of the text."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted

from wordbits.aspects.softmax import Softmax
from wordbits.support.columns import as_table, require_same_order
from wordbits.support.settings import require_amount

MAX_CELLS = 20_000_000
Evidence = Mapping[Any, Any]


class JointRatings(BaseEstimator):
    """Score whole vectors of ratings: each rating by its own evidence, and each pair by its fit.

    The score of a vector v is the sum over a of gamma[a, v_a] . evidence[a], plus the sum over
    pairs of alpha[i, j, v_i, v_j]. A softmax over the vectors seen in training makes probabilities.
    Each gamma is a slope shared along the scale plus a part of its own, so that what is learnt
    about four stars also helps with five.

    Reviews times distinct vectors may be 20 million at most.

    Examples
    --------
    >>> ratings = pd.DataFrame({"food": [1, 5] * 5, "overall": [2, 4] * 5})
    >>> said = np.array([[1, 0], [0, 1]] * 5)  # columns for "bland" and "tasty"
    >>> model = JointRatings().fit({"food": said, "overall": said}, ratings)
    >>> chances = model.predict_proba({"food": [[0, 1]], "overall": [[0, 0]]})
    >>> model.vectors_.iloc[chances.argmax()].to_dict()
    {'food': 5, 'overall': 4}
    """

    def __init__(self, weight_decay: float = 1.0) -> None:
        self.weight_decay = weight_decay

    def fit(self, evidence: Evidence, ratings: pd.DataFrame) -> Self:
        """`evidence` maps each column of `ratings` to a matrix with a row per review."""
        require_amount("weight_decay", self.weight_decay)
        ratings = as_table(ratings)
        if ratings.shape[1] < 2 or ratings.empty:
            raise ValueError("ratings needs at least one review, and two or more columns.")
        if len(gaps := ratings.columns[ratings.isna().any()]):
            raise ValueError(f"Some {gaps[0]!r} ratings are missing. Drop those reviews first.")
        numbers = check_array(ratings, input_name="ratings")
        vectors, truth = np.unique(numbers, axis=0, return_inverse=True)
        self.vectors_ = pd.DataFrame(vectors, columns=ratings.columns)
        matrices = self._matrices(evidence)
        for name in ratings:
            require_same_order(evidence=evidence[name], ratings=ratings)
        if matrices[0].shape[0] != len(ratings):
            raise ValueError(f"Give evidence for each of the {len(ratings)} rated reviews.")
        self.codes_ = [slope_and_levels(column) for column in vectors.T]
        pairs = [one_hot(vectors[:, pair]) for pair in combinations(range(vectors.shape[1]), 2)]
        self.pairs_ = sparse.hstack(pairs, format="csr")
        sizes = [X.shape[1] * code.shape[1] for X, code in zip(matrices, self.codes_, strict=True)]
        self.widths_ = [X.shape[1] for X in matrices]
        self.edges_ = np.cumsum([self.pairs_.shape[1], *sizes])
        scores, back = (partial(step, matrices=matrices) for step in (self._scores, self._back))
        targets, zeros = one_hot(truth).toarray(), np.zeros(self.edges_[-1])
        self.weights_, _ = Softmax(scores, back, targets, zeros, self.weight_decay).minimise(zeros)
        return self

    def predict_proba(self, evidence: Evidence) -> np.ndarray:
        """A row per review, and a column for each row of `vectors_`."""
        check_is_fitted(self, "weights_")
        matrices = self._matrices(evidence)
        if (widths := [X.shape[1] for X in matrices]) != self.widths_:
            raise ValueError(f"The evidence has {widths} columns, but had {self.widths_} in fit.")
        return softmax(self._scores(self.weights_, matrices), axis=1)

    def _matrices(self, evidence: Evidence) -> list[Any]:
        if missing := [name for name in self.vectors_ if name not in evidence]:
            raise ValueError(f"There is no evidence for the ratings {missing}.")
        matrices = [check_array(evidence[name], "csr", dtype=float) for name in self.vectors_]
        if len(heights := {X.shape[0] for X in matrices}) > 1:
            raise ValueError(f"Each matrix needs a row per review, but they have {heights} rows.")
        if (n_reviews := heights.pop()) * len(self.vectors_) > MAX_CELLS:
            raise ValueError(
                f"{n_reviews:,} reviews times {len(self.vectors_):,} vectors of ratings is over "
                f"{MAX_CELLS:,}. Use fewer reviews at a time, or round the ratings."
            )
        return matrices

    def _scores(self, weights: np.ndarray, matrices: list[Any]) -> np.ndarray:
        alpha, *gammas = np.split(weights, self.edges_[:-1])
        votes = [X @ g.reshape(X.shape[1], -1) for X, g in zip(matrices, gammas, strict=True)]
        return np.hstack(votes) @ np.hstack(self.codes_).T + self.pairs_ @ alpha

    def _back(self, errors: np.ndarray, matrices: list[Any]) -> np.ndarray:
        parts = [X.T @ (errors @ code) for X, code in zip(matrices, self.codes_, strict=True)]
        return np.concatenate([self.pairs_.T @ errors.sum(axis=0), *parts], axis=None)


def one_hot(values: np.ndarray) -> sparse.csr_matrix:
    """A column for each distinct value, or each distinct row."""
    _, columns = np.unique(values, axis=0, return_inverse=True)
    return sparse.csr_matrix((np.ones(len(columns)), (np.arange(len(columns)), columns)))


def slope_and_levels(ratings: np.ndarray) -> np.ndarray:
    """For each rating, its place on the scale from -1 to 1, and then a column per level."""
    place = np.interp(ratings, [ratings.min(), ratings.max()], [-1, 1])
    return np.column_stack([place, one_hot(ratings).toarray()])
