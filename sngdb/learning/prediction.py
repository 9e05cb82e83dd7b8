"""Scoring new pairs with any system, in a database in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sngdb.errors import InputError, UsageError
from sngdb.ingest.run import Parsing, ingest
from sngdb.ingest.sentences import KINDS
from sngdb.learning.stored import copy_system
from sngdb.progress import Reporter
from sngdb.readers import ReadOptions
from sngdb.readers.table import list_table
from sngdb.rows import Rows
from sngdb.scoring.configuration import Configuration, Settings, spelled
from sngdb.scoring.systems import (
    StoredSystem,
    System,
    cautions,
    find_system,
    is_stored_name,
    stored_systems,
)
from sngdb.store.catalog import find_corpus
from sngdb.store.session import Session

CORPUS = "the input"
ALWAYS_SHOWN = ("id", "score", "prediction", "text1", "text2")


@dataclass(frozen=True)
class Plan:
    """What the database has to say about new pairs. With no system, the default rule applies."""

    system: System | None = None
    task: str | None = None
    parsing: dict[str, Any] = field(default_factory=dict)
    tuned_on: str | None = None


def make_plan(
    session: Session | None,
    scratch: Session,
    name: str | None,
    corpus: str | None,
    settings: Settings,
) -> Plan:
    """`session` is None where no database is to be consulted."""
    if session and name and is_stored_name(name):
        return _plan_for_stored(session, scratch, name, settings)
    if session and (choices := [corpus] if corpus else paired_corpora(session)):
        corpus = choices[0] if len(choices) == 1 else None
        return _plan_for_configuration(session, name, corpus, settings)
    _checked_system(scratch, name, settings)
    return Plan()


def paired_corpora(session: Session | None) -> list[str]:
    return [row["corpus"] for row in session.all("analysis/paired_corpora")] if session else []


def _checked_system(scratch: Session, name: str | None, settings: Settings) -> System:
    """Read a name and settings with no corpus, so that a mistake shows before any parsing."""
    scratch.run("learning/stand_in", corpus=CORPUS)
    system, _ = find_system(scratch, name, CORPUS, settings)
    scratch.run("learning/drop_stand_in")
    return system


def _plan_for_stored(session: Session, scratch: Session, name: str, settings: Settings) -> Plan:
    head = name.split(",")[0]
    if head not in (stored := stored_systems(session)):
        find_system(session, name, None, settings)  # Raises the error that lists the systems.
    if stored[head].origin != "trained":
        raise UsageError(
            f"{head} is a table of imported scores, so it cannot score new pairs. "
            "Name a trained system, or a configuration such as const2:O."
        )
    session.run("learning/check", system=head)
    copy_system(session, scratch, head)
    system = _checked_system(scratch, name, settings)
    assert isinstance(system, StoredSystem)
    parsing = system.settings["parsing"]
    if "model" in parsing and not Path(parsing["model"]).exists():
        # The model's folder was on another machine.
        parsing = parsing | {"model": system.settings["model"]}
    if system.threshold is None and (system.tune, system.balance) != (None, None):
        system = replace(system, threshold=_tuned_rule(session, system, system.corpus)["threshold"])
    return Plan(system, system.settings["task"], parsing)


def _plan_for_configuration(
    session: Session, name: str | None, corpus_name: str | None, settings: Settings
) -> Plan:
    system, corpus = find_system(session, name, corpus_name, settings)
    assert isinstance(system, Configuration)
    rule = _tuned_rule(session, system, corpus.corpus)
    if rule.pop("tuned", False):
        return Plan(replace(system, **rule), corpus.task, corpus.parsing, corpus.corpus)
    return Plan(parsing=corpus.parsing)


def _tuned_rule(session: Session, system: System, corpus: str) -> dict[str, Any]:
    system.decide(session, find_corpus(session, corpus))
    rule = next(iter(session.all("learning/tuned_rule")), {})
    return rule | {"weights": tuple(rule["weights"])} if rule.get("weights") else rule


def as_input(given: object) -> object:
    """Pairs of texts become a table. Paths and tables stay as they are."""
    if not isinstance(given, list | tuple):
        return given
    if given and all(isinstance(item, dict) for item in given):
        return list_table(given, "the list")
    if not given or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in given):
        raise UsageError("A list must hold pairs of texts: [(text1, text2), (text1, text2)].")
    return list_table([{"text1": one, "text2": two} for one, two in given], "the list")


def read_pairs(
    scratch: Session,
    inputs: Sequence[object],
    plan: Plan,
    task: str | None,
    asked: Parsing,
    reading: ReadOptions,
    reporter: Reporter,
) -> None:
    """Ingest the inputs, parsed as the system's corpus was unless something else is asked."""
    parsing = replace(asked, lang=asked.lang or (None if asked.model else plan.parsing.get("lang")))
    same_parser = asked.parser is None or asked.parser.lower() == plan.parsing.get("parser")
    if same_parser and not asked.model and parsing.lang == plan.parsing.get("lang"):
        parsing = replace(parsing, **plan.parsing, inherited=asked.parser is None)
    kinds = () if isinstance(plan.system, StoredSystem) else KINDS  # A model reads none of them.
    summary = ingest(scratch, inputs, CORPUS, task or plan.task, parsing, reading, reporter, kinds)
    if not summary.pairs:
        raise InputError(
            "The input holds no pairs of texts. Name their columns with --text1 and --text2."
        )
    if summary.rejected:
        heading = f"{summary.rejected:,} rejected, and left without a score:"
        reporter.notify("\n  ".join([heading, *summary.first_rejected]))


def predict(
    scratch: Session, plan: Plan, name: str | None, settings: Settings, reporter: Reporter
) -> Rows:
    scratch.run("learning/untune")
    corpus = find_corpus(scratch, CORPUS)
    asked, _ = find_system(scratch, name, CORPUS, settings)
    system = plan.system or asked
    for caution in cautions(system, corpus):
        reporter.notify(caution)
    system.decide(scratch, corpus)
    if isinstance(asked, Configuration) and asked.threshold is None:
        reporter.notify(_rule_notice(scratch, asked.name, plan.tuned_on))
    held = scratch.one("learning/columns_held")
    rows = scratch.rows("learning/predictions")
    rows.load()
    return rows.showing(*(name for name in rows.columns if name in ALWAYS_SHOWN or held.get(name)))


def _rule_notice(scratch: Session, name: str, tuned_on: str | None) -> str:
    rule = scratch.one("learning/tuned_rule")
    parts = [
        f"{key} {spelled(rule[key])}" for key in ("threshold", "slack", "weights") if rule[key]
    ]
    source = (
        f"tuned on {tuned_on}" if tuned_on else "the default, with no labelled corpus to tune on"
    )
    return f"{name}: {', '.join(parts)}; {source}."
