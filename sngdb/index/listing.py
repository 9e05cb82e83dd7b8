"""Which grams to list, for `count` and for features."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from sngdb.errors import UsageError
from sngdb.progress import Reporter
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session

# One size, or a range of them as "2-4" or (2, 4).
Sizes = int | str | Sequence[int]
TEXTS_IN_A_RUN = 24_000


def runs(reporter: Reporter, action: str, count: int) -> Iterator[int]:
    """The numbers of the runs, with a progress bar where there are enough to wait for."""
    if count < 3:
        yield from range(count)
        return
    with reporter.progress(action, count) as advance:
        for run in range(count):
            yield run
            advance(1)


@dataclass(frozen=True)
class Listing:
    """The arguments of the `listed_grams` macro, and whether grams with a stop word are dropped."""

    kind: str
    smallest: int
    largest: int
    element: str
    tree: str
    punctuation: bool
    root: bool
    stop: bool

    @classmethod
    def of(
        cls,
        kind: str,
        n: Sizes,
        element: str,
        tree: str | None,
        punctuation: bool,
        root: bool,
        stop: bool,
    ) -> Self:
        spelled = "-".join(map(str, n)) if isinstance(n, list | tuple) else str(n)
        if not (sizes := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", spelled)):
            raise UsageError(f"n must be a size from 1 to 7, or a range such as 2-4, not {n!r}.")
        if stop and punctuation:
            raise UsageError("Leave out stop words or keep punctuation, not both.")
        smallest, largest = int(sizes[1]), int(sizes[2] or sizes[1])
        tree = tree or ("plain" if punctuation else "collapsed")
        kind, element, tree = (name.strip().lower() for name in (kind, element, tree))
        return cls(kind, smallest, largest, element, tree, punctuation, root, stop)

    def check(self, session: Session, corpus: Corpus) -> None:
        checked = session.one("index/listing_check", corpus=corpus.corpus, **self.parameters)
        if checked["refusal"]:
            raise UsageError(checked["refusal"])

    @property
    def parameters(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def run_length(self) -> int:
        """Texts in a run. Each size above 4 has two or three times the subtrees of the last."""
        growth = max(self.largest - 4, 0) if self.kind == "subtree" else 0
        return max(int(TEXTS_IN_A_RUN // 3**growth), 1)
