"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from wordbits.files.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, require_within
from wordbits.files.sheet import Sheet
from wordbits.support.columns import STRING

SEPARATORS = "\t;,|"
SAMPLE_ROWS, SAMPLE_BYTES = 100, 100_000
# R and databases put quotation marks round every text, so there a bare NA or NULL is no text.
QUOTED_NAMES = re.compile(r'"[^"\n]*"(?:([\t;,| ])"[^"\n]*")+\n')
QUOTED_OR_MISSING = r'("(?:[^"\\]++|\\.)*+")|(?<=[\n{0}])(?:NA|NULL|\\N)(?![^\n{0}])'
BACKSLASHED = re.compile(r'\\([\\"])')


def split(text: str, separator: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines = (found[0] for found in re.finditer(r".*\n|.+", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)
    start = 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error:
        raise csv.Error(
            f'Line {start} opens a quotation mark (") that does not close at the end of a cell. '
            'Put quotation marks round the whole text, and double those inside it: "a ""big"" wine".'
        ) from None


def regularity(sample: str, separator: str) -> tuple[float, int]:
    """The share of the first rows that this separator cuts into equally many cells, and how many."""
    rows = islice(split(sample, separator), SAMPLE_ROWS) if separator in sample else ()
    widths = [len(row) for _, row in rows if row]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    return (usual[0][1] / len(widths), usual[0][0]) if usual else (0, 0)


def read_by_arrow(
    data: np.ndarray, line_ends: np.ndarray, separator: str, width: int
) -> Sheet | None:
    """A well-formed table, read several times as fast. Arrow would overlook a stray quotation mark."""
    marks = np.flatnonzero(data == ord('"'))
    outside = np.append(
        data[marks[::2] - 1], data[marks[1::2] + 1]
    )  # the data ends with a line end
    if len(marks) % 2 or not np.isin(outside, list(f'\n"{separator}'.encode())).all():
        return None
    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, STRING)),
        )
    except pa.ArrowInvalid:
        return None
    columns = [column.combine_chunks() for column in table.columns]
    ends_a_row = np.searchsorted(marks, line_ends) % 2 == 0
    first_lines = np.append(1, 2 + np.flatnonzero(ends_a_row)[:-1])
    return Sheet(columns, first_lines.tolist(), "line", separator=separator)


def read_by_line(text: str, separator: str) -> tuple[dict[int, list[str]], list[str]]:
    """The rows of any table, however ragged, and a note if its quotation marks are not CSV's."""
    try:
        return dict(split(text, separator, strict=True)), []
    except csv.Error as error:
        with suppress(csv.Error):  # R, Spark and PHP write \" for a quotation mark in a text
            doubled = BACKSLASHED.sub(lambda found: found[1].replace('"', '""'), text)
            return dict(split(doubled, separator, strict=True)), []
        # Many TSV files have no quoting. That reading is safe only if every line is a whole row.
        rows = dict(split(text, separator, quoting=csv.QUOTE_NONE))
        if len({len(row) for row in rows.values() if any(row)}) > 1:
            raise ValueError(str(error)) from None
    return rows, [
        "Kept quotation marks as part of the texts, since they do not enclose whole cells."
    ]


def has_row_names(rows: list[list[str]], quoted: bool) -> bool:
    """R's write.table starts each row with its name or number, and gives that column no heading."""
    names, *others = [row for row in rows if row]
    firsts = {row[0] for row in others if len(row) == len(names) + 1}
    whole = len(names) > 1 and len(firsts) == len(others) and any(row[-1] for row in others)
    return whole and (quoted or all(map(str.isdigit, firsts)))


def read_delimited(utf8: bytes) -> Sheet:
    sample = utf8[: utf8.find(b"\n", SAMPLE_BYTES) + 1 or None].decode()
    fits = {separator: regularity(sample, separator) for separator in SEPARATORS}
    quoted = QUOTED_NAMES.match(sample)
    separator = quoted[1] if quoted and quoted[1] == " " else max(fits, key=fits.__getitem__)
    if quoted and any(word in utf8 for word in (b"NA", b"NULL", b"\\N")):
        pattern = QUOTED_OR_MISSING.format(separator).encode()
        utf8 = re.sub(pattern, lambda found: found[1] or b'""', utf8, flags=re.DOTALL)

    data = np.frombuffer(utf8 if utf8.endswith(b"\n") else utf8 + b"\n", np.uint8)
    is_line_end = data == ord("\n")
    require_within(int(np.count_nonzero(is_line_end)), MAX_ROWS, "lines")
    if len(data) > MAX_CELLS and separator != " ":
        require_within(int(np.count_nonzero(data == ord(separator))), MAX_CELLS, "cells")
    width = fits.get(separator, (0, 0))[1]
    if width and (sheet := read_by_arrow(data, np.flatnonzero(is_line_end), separator, width)):
        return sheet
    rows, notes = read_by_line(utf8.decode(), separator)
    if rows.get(1) and has_row_names(list(rows.values()), bool(quoted)):
        rows[1].insert(0, "")
    return Sheet.of_rows(rows, "line", notes=notes, separator=separator)
