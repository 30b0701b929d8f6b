"""A table whose cells are shaded by their values, so that its pattern shows at a glance."""

from collections.abc import Collection
from html import escape
from typing import Any

import pandas as pd

from wordbits.support.columns import as_table

BLUE, ORANGE = "0,114,178", "213,94,0"
MAX_CELLS = 20_000


class ShadedTable:
    """What `shaded` returns. Styles are inline, which JupyterLab allows in untrusted notebooks."""

    def __init__(
        self,
        table: pd.DataFrame,
        digits: int,
        mark: Collection[Any],
        top: float | None,
        percent: bool,
    ) -> None:
        self.table, self.mark = table, mark
        self.unit = "%" if percent else ""
        self.format = f",.{digits}{self.unit or 'f'}"
        numbers = table.select_dtypes(["number", "bool"]).astype(float)
        self.top = top or (numbers.abs().max(axis=None) if numbers.size else 1) or 1

    def cell(self, value: Any) -> str:
        if pd.isna(value):
            return "<td></td>"
        if not (pd.api.types.is_number(value) or pd.api.types.is_bool(value)):
            return f'<td dir="auto" style="text-align:left">{escape(str(value))}</td>'
        if round(float(value), 12) == 0:
            return f'<td style="text-align:center">0{self.unit}</td>'
        strength = 0.06 + 0.36 * min(1, abs(value) / self.top)
        colour = f"rgba({BLUE if value > 0 else ORANGE},{strength:.2f})"
        text = format(value, self.format if pd.api.types.is_float(value) else ",.0f")
        return f'<td style="text-align:center;background-color:{colour}">{text}</td>'

    def heading(self, name: Any, scope: str) -> str:
        text = escape("" if name is None else str(name))
        text = f"<mark>{text}</mark>" if name in self.mark else text
        align = "center" if scope == "col" else "left"
        return f'<th scope="{scope}" dir="auto" style="text-align:{align}">{text}</th>'

    def _repr_html_(self) -> str:
        corner = escape(str(self.table.index.name or ""))
        head = "".join(self.heading(name, "col") for name in self.table.columns)
        rows = "".join(
            f"<tr>{self.heading(name, 'row')}{''.join(map(self.cell, values))}</tr>"
            for name, *values in self.table.itertuples(name=None)
        )
        return (
            '<div class="wb-table tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f'<table class="dataframe wb-shaded"><thead><tr><td style="text-align:left">{corner}'
            f"</td>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
        )

    def __repr__(self) -> str:
        return self.table.to_string(float_format=f"{{:z{self.format}}}".format)


def shaded(
    table: pd.DataFrame,
    digits: int = 2,
    mark: Collection[Any] = (),
    top: float | None = None,
    percent: bool = False,
) -> ShadedTable:
    """Show a small table with larger numbers darker: blue if positive, orange if negative.

    Parameters
    ----------
    digits : int
        Decimals to show.
    mark : list
        Names of rows or columns to highlight.
    top : float, optional
        The value that gets the darkest shade. By default, the largest in the table.
    percent : bool
        Write shares as percentages.
    """
    table = as_table(table)
    if table.size > MAX_CELLS:
        raise ValueError(f"{table.size:,} cells are too many to read: show {MAX_CELLS:,} or fewer.")
    return ShadedTable(table, digits, list(mark), top, percent)
