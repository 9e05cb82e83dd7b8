"""Excel workbooks: a table for each visible sheet."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

from sngdb.errors import InputError
from sngdb.readers.files import File, NoCorpusError
from sngdb.readers.table import Cells, Table, grid_table

_FAILED_FORMULAS = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"}


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    import openpyxl

    with file.binary() as stream:
        try:
            with warnings.catch_warnings(action="ignore"):  # Of styles, which are not read.
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            with closing(book):
                yield book
        except Exception as error:  # openpyxl has no class of its own for a damaged file.
            raise InputError(
                f"{file.name} is not a sound xlsx workbook ({error}). Unpack an archive first."
            ) from None


def _value(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Excel writes a carriage return as this, and openpyxl leaves it so.
    return None if cell in _FAILED_FORMULAS else cell.replace("_x000D_", "\r")


def _grid(file: File, title: str) -> Iterator[Cells]:
    with _opened(file) as book:
        sheet = book[title]
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield Cells(line, list(map(_value, cells)))


def read_workbook(file: File) -> list[Table]:
    with _opened(file) as book:
        states = {sheet.title: sheet.sheet_state for sheet in book.worksheets}
    titles = [title for title, state in states.items() if state == "visible"]
    if wanted := file.options.sheet:
        titles = [title for title in states if title.casefold() == wanted.casefold()]
        if not titles:
            raise InputError(f"{file.name} has no --sheet {wanted!r}, only {', '.join(states)}.")
    tables = []
    for title in titles:
        name = file.name if len(states) == 1 else f"{file.name} [{title}]"
        with suppress(NoCorpusError):  # An empty sheet.
            tables.append(grid_table(name, partial(_grid, file, title), file.options, ragged=True))
            tables[-1].part = title
    if not tables:
        raise NoCorpusError(f"{file.name} holds no rows.")
    for table in tables if len(tables) > 1 else []:
        table.sheet = table.part
    return tables
