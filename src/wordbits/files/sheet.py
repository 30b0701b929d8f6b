"""The cells of a file as they were saved, titles and gaps included."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbits.files.limits import require_shape
from wordbits.files.messages import some
from wordbits.support.columns import STRING, as_texts

# The number of a row, from 1, or the name of the file that it came from. 0 is above the first.
Place = int | str
ROWS_AT_THE_TOP = 100


def as_text(cell: Any) -> str:
    """A cell as a spreadsheet shows it. Only an empty cell is missing: "NA" is a value."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def as_list(cells: Any) -> Sequence[Any]:
    return cells.to_pylist() if isinstance(cells, pa.Array) else cells


@dataclass
class Sheet:
    """Columns of cells, where each row came from, and what was noticed while reading them.

    A column is an Arrow array or a sequence. It has None in a row that ends before it.
    """

    columns: list[Any]
    places: Any  # a sequence, with a Place for each row
    unit: str  # what the user would call a place: a line, a row, a record or a file
    names: list[str] | None = None  # of the columns, where the format keeps them apart
    notes: list[str] = field(default_factory=list)
    name: str = ""
    separator: str = ""

    @classmethod
    def of_rows(cls, rows: Mapping[Any, Sequence[Any]], unit: str, **about: Any) -> Self:
        require_shape(len(rows), max(map(len, rows.values()), default=0))
        return cls(list(zip_longest(*rows.values())), list(rows), unit, **about)

    def where(self, places: Sequence[Place]) -> str:
        return f"{self.unit}{'s' * (len(places) != 1)} {some(places)}"

    def start_below(self, header: Place) -> int:
        return bisect_right(self.places, header) if header else 0

    def rows(self, start: int, stop: int) -> dict[Place, list[str]]:
        rows = zip(*(as_list(column[start:stop]) for column in self.columns), strict=True)
        return {
            place: [as_text(cell) for cell in row if self.names or cell is not None]
            for place, row in zip(self.places[start:stop], rows, strict=False)
        }

    def is_filled(self, position: int, start: int = 0) -> np.ndarray:
        return pc.binary_length(pc.utf8_trim_whitespace(self.cells(position, start))).to_numpy() > 0

    def cells(self, position: int, start: int = 0) -> pa.Array:
        """A column as texts, from this row down."""
        cells = self.columns[position][start:]
        if getattr(cells, "type", None) != STRING:
            values = as_list(cells)
            if several := {list, dict} & set(map(type, values)):
                row = next(row for row, value in enumerate(values) if type(value) in several)
                name = f"“{self.names[position]}”" if self.names else f"column {position}"
                where = self.where([self.places[start + row]])
                raise ValueError(f"In {where}, {name} holds several values, not one.")
            cells = as_texts(map(as_text, values))
        return cells.fill_null("") if cells.null_count else cells

    @cached_property
    def top(self) -> dict[Place, list[str]]:
        """The rows in which to look for the column names."""
        if self.names is not None:
            return {0: self.names}
        filled: dict[Place, list[str]] = {}
        for start in range(0, len(self.places), ROWS_AT_THE_TOP):
            rows = self.rows(start, start + ROWS_AT_THE_TOP)
            filled |= {at: row for at, row in rows.items() if "".join(row).strip()}
            if len(filled) >= ROWS_AT_THE_TOP:
                break
        return filled

    def likely_header(self) -> Place:
        """The first row that is about as full as most. Titles have fewer cells."""
        filled = {at: sum(bool(cell.strip()) for cell in row) for at, row in self.top.items()}
        usual = Counter(filled.values()).most_common(1)[0][0]
        # A column of row numbers often has no name.
        return next(at for at, cells in filled.items() if cells >= max(usual - 1, min(usual, 2)))
