"""Rows with named columns, whatever the format, and how to find the header in a grid of cells."""

import datetime
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from sngdb.errors import InputError
from sngdb.readers import names
from sngdb.readers.files import NoCorpusError, storable
from sngdb.readers.labels import is_label, number
from sngdb.readers.options import ReadOptions
from sngdb.records import Rejected, Task

SAMPLE = 200
_RULE = re.compile(r"\s*+(:?-{3,}+:?)?\s*+")


class Row(NamedTuple):
    line: int  # From 1. In a format with no lines, the row's number.
    cells: Mapping[str, Any]  # A short row lacks some columns.


@dataclass
class Table:
    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row | Rejected]]
    named: bool = True  # False with no header: the columns are then column1, column2…
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    task: Task | None = None
    part: str | None = None  # The sheet or key, in a file of several tables.
    exported: Mapping[str, Any] = field(default_factory=dict)  # What `export parquet` noted.
    sheet: str | None = None  # Kept with each row, where a workbook has several.
    # The columns that can be read without the others.
    apart: Mapping[str, Callable[[], Iterator[Row | Rejected]]] = field(default_factory=dict)

    def rows_with(self, column: str) -> Iterator[Row]:
        """The sound rows, which may lack the other columns."""
        return (row for row in self.apart.get(column, self.rows)() if isinstance(row, Row))

    @cached_property
    def sample(self) -> list[Row]:
        return [row for row in islice(self.rows(), SAMPLE) if isinstance(row, Row)]

    def values(self, column: str) -> list[Any]:
        """The column's first values, without the blanks."""
        cells = (row.cells.get(column) for row in self.sample)
        return [cell for cell in cells if not is_blank(cell)]

    def find(self, wanted: str | int) -> str | None:
        """The column with this name or number."""
        if wanted in self.columns:
            return str(wanted)
        alike = [column for column in self.columns if names.key(column) == names.key(wanted)]
        if len(alike) == 1:
            return alike[0]
        if str(wanted).isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        return None

    def column(self, wanted: str | int, option: str) -> str:
        """The column that an option names."""
        if (found := self.find(wanted)) is None:
            raise NoCorpusError(
                f"{self.name} has no column {wanted!r} for {option}. {self.listing}"
            )
        return found

    @property
    def listing(self) -> str:
        shown = ", ".join(repr(column[:40]) for column in self.columns[:20])
        return f"Its columns are {shown}{', …' if len(self.columns) > 20 else ''}."


