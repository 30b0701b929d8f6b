"""The formats that name their own columns: JSON and Parquet."""

import json
import re
from io import BytesIO
from itertools import chain
from typing import Any

import pyarrow as pa

from wordbits.files.limits import require_shape, require_size
from wordbits.files.sheet import Sheet
from wordbits.support.columns import STRING

# With a comma at each of these, JSON Lines is the inside of a list.
BETWEEN_VALUES = re.compile(r"(?<=[}\]])(?=[ \t]*\n\s*[^\s,}\]])")


def read_json(text: str) -> Sheet:
    try:
        values = json.loads(f"[{BETWEEN_VALUES.sub(',', text)}]", strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply to be a table.") from None
    records = records_in(values[0]) if len(values) == 1 else values
    if all(isinstance(record, list) for record in records):
        return Sheet.of_rows(dict(enumerate(map(with_no_gaps, records), 1)), "record")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ValueError(
                f'Record {number} is not an object like {{"text": ..., "label": ...}}.'
            )
    names = list(dict.fromkeys(chain.from_iterable(records)))
    require_shape(len(records), len(names))
    columns = [[record.get(name) for record in records] for name in names]
    return Sheet(columns, range(1, len(records) + 1), "record", list(map(str, names)))


def with_no_gaps(row: list[Any]) -> list[Any]:
    return ["" if cell is None else cell for cell in row]


def records_in(value: list[Any] | dict[str, Any]) -> list[Any]:
    """The rows of one JSON value, in any of the layouts that pandas' `to_json` writes."""
    if isinstance(value, list):
        return value
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    lists = [part for part in value.values() if isinstance(part, list)]
    if len(tables := [part for part in lists if part and isinstance(part[0], dict)]) == 1:
        return tables[0]
    if len(lists) == len(value):
        value = {name: dict(enumerate(column)) for name, column in value.items()}
    elif not all(isinstance(part, dict) for part in value.values()):
        return [value]
    inner = dict.fromkeys(chain.from_iterable(value.values()))
    require_shape(max(len(value), len(inner)), min(len(value), len(inner)))
    # Columns of rows, or rows of columns? The rows are the ones that are numbered, or else many.
    if max(inner, value, key=lambda keys: ("".join(map(str, keys)).isdigit(), len(keys))) is value:
        return list(value.values())
    return [{name: column.get(row) for name, column in value.items()} for row in inner]


def read_parquet(data: bytes) -> Sheet:
    from pyarrow import parquet  # slow to import

    try:
        file = parquet.ParquetFile(BytesIO(data))
        about, names = file.metadata, file.schema_arrow.names
        require_shape(about.num_rows, about.num_columns)
        require_size(sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)))
        batches, size = [], 0
        for batch in file.iter_batches(batch_size=256):
            batches.append(list(map(unpacked, batch.columns)))
            # A repeated value is stored only once.
            require_size(size := size + sum(column.nbytes for column in batches[-1]))
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"The Parquet file is damaged: {error}") from None
    columns = [pa.concat_arrays(parts) for parts in zip(*batches, strict=True)]
    return Sheet(columns or [[] for _ in names], range(1, about.num_rows + 1), "row", names)


def unpacked(column: pa.Array) -> pa.Array:
    column = column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
    return column.cast(STRING) if pa.types.is_string(column.type) else column
