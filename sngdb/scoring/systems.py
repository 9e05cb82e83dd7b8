"""A system gives each pair a score and a decision. Commands find and run one through here."""

import json
from dataclasses import dataclass
from typing import Any

from sngdb.errors import UsageError
from sngdb.scoring.configuration import Configuration, Settings, settings_in, spelled, typed
from sngdb.store.catalog import Corpus, all_corpora, find_corpus, find_split
from sngdb.store.runs import in_runs
from sngdb.store.session import Session


@dataclass(frozen=True)
class StoredSystem:
    """A row of `systems`, with any changes to how its threshold is set."""

    system: str
    origin: str
    corpus: str
    settings: dict[str, Any]
    threshold: float | None = None
    tune: str | None = None
    balance: bool | None = None

    def _changes(self) -> dict[str, Any]:
        return {"threshold": self.threshold, "tune": self.tune, "balance": self.balance}

    @property
    def name(self) -> str:
        changes = [f"{k}={spelled(v)}" for k, v in self._changes().items() if v is not None]
        return ",".join([self.system, *changes])

    def check_threshold(self) -> None:
        if self.origin != "trained" or self.threshold is None:
            return
        lowest, highest = self.settings["lowest"], self.settings["highest"]
        if not lowest <= self.threshold <= highest:
            score = "a grade" if self.settings["graded"] else "a probability"
            raise UsageError(
                f"The score of {self.system} is {score}, so its threshold must be from "
                f"{lowest:g} to {highest:g}, not {self.threshold:g}."
            )

    def decide(
        self,
        session: Session,
        corpus: Corpus,
        split: str | None = "all",
        pair_id: int | None = None,
    ) -> None:
        """A trained system may decide no more than the split, or the one pair, that is wanted."""
        if self.origin == "imported" and corpus.corpus != self.corpus:
            raise UsageError(f"The scores of {self.system} are for corpus {self.corpus}.")
        chosen = {"system": self.system, "corpus": corpus.corpus, **self._changes()}
        if self.origin == "trained":
            session.run("scoring/needed_pairs", split=split, pair_id=pair_id, **chosen)
            score_pairs(session, self.system, "needed_pairs")
        session.run(f"scoring/decide_{self.origin}", **chosen)


System = Configuration | StoredSystem


def score_pairs(session: Session, system: str, among: str) -> None:
    """Fill the temporary table `fresh_scores` with a trained system's scores for some pairs."""
    session.run("scoring/fresh_scores")
    for _ in in_runs(session, among, "Scoring", session.reporter):
        session.run("scoring/score_run", system=system)


def stored_systems(session: Session) -> dict[str, StoredSystem]:
    return {
        row["system"]: StoredSystem(**row | {"settings": json.loads(row["settings"])})
        for row in session.all("store/systems")
    }


def cautions(system: System, corpus: Corpus) -> list[str]:
    """How a corpus differs from the one that trained a system. Nothing for other systems."""
    if not isinstance(system, StoredSystem) or system.origin != "trained":
        return []
    name, settings = system.system, system.settings
    notes = []
    if settings["language"] != corpus.language:
        notes.append(
            f"{name} was trained on language {settings['language']!r}, and {corpus.corpus} is in "
            f"{corpus.language!r}: its words are unknown to the model, so expect poor scores."
        )
    elif settings["parser"] != corpus.parser_name:
        notes.append(
            f"{name} was trained on parses by {settings['parser']}, and {corpus.corpus} has "
            f"{corpus.parser_name}: scores may be less accurate."
        )
    if not settings["graded"] and settings["task"] != corpus.task:
        notes.append(f"{name} judges {settings['task']}, and {corpus.corpus} is of {corpus.task}.")
    return notes


def check_new_name(session: Session, name: str) -> None:
    """A stored system's name must not read as a configuration's, or as a corpus's to `remove`."""
    if not name.strip() or set(name) & set(":,@="):
        raise UsageError(f"A system's name cannot be blank or hold : , @ or =, as {name!r} does.")
    if name in all_corpora(session):
        raise UsageError(f"{name!r} is the name of a corpus. Give the system another.")


def is_stored_name(name: str | None) -> bool:
    return name is not None and settings_in(name) is None


def name_and_corpus(name: str | None, corpus: str | None) -> tuple[str | None, str | None]:
    """A system's name may end in `@corpus`."""
    head, at, own = (name or "").partition("@")
    return (head, own) if at else (name, corpus)


def find_system(
    session: Session, name: str | None, corpus: str | None, settings: Settings
) -> tuple[System, Corpus]:
    """The system that a name and settings choose, and the corpus to run it on.

    With no corpus named, a stored system runs on its own.
    """
    given = typed(dict(settings))
    name, corpus = name_and_corpus(name, corpus)
    named = settings_in(name) if name else {}
    if named is not None:
        found = find_corpus(session, corpus)
        return Configuration.of(session, found, named | given), found

    head, *changes = str(name).split(",")
    systems = stored_systems(session)
    if head not in systems:
        stored = f", or a stored system: {', '.join(systems)}" if systems else ""
        raise UsageError(f"There is no system {head!r}. Name one such as const2:O{stored}.")
    given = typed({key: value for key, _, value in (c.partition("=") for c in changes)}) | given
    if wrong := given.keys() - {"threshold", "tune", "balance"}:
        raise UsageError(f"{', '.join(sorted(wrong))} cannot be set for {head}, a stored system.")
    system = StoredSystem(**vars(systems[head]) | given)
    system.check_threshold()
    own = system.corpus if system.corpus in all_corpora(session) else None
    return system, find_corpus(session, corpus or own)


def find_systems(
    session: Session, names: list[str], corpus: str | None
) -> list[tuple[System, Corpus]]:
    """Several systems, all on the corpus of the first stored one unless a corpus is named."""
    stored = stored_systems(session)
    own = [stored[head].corpus for name in names if (head := name.split(",")[0]) in stored]
    corpus = corpus or next((name for name in own if name in all_corpora(session)), None)
    return [find_system(session, name, corpus, {}) for name in names]


def decide(
    session: Session, system: System, corpus: Corpus, split: str | None, pair_id: int | None = None
) -> str | None:
    """Fill the temporary table `decisions`, and `reported` with its rows for the split.

    Returns the split, which is None where it is the cross-validated pairs of every split.
    With `pair_id`, only that pair is sure to be decided.
    """
    split = checked_split(session, corpus, split)
    system.decide(session, corpus, split, pair_id)
    session.run("scoring/reported", split=split)
    if isinstance(system, StoredSystem):
        session.run("scoring/require_scores", system=system.name)
    return split


def checked_split(session: Session, corpus: Corpus, split: str | None) -> str | None:
    """The split asked for, if the corpus has it, or else the one that it reports on."""
    splits = {row["split"] for row in session.all("scoring/splits", corpus=corpus.corpus)}
    if not splits:
        raise UsageError(f"Corpus {corpus.corpus} holds no pairs.")
    return corpus.report_split if split is None else find_split(corpus, split, splits)
