"""Catch the two ways in which a row goes wrong: cut into too many cells, or joined to the next."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbits.files.sheet import Sheet, as_list
from wordbits.support.columns import STRING, holding

QUOTE_IT = "If a text contains the separator {!r}, put quotation marks round that text."


@dataclass
class Body:
    """The rows of a sheet from `start` down, and the two columns that were chosen."""

    sheet: Sheet
    start: int
    text_at: int
    texts: pa.Array
    label_at: int
    labels: pa.Array

    def where(self, rows: np.ndarray) -> str:
        return self.sheet.where([self.sheet.places[self.start + i] for i in np.flatnonzero(rows)])

    def filled_from(self, position: int) -> np.ndarray:
        """Which rows have anything in this column, or to the right of it."""
        found = np.zeros(len(self.texts), dtype=bool)
        for column in range(position, len(self.sheet.columns)):
            found |= self.sheet.is_filled(column, self.start)
        return found

    def has_label_of(self, rows: np.ndarray) -> np.ndarray:
        return pc.is_in(self.labels, self.labels.filter(rows)).to_numpy(zero_copy_only=False)

    def refuse_long_rows(self, width: int) -> None:
        """A separator at the end of a row is harmless, so long as the label is still a label."""
        if not (extra := self.sheet.columns[width:]):
            return
        is_cell = [[cell is not None for cell in as_list(column[self.start :])] for column in extra]
        lengths = width + np.sum(is_cell, axis=0)
        usual = lengths <= np.bincount(lengths).argmax()
        for row in np.flatnonzero(self.filled_from(width) | ~self.has_label_of(usual)):
            raise ValueError(
                f"Line {self.sheet.places[self.start + row]} has {lengths[row]} cells, but there "
                f"are {width} columns. {QUOTE_IT.format(self.sheet.separator)}"
            )

    def mend_spills(self, named: int) -> list[str]:
        """Account for the cells to the right of the last name. Returns a note on them."""
        spilt, separator = self.filled_from(named), self.sheet.separator
        if not spilt.any():
            return []
        if separator and not spilt.all():
            if self.text_at == named - 1:
                parts = [
                    self.sheet.cells(i, self.start) for i in range(named, len(self.sheet.columns))
                ]
                joined = pc.binary_join_element_wise(
                    self.texts, *parts, pa.scalar(separator, STRING)
                )
                self.texts = pc.if_else(spilt, pc.utf8_rtrim(joined, separator), self.texts)
                return [f"Rejoined texts that ran on into unnamed columns: {self.where(spilt)}."]
            # Only a proper label further along shows that the text has not pushed the row over.
            doubtful = spilt & ~(self.has_label_of(~spilt) & (self.label_at > self.text_at))
            if doubtful.any():
                raise ValueError(
                    f"There are cells under no column name in {self.where(doubtful)}. "
                    f"{QUOTE_IT.format(separator)} If they are a column, give it a name."
                )
        return [f"Left out the cells under no column name: {self.where(spilt)}."]

    def refuse_joined_rows(self, width: int) -> None:
        """Two stray quotation marks make one text of all the rows between them."""
        separator, tall = self.sheet.separator, np.flatnonzero(holding(self.texts, b"\n"))
        known = set(self.labels.unique().to_pylist()) - {""} if len(tall) else set()
        # A text may hold separators of its own, so count to the label from its side of the row.
        at = self.label_at - width * (self.label_at > self.text_at)
        for row, text in zip(tall, self.texts.take(tall).to_pylist(), strict=True):
            whole_row = separator * self.text_at + text + separator * (width - 1 - self.text_at)
            lines = [line.split(separator) for line in whole_row.split("\n") if line]
            if all(len(line) >= width for line in lines) and any(
                line[at] in known for line in lines
            ):
                raise ValueError(
                    f'Line {self.sheet.places[self.start + row]} opens a quotation mark (") that '
                    f"closes {text.count(chr(10))} lines later, and the lines between look like "
                    "rows of their own. Remove it, or put quotation marks round the whole text "
                    'and double those inside it: """Never again".'
                )
