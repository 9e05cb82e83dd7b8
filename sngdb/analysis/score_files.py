"""Opening a file of predictions, and finding the columns that say which pair a row is."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from sngdb.errors import InputError
from sngdb.readers import ReadOptions, Row, Table, names, number, read_table
from sngdb.readers.inputs import as_path, existing
from sngdb.readers.labels import is_label
from sngdb.readers.table import as_text, distinct_names, list_table
from sngdb.records import Rejected

PREDICTED = "(y?pred|predict(ed|ion)|yhat|output|answer|decision)(label|class)?s?"
SCORED = (
    "(pred|predicted|model|y)?"
    "(score|p|prob|proba|probabilit(y|ie)|logit|logodd|conf|confidence|sim|similarity|cosine|dist|distance)s?"
)
DECIMAL_COMMAS = "For one column with decimal commas, say --delimiter ';'."
GOLD = (
    "gold(label)?|(y|label)?true|truelabel|truth|target|actual|labels?|quality"
    "|(is)?(duplicate|paraphrase)|entailment"
)


@dataclass
class ScoreFile:
    table: Table
    path: Path | None

    @cached_property
    def rows(self) -> list[Row]:
        rows = []
        for row in self.table.rows():
            if isinstance(row, Rejected):
                raise InputError(
                    f"{self.table.name}, line {row.line}: {row.reason}. {DECIMAL_COMMAS}"
                )
            rows.append(row)
        if not rows:
            raise InputError(f"{self.table.name} holds no rows.")
        return rows

    def cells(self, column: str) -> list[Any]:
        return [row.cells.get(column) for row in self.rows]

    def named(self, pattern: str) -> list[str]:
        """The columns whose names match, without case or punctuation."""
        return [c for c in self.table.columns if re.fullmatch(pattern, names.key(c))]

    def fault(self, index: int, complaint: str) -> InputError:
        return InputError(f"{self.table.name}, line {self.rows[index].line}: {complaint}.")


def open_scores(given: object, options: ReadOptions) -> ScoreFile:
    """A file, a data frame, or a model's output as it is: a list, an array, or scores by id."""
    path = as_path(given)
    if path and (saved := _saved_output(path)) is not None:
        given = saved
    given = _with_its_index(given)
    if not hasattr(given, "columns") and hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, dict):
        given = [{"id": key, "prediction": value} for key, value in given.items()]
    if isinstance(given, list | tuple):
        return ScoreFile(list_table(given, path.name if path else "the list"), path)
    table = read_table(given, options)
    if not table.named and options.header is None and _has_heading(table):
        table = _under_row(table, 0)
    elif len(table.columns) == 1 and options.header is None:
        # In one column, nothing but its wording tells a header from a title above it.
        for place, row in enumerate(table.sample[:5]):
            cells = list(row.cells.values())
            if any(number(cell) is not None or is_label(cell) for cell in cells):
                break
            if any(map(_is_heading, cells)):
                return ScoreFile(_under_row(table, place), path)
    return ScoreFile(table, path)


def _with_its_index(given: Any) -> object:
    """A pandas index that has a name, such as pair_id, says which pair a row is."""
    index = getattr(getattr(given, "index", None), "name", None)
    if index is None:
        return given
    if not hasattr(given, "columns"):
        named = isinstance(given.name, str) and given.name != index
        given = given.to_frame(given.name if named else "prediction")
    return given.reset_index(drop=index in given.columns)


def _saved_output(path: Path) -> object:
    """An array that NumPy saved, or JSON that holds bare values. None for a table."""
    if path.suffix.lower() == ".npy":
        try:
            return np.atleast_1d(np.load(existing(path), allow_pickle=False))
        except (ValueError, EOFError) as error:
            raise InputError(f"{path.name} is no array of numbers: {error}") from error
    if path.suffix.lower() == ".json":
        with suppress(ValueError):  # The reader of tables says what is wrong with it.
            loaded = json.loads(existing(path).read_bytes())
            if isinstance(loaded, list) and not any(isinstance(item, dict) for item in loaded):
                return loaded
            if isinstance(loaded, dict) and not any(
                isinstance(v, dict | list) for v in loaded.values()
            ):
                return loaded
    return None


def _has_heading(table: Table) -> bool:
    """The general reader misses one above labels in words, beside a data frame's index, or
    that names the classes."""
    first = list(table.sample[0].cells.values()) if table.sample else []
    if len(first) > 1 and all(is_label(cell) and number(cell) is None for cell in first):
        return all(
            number(cell) is not None for row in table.sample[1:2] for cell in row.cells.values()
        )
    return any(map(_is_heading, first))


def _is_heading(cell: object) -> bool:
    return bool(re.fullmatch(f"{PREDICTED}|{SCORED}", names.key(cell)))


def _under_row(table: Table, place: int) -> Table:
    columns = distinct_names([table.sample[place].cells.get(column) for column in table.columns])

    def rows() -> Iterator[Row | Rejected]:
        for row in islice(table.rows(), place + 1, None):
            if isinstance(row, Row):
                row = Row(row.line, dict(zip(columns, row.cells.values(), strict=False)))
            yield row

    return Table(table.name, columns, rows)


def id_column(file: ScoreFile) -> str | None:
    for name in ("pairid", *names.IDS.split(), "row", "unnamed0"):
        if found := file.named(name):
            return found[0]
    # A first column with no name is a data frame's index, or the ids of a file with no header.
    first = file.table.columns[0]
    if first == "column1" and len(file.table.columns) > 1:
        cells = list(map(as_text, file.cells(first)))
        numbers = [value for cell in cells if (value := number(cell)) is not None]
        if all(map(float.is_integer, numbers)) and len(set(cells)) > min(3, len(cells) - 1):
            return first
    return None


def side_columns(file: ScoreFile, sides: Sequence[tuple[str, str]]) -> list[str]:
    for one, two in sides:
        if file.named(one) and file.named(two):
            return [file.named(one)[0], file.named(two)[0]]
    return []


def split_column(file: ScoreFile) -> str | None:
    return next(iter(file.named("|".join(names.SPLITS.split()))), None)


def other_columns(file: ScoreFile) -> list[str | None]:
    """Those that say which pair a row is, or what its label is."""
    sides = [*side_columns(file, names.SIDES), *side_columns(file, names.SIDE_IDS)]
    return [id_column(file), split_column(file), *sides, *file.named(GOLD)]
