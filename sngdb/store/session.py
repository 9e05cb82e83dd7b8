"""An open connection: runs the package's SQL, and turns DuckDB's errors into sngdb's."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import repeat
from pathlib import Path
from typing import Any

import duckdb

from sngdb.errors import SngdbError, StoreError, UsageError
from sngdb.imports import refusing
from sngdb.progress import Reporter
from sngdb.rows import Row, Rows
from sngdb.store import statements

DATA = Path(__file__).parent.parent / "data"


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise StoreError(
            f"{str(error).splitlines()[0]} Set SNGDB_MEMORY (such as 8GB) to allow more."
        ) from error
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise StoreError(str(error)) from error
    except duckdb.InterruptException as error:
        # Ctrl-C comes as a RuntimeError. This is one of DuckDB's threads stopping the others.
        raise UsageError(
            "The query failed part way, and DuckDB lost the reason. Run it again to see it."
        ) from error
    except duckdb.Error as error:
        if str(error).startswith("KeyboardInterrupt:"):
            raise KeyboardInterrupt from None  # It came while DuckDB was calling Arrow.
        # A macro's own message needs no pointer into the SQL that called it.
        message = re.sub(r".*closed pending query result\nError: ", "", str(error))
        own = re.match(r"Invalid Input Error: (.*?)(\n\nLINE |$)", message, re.DOTALL)
        raise UsageError(own[1] if own else message) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        if str(error).startswith("Unable to cast Python instance of type <class 'str'>"):
            raise UsageError("An argument is not valid Unicode text.") from error
        raise


def _without_data_frames() -> AbstractContextManager[None]:
    """To bind a value DuckDB imports pandas and NumPy, only to ask if it is one of theirs.

    That takes longer than most commands do. Arrow would remember a refusal, unlike DuckDB.
    """
    return nullcontext() if "pyarrow" in sys.modules else refusing("pandas", "numpy")


class Session:
    """Methods that take a `name` run `sql/<name>.sql`, binding the keywords to its $parameters."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self.reporter = Reporter(quiet=True)  # For long work that any command may set off.
        self._pending: Rows | None = None
        self._stopping = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with clear_errors():
                yield
        except KeyboardInterrupt:
            # DuckDB reports Ctrl-C but leaves its threads working, and the next call would wait.
            self.connection.interrupt()
            # Until another statement runs, the interrupted one holds the file and what it spilled.
            with suppress(duckdb.Error):
                self.connection.execute("SELECT 1")
            raise

    def execute(self, statement: Any, parameters: Any = None) -> duckdb.DuckDBPyConnection:
        if self._stopping:
            raise KeyboardInterrupt
        with suppress(SngdbError):  # Those rows keep their error for whoever reads them.
            self.settle()
        with self.guarded(), _without_data_frames():
            return self.connection.execute(statement, parameters)

    def script(self, text: str, parameters: Mapping[str, Any]) -> duckdb.DuckDBPyConnection:
        """Run each statement with the parameters that it names. The last one's result is left."""
        with clear_errors():
            parsed = self.connection.extract_statements(text)
        for statement in parsed:
            self.execute(statement, {key: parameters[key] for key in statement.named_parameters})
        return self.connection

    def run(self, name: str, /, **parameters: Any) -> duckdb.DuckDBPyConnection:
        return self.script(statements.read(name), parameters)

    def all(self, name: str, /, **parameters: Any) -> list[Row]:
        result = self.run(name, **parameters)
        columns = [column[0] for column in result.description]
        with self.guarded():
            return list(map(dict, map(zip, repeat(columns), result.fetchall())))

    def one(self, name: str, /, **parameters: Any) -> Row:
        (row,) = self.all(name, **parameters)
        return row

    def rows(self, name: str, /, **parameters: Any) -> Rows:
        """A result for the user, which may be large."""
        self.run(name, **parameters)
        return self.result()

    def result(self) -> Rows:
        """The last statement's result. It stays in DuckDB until it is read or displaced."""
        return self.hold(Rows(self.connection, self.guarded))

    def hold(self, rows: Rows) -> Rows:
        """Have these rows loaded before the next statement displaces them."""
        self._pending = rows
        return rows

    def settle(self) -> None:
        pending, self._pending = self._pending, None
        if pending is not None:
            pending.load()

    @contextmanager
    def tables(self, **tables: Any) -> Iterator[None]:
        """Let SQL read Arrow tables or data frames by name."""
        # DuckDB would import this itself, and swallow a Ctrl-C that came meanwhile.
        import pyarrow.dataset  # noqa: F401

        self.settle()
        for name, table in tables.items():
            self.connection.register(name, table)
        try:
            yield
        finally:
            # After a failure the transaction refuses everything, and that error is the one to show.
            with suppress(duckdb.Error):
                self.settle()
                for name in tables:
                    self.connection.unregister(name)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN")
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            self._pending = None
            with suppress(duckdb.Error):
                self.connection.execute("ROLLBACK")
            raise

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Make another thread's statements fail, from the one that is running on."""
        self._stopping = True
        self.connection.interrupt()
        try:
            yield
        finally:
            self._stopping = False

    @contextmanager
    def fewer_threads(self) -> Iterator[None]:
        """Leave most of the cores to other work: DuckDB's idle threads spin."""
        [(threads,)] = self.execute("SELECT current_setting('threads')").fetchall()
        self.execute("SET threads = ?", [max(threads // 4, 1)])
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self.connection.execute("SET threads = ?", [threads])

    def use_lexicon(self) -> None:
        """Make the packaged WordNet and stop lists readable as temporary views."""
        self.run("lexicon", folder=re.sub(r"[*?\[]", r"[\g<0>]", str(DATA)))
