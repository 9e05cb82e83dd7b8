"""Streaming the readers' records into temporary tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from sngdb.display import to_json
from sngdb.errors import InputError
from sngdb.ingest.background import Background
from sngdb.ingest.sentences import COMMIT_TOKENS, Indexer
from sngdb.parse import Parse
from sngdb.parsers import ParsedBatch, concat, to_batch
from sngdb.records import Pair, Rejected, Source, Text

BATCH_RECORDS = 50_000
# As Python objects, parses take ten times the memory that they take in Arrow.
TABULATED_AT_ONCE = 200
_SIDES = {Pair: ("side1", "side2"), Text: ("content",)}
_NUMBERS = ("source", "ordinal", "line", "parse1", "parse2", "label")
_STRINGS = (
    "text1", "text2", "source_label", "split", "document",
    "source_id", "source_id1", "source_id2", "metadata",
)  # fmt: skip
RECORDS = pa.schema(
    {**dict.fromkeys(_NUMBERS, pa.int32()), **dict.fromkeys(_STRINGS, pa.string())}
    | {"grade": pa.float64()}
)
SOURCES = pa.schema(
    {"source": pa.int32(), **dict.fromkeys(("name", "path", "digest"), pa.string())}
)
REJECTS = pa.schema(
    {"source": pa.int32(), "line": pa.int32(), "reason": pa.string(), "content": pa.string()}
)


@dataclass
class _Batch:
    sources: list[dict[str, Any]] = field(default_factory=list)
    records: list[dict[str, Any]] = field(default_factory=list)
    rejects: list[dict[str, Any]] = field(default_factory=list)
    tabulated: list[ParsedBatch] = field(default_factory=list)
    parses: list[Parse] = field(default_factory=list)
    tokens: int = 0

    def add_parse(self, parse: Parse) -> int:
        """Returns its row among the batch's parses."""
        if len(self.parses) == TABULATED_AT_ONCE:
            self.tabulated.append(to_batch(self.parses))
            self.parses = []
        self.parses.append(parse)
        self.tokens += len(parse.tokens)
        return len(self.tabulated) * TABULATED_AT_ONCE + len(self.parses) - 1

    def is_full(self) -> bool:
        return (
            len(self.records) + len(self.rejects) >= BATCH_RECORDS or self.tokens >= COMMIT_TOKENS
        )


class Stager(Background):
    """Supplied parses are too large to stage: they are stored at once, and staged by digest.

    From the first `read` until `finish`, the session is the stager's alone.
    """

    def __init__(self, indexer: Indexer, supplied: bool | None) -> None:
        super().__init__(indexer.session)
        self.supplied = supplied  # Whether the corpus is of parses or of raw text; None if new.
        self.staged = 0
        self._indexer = indexer
        self._batch = _Batch()
        self._session.run("ingest/01_staging")

    def read(
        self, number: int, source: Source, digest: str, advance: Callable[[int], None]
    ) -> None:
        for ordinal, record in enumerate(source.records(), 1):
            if isinstance(record, Rejected):
                self._batch.rejects.append({"source": number, **record._asdict()})
            else:
                row = self._row(record, source) | {"source": number, "ordinal": ordinal}
                self._batch.records.append(row)
                self.staged += 1
            if self._batch.is_full():
                advance(len(self._batch.records))
                self.start(self._take_batch())
        path = source.path and str(source.path)
        self._batch.sources.append(
            {"source": number, "name": source.name, "path": path, "digest": digest}
        )

    def finish(self) -> None:
        self.wait()
        self._take_batch()()

    def _row(self, record: Pair | Text, source: Source) -> dict[str, Any]:
        row = record._asdict()
        row["metadata"] = to_json(record.metadata) if record.metadata else None
        for number, name in enumerate(_SIDES[type(record)], 1):
            side = row.pop(name)
            if self.supplied is None:
                self.supplied = isinstance(side, Parse)
            if self.supplied != isinstance(side, Parse):
                raise InputError(
                    f"{source.name}, line {record.line}: a corpus holds raw text or your own "
                    "parses, not both. Ingest this under another --name."
                )
            if isinstance(side, Parse):
                row[f"parse{number}"] = self._batch.add_parse(side)
            else:
                row[f"text{number}"] = side
        return row

    def _take_batch(self) -> Callable[[], None]:
        """The job of writing it. In another thread, each call to Arrow would wait for this one."""
        batch, self._batch = self._batch, _Batch()
        parses = concat([*batch.tabulated, to_batch(batch.parses)]) if batch.parses else None
        tables = {
            "source_batch": pa.Table.from_pylist(batch.sources, SOURCES),
            "record_batch": pa.Table.from_pylist(batch.records, RECORDS),
            "reject_batch": pa.Table.from_pylist(batch.rejects, REJECTS),
        }

        def write() -> None:
            if parses:
                self._indexer.store(parses)
            with self._session.tables(**tables):
                self._session.run("ingest/02_stage_records")

        return write
