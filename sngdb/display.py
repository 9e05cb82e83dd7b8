"""Values as text for a terminal, a page, a spreadsheet or a program. Users' text stays text."""

import csv
import html
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any, TextIO, cast

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[\d.,]*(e[-+]?\d+)?")
_INERT = {int, float, type(None)}
_SPELLED_AS_JSON = (bool, dict, list, tuple)
_MEASURED_ROWS = 1000
_WIDEST = 120


def printable(text: str) -> str:
    """With control characters spelled out, so that text cannot steer a terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class _Terminal(io.TextIOBase):
    def __init__(self, out: TextIO) -> None:
        self._out = out

    def write(self, text: str) -> int:
        self._out.write(re.sub("[^\t\n]+", lambda found: printable(found[0]), text))
        return len(text)


def guarded(out: TextIO) -> TextIO:
    """A file or a pipe gets text as it is. A terminal gets control characters spelled out."""
    return cast(TextIO, _Terminal(out)) if out.isatty() else out


def width_of(text: str) -> int:
    """In a terminal's cells: two for a Chinese character, none for a combining accent."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.2g}" if 0 < abs(value) < 1e-4 else f"{value:.4f}"
    if isinstance(value, bool | dict):
        return printable(to_json(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return printable(str(value))


def table_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """An aligned table. Widths come from the first rows, so that the rest can stream."""
    rest = iter(rows)
    first = list(islice(rest, _MEASURED_ROWS))
    by_column = [[row[i] for row in first] for i in range(len(columns))]
    widths = [
        min(_WIDEST, max(width_of(cell(value)) for value in [name, *values]))
        for name, values in zip(columns, by_column, strict=True)
    ]
    pads = [str.rjust if any(map(_is_number, values)) else str.ljust for values in by_column]
    for row in chain([columns, ["-" * width for width in widths]], first, rest):
        cells = (
            pad(text, width + len(text) - width_of(text))
            for text, width, pad in zip(map(cell, row), widths, pads, strict=True)
        )
        yield "  ".join(cells).rstrip()


def html_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(tag: str, row: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell(v))}</{tag}>" for v in row) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes stop notebooks from reading "$5 or $6" as mathematics.
    opening = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}<thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>"


def html_lines(lines: Iterable[str]) -> str:
    return f"<p>{'<br>'.join(map(html.escape, lines))}</p>"


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def to_json(value: object, indent: int | None = None) -> str:
    text = json.dumps(_plain(value), ensure_ascii=False, default=str, indent=indent)
    # JSON escapes only some control characters itself.
    return _CONTROL.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", text)


def distinct(columns: Sequence[str]) -> list[str]:
    """Names fit to be keys: a repeated one gets _1, _2…, as DuckDB gives it."""
    names: dict[str, None] = {}
    for column in columns:
        name, number = column, 0
        while name in names or (number and name in columns):
            number += 1
            name = f"{column}_{number}"
        names[name] = None
    return list(names)


def write_json(columns: Sequence[str], rows: Iterable[Sequence[Any]], out: TextIO) -> None:
    columns = distinct(columns)
    opening = "[\n"
    for row in rows:
        out.write(opening + to_json(dict(zip(columns, row, strict=True))))
        opening = ",\n"
    out.write("[]\n" if opening == "[\n" else "\n]\n")


def _spreadsheet_cell(value: object) -> object:
    if type(value) is str:
        is_formula = not value[:1].isalnum() and _FORMULA.match(value)
        return "'" + value if is_formula and not _NUMBER.fullmatch(value) else value
    return to_json(value) if isinstance(value, _SPELLED_AS_JSON) else value


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], out: TextIO) -> None:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    out = guarded(out)
    lines: list[str] = []
    # The writer quotes a carriage return only if its line terminator has one.
    writer = csv.writer(SimpleNamespace(write=lines.append), lineterminator="\r\n")
    remaining = chain([columns], rows)
    # A column at a time, so that columns of numbers are passed over at once.
    while chunk := list(islice(remaining, 2048)):
        cells = (
            column if set(map(type, column)) <= _INERT else map(_spreadsheet_cell, column)
            for column in zip(*chunk, strict=True)
        )
        writer.writerows(zip(*cells, strict=True))
        out.write("".join([line[:-2] + "\n" for line in lines]))
        lines.clear()
