"""Frequency lists. Texts are counted in runs, so that memory does not grow with the corpus."""

from dataclasses import dataclass

from sngdb.arguments import at_least
from sngdb.errors import UsageError
from sngdb.index.listing import Listing, runs
from sngdb.index.selection import Selection
from sngdb.progress import Reporter
from sngdb.rows import Rows
from sngdb.store import statements
from sngdb.store.session import Session

MOST_EXAMPLES = 100
_STATISTICS = {
    "frequency": [],
    "association": ["association"],
    "keyness": ["other_frequency", "other_per_million", "keyness", "log_ratio"],
}


@dataclass(frozen=True)
class Count:
    listing: Listing
    selection: Selection
    other: Selection | None
    association: str | None
    examples: int
    min_frequency: int
    limit: int | None

    def run(self, session: Session, reporter: Reporter) -> Rows:
        self._check(session)
        count = self._choose(session)
        grams = self.listing.parameters
        for run in runs(reporter, "Counting", count):
            session.run("index/count_run", run=run, with_first=bool(self.association), **grams)

        ranking = "keyness" if self.other else "association" if self.association else "frequency"
        columns = ["gram", "n", "frequency", "per_million", *_STATISTICS[ranking]]
        shown = [c for c in columns if c != "n" or self.listing.smallest < self.listing.largest]
        ranked = vars(self) | {"runs": count, "ranking": ranking}
        if not self.examples:
            return session.rows("index/count_list", columns=shown, **ranked)

        listed = f"CREATE OR REPLACE TEMP TABLE listed AS\n{statements.read('index/count_list')}"
        session.script(listed, ranked | {"columns": columns})
        session.execute("CREATE OR REPLACE TEMP TABLE example_texts (rank BIGINT, sentence_id INT)")
        for run in runs(reporter, "Finding examples", count):
            session.run("index/count_examples_run", run=run, examples=self.examples, **grams)
        return session.rows("index/count_examples", columns=shown, examples=self.examples)

    def _check(self, session: Session) -> None:
        at_least(0, examples=self.examples, min_frequency=self.min_frequency, limit=self.limit)
        if self.examples > MOST_EXAMPLES:
            raise UsageError(f"A gram can have {MOST_EXAMPLES} examples. For more, use search.")
        for part in filter(None, [self.selection, self.other]):
            self.listing.check(session, part.corpus)
        if self.association:
            if self.other:
                raise UsageError("Ask for association or for keyness, not both.")
            if self.listing.smallest < 2:
                raise UsageError("Association is between a gram's parts, so n must be 2 or more.")
            session.execute("SELECT association(?, 1, 1, 1, 2)", [self.association])

    def _choose(self, session: Session) -> int:
        """Fill `chosen_texts`, and return the number of runs."""
        other = self.other.parameters if self.other else {"corpus": None, "conditions": []}
        chosen = session.one(
            "index/count_choose",
            run_length=self.listing.run_length,
            other_corpus=other["corpus"],
            other_conditions=other["conditions"],
            **self.selection.parameters,
        )
        if self.other and not (chosen["texts"] and chosen["other_texts"]):
            raise UsageError("One of the two parts to compare holds no sentence.")
        return int(chosen["runs"])
