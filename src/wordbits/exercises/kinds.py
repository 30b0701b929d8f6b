"""The three kinds of checked exercise, and how each judges an answer."""

from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

NOT_ANSWERED = "Not answered yet."
RETURN_IT = "Your function prints, but returns nothing. Give the answer back with return."
NOT_A_NUMBER = "Give one number, such as 0.25 or 1/4."


@dataclass(frozen=True)
class Verdict:
    """True if the answer was right. Shows itself as a message."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        colour = "#009E73" if self else "#7F7F7F" if self.message == NOT_ANSWERED else "#D55E00"
        style = f"border-left:4px solid {colour};padding:0.3em 0.8em;white-space:pre-wrap"
        return f'<div class="mathjax_ignore" style="{style}">{escape(self.message)}</div>'


BLANK = Verdict(False, NOT_ANSWERED)


def right(message: str) -> Verdict:
    return Verdict(True, f"Correct. {message}".strip())


def wrong(message: str) -> Verdict:
    return Verdict(False, f"Not yet. {message}".strip())


def is_blank(answer: Any) -> bool:
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(". "))


def read_number(typed: str) -> Fraction:
    return Fraction(typed[:-1]) / 100 if typed.endswith("%") else Fraction(typed)


@dataclass(frozen=True)
class Number:
    """The answer is a number. `mistakes` maps each known wrong value to its hint."""

    answer: float
    tolerance: float
    mistakes: dict[float, str]
    hint: str
    praise: str = ""

    def verdicts(self) -> list[tuple[float, Verdict]]:
        """The values that are recognised, each with its verdict. The website gets this list."""
        mistakes = [(float(value), wrong(hint)) for value, hint in self.mistakes.items()]
        return [(float(self.answer), right(self.praise)), *mistakes]

    def judge(self, answer: Any) -> Verdict:
        try:
            given = float(
                read_number(answer) if isinstance(answer, str) else np.asarray(answer).item()
            )
        except (TypeError, ValueError, ArithmeticError):
            return wrong(NOT_A_NUMBER)
        near = (v for value, v in self.verdicts() if abs(given - value) <= self.tolerance)
        return next(near, wrong(self.hint))


@dataclass(frozen=True)
class Choice:
    """The answer is a letter. `feedback` says, for each letter, why it is right or wrong."""

    answer: str
    feedback: dict[str, str]

    def judge(self, answer: Any) -> Verdict:
        letter = str(answer).strip("(). ").lower()
        if letter not in self.feedback:
            return wrong(f"Answer with one letter, in quotes: {', '.join(self.feedback)}.")
        return (right if letter == self.answer else wrong)(self.feedback[letter])


@dataclass(frozen=True)
class Code:
    """The answer is a function, which must agree with `answer` on each tuple of arguments.

    `mistakes` maps functions that make a known mistake to their hints.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: dict[Callable[..., Any], str] = field(default_factory=dict)
    praise: str = ""

    def outcomes(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for arguments in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*deepcopy(arguments)))
            except Exception as error:
                results.append(error)
        return results

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return wrong("Pass the function itself, with no brackets after its name.")
        with redirect_stdout(StringIO()) as printed:
            given = self.outcomes(answer)
        print(printed.getvalue(), end="")  # a student may be printing to find a fault
        if all(result is None or result is ... for result in given):
            return wrong(RETURN_IT) if printed.getvalue() else BLANK
        expected = self.outcomes(self.answer)
        if same(given, expected):
            return right(self.praise)
        for mistake, hint in self.mistakes.items():
            if same(given, self.outcomes(mistake)):
                return wrong(hint)
        i = next(i for i in range(len(given)) if not same(given[i], expected[i]))
        did = "raised" if isinstance(given[i], Exception) else "gave"
        arguments = ", ".join(map(repr, self.cases[i]))
        return wrong(f"For {arguments}\nit {did} {given[i]!r}\nbut should give {expected[i]!r}")


def plain(value: Any) -> Any:
    """Lists and dicts in place of arrays and tables: the container is the student's choice."""
    if isinstance(value, pd.Series) and pd.api.types.is_string_dtype(value.index):
        return value.to_dict()
    if sparse.issparse(value):
        value = value.toarray()
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.DataFrame | pd.Index):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, tuple) else value


def same(given: Any, expected: Any) -> bool:
    if isinstance(given, pd.Series) and isinstance(plain(expected), list):
        given = given.tolist()
    given, expected = plain(given), plain(expected)
    if isinstance(expected, Exception):
        return type(given) is type(expected)
    if isinstance(expected, dict):
        keys_agree = isinstance(given, dict) and given.keys() == expected.keys()
        return keys_agree and all(same(given[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        sizes_agree = isinstance(given, list) and len(given) == len(expected)
        return sizes_agree and all(map(same, given, expected))
    if isinstance(expected, int | float) and isinstance(given, int | float):
        return bool(np.isclose(given, expected, rtol=1e-6, atol=1e-9, equal_nan=True))
    return bool(given == expected)


Exercise = Number | Choice | Code
