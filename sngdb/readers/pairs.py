"""Turns a table's rows into pairs."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from sngdb.errors import InputError
from sngdb.parse import Parse
from sngdb.readers import names
from sngdb.readers.checks import RowError, checked_text
from sngdb.readers.columns import MORE_METADATA, Roles
from sngdb.readers.files import storable
from sngdb.readers.formats import TREE_START
from sngdb.readers.labels import (
    Meaning,
    are_grades,
    is_absent,
    label_key,
    number,
    settle,
    task_of_labels,
)
from sngdb.readers.options import ReadOptions
from sngdb.readers.table import Row, Table, as_text, is_blank, plain, rejected
from sngdb.readers.trees import parse_tree
from sngdb.records import Pair, Rejected, Task

# Finds the parse for a cell, given also the side's own id.
Resolver = Callable[[str, str | None], Parse]
_MAX_LABELS = 1000


def cell_text(row: Row, column: str | None) -> str | None:
    text = as_text(row.cells.get(column)) if column else None
    return text if text is None or text.isprintable() else storable(text)


def row_split(row: Row, roles: Roles, options: ReadOptions, by_name: str | None) -> str | None:
    split = options.split or cell_text(row, roles.split)
    return names.usual_split(split) if split else by_name


def row_metadata(row: Row, taken: set[str]) -> dict[str, object]:
    metadata = {
        name if name.isprintable() else storable(name): plain(cell)
        for name, cell in row.cells.items()
        if name not in taken and not is_blank(cell)
    }
    if isinstance(more := metadata.get(MORE_METADATA), str):
        with suppress(ValueError, AttributeError, RecursionError):
            metadata |= {storable(name): plain(cell) for name, cell in json.loads(more).items()}
            del metadata[MORE_METADATA]
    return metadata


class PairTable:
    def __init__(self, table: Table, roles: Roles, options: ReadOptions, split: str | None) -> None:
        assert roles.text1 and roles.text2
        self.table, self.roles, self.options, self.split = table, roles, options, split
        self.sides = (roles.text1, roles.text2)
        self.class_names = table.class_names.get(roles.label or "", ())
        self.first_labels = table.values(roles.label) if roles.label else []
        self.beside: list[PairTable] = []  # The tables read with it, which label in the same way.
        self.tree_columns = {column for column in self.sides if self._holds_trees(column)}

    def _holds_trees(self, column: str) -> bool:
        cells = self.table.values(column)
        trees = sum(isinstance(cell, str) and bool(TREE_START.match(cell)) for cell in cells)
        return 2 * trees > len(cells)

    @property
    def task(self) -> Task | None:
        return (
            self.table.task
            or task_of_labels([*self.class_names, *self.first_labels])
            or task_of_labels(self.table.values(self.roles.source_label or ""))
            or names.task_of(*self.sides, self.roles.label)
        )

    def label_keys(self) -> Iterator[str]:
        yield from map(label_key, self.class_names)
        if self.roles.label:
            rows = self.table.rows_with(self.roles.label)
            yield from (label_key(cell_text(row, self.roles.label)) for row in rows)

    def _meanings(self) -> dict[str, Meaning] | None:
        """What each label means, or None where the label column holds grades."""
        column, yes = self.roles.label, self.options.yes_labels
        counts: Counter[str] = Counter()
        if column is None:
            return {}
        for row in self.table.rows_with(column):
            if label := cell_text(row, column):
                counts[label] += 1
                if len(counts) > _MAX_LABELS:
                    break
        if not yes and self.roles.grade is None and self._holds_grades(counts):
            return None
        where = f"{self.table.name}: the column {column!r}"
        if len(counts) > _MAX_LABELS:
            raise InputError(f"{where} has too many values for a label. See --label and --grade.")
        others = (key for other in self.beside for key in other.label_keys())
        return settle(where, counts, yes, self.class_names, others)

    def _holds_grades(self, counts: Counter[str]) -> bool:
        """A file of a graded corpus may happen to have only grades such as 0.0 and 1.0."""
        if are_grades(counts.elements()):
            return True
        pointed = any(re.fullmatch(r"\s*\d+[.,]0+\s*", str(cell)) for cell in self.first_labels)
        return pointed and are_grades(cell for other in self.beside for cell in other.first_labels)

    def _side(
        self, row: Row, column: str, source_id: str | None, resolve: Resolver | None
    ) -> str | Parse:
        cell = row.cells.get(column)
        if isinstance(cell, Parse):
            return cell
        if isinstance(cell, list | dict):
            raise RowError(f"{column} holds a list or an object, not a text")
        if (text := as_text(cell)) is None:
            raise RowError(f"{column} is {'empty' if column in row.cells else 'missing'}")
        if column in self.tree_columns:
            return parse_tree(text)
        return resolve(text, source_id) if resolve else checked_text(text)

    def records(self, resolve: Resolver | None = None) -> Iterator[Pair | Rejected]:
        roles, taken, unlabelled = self.roles, self.roles.taken(), Meaning()
        if self.table.exported:
            taken.add("pair_id")  # It held only in the database that was exported.
        meanings = self._meanings()
        part = {"sheet": self.table.sheet} if self.table.sheet else {}
        grades = roles.label if meanings is None else roles.grade
        for row in self.table.rows():
            if isinstance(row, Rejected):
                yield row
                continue
            try:
                id1, id2 = cell_text(row, roles.id1), cell_text(row, roles.id2)
                side1 = self._side(row, self.sides[0], id1, resolve)
                side2 = self._side(row, self.sides[1], id2, resolve)
                if resolve:
                    id1 = id1 or _reference(row, self.sides[0], side1)
                    id2 = id2 or _reference(row, self.sides[1], side2)
                meaning = (meanings or {}).get(cell_text(row, roles.label) or "", unlabelled)
                if meaning.fault:
                    raise RowError(meaning.fault)
                grade = _grade(cell_text(row, grades))
            except RowError as error:
                yield rejected(row, str(error), cell_text(row, roles.id))
                continue
            yield Pair(
                row.line,
                side1,
                side2,
                meaning.label,
                cell_text(row, roles.source_label) if roles.source_label else meaning.source_label,
                grade,
                row_split(row, roles, self.options, self.split),
                cell_text(row, roles.id),
                id1,
                id2,
                part | row_metadata(row, taken) or None,
            )


def _reference(row: Row, column: str, side: str | Parse) -> str | None:
    """The cell, if it is a parse's id rather than its text."""
    cell = cell_text(row, column) or ""
    same = isinstance(side, str) or "".join(cell.split()) == "".join(side.text.split())
    return None if same else cell


def _grade(text: str | None) -> float | None:
    if text is None:
        return None
    grade = number(text)
    if grade is None and not is_absent(text):
        raise RowError(f"the grade {text[:40]!r} is not a number")
    return grade
