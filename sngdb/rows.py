"""A table of results."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self

import duckdb

from sngdb import display
from sngdb.errors import SngdbError, UsageError

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Row = dict[str, Any]
SHOWN = 40
# Arrow has no integer as wide as DuckDB's sums, and would give decimals.
_CONVERTERS: dict[str, Callable[[Any], Any]] = {"JSON": json.loads, "HUGEINT": int}


def _values(column: pa.Array) -> list[Any]:
    import pyarrow as pa

    try:
        return list(column.to_pylist())
    except ValueError:  # A struct with unnamed fields has no dict form, but DuckDB can read it.
        with duckdb.connect() as connection:
            return [v for (v,) in connection.from_arrow(pa.table({"v": column})).fetchall()]


class Rows:
    """Iterate for dicts, or call `to_arrow` or `to_pandas`."""

    def __init__(
        self,
        source: duckdb.DuckDBPyConnection | Sequence[Row],
        guard: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._guard = guard
        self._table: pa.Table | None = None
        self._cursor: duckdb.DuckDBPyConnection | None = None
        self._records: Sequence[Row] = ()
        self._converters: list[tuple[int, Callable[[Any], Any]]] = []
        self._shown: list[str] | None = None
        self._lost: str | None = None  # Why the rows cannot be read, which is not to have none.
        if isinstance(source, Sequence):
            self._records = source
            self.columns = list(source[0]) if source else []
        else:
            self._cursor = source
            described = source.description or []
            self.columns = display.distinct([column[0] for column in described])
            types = enumerate(str(column[1]) for column in described)
            self._converters = [(i, _CONVERTERS[name]) for i, name in types if name in _CONVERTERS]

    def load(self) -> None:
        """Take the result out of DuckDB, so that it outlives the connection."""
        cursor, self._cursor = self._cursor, None
        if cursor is not None and not self._lost:
            try:
                with self._guard():
                    self._table = cursor.to_arrow_table()
            except BaseException as error:
                told = isinstance(error, SngdbError)
                self._lost = str(error) if told else "The query was interrupted. Run it again."
                raise

    def _keep(self) -> None:
        self._check_not_lost()
        self.load()

    def _check_not_lost(self) -> None:
        if self._lost:
            raise UsageError(self._lost)

    def stream(self) -> Iterator[Sequence[Any]]:
        """The rows as tuples. A result that is still in DuckDB passes through once, unstored."""
        return map(self._converted, self._tuples()) if self._converters else self._tuples()

    def _converted(self, row: Sequence[Any]) -> tuple[Any, ...]:
        values = list(row)
        for index, convert in self._converters:
            if values[index] is not None:
                values[index] = convert(values[index])
        return tuple(values)

    def _chunk(self) -> list[Any]:
        if self._cursor is None:
            raise UsageError(
                "The stream was cut off, by another call or by the end of the `with` block."
            )
        return self._cursor.fetchmany(2048)

    def _tuples(self) -> Iterator[Sequence[Any]]:
        self._check_not_lost()
        if self._cursor is not None:
            self._lost = "These rows were streamed, and are not kept. Run the query again."
            with self._guard():
                yield from chain.from_iterable(iter(self._chunk, []))
        elif self._table is not None:
            for batch in self._table.to_batches(2048):
                yield from zip(*map(_values, batch.columns), strict=True)
        else:
            yield from (tuple(row[column] for column in self.columns) for row in self._records)

    def to_arrow(self) -> pa.Table:
        import pyarrow as pa

        self._keep()
        return pa.Table.from_pylist(list(self._records)) if self._table is None else self._table

    def to_pandas(self) -> pd.DataFrame:
        # DuckDB gives pandas plain numbers where Arrow would give Decimal objects.
        table = self.to_arrow()
        with duckdb.connect() as connection:
            return connection.from_arrow(table).df() if self.columns else table.to_pandas()

    def __iter__(self) -> Iterator[Row]:
        self._keep()
        return (dict(zip(self.columns, row, strict=True)) for row in self.stream())

    def __len__(self) -> int:
        self._keep()
        return len(self._records if self._table is None else self._table)

    def __getitem__(self, index: int) -> Row:
        return next(islice(self, range(len(self))[index], None))

    def showing(self, *columns: str) -> Self:
        """Narrow the table that people read. JSON, CSV, Arrow and pandas keep every column."""
        self._shown = [column for column in columns if column in self.columns]
        return self

    def _readable(self, limit: int | None) -> tuple[list[str], Iterator[Sequence[Any]]]:
        rows = islice(self.stream(), limit)
        if self._shown is None:
            return self.columns, rows
        places = [self.columns.index(column) for column in self._shown]
        return self._shown, ([row[place] for place in places] for row in rows)

    def table_lines(self, limit: int | None = None) -> Iterator[str]:
        return display.table_lines(*self._readable(limit)) if self.columns else iter(())

    def _more(self) -> str:
        hidden = len(self) - SHOWN
        return f"\n… and {hidden:,} more" if hidden > 0 else ""

    def __repr__(self) -> str:
        if self._lost:
            return f"<Rows: {self._lost}>"
        more = self._more()
        return "\n".join(self.table_lines(SHOWN)) + more

    def _repr_html_(self) -> str:
        more = self._more()
        return display.html_table(*self._readable(SHOWN)) + more
