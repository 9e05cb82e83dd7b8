"""Storing parses, with all that is derived from one sentence alone."""

from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from time import monotonic

import pyarrow as pa

from sngdb.errors import ParserError
from sngdb.ingest.stems import stemmer
from sngdb.parsers import ParsedBatch, ParserSpec, concat, parse_texts
from sngdb.progress import Reporter
from sngdb.store.catalog import GIVEN
from sngdb.store.session import Session

KINDS = ("dep", "const", "seq")
# A commit has a fixed cost, and a crash loses the parses since the last one. So
# commits grow rarer as an ingest goes on.
COMMIT_TOKENS = 400_000
COMMIT_SECONDS = 10
FETCHED_TEXTS = 5000


def parser_id(session: Session, spec: ParserSpec) -> int:
    row = session.one(
        "ingest/parser_id",
        parser=spec.parser,
        model=spec.model,
        version=spec.version,
        language=spec.language,
        folder=spec.location,
    )
    return int(row["parser_id"])


@dataclass(frozen=True)
class Indexer:
    """Stores one parser's parses."""

    session: Session
    spec: ParserSpec
    kinds: Sequence[str] = KINDS

    def store(self, batch: ParsedBatch) -> None:
        """One transaction, so that a stored sentence always has its words and grams."""
        session = self.session
        with (
            session.transaction(),
            session.tables(
                batch_sentences=batch.sentences,
                batch_tokens=batch.tokens,
                batch_constituents=batch.constituents,
            ),
        ):
            parser = parser_id(session, self.spec)
            session.run("ingest/04_store_parses", parser_id=parser, given=self.spec.parser == GIVEN)
            self.derive()

    def derive(self) -> None:
        """The words and grams of the sentences in the temporary table `new_sentences`."""
        session, language = self.session, self.spec.language
        found = session.run("ingest/05_new_words", language=language).fetchall()
        words = [word for (word,) in found]
        stems = [stemmer(language)(word) for word in words]
        schema = pa.schema({"word": pa.string(), "stem": pa.string()})
        with session.tables(stems=pa.table([words, stems], schema=schema)):
            session.run("ingest/06_words", language=language)
        for kind in self.kinds:
            session.run("ingest/07_grams", kind=kind)


def parse_missing(
    indexer: Indexer, jobs: int | None, scheduler: str | None, reporter: Reporter
) -> int:
    """Parse and store the staged texts that this parser has not parsed. Returns how many."""
    session, spec = indexer.session, indexer.spec
    parser = parser_id(session, spec)
    count: int = session.one("ingest/03_unparsed_texts", parser_id=parser)["texts"]
    if not count:
        return 0
    batches = parse_texts(spec, _texts(session, count), count=count, jobs=jobs, scheduler=scheduler)
    waiting: list[ParsedBatch] = []

    def commit() -> None:
        if waiting:
            indexer.store(concat(waiting))
            waiting.clear()

    started = last_commit = monotonic()
    sharing = nullcontext() if scheduler else session.fewer_threads()
    try:
        with closing(batches), sharing, reporter.progress("Parsing", count) as advance:
            for batch in batches:
                waiting.append(batch)
                advance(len(batch.sentences))
                tokens = sum(len(batch.tokens) for batch in waiting)
                patience = max(COMMIT_SECONDS, (last_commit - started) / 4)
                if tokens >= COMMIT_TOKENS or monotonic() - last_commit >= patience:
                    commit()
                    last_commit = monotonic()
        commit()
    except (KeyboardInterrupt, ParserError):
        commit()
        raise
    return count


def _texts(session: Session, count: int) -> Iterator[str]:
    for first in range(1, count + 1, FETCHED_TEXTS):
        rows = session.run("ingest/texts_to_parse", first=first, last=first + FETCHED_TEXTS - 1)
        yield from [text for (text,) in rows.fetchall()]
