"""Check reviews, their labels and their ratings, and lay them out as flat arrays."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from wordbits.support.columns import as_column, as_table, require_same_order
from wordbits.text.names import plain

UNKNOWN = -1


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)


class Reviews:
    """The sentences of all the reviews in one list, and where each review begins."""

    def __init__(self, reviews: Iterable[Iterable[str]]) -> None:
        if not is_list(reviews) or isinstance(reviews, pd.DataFrame):
            raise TypeError("Expected a list of reviews, each of them a list of sentences.")
        self.given = reviews
        self.sentences: list[str] = []
        self.edges = [0]
        for number, review in enumerate(as_column(reviews, "reviews")):
            if not is_list(review):
                raise TypeError(
                    f"Review {number} must be a list of sentences, but is of type "
                    f"{type(review).__name__}. Cut a text with "
                    "wordbits.aspects.sentences.split_sentences, and give [] for an empty review."
                )
            for sentence in review:
                if not isinstance(sentence, str):
                    raise TypeError(f"Review {number} holds {sentence!r}, which is not a text.")
                self.sentences.append(sentence)
            self.edges.append(len(self.sentences))
        self.sizes = np.diff(self.edges)

    def __len__(self) -> int:
        return len(self.sizes)

    def split(self, values: Any) -> list[Any]:
        """Cut something with an entry per sentence into a piece per review."""
        return [values[start:end] for start, end in pairwise(self.edges)]

    def label_numbers(self, labels: Iterable[Any] | None, aspects: Sequence[Any]) -> np.ndarray:
        """Each sentence's place in `aspects`, or UNKNOWN. None may stand for a whole review."""
        require_same_order(reviews=self.given, labels=labels)
        rows: list[Any] = [None] * len(self) if labels is None else [*as_column(labels, "labels")]
        if len(rows) != len(self):
            raise ValueError(f"There are {len(self)} reviews, but labels for {len(rows)}.")
        for number, (row, size) in enumerate(zip(rows, self.sizes, strict=True)):
            if row is not None and (not is_list(row) or len(row) != size):
                raise ValueError(
                    f"Review {number} has {size} sentences, so it needs a list of {size} labels "
                    f"(None where unknown), but has {row!r}."
                )
            rows[number] = [None] * size if row is None else row
        flat = pd.Index(list(chain.from_iterable(rows)), dtype=object)
        numbers = pd.Index(aspects, dtype=object).get_indexer(flat)
        if len(strangers := flat[(numbers == UNKNOWN) & flat.notna()]):
            raise ValueError(f"The label {strangers[0]!r} is none of the aspects {list(aspects)}.")
        return numbers

    def rating_table(self, ratings: Any, aspects: Sequence[Any]) -> np.ndarray:
        """A row per review and a column per aspect, with NaN where a rating is missing.

        Named columns are found by name, and an aspect with no column is unrated. Columns with no
        names must be in the order of the aspects.
        """
        if ratings is None:
            return np.full((len(self), len(aspects)), np.nan)
        require_same_order(reviews=self.given, ratings=ratings)
        table = as_table(ratings)
        if len(table) != len(self):
            raise ValueError(f"There are {len(self)} reviews, but {len(table)} rows of ratings.")
        if table.columns.equals(pd.RangeIndex(len(aspects))):
            table = table.set_axis(list(aspects), axis=1)
        spare = [name for name in table.columns if name not in aspects]
        names = [aspect if aspect in table else column_for(aspect, spare) for aspect in aspects]
        if len(self) and not table.columns.isin(names).any():
            raise ValueError(
                f"ratings needs a column for each of {list(aspects)}, but has {list(table.columns)}."
            )
        table = table.reindex(columns=names)
        numbers = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
        for row, column in np.argwhere(table.notna().to_numpy(bool) & ~np.isfinite(numbers)):
            raise ValueError(
                f"Review {row} has the {aspects[column]!r} rating {table.iat[row, column]!r}, which "
                "is not a finite number. Use None or NaN for a missing rating."
            )
        return numbers


def column_for(aspect: Any, columns: list[Any]) -> Any:
    """The column with this aspect's name retyped. A near miss must not leave it unrated."""
    wanted, spelt = plain(str(aspect)), {name: plain(str(name)) for name in columns}
    retyped = [name for name in spelt if spelt[name] == wanted]
    if len(retyped) == 1:
        return retyped[0]
    near = get_close_matches(wanted, spelt.values(), cutoff=0.8)
    if alike := [n for n in spelt if spelt[n] in near or wanted in re.split(r"[ _.-]", spelt[n])]:
        raise ValueError(
            f"ratings has no column {aspect!r}, but has {alike}. Rename the one that is meant, or "
            "leave them out."
        )
    return aspect
