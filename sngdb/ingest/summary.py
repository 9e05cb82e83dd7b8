"""What an ingest did."""

from dataclasses import dataclass
from time import monotonic
from typing import Self

from sngdb.display import counted, printable
from sngdb.result import Result
from sngdb.rows import Row
from sngdb.store.catalog import find_corpus
from sngdb.store.session import Session


@dataclass(frozen=True, repr=False)
class IngestSummary(Result):
    """`pairs`, `passages`, `texts`, `doubled` and `rejected` count the whole corpus."""

    corpus: str
    task: str
    parser: str
    pairs: int
    passages: int
    texts: int
    doubled: int
    rejected: int
    first_rejected: list[str]
    splits: list[Row]
    parsed: int
    seconds: float
    new_pairs: int = 0
    new_passages: int = 0
    changed: int = 0
    dropped: int = 0

    @classmethod
    def of(cls, session: Session, name: str, started: float, parsed: int, changes: Row) -> Self:
        corpus = find_corpus(session, name)
        return cls(
            corpus=name,
            task=corpus.task,
            parser=corpus.parser_name,
            parsed=parsed,
            seconds=monotonic() - started,
            **changes,
            **session.one("ingest/summary", corpus=name),
        )

    def lines(self) -> list[str]:
        held = []
        if self.pairs:
            held.append(f"{counted(self.pairs, f'{self.task} pair')} ({self.new_pairs:,} new)")
        if self.passages:
            held.append(f"{counted(self.passages, 'sentence')} ({self.new_passages:,} new)")
        lines = [f"{self.corpus}: {' and '.join(held)}", *map(_split_line, self.splits)]
        if self.changed:
            lines.append(f"  {self.changed:,} changed their label, grade or split")
        if self.doubled:
            lines.append(f"  {self.doubled:,} stand in two files of one split, and count twice")
        if self.dropped:
            lines.append(f"  {self.dropped:,} dropped, since their files no longer hold them")
        if self.rejected:
            lines.append(f"  {self.rejected:,} rejected (table rejected_rows has them all):")
            lines += [f"    {reason}" for reason in self.first_rejected]
        lines.append(
            f"  {self.texts:,} distinct texts, {self.parsed:,} parsed now; "
            f"{self.parser}; {self.seconds:.1f} s"
        )
        return list(map(printable, lines))


def _split_line(split: Row) -> str:
    parts = [counted(split["pairs"], "pair")]
    if split["labelled"]:
        parts.append(f"{split['yes']:,} yes")
    if split["graded"]:
        parts.append(f"{split['graded']:,} graded")
    if unlabelled := split["pairs"] - max(split["labelled"], split["graded"]):
        parts.append(f"{unlabelled:,} unlabelled")
    return f"  {split['split'] or 'no split'}: {', '.join(parts)}"
