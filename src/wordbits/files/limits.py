"""How large a file may be. A small one can unpack to a huge one, so each stage checks."""

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000
MAX_FILES = 200_000
MAX_TABLES = 100


def require_within(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise ValueError(f"This is more than the limit of {limit:,} {unit}. Use a sample of it.")


def require_size(size: int) -> None:
    require_within(-(-size // 1_000_000), MAX_BYTES // 1_000_000, "MB, unpacked")


def require_shape(rows: int, columns: int) -> None:
    require_within(rows, MAX_ROWS, "rows")
    require_within(rows * columns, MAX_CELLS, "cells")
