"""Values as text for a terminal, a page, a spreadsheet or a program. Users' text stays text."""

import csv
import html
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, repeat
from types import SimpleNamespace
from typing import Any, TextIO, cast

_HIGH_CONTROLS = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
_CONTROL = re.compile(f"[\x00-\x1f{_HIGH_CONTROLS}]")
_UNESCAPED = re.compile(f"[{_HIGH_CONTROLS}]")
_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"
_FORMULA = re.compile(rf"\s*[{_SIGNS}]|[\t\r]")
_ODD_START = re.compile(rf"\0[\s{_SIGNS}]")
_NUMBER = re.compile(r"[-+]?[\d.,]*(e[-+]?\d+)?")
_SPELLED_AS_JSON = (bool, dict, list, tuple)
_TRUTHS: dict[object, str] = {True: "true", False: "false"}
_CHUNK = 2048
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
        extreme = 0 < abs(value) < 1e-4 or abs(value) >= 1e15
        return f"{value:.2g}" if extreme else f"{value:.4f}"
    if isinstance(value, bool | dict):
        return printable(to_json(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return printable(str(value))


def _by_columns(rows: Iterable[Sequence[Any]]) -> Iterator[list[tuple[Any, ...]]]:
    """Some rows at a time, as columns, most of which need no look at each cell."""
    remaining = iter(rows)
    while chunk := list(islice(remaining, _CHUNK)):
        yield list(zip(*chunk, strict=True))


def _cells(column: Sequence[object]) -> Sequence[str]:
    kinds = set(map(type, column))
    if kinds == {int}:
        return list(map(str, column))
    if kinds == {bool}:
        return [_TRUTHS[value] for value in column]
    if kinds == {float}:  # Large results repeat theirs. A dict would take -0.0 for 0.0.
        spelled = {value: cell(value) for value in set(column) if value}
        return [spelled.get(value) or cell(value) for value in column]
    texts = cast(Sequence[str], column)
    return texts if kinds == {str} and "".join(texts).isprintable() else list(map(cell, column))


def _padded(texts: Sequence[str], width: int, pad: Callable[[str, int], str]) -> Iterable[str]:
    if "".join(texts).isascii():
        return map(pad, texts, repeat(width))
    return [
        pad(text, width if text.isascii() else width + len(text) - width_of(text)) for text in texts
    ]


def table_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """An aligned table. Widths come from the first rows, so that the rest can stream."""
    chunks = _by_columns(rows)
    first = next(chunks, [()] * len(columns))
    widths = [
        min(_WIDEST, max(map(width_of, [cell(name), *_cells(values)])))
        for name, values in zip(columns, first, strict=True)
    ]
    pads = [str.rjust if any(map(_is_number, values)) else str.ljust for values in first]
    heading = [(name, "-" * width) for name, width in zip(columns, widths, strict=True)]
    for chunk in chain([heading, first], chunks):
        padded = map(_padded, map(_cells, chunk), widths, pads)
        yield from map(str.rstrip, map("  ".join, zip(*padded, strict=True)))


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


def _escaped(json_text: str) -> str:
    """JSON escapes only some control characters itself."""
    return _UNESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", json_text)


def to_json(value: object, indent: int | None = None) -> str:
    return _escaped(json.dumps(_plain(value), ensure_ascii=False, default=str, indent=indent))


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


def _json_values(column: Sequence[object]) -> Iterable[str]:
    if set(map(type, column)) <= {str, int, bool, type(None)}:
        # No such value holds a line break once it is JSON.
        listed = json.dumps(column, ensure_ascii=False, separators=("\n", ":"))
        return _escaped(listed)[1:-1].split("\n")
    return (
        repr(value) if type(value) is float and math.isfinite(value) else to_json(value)
        for value in column
    )


def write_json(columns: Sequence[str], rows: Iterable[Sequence[Any]], out: TextIO) -> None:
    keys = (to_json(name).replace("%", "%%") for name in distinct(columns))
    shape = "{" + ", ".join(f"{key}: %s" for key in keys) + "}"
    opening = "[\n"
    for chunk in _by_columns(rows):
        objects = map(shape.__mod__, zip(*map(_json_values, chunk), strict=True))
        out.write(opening + ",\n".join(objects))
        opening = ",\n"
    out.write("[]\n" if opening == "[\n" else "\n]\n")


def _spreadsheet_cell(value: object) -> object:
    if type(value) is str:
        is_formula = not value[:1].isalnum() and _FORMULA.match(value)
        return "'" + value if is_formula and not _NUMBER.fullmatch(value) else value
    return to_json(value) if isinstance(value, _SPELLED_AS_JSON) else value


def _spreadsheet_cells(column: Sequence[Any]) -> Iterable[object]:
    kinds = set(map(type, column)) - {type(None)}
    if kinds == {bool}:
        return map(_TRUTHS.get, column)
    harmless = kinds == {str} and not _ODD_START.search("\0" + "\0".join(filter(None, column)))
    return column if harmless or kinds <= {int, float} else map(_spreadsheet_cell, column)


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], out: TextIO) -> None:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    out = guarded(out)
    lines: list[str] = []
    # The writer quotes a carriage return only if its line terminator has one.
    writer = csv.writer(SimpleNamespace(write=lines.append), lineterminator="\r\n")
    for chunk in chain(_by_columns([columns]), _by_columns(rows)):
        writer.writerows(zip(*map(_spreadsheet_cells, chunk), strict=True))
        out.write("".join([line[:-2] + "\n" for line in lines]))
        lines.clear()
