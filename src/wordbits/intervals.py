"""How far a measured score can be trusted. Every interval is a 95% one."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from wordbits.support.columns import require_same_order


class Estimate(NamedTuple):
    """A score and its interval. A format applies to all three numbers.

    >>> f"{Estimate(0.9, 0.85, 0.95):.0%}"
    '90% (85% to 95%)'
    """

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        value, low, high = (re.sub("^-", "−", format(number, spec or ".3f")) for number in self)
        return f"{value} ({low} to {high})"

    def __repr__(self) -> str:
        return format(self)


def share_interval(correct: ArrayLike) -> Estimate:
    """The accuracy on one test set, from True or False for each document (Wilson's interval).

    >>> share_interval([True] * 8 + [False] * 2)
    0.800 (0.490 to 0.943)
    """
    correct = np.asarray(correct)
    if correct.ndim != 1 or correct.size == 0 or not np.isin(correct, [0, 1]).all():
        raise ValueError("Give True or False for each document, such as predicted == labels.")
    test = stats.binomtest(int(correct.sum()), len(correct))
    return Estimate(float(test.statistic), *map(float, test.proportion_ci(method="wilson")))


def fold_interval(scores: ArrayLike, n_folds: int = 5) -> Estimate:
    """The mean of cross-validation scores, or of their differences between two methods.

    Folds share most of their training data, so they agree more than separate experiments would.
    Nadeau and Bengio's (2003) correction widens the interval to allow for that. `n_folds` is the
    number of folds in each repeat.

    >>> fold_interval([0.80, 0.82, 0.84, 0.86, 0.88])
    0.840 (0.781 to 0.899)
    """
    scores = np.asarray(scores, dtype=float)
    if scores.ndim != 1 or n_folds < 2 or len(scores) == 0 or len(scores) % n_folds:
        raise ValueError(f"Expected a score per fold, in repeats of n_folds={n_folds}: {scores}.")
    return corrected_interval(scores, n_folds)


def corrected_interval(scores: np.ndarray, n_folds: int) -> Estimate:
    """The same for any number of splits, each of which tests on one part in `n_folds`."""
    error = scores.std(ddof=1) * np.sqrt(1 / len(scores) + 1 / (n_folds - 1))
    margin = float(stats.t.ppf(0.975, len(scores) - 1) * error)
    mean = float(scores.mean())
    return Estimate(mean, mean - margin, mean + margin)


def bootstrap_interval(statistic: Callable[..., float], *columns: ArrayLike) -> Estimate:
    """Any statistic of a test set, with the interval from redrawing its rows 1,000 times.

    >>> bootstrap_interval(lambda a, b: np.mean(a - b), [3, 4, 5], [1, 2, 3])
    2.000 (2.000 to 2.000)
    """
    require_same_order(**{f"column{n}": column for n, column in enumerate(columns, 1)})
    data = [np.asarray(column) for column in columns]
    redrawn = stats.bootstrap(
        data, statistic, n_resamples=1000, batch=50, paired=True, vectorized=False,
        method="percentile", rng=0,
    )  # fmt: skip
    return Estimate(float(statistic(*data)), *map(float, redrawn.confidence_interval))
