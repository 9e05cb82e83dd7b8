"""Putting corpora in, listing them and taking them out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from sngdb.api.base import Base
from sngdb.arguments import check_keywords
from sngdb.display import printable
from sngdb.errors import StoreError, UsageError
from sngdb.rows import Rows
from sngdb.store.catalog import all_corpora, check_corpus_name

if TYPE_CHECKING:
    from sngdb.ingest.summary import IngestSummary

UNUSED = "@unused"  # No corpus or system can have this name.
_KEYWORDS = ("name", "task", "parser", "model", "jobs", "scheduler")
_MANY = (list, tuple, GeneratorType)


@contextmanager
def _explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        if cause := re.search("No space left on device|File too large|quota exceeded", str(error)):
            raise StoreError(
                f"The database cannot be written: {cause[0]}. What it held is safe. Make room and "
                "run the same command, which goes on from the parses already stored."
            ) from error
        raise


class Corpora(Base):
    def ingest(
        self,
        *inputs: object,
        name: str | None = None,
        task: str | None = None,
        parser: str | None = None,
        model: str | None = None,
        lang: str | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        **reading: Any,
    ) -> IngestSummary:
        """Read files, folders, data frames or Arrow tables; parse what is new; and index it.

        `reading` takes the fields of `sngdb.readers.ReadOptions`, such as `split` and `label`.
        """
        from sngdb.ingest.run import Parsing, ingest
        from sngdb.readers import ReadOptions, default_name

        check_keywords(reading, [*(field.name for field in fields(ReadOptions)), *_KEYWORDS])
        # As from glob(), or a list of frames.
        inputs = tuple(
            each for given in inputs for each in (given if isinstance(given, _MANY) else [given])
        )
        if not inputs:
            raise UsageError("Name a file, a folder or a table to ingest.")
        options = ReadOptions(**reading)
        parsing = Parsing(parser, model, lang, jobs, scheduler)
        corpus = printable(default_name(inputs)).replace("@", "-") if name is None else name
        with _explaining_a_full_disk(), self._writing(create=True) as session:
            check_corpus_name(session, corpus)
            try:
                return ingest(session, inputs, corpus, task, parsing, options, self._reporter)
            except KeyboardInterrupt:
                self._reporter.notify("The same command goes on from the parses that are stored.")
                raise

    def info(self) -> Rows:
        """A row for each split of each corpus, and for each stored system."""
        with self._reading() as session:
            names = {name: corpus.parser_name for name, corpus in all_corpora(session).items()}
            rows = session.all("queries/info")
            if loose := session.one("queries/loose_sentences")["sentences"]:
                self._reporter.notify(
                    f"{loose:,} parsed texts belong to no corpus. If an ingest was interrupted, "
                    f"run it again: it goes on from them. `sngdb remove {UNUSED}` drops them."
                )
            elif not rows:
                self._reporter.notify("The database is empty. `sngdb ingest` adds a corpus.")
        return Rows([row | {"parser": names.get(row["corpus"])} for row in rows])

    def remove(self, name: str) -> None:
        """Drop a corpus and whatever only it used, or a stored system.

        The name `@unused` drops the parses that interrupted ingests left.
        """
        with self._writing() as session, session.transaction():
            systems = [row["system"] for row in session.all("store/systems")]
            corpora = all_corpora(session)
            if name in corpora:
                session.run("store/remove_corpus", corpus=name)
                session.run("store/forget")
            elif name == UNUSED:
                session.run("store/release_unused", last_sentence=0)
                session.run("store/forget")
            elif name in systems:
                session.run("store/remove_system", system=name)
            else:
                stored = ", ".join([*corpora, *systems]) or "nothing"
                raise UsageError(f"There is no corpus or system {name!r}. Stored: {stored}.")
