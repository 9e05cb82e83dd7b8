"""Gathering explanations, for any number of pairs in the same few queries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sngdb.analysis import arithmetic
from sngdb.analysis.explanation import Explanation, Parsed, reason
from sngdb.errors import UsageError
from sngdb.rows import Row
from sngdb.scoring.configuration import Configuration, Settings
from sngdb.scoring.systems import StoredSystem, System, decide, find_system
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session

_LARGEST_ID = 2**31 - 1
_COUNTS = ("size1", "size2", "matched1", "matched2")


def explain_pair(
    session: Session, pair_id: int, name: str | None, corpus: str | None, settings: Settings
) -> Explanation:
    found = session.all("analysis/pair", pair_id=pair_id) if abs(pair_id) <= _LARGEST_ID else []
    if not found:
        raise UsageError(
            f"There is no pair {pair_id}. `sngdb errors` and the table `pairs` give each pair_id."
        )
    system, chosen = find_system(session, name, corpus or found[0]["corpus"], settings)
    if chosen.corpus != found[0]["corpus"]:
        raise UsageError(f"Pair {pair_id} is in corpus {found[0]['corpus']}, not {chosen.corpus}.")
    decide(session, system, chosen, None, pair_id)
    return explanations(session, system, chosen, [pair_id])[0]


def explanations(
    session: Session, system: System, corpus: Corpus, pair_ids: Sequence[int]
) -> list[Explanation]:
    """Explain pairs of the temporary table `decisions`, in the order given."""
    decided = {row["pair_id"]: row for row in session.all("analysis/explained", pair_ids=pair_ids)}
    for pair_id in pair_ids:
        if decided.get(pair_id, {}).get("prediction") is None:
            raise UsageError(f"{system.name} has no score for pair {pair_id}.")
    # A stored system has no technique, so its pairs' words are aligned by the task's default.
    matching = (
        system if isinstance(system, Configuration) else Configuration.of(session, corpus, {})
    )
    arguments = asdict(matching)
    shared = {
        name: _by_pair(session.all(f"analysis/{name}", **arguments))
        for name in ("words", "causes", "tokens", "phrases")
    }
    measure, evidence = None, _Evidence()
    if isinstance(system, Configuration):
        measure = measure_of(session, system, corpus)
        evidence.read(session, measure, arguments)
    elif system.origin == "trained":
        found = session.all("analysis/contributions", system=system.system)
        evidence.contributions = _by_pair(found)

    explained = []
    for pair_id in pair_ids:
        decision, counts = decided[pair_id], evidence.counts[pair_id]
        contributions = evidence.contributions[pair_id]
        if isinstance(system, StoredSystem):
            working = arithmetic.stored_working(system, decision, contributions)
        else:
            matrix = next(iter(evidence.matrix[pair_id]), None)
            working = arithmetic.working(str(measure), decision, counts, matrix)
        tuned_on = _tuned_on(system, corpus, decision)
        explained.append(
            Explanation(
                system=system.name,
                measure=measure,
                tuned_on=tuned_on,
                counts=counts,
                grams=evidence.grams[pair_id],
                matches=evidence.matches[pair_id],
                words=shared["words"][pair_id],
                causes=shared["causes"][pair_id],
                contributions=contributions,
                arithmetic=working,
                notes=[_rule_note(system, tuned_on)],
                parses=_parses(shared["tokens"][pair_id], shared["phrases"][pair_id]),
                **{key: row[key] for row in counts[:1] for key in _COUNTS},
                **{k: v for k, v in decision.items() if k not in ("identical", "tuned", "fold")},
            )
        )
    return explained


def measure_of(session: Session, system: Configuration, corpus: Corpus) -> str:
    return str(session.one("analysis/measure", measure=system.measure, task=corpus.task)["measure"])


def _lists() -> defaultdict[int, list[Row]]:
    return defaultdict(list)


def _by_pair(rows: Iterable[Row]) -> defaultdict[int, list[Row]]:
    grouped = _lists()
    for row in rows:
        grouped[row.pop("pair_id")].append(row)
    return grouped


@dataclass
class _Evidence:
    """What a system's scores rest on, by pair."""

    counts: defaultdict[int, list[Row]] = field(default_factory=_lists)
    grams: defaultdict[int, list[Row]] = field(default_factory=_lists)
    matches: defaultdict[int, list[Row]] = field(default_factory=_lists)
    matrix: defaultdict[int, list[Row]] = field(default_factory=_lists)
    contributions: defaultdict[int, list[Row]] = field(default_factory=_lists)

    def read(self, session: Session, measure: str, arguments: dict[str, Any]) -> None:
        for n in (2, 3, 4) if measure == "linear" else (arguments["n"],):
            sized = arguments | {"n": n}
            counts, grams, links = (
                _by_pair(session.all(f"analysis/{name}", **sized))
                for name in ("counts", "grams", "matches")
            )
            for pair_id, counted in counts.items():
                self.counts[pair_id] += counted
                self.grams[pair_id] += grams[pair_id]
                self.matches[pair_id] += _matches(grams[pair_id], links[pair_id])
        if measure in ("matrix", "softcosine"):
            self.matrix = _by_pair(session.all("analysis/matrix", **arguments))


def _matches(grams: list[Row], links: list[Row]) -> list[Row]:
    second = {gram["gram_id"]: gram["gram"] for gram in grams if gram["side"] == 2}
    words = defaultdict(list)
    for link in links:
        words[link.pop("gram1"), link.pop("gram2")].append(link)
    return [
        {
            "n": gram["n"],
            "gram_id1": gram["gram_id"],
            "gram_id2": partner,
            "gram1": gram["gram"],
            "gram2": second[partner],
            "why": _why(words[gram["gram_id"], partner]),
            "words": words[gram["gram_id"], partner],
        }
        for gram in grams
        if gram["side"] == 1
        for partner in gram["partners"]
    ]


def _why(links: list[Row]) -> str:
    """What it took beyond being equal."""
    loose = [link for link in links if not link["reason"].startswith(("equal", "same "))]
    if len(links) == 1 and loose:
        return reason(loose[0])
    return (
        ", ".join(f"{reason(link)} ({link['word1']}, {link['word2']})" for link in loose) or "equal"
    )


def _parses(tokens: list[Row], phrases: list[Row]) -> tuple[Parsed, Parsed]:
    one, two = (
        Parsed(*([row for row in rows if row["side"] == side] for rows in (tokens, phrases)))
        for side in (1, 2)
    )
    return one, two


def _tuned_on(system: System, corpus: Corpus, decision: Row) -> str | None:
    if system.threshold is not None or not decision["tuned"]:
        return None
    return "the other folds" if decision["fold"] else corpus.tuning_split or "the labelled pairs"


def _rule_note(system: System, tuned_on: str | None) -> str:
    if tuned_on:
        return f"The rule was tuned on {tuned_on}."
    return (
        "The threshold was given."
        if system.threshold is not None
        else "The threshold is not tuned."
    )
