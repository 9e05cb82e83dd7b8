"""What an export is to write, fetched in runs so that memory does not grow with the corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sngdb.store.catalog import Corpus, find_corpus, find_split
from sngdb.store.session import Session

RUN_BYTES = 2_000_000


@dataclass(frozen=True)
class Chosen:
    corpus: Corpus
    pairs: int
    passages: int
    several_splits: bool


class Occurrence(NamedTuple):
    """A side of a pair, or an unpaired sentence: a row of sql/export/parses.sql."""

    number: int
    pair_id: int | None
    side: int | None
    split: str | None
    label: int | None
    source_label: str | None
    grade: float | None
    source_id: str | None
    sent_id: str | None
    document: str | None
    metadata: dict[str, Any] | None
    text: str
    projected: bool
    extra_lines: list[dict[str, Any]] | None
    lines: str | None
    tree_numbers: list[int] | None
    forms: list[str] | None
    tags: list[str] | None
    labels: list[str] | None
    firsts: list[int] | None
    lasts: list[int] | None


def choose(session: Session, corpus: str | None, split: str | None) -> Chosen:
    """Fills the temporary table `exported_rows`."""
    found = find_corpus(session, corpus)
    splits = {row["split"]: row for row in session.all("export/splits", corpus=found.corpus)}
    wanted = find_split(found, split or "all", splits)
    session.run("export/number_rows", corpus=found.corpus, split=wanted)
    taken = [row for name, row in splits.items() if wanted in ("all", name)]
    pairs, passages = (sum(row[count] for row in taken) for count in ("pairs", "passages"))
    return Chosen(found, pairs, passages, len(taken) > 1)


def occurrences(session: Session, chosen: Chosen, *, conllu: bool) -> Iterator[Occurrence]:
    for run in session.all("export/runs", rows=chosen.pairs + chosen.passages, size=RUN_BYTES):
        rows = session.rows("export/parses", conllu=conllu, **run)
        yield from map(Occurrence._make, rows.stream())
