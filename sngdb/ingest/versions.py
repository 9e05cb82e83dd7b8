"""How the files on disk differ from those that a corpus was read from."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from sngdb.display import to_json
from sngdb.errors import InputError
from sngdb.progress import Notify
from sngdb.readers import ReadOptions
from sngdb.readers.files import File, combined_digest, storable
from sngdb.readers.inputs import as_path
from sngdb.readers.places import on_disk
from sngdb.readers.sources import FoundSource
from sngdb.store.session import Session

_HALF = 16  # A stored digest is that of the file's bytes, then that of all that shaped its rows.


def place(source: FoundSource) -> str | None:
    return storable(str(source.path)) if source.path else None


def version(source: FoundSource, options: ReadOptions) -> str:
    """Other options, or another split in its name, make the same bytes mean other rows."""
    meaning = combined_digest(source.digest, repr(source.named), to_json(asdict(options)))
    return f"{source.content:{_HALF}.{_HALF}}{meaning[:_HALF]}"


class StoredFiles:
    def __init__(
        self, session: Session, corpus: str, inputs: Sequence[object], options: ReadOptions
    ) -> None:
        self._session, self._corpus, self._options = session, corpus, options
        self.versions = self._load()
        self._given = {path.resolve() for path in map(as_path, inputs) if path}
        self._gone = {path for path in self.versions if not on_disk(path)}
        self._covered = [
            path
            for path in self.versions
            if os.path.isfile(path) and self._given & {Path(path), *Path(path).parents}  # noqa: PTH113
        ]
        self.void = {path for path in self._covered if _is_blank(path)}

    def _load(self) -> dict[str, str]:
        return dict(self._session.run("ingest/unchanged_files", corpus=self._corpus).fetchall())

    def without_void(self, inputs: Sequence[object]) -> list[object]:
        def is_void(given: object) -> bool:
            path = as_path(given)
            return path is not None and str(path.resolve()) in self.void

        return [given for given in inputs if not is_void(given)]

    def check_skipped(self, sources: Sequence[FoundSource]) -> None:
        """A stored file that the readers pass over must not leave its old rows unnoticed."""
        current = set(map(place, sources))
        self._gone -= current
        superseded = {str(path) for source in sources for path in source.supersedes}
        self.void |= (superseded & self.versions.keys()) - current
        for path in self._covered:
            if path in current or path in self.void or self._options.aligned:
                continue
            if File(Path(path), self._options).digest[:_HALF] != self.versions[path][:_HALF]:
                raise InputError(
                    f"{path} has changed, and is no longer read as part of {self._corpus}. "
                    "Ingest it alone to see why, or empty it to drop its rows. Nothing was changed."
                )

    def to_read(self, sources: Sequence[FoundSource], notify: Notify) -> list[FoundSource]:
        """The sources that are new or changed, without exact copies of others."""
        now = [(source, version(source, self._options)) for source in sources]
        unchanged = {place(s) for s, digest in now if self.versions.get(place(s) or "") == digest}
        held = {digest: source for source, digest in now if place(source) in unchanged}
        changed = []
        for source, digest in now:
            if place(source) in unchanged:
                continue
            original = held.setdefault(digest, source)
            if original is source or place(source) in self.versions:
                changed.append(source)
            else:
                notify(f"Skipped {source.name}: it is a copy of {original.name}.")
        return changed

    def note_states(self) -> None:
        self._session.run("ingest/file_states", gone=sorted(self._gone), void=sorted(self.void))

    def tell_of_namesakes(self, sources: Sequence[FoundSource], notify: Notify) -> None:
        """A new file may have been meant to replace its namesake, or to be a corpus of its own."""
        stored = self._load()
        paths = set(filter(None, map(place, sources)))
        new = {Path(path).name for path in (paths & stored.keys()) - self.versions.keys()}
        for path in sorted(stored.keys() - paths):
            if Path(path).name in new and not self._given & set(Path(path).parents):
                notify(
                    f"{self._corpus} also keeps the rows of {path}. To have only the new file's, "
                    "remove the corpus and ingest again, or give another --name."
                )
                return

    def tell_of_gone(self, notify: Notify) -> None:
        """Of those that have rows left, and were in a folder that has just been read."""
        missed = [
            Path(path).name
            for path in sorted(self._gone & self._load().keys())
            if self._given & set(Path(path).parents)
        ]
        if missed:
            more = f" and {len(missed) - 3:,} more" if len(missed) > 3 else ""
            notify(
                f"Gone from the folder: {', '.join(missed[:3])}{more}. The rows stay in "
                f"{self._corpus}; to drop a file's rows, leave an empty file in its place."
            )


def _is_blank(path: str) -> bool:
    file = File(Path(path), ReadOptions())
    with file.binary() as stream:
        start = stream.read(4096)
    return len(start) < 4096 and not start.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
