"""Checks on a setting, with errors that name it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any

from sklearn.base import BaseEstimator


def require_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but is {value!r}.")


def require_amount(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(f"{name} must be a number, 0 or more, but is {value!r}.")


def require_choice(name: str, value: object, known: Iterable[object]) -> None:
    if value not in (choices := list(known)):
        raise ValueError(f"{name} must be one of {choices}, but is {value!r}.")


class TakesWordLists(BaseEstimator):
    """An estimator that keeps an iterator of words as a list, since each fold reads it again."""

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, reusable(value))


def reusable(value: Any) -> Any:
    if isinstance(value, Mapping) and any(isinstance(part, Iterator) for part in value.values()):
        return {key: reusable(part) for key, part in value.items()}
    return list(value) if isinstance(value, Iterator) else value
