"""The connection that every group of methods shares."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Self, TextIO

from sngdb.atomic import Output, text_output
from sngdb.errors import UsageError
from sngdb.progress import Reporter
from sngdb.store import file
from sngdb.store.session import Session

MEMORY = ":memory:"


class Base:
    """The file is open only during a call, or during a `with` block, so it blocks no writer."""

    def __init__(self, path: str | os.PathLike[str] | None = None, *, quiet: bool = False) -> None:
        named = path or os.environ.get("SNGDB_DB") or "sngdb.duckdb"
        self.path = None if named == MEMORY else Path(named).expanduser().absolute()
        self._reporter = Reporter(quiet)
        self._session: Session | None = None
        self._holders = 0

    def __repr__(self) -> str:
        return f"sngdb.connect({str(self.path or MEMORY)!r})"

    def __enter__(self) -> Self:
        self._holders += 1
        return self

    def __exit__(self, error_type: object = None, *_: object) -> None:
        self._holders -= 1
        if not self._holders and self.path:
            self.close(keep_result=error_type is None)

    def close(self, *, keep_result: bool = True) -> None:
        """Let go of the file. A database in memory is discarded."""
        session, self._session = self._session, None
        if session:
            with ExitStack() as stack:
                stack.callback(session.connection.close)
                if keep_result:
                    session.settle()

    @contextmanager
    def _reading(self) -> Iterator[Session]:
        with self:
            if not self._session:
                self._session = file.open_for_reading(self.path) if self.path else file.in_memory()
                self._session.reporter = self._reporter
            yield self._session

    def _reading_if_there(self, *, needed: bool) -> AbstractContextManager[Session | None]:
        there = not self.path or file.exists(self.path)
        return self._reading() if there or needed else nullcontext()

    @contextmanager
    def _writing(self, *, create: bool = False) -> Iterator[Session]:
        if not self.path:
            with self._reading() as session:
                yield session
            return
        self.close()
        with file.writing(self.path, create=create) as session:
            session.reporter = self._reporter
            yield session

    def _scratch(self) -> Self:
        """An empty database in memory, where new text goes through the same SQL."""
        return type(self)(MEMORY, quiet=self._reporter.quiet)

    def _target(self, output: str | os.PathLike[str]) -> Path:
        """The path of a file to write, which must not be the database."""
        target = Path(output)
        if self.path and target.exists() and target.samefile(self.path):
            raise UsageError(f"{target} is the database itself. Name another file to write.")
        return target

    def _output(self, output: Output) -> AbstractContextManager[TextIO]:
        return text_output(None if output is None else self._target(output))
