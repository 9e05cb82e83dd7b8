"""Sorts the inputs into tables, parses and plain text, and what is none of these."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sngdb.progress import Notify
from sngdb.readers import names, places
from sngdb.readers.columns import Roles, find_roles
from sngdb.readers.files import File, NoCorpusError, combined_digest
from sngdb.readers.formats import TABLE_READERS, format_of
from sngdb.readers.inputs import (
    as_path,
    has_known_suffix,
    is_paperwork,
)
from sngdb.readers.options import ReadOptions
from sngdb.readers.table import Table


@dataclass
class Found:
    """A table with its columns' roles, and the file that it came from, if any."""

    table: Table
    roles: Roles
    file: File | None
    path: Path | None
    digest: str
    split: str | None

    @property
    def incidental(self) -> bool:
        """Whether it came along with others, as a file in a folder or a sheet in a workbook."""
        return bool((self.file and self.file.folder) or self.table.sheet)


class Survey:
    """The inputs by kind, and those that were passed over."""

    def __init__(self, options: ReadOptions, notify: Notify) -> None:
        self.options, self.notify = options, notify
        self.split = names.usual_split(options.split) if options.split else None
        self.by_format: dict[str, list[File]] = {}
        self.tables: list[Found] = []
        self.opened: list[Table] = []
        self.skipped: list[str] = []
        self.refusals: list[NoCorpusError] = []
        self.metadata = as_path(options.metadata)

    def add_files(self, files: list[File]) -> None:
        given = self.metadata.resolve() if self.metadata else None
        unique = {file.path or id(file): file for file in reversed(files)}
        for file in reversed(unique.values()):
            if given and file.path == given:
                continue
            among_others = bool(file.folder) or len(files) > 1
            if (among_others and is_paperwork(file)) or (
                file.folder and not has_known_suffix(file)
            ):
                self.skipped.append(file.name)
                continue
            try:
                kind = format_of(file)
            except NoCorpusError as error:
                self.refuse(error, bool(file.folder))
                continue
            self.by_format.setdefault(kind, []).append(file)
            guessed = kind not in ("parquet", "xlsx") and not self.options.encoding
            if guessed and not file.encoding.lower().startswith(("utf", "ascii")):
                self.notify(f"{file.name} is read as {file.encoding}; --encoding names another.")

    def refuse(self, error: NoCorpusError, passable: bool) -> None:
        if not passable:
            raise error
        self.refusals.append(error)

    def add_table(self, table: Table, file: File | None, digest: str) -> None:
        over_parses = "conllu" in self.by_format or "trees" in self.by_format
        roles = find_roles(table, self._options_for(table), self.notify, over_parses)
        split = self.split or names.split_in(table.part or "")
        if file:
            split = split or names.split_in(file.stem + file.suffix, file.folders)
        digest = combined_digest(digest, table.part) if table.part else digest
        path = file.path if file else None
        if path and self.options.sheet and file in self.by_format.get("xlsx", []):
            path = places.of_sheet(path, self.options.sheet)
        self.tables.append(Found(table, roles, file, path, digest, split))

    def _options_for(self, table: Table) -> ReadOptions:
        """A test split often lacks the label column that the options name for the others."""
        absent: dict[str, Any] = {}
        for role in ("label", "grade"):
            wanted = getattr(self.options, role)
            missing = wanted is not None and not table.find(wanted)
            if missing and any(other.find(wanted) for other in self.opened):
                absent[role] = None
                self.notify(f"{table.name} has no column {wanted!r} for --{role}.")
        return replace(self.options, **absent)

    def open_tables(self) -> None:
        files = [(file, kind) for kind in TABLE_READERS for file in self.by_format.get(kind, [])]
        opened: list[tuple[File, Table, bool]] = []
        for file, kind in sorted(files, key=lambda entry: entry[0].name):
            describes = file.folder and file.stem.lower() == "metadata" and not self.metadata
            if describes and len(files) == 1 and len(self.by_format) > 1:
                self.metadata = file.path
                self.notify(f"Documents take their metadata from {file.name}.")
                continue
            try:
                tables = TABLE_READERS[kind](file)
            except NoCorpusError as error:
                self.refuse(error, bool(file.folder))
                continue
            opened += [(file, table, len(tables) > 1) for table in tables]
        self.opened = [table for _, table, _ in opened]
        for file, table, one_of_several in opened:
            try:
                if one_of_several and next(table.rows(), None) is None:
                    raise NoCorpusError(f"{table.name} has no rows.")
                self.add_table(table, file, file.digest)
            except NoCorpusError as error:
                self.refuse(error, bool(file.folder) or one_of_several)
