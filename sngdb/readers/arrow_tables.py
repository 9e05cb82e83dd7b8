"""Parquet files, Arrow tables and data frames."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sngdb.errors import InputError, UsageError
from sngdb.readers.files import File
from sngdb.readers.table import Row, Table, as_text, distinct_names

_BATCH = 4096


def _class_names(schema: Any) -> dict[str, list[str]]:
    """What the numbers of a label column stand for, as Hugging Face's datasets records it."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in features.items()
            if isinstance(feature, dict) and feature.get("names")
        }
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}


def _exported(schema: Any) -> dict[str, Any]:
    """What `export parquet` noted, unless the columns that it wrote have since been renamed."""
    try:
        noted = dict(json.loads(schema.metadata[b"sngdb"]))
    except (TypeError, KeyError, ValueError):
        return {}
    names = set(schema.names)
    whole = {"sentence1", "sentence2", "label"} <= names or {"text", "document"} <= names
    return noted if whole else {}


def _rows(columns: list[str], batches: Iterable[Any]) -> Iterator[Row]:
    line = 0
    for batch in batches:
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            line += 1
            yield Row(line, dict(zip(columns, cells, strict=True)))


def read_parquet(file: File) -> list[Table]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    @contextmanager
    def opened() -> Iterator[Any]:
        with file.binary() as stream:
            try:
                yield pq.ParquetFile(stream, pre_buffer=False)
            except (pa.ArrowException, ValueError, OverflowError) as error:
                raise InputError(f"{file.name} is not a sound Parquet file: {error}") from None

    def rows() -> Iterator[Row]:
        with opened() as parquet:
            yield from _rows(columns, parquet.iter_batches(_BATCH, use_threads=False))

    with opened() as parquet:
        schema = parquet.schema_arrow
        columns = distinct_names(schema.names)
    return [
        Table(
            file.name, columns, rows, class_names=_class_names(schema), exported=_exported(schema)
        )
    ]


def _from_pandas(frame: Any) -> Any:
    import pyarrow as pa

    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    arrays = []
    for _, series in frame.items():
        try:
            arrays.append(pa.array(series, from_pandas=True))
        except (pa.ArrowException, UnicodeError, OverflowError):
            # Mixed types, or surrogates: as bytes, each row is judged on its own.
            cells = zip(series, series.isna(), strict=True)
            texts = ("" if missing else as_text(cell) or "" for cell, missing in cells)
            arrays.append(pa.array([text.encode("utf-8", "surrogatepass") for text in texts]))
    return pa.table(arrays, names=[str(name) for name in frame.columns])


def read_frame(frame: Any, name: str) -> Table:
    import pyarrow as pa

    if isinstance(frame, Table):
        return frame
    named = True
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        named = list(frame.columns) != list(range(len(frame.columns)))
        arrow = _from_pandas(frame)
    elif hasattr(frame, "__arrow_c_stream__") and not hasattr(frame, "iloc"):
        try:
            arrow = pa.table(frame)
        except pa.ArrowException as error:
            raise UsageError(f"A {type(frame).__name__} is not a table: {error}") from None
    else:
        kind = type(frame).__name__
        raise UsageError(f"An input is a path, a data frame or an Arrow table, not a {kind}.")
    columns = distinct_names(arrow.column_names if named else [None] * arrow.num_columns)
    return Table(
        name,
        columns,
        lambda: _rows(columns, arrow.to_batches(_BATCH)),
        named,
        _class_names(arrow.schema),
        exported=_exported(arrow.schema),
    )


def table_digest(table: Table) -> str:
    digest = hashlib.sha256(ascii(table.class_names).encode())
    for row in table.rows():
        digest.update(ascii(row).encode())
    return digest.hexdigest()
