"""The sentence model's scores, and the loss that they are fitted to.

The weights are one matrix with a row per word. Its columns are theta for each aspect, and then phi
for each rating of each aspect. An extra, last row starts with each aspect's bias.
"""

from functools import partial

import numpy as np
from scipy import sparse

from wordbits.aspects.softmax import Softmax

MAX_LEVELS = 11


class Layout:
    """What each column of the weights is for, given the ratings seen in training."""

    def __init__(self, ratings: np.ndarray) -> None:
        self.levels = [levels_of(column[~np.isnan(column)]) for column in ratings.T]
        n_aspects = len(self.levels)
        aspects = np.arange(n_aspects)
        owners = np.append(aspects, aspects.repeat([len(levels) for levels in self.levels]))
        self.to_aspects = np.eye(n_aspects)[owners]

    def switches(self, ratings: np.ndarray) -> np.ndarray:
        """How much each column counts, for each row of ratings.

        A rating switches on its own phi, less the mean of that aspect's phis. So phi sums to zero
        over the ratings, and a missing rating, which switches nothing on, is an average one.
        """
        blocks = [np.ones(ratings.shape)]
        for given, levels in zip(ratings.T, self.levels, strict=True):
            if len(levels):
                nearest = np.searchsorted((levels[1:] + levels[:-1]) / 2, given)
                centred = np.eye(len(levels)) - 1 / len(levels)
                blocks.append(centred[nearest] * ~np.isnan(given)[:, None])
        return np.hstack(blocks)

    def scores(self, weights: np.ndarray, X: sparse.csr_matrix, switches: np.ndarray) -> np.ndarray:
        """z[s, a]: the bias, plus theta and the phi switched on for each word of sentence s."""
        bias = weights[-1, : len(self.levels)]
        return bias + (X @ weights[:-1] * switches) @ self.to_aspects

    def loss(
        self,
        X: sparse.csr_matrix,
        switches: np.ndarray,
        targets: np.ndarray,
        centre: np.ndarray,
        weight_decay: float,
    ) -> Softmax:
        """`targets` has a row per sentence and a column per aspect. A row of zeros is ignored."""
        counted = targets.any(axis=1)
        X, switches, targets = X[counted], switches[counted], targets[counted]
        by_word = X.T

        def back(errors: np.ndarray) -> np.ndarray:
            gradient = np.zeros(centre.shape)
            gradient[:-1] = by_word @ (errors @ self.to_aspects.T * switches)
            gradient[-1, : len(self.levels)] = np.ones(len(errors)) @ errors
            return gradient

        def stiffness(uncertainty: np.ndarray) -> np.ndarray:
            return np.append(by_word @ uncertainty, uncertainty.sum())[:, None]

        scores = partial(self.scores, X=X, switches=switches)
        return Softmax(scores, back, targets, centre, weight_decay, stiffness)


def levels_of(ratings: np.ndarray) -> np.ndarray:
    """The ratings that get a phi of their own. A fine scale is thinned to its deciles."""
    levels = np.unique(ratings)
    if len(levels) <= MAX_LEVELS:
        return levels
    return np.unique(np.quantile(ratings, np.linspace(0, 1, MAX_LEVELS), method="nearest"))
