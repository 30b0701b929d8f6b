"""Columns and tables, from whichever library made them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

STRING = pa.large_string()


def as_table(table: Any) -> pd.DataFrame:
    """A pandas table from one by pandas, polars or Arrow, or from a dict or a list of rows."""
    if isinstance(table, pd.DataFrame):
        return table
    if type(table).__name__ == "LazyFrame":
        raise TypeError("This is a query, not yet a table. Call its .collect() first.")
    if hasattr(table, "to_pandas"):
        table = table.to_pandas()
    return pd.DataFrame(table)


def as_column(values: Any, what: str) -> Any:
    """Something with one entry per document, in a fixed order: a Series, an array or a list."""
    if isinstance(values, set | frozenset):
        raise TypeError(f"The {what} are in a set, which has no order. Give a list or a column.")
    if type(values).__name__ == "Styler":
        raise TypeError('table.style is a part of pandas. The column is table["style"].')
    if isinstance(values, str | bytes):
        raise TypeError(f"Expected a list of {what}, but got one text. Put it in a list: [text].")
    if isinstance(values, Mapping) or len(getattr(values, "shape", [0])) != 1:
        raise TypeError(
            f'Expected a list of {what}, but got a table. Pick a column: table["name"].'
        )
    if hasattr(values, "to_pandas"):
        return values.to_pandas().array  # it never had an index to be matched by
    if hasattr(values, "__array__"):
        return values if hasattr(values, "dtype") else np.asarray(values)
    if not isinstance(values, Iterable):
        raise TypeError(f"Expected a list of {what}, but got {values!r}.")
    return list(values)


def require_same_order(**columns: Any) -> None:
    """Rows are paired by position, so refuse pandas objects whose indexes say otherwise."""
    named = [
        (name, c.index) for name, c in columns.items() if isinstance(c, pd.Series | pd.DataFrame)
    ]
    for (first, ours), (second, theirs) in combinations(named, 2):
        if len(ours) != len(theirs) or ours.equals(theirs):
            continue
        shared = ours.isin(theirs)
        # 0, 1, 2... is what pandas gives a column that has no index of its own.
        fresh = any(index.equals(pd.RangeIndex(len(index))) for index in (ours, theirs))
        if shared.all() or (shared.any() and not fresh):
            raise ValueError(
                f"The indexes of {first} and {second} are not in the same order, so their rows "
                f"may not belong together. To pair them by index, use {second}.loc[{first}.index]; "
                f"to pair them by position, use {second}.to_numpy()."
            )


def as_texts(texts: Iterable[str]) -> pa.Array:
    """The texts as one Arrow array, or an error that says which one is not a text."""
    column = texts if isinstance(texts, pa.Array) else as_column(texts, "texts")
    try:
        array = pa.array(column.tolist() if isinstance(column, np.ndarray) else column)
    except (pa.ArrowException, UnicodeError):
        array = pa.nulls(len(column))
    if array.null_count or array.type not in (pa.string(), STRING):
        values = column.to_pylist() if isinstance(column, pa.Array) else column
        return pa.array(map(checked_text, range(len(column)), values), STRING)
    array = array.cast(STRING)
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def checked_text(position: int, text: Any) -> str:
    if isinstance(text, str):
        return text.encode(errors="replace").decode()  # half an emoji is no part of any word
    if pd.isna(text) is True:
        raise ValueError(
            f"The text at position {position} is missing. Drop such rows first, for example "
            'with table.dropna(subset="text").'
        )
    raise TypeError(f"The text at position {position} is of type {type(text).__name__}, not str.")


def bytes_of(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """All the strings' UTF-8 bytes in a row, and the edges between one string and the next."""
    _, edges, data = strings.buffers()
    edges = np.frombuffer(edges, np.int64)[strings.offset :][: len(strings) + 1]
    return np.frombuffer(data or b"", np.uint8)[edges[0] : edges[-1]], edges - edges[0]


def holding(
    strings: pa.Array, wanted: bytes, also: Callable[[np.ndarray], np.ndarray] | None = None
) -> np.ndarray:
    """Which strings hold any of these few bytes, or one that passes the test `also`."""
    data, edges = bytes_of(strings)
    is_wanted = also(data) if also else np.zeros(len(data), dtype=bool)
    for byte in wanted:
        is_wanted |= data == byte
    found = edges[1:] > edges[:-1]
    found[found] = np.logical_or.reduceat(is_wanted, edges[:-1][found])
    return found


def rewrite(strings: pa.Array, where: np.ndarray, function: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to just those strings that may need it."""
    rows = np.flatnonzero(where)
    before = zip(rows, strings.take(rows).to_pylist(), strict=True)
    changed = {row: new for row, old in before if (new := function(old)) != old}
    if not changed:
        return strings
    sources = np.arange(len(strings))
    sources[list(changed)] = len(strings) + np.arange(len(changed))
    return pa.concat_arrays([strings, pa.array(changed.values(), STRING)]).take(sources)
