"""The small tables in the book's `data` folder."""

from typing import Any

import pandas as pd

from wordbits.support.locations import ROOT

TABLES = ROOT / "data"


def table(name: str, **options: Any) -> pd.DataFrame:
    """Read one of the book's small tables. Options go to `pandas.read_csv`.

    >>> table("maria").shape
    (3, 2)
    """
    path = TABLES / f"{name}.csv"
    if not path.is_file():
        names = sorted(found.stem for found in TABLES.glob("*.csv"))
        raise ValueError(f"The book has no table called {name!r}. It has: {', '.join(names)}.")
    # "null" and "nan" are words like any other.
    return pd.read_csv(path, keep_default_na=False, na_values=[""], **options)
