"""Choosing the pairs to look at. Causes are worked out in batches, and only as far as needed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from sngdb.errors import UsageError
from sngdb.progress import Notify
from sngdb.scoring.evaluation import no_labels
from sngdb.scoring.systems import System, decide, find_system, stored_systems
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session

BATCH = 20_000
_OUTCOMES = {"fp": "fp", "fn": "fn", "falsepositive": "fp", "falsenegative": "fn"}


@dataclass(frozen=True)
class Filters:
    outcome: str | None = None
    causes: Sequence[str] = ()
    where: str | None = None
    also: Sequence[str] = ()
    every_system: bool = False


def judge(
    session: Session,
    system: System,
    corpus: Corpus,
    split: str | None,
    filters: Filters,
) -> list[str]:
    """Leave the view `judged`, and in `solved` the pairs that the other systems get right.

    Returns notices on which systems those were.
    """
    notices: list[str] = []
    session.run("analysis/unsolved")
    others = [find_system(session, name, corpus.corpus, {}) for name in filters.also]
    for other, its_corpus in others:
        if its_corpus != corpus:
            raise UsageError(f"{other.name} must run on corpus {corpus.corpus} too.")
        decide(session, other, corpus, split)
        session.run("analysis/solved")
    stored = _add_stored(session, corpus, split, notices.append) if filters.every_system else []
    split = decide(session, system, corpus, split)
    found = session.one("analysis/judged")
    if not found["pairs"]:
        raise no_labels(corpus, split)
    if filters.where:
        _spread_own_columns(session, [*found["columns"], "causes"])
    if filters.every_system:
        from sngdb.scoring.grid import sweep

        sweep(session, corpus, {})
        swept = session.one("analysis/solved_by_grid")["systems"]
        names = [f"the {swept} configurations of the grid", *stored]
        notices.append(f"Every system: {', '.join(names)}.")
    return notices


def _add_stored(session: Session, corpus: Corpus, split: str | None, notify: Notify) -> list[str]:
    added = []
    for system in stored_systems(session).values():
        if system.corpus == corpus.corpus:
            try:
                decide(session, system, corpus, split)
            except UsageError as error:
                notify(f"Left out: {error}")
            else:
                session.run("analysis/solved")
                added.append(system.name)
    return added


def _spread_own_columns(session: Session, taken: list[str]) -> None:
    structure = {}
    for column in session.all("analysis/stored_columns"):
        if column["key"] and column["key"].lower() not in taken:
            taken.append(column["key"].lower())
            structure[column["key"]] = "DOUBLE" if column["numeric"] else "VARCHAR"
    if structure:
        session.run("analysis/own_columns", structure=json.dumps(structure))


def gather(
    session: Session, filters: Filters, *, errors_only: bool, limit: int | None = None
) -> int | None:
    """Fill the temporary table `cases`, stopping once it holds `limit`.

    Returns how many there are in all, if that is known without finding every pair's causes.
    """
    causes = _known_causes(session, filters.causes)
    choice = {
        "outcomes": _outcomes(filters.outcome),
        "narrowed": bool(filters.also or filters.every_system),
        "errors_only": errors_only,
    }
    late = False
    try:
        total = session.one("analysis/candidates", condition=filters.where or "true", **choice)
    except UsageError:
        # The condition may name `causes`. If it is simply wrong, it fails again below.
        late = True
        total = session.one("analysis/candidates", condition="true", **choice)
    sifting = late or bool(causes)
    size = BATCH if limit is None else min(BATCH, max(limit * 100 if sifting else limit, 1))
    kept = 0
    for start in range(0, max(total["pairs"], 1), size):
        kept = session.one("analysis/cases", start=start, size=size, causes=causes)["pairs"]
        if late:
            kept = _sift(session, str(filters.where))
        if limit is not None and kept >= limit and start + size < total["pairs"]:
            return None if sifting else int(total["pairs"])
    return kept


def _sift(session: Session, condition: str) -> int:
    try:
        return int(session.one("analysis/sift_cases", condition=condition)["pairs"])
    except UsageError as error:
        # What follows the blank line quotes our query, not the user's.
        complaint = str(error).split("\n\n")[0]
        raise UsageError(f"--where cannot be applied. {complaint}") from error


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower())).removesuffix("s")


def _outcomes(outcome: str | None) -> list[str]:
    if outcome is None:
        return ["fp", "fn"]
    if _letters(outcome) not in _OUTCOMES:
        raise UsageError(f"Unknown outcome {outcome!r}. Choose fp or fn.")
    return [_OUTCOMES[_letters(outcome)]]


def _known_causes(session: Session, asked: Sequence[str]) -> list[str]:
    if not asked:
        return []
    known = {_letters(row["cause"]): row["cause"] for row in session.all("analysis/cause_names")}
    for cause in asked:
        if _letters(cause) not in known:
            raise UsageError(f"Unknown cause {cause!r}. Choose from {', '.join(known.values())}.")
    return [known[_letters(cause)] for cause in asked]
