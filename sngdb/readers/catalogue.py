"""What is known of documents from outside them: their sub-folders, and a table of metadata."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath

from sngdb.errors import InputError
from sngdb.readers import names
from sngdb.readers.files import File, combined_digest, storable
from sngdb.readers.options import ReadOptions
from sngdb.readers.pairs import cell_text, row_metadata
from sngdb.readers.table import Table
from sngdb.records import Record, Rejected, Text


def document_name(file: File) -> str:
    return storable((file.relative.parent / file.stem).as_posix())


class Catalogue:
    def __init__(self, table: Table | None, options: ReadOptions) -> None:
        self.levels = [level.strip() for level in re.split("[,/]", options.folders or "")]
        self.entries: dict[str, dict[str, object]] = {}
        if table is None:
            return
        usual = f"{names.DOCUMENTS} id name".split()
        by_key = {names.key(column): column for column in table.columns}
        column = next((by_key[name] for name in usual if name in by_key), table.columns[0])
        for row in table.rows():
            if isinstance(row, Rejected):
                raise InputError(f"{table.name}, line {row.line}: {row.reason}.")
            name = (cell_text(row, column) or "").replace("\\", "/").removeprefix("./")
            about = row_metadata(row, {column})
            if name and self.entries.setdefault(name, about) != about:
                raise InputError(f"{table.name}, line {row.line}: {name!r} has a row already.")

    def entry(self, file: File) -> dict[str, object] | None:
        spellings = (file.name, document_name(file), PurePosixPath(file.name).name, file.stem)
        return next((self.entries[name] for name in spellings if name in self.entries), None)

    def about(self, file: File) -> dict[str, object]:
        folders = [storable(part) for part in file.relative.parent.parts]
        about: dict[str, object] = {}
        if any(self.levels):
            about.update(zip(self.levels, folders, strict=False))
        elif folders:
            about["folder"] = "/".join(folders)
        return about | (self.entry(file) or {})

    def digest(self, content: str, about: dict[str, object]) -> str:
        """A change of metadata is a change of the source."""
        if not about and not self.entries:
            return content
        return combined_digest(content, repr(about), self._entries_digest)

    @cached_property
    def _entries_digest(self) -> str:
        return combined_digest(repr(self.entries))

    def describe(
        self,
        records: Iterable[Record],
        about: dict[str, object],
        document: str | None,
        split: str | None,
    ) -> Iterator[Record]:
        for record in records:
            if isinstance(record, Text):
                line, content, own, own_split, source_id, metadata = record
                if about or self.entries:
                    metadata = {**about, **self.entries.get(own or "", {}), **(metadata or {})}
                record = Text(
                    line, content, own or document, own_split or split, source_id, metadata or None
                )
            yield record
