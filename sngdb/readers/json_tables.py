"""JSON Lines, and JSON in the shapes that data sets and pandas write."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from sngdb.errors import InputError
from sngdb.readers import names
from sngdb.readers.files import File, NoCorpusError, storable
from sngdb.readers.table import Cells, Row, Table, grid_table
from sngdb.records import Rejected

_MAX_NESTING = 100


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(_MAX_NESTING):
        level = [
            item
            for outer in level
            if isinstance(outer, dict | list)
            for item in (outer.values() if isinstance(outer, dict) else outer)
            if not isinstance(item, str)
        ]
        if not level:
            return False
    return True


def _row(line: int, value: object) -> Row | Rejected:
    if isinstance(value, dict):
        return Row(line, value)
    return Rejected(line, "not a JSON object", json.dumps(value, ensure_ascii=False))


def _columns(rows: Iterable[Row | Rejected]) -> list[str]:
    seen: dict[str, Any] = {}
    for row in rows:
        if isinstance(row, Row):
            seen.update(row.cells)
    return list(seen)


def _as_lines(file: File) -> list[Table]:
    def rows() -> Iterator[Row | Rejected]:
        for line, text in file.lines():
            if text.isspace():
                continue
            try:
                value = json.loads(text, strict=False)
                if text.count("[") + text.count("{") >= _MAX_NESTING and _too_deep(value):
                    raise RecursionError
                yield _row(line, value)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "too long or too deep")
                yield Rejected(line, f"not valid JSON ({reason})", text.rstrip("\n"))

    columns = _columns(rows())
    return [Table(file.name, columns, rows)] if columns else []


def read_json_lines(file: File) -> list[Table]:
    whole = file.head.lstrip().startswith(("[", "{\n"))  # One JSON value, whatever the name.
    return (not whole and _as_lines(file)) or read_json(file)


def _list_table(file: File, name: str, items: list[Any]) -> Table:
    if items and all(isinstance(item, list) for item in items):
        grid = [Cells(place, item) for place, item in enumerate(items, 1)]
        return grid_table(name, partial(iter, grid), file.options, ragged=True)
    rows = [_row(place, item) for place, item in enumerate(items, 1)]
    return Table(name, _columns(rows), partial(iter, rows))


def _records(data: dict[str, Any]) -> list[Any]:
    """The rows of an object that holds columns, or rows by id, or is itself one row."""
    values = list(data.values())
    if isinstance(data.get("columns"), list) and isinstance(data.get("data"), list):
        return [data["columns"], *data["data"]]
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(data, cells, strict=True)) for cells in zip(*values, strict=True)]
    if not all(isinstance(value, dict) for value in values):
        return [data]
    if all(index.isdecimal() for index in values[0]):
        indexes = dict.fromkeys(index for column in values for index in column)
        return [{name: column.get(index) for name, column in data.items()} for index in indexes]
    return [{"id": name} | row for name, row in data.items()]


def read_json(file: File) -> list[Table]:
    try:
        with file.text() as stream:
            data = json.load(stream, strict=False)
        if _too_deep(data):
            raise RecursionError
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.lineno == 2 and (tables := _as_lines(file)):
            return tables  # JSON Lines whose first line is very long.
        raise InputError(
            f"{file.name}, line {error.lineno}: not valid JSON: {error.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{file.name}: its JSON is nested too deeply, or too long.") from None
    if isinstance(data, dict) and names.names_sides(list(data)):
        data = _records(data)
    elif isinstance(data, dict):
        parts = {
            part: items
            for part, items in data.items()
            if isinstance(items, list) and items and isinstance(items[0], dict)
        }
        if parts:
            tables = [
                _list_table(file, storable(f"{file.name} [{part}]"), parts[part]) for part in parts
            ]
            for table, part in zip(tables, parts, strict=True):
                table.part = part
            return tables
        data = _records(data)
    if not isinstance(data, list) or not data:
        raise NoCorpusError(f"{file.name} holds no rows.")
    return [_list_table(file, file.name, data)]