def is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    if isinstance(cell, float):
        return math.isnan(cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")  # Those are pandas's.


def as_text(cell: object) -> str | None:
    """A cell as a user would type it: 7 for 7.0, and None for a blank."""
    if isinstance(cell, str):
        return cell.strip() or None
    if is_blank(cell):
        return None
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "surrogateescape").strip() or None
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def plain(value: object) -> object:
    """The value in JSON's types."""
    if isinstance(value, str):
        return value if value.isascii() and "\0" not in value else storable(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return {storable(str(name)): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(as_text(value))


def rejected(row: Row, reason: str, source_id: str | None = None) -> Rejected:
    cells = {name: getattr(cell, "text", cell) for name, cell in row.cells.items()}
    if source_id is not None:
        cells["(id)"] = source_id  # For `predict`, which cannot tell which column held it.
    return Rejected(row.line, reason, json.dumps(plain(cells), ensure_ascii=False))


def distinct_names(cells: Sequence[object]) -> list[str]:
    seen: Counter[str] = Counter()
    columns = []
    for place, cell in enumerate(cells, 1):
        name = storable(as_text(cell) or f"column{place}")
        seen[name] += 1
        columns.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return columns


class Cells(NamedTuple):
    """A row of a delimited file or a sheet, before its columns have names."""

    line: int
    cells: Sequence[Any]


def _filled(cells: Sequence[object]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _is_name(cell: object) -> bool:
    if is_blank(cell) or names.is_usual(cell):
        return True
    if not isinstance(cell, str) or is_label(cell) or number(cell) is not None:
        return False
    return len(cell.split()) <= 4 and not re.search(r"[.!?]\W*$", cell)


def is_header(cells: Sequence[object], options: ReadOptions) -> bool:
    """Whether the row names the columns of a pair, or those that the options ask for."""
    asked = [options.text1, options.text2, options.text]
    wanted = {names.key(name) for name in asked if name and not str(name).isdecimal()}
    return wanted <= set(map(names.key, cells)) if wanted else names.names_sides(list(cells))


def _heads_labels(first: Sequence[object], place: int, body: list[Cells]) -> bool:
    below = [row.cells[place] for row in body if place < len(row.cells)]
    word = first[place]
    return names.key(word) in names.LESSER_LABELS.split() and not any(
        names.key(cell) == names.key(word) for cell in below
    )


def _looks_like_header(first: Sequence[object], body: list[Cells]) -> bool:
    # "same" or "match" heads a column of labels, unless it is one of them.
    first = [None if _heads_labels(first, place, body) else c for place, c in enumerate(first)]
    if not all(map(_is_name, first)):
        return False
    if any(names.is_usual(cell) and not is_label(cell) for cell in first):
        return True
    for place, cell in enumerate(first):
        below = [row.cells[place] for row in body if place < len(row.cells)]
        if not is_blank(cell) and sum(not _is_name(other) for other in below) > 0.8 * len(body):
            return True
    return False


def _find_start(top: list[Cells], options: ReadOptions) -> tuple[int, bool]:
    """Which row starts the table, below any title, and whether it is a header."""
    if options.header == "no":
        return 0, False
    for place, row in enumerate(top):
        if is_header(row.cells, options):
            return place, True
    usual = Counter(_filled(row.cells) for row in top).most_common(1)[0][0]
    start = next(place for place, row in enumerate(top) if _filled(row.cells) >= min(usual, 2))
    if options.header == "yes" or _looks_like_header(top[start].cells, top[start + 1 :]):
        return start, True
    # With no header, a short first row may be data, so it is reported rather than passed over.
    return 0, False


def _opens_with_text(header: list[object]) -> bool:
    return any(names.key(header[0]) == one for one, _ in names.SIDES)


def _numbers_columns(first: Sequence[object], second: Sequence[object]) -> bool:
    """Whether the first row is the 0, 1, 2 that pandas writes above columns with no names."""
    cells = list(map(as_text, first[is_blank(first[0]) :]))
    return cells == list(map(str, range(len(cells)))) and not all(
        is_blank(cell) or number(cell) is not None for cell in second
    )


def _is_heading(cells: Sequence[object], header: list[object]) -> bool:
    """The header again, where files were joined end to end, or Markdown's rule under it."""
    first = cells[0]
    if isinstance(first, str) and first.startswith("\ufeff"):
        cells = [first[1:].strip('"'), *cells[1:]]
    return cells == header or all(isinstance(c, str) and _RULE.fullmatch(c) for c in cells)


def grid_table(
    name: str,
    grid: Callable[[], Iterator[Cells | Rejected]],
    options: ReadOptions,
    *,
    ragged: bool,
) -> Table:
    """`ragged` says that cells past the last column cannot come from a stray delimiter."""
    readable = (row for row in grid() if isinstance(row, Cells) and _filled(row.cells))
    top = list(islice(readable, 50))
    if not top:
        raise NoCorpusError(f"{name} has no rows that can be read.")
    start, named = _find_start(top, options)
    header = list(top[start].cells)
    full = len(header) if named else 0  # With any columns at the end that have no name.
    if named:
        while is_blank(header[-1]):
            header.pop()
        body = [row.cells for row in top[start + 1 :]]
        numbered = (len(row) == full + 1 and str(row[0]).isdecimal() and row[-1] for row in body)
        if len(body) > 1 and all(numbered) and not ragged and _opens_with_text(header):
            header.insert(0, None)  # R writes no heading for its row numbers.
    else:
        header = [None] * Counter(len(row.cells) for row in top).most_common(1)[0][0]
    columns, width = distinct_names(header), len(header)
    numbering = not options.header and len(top) > 1 and _numbers_columns(top[0].cells, top[1].cells)
    last_above = top[start].line if named or numbering else 0

    def rows() -> Iterator[Row | Rejected]:
        for row in grid():
            if row.line <= last_above:
                continue
            if isinstance(row, Rejected):
                yield row
            elif all(map(is_blank, row.cells)) or (
                named and _is_heading(row.cells[:width], header)
            ):
                continue
            elif len(row.cells) <= width or not _filled(row.cells[width:]):
                yield Row(row.line, dict(zip(columns, row.cells, strict=False)))
            else:
                wider = distinct_names([*header, *[None] * (len(row.cells) - width)])
                long = Row(row.line, dict(zip(wider, row.cells, strict=True)))
                reason = f"{len(row.cells)} cells where the table has {width} columns"
                yield long if ragged or len(row.cells) <= full else rejected(long, reason)

    return Table(name, columns, rows, named)


def list_table(items: Sequence[object], name: str) -> Table:
    """Dicts are rows with named columns. Lists are rows without, and anything else is one cell."""
    records = []
    for item in items:
        cells = item if isinstance(item, list | tuple) else [item]
        numbered = {f"column{place}": cell for place, cell in enumerate(cells, 1)}
        records.append({str(k): v for k, v in item.items()} if isinstance(item, dict) else numbered)
    if not records:
        raise InputError(f"{name} holds no rows.")
    columns = list(dict.fromkeys(key for record in records for key in record))
    rows = [Row(line, record) for line, record in enumerate(records, 1)]
    return Table(name, columns, lambda: iter(rows), named=isinstance(items[0], dict))


def only_table(tables: list[Table], name: str) -> Table:
    if len(tables) != 1:
        raise InputError(f"{name} holds {len(tables)} tables, where one is needed.")
    return tables[0]
