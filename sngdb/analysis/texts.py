"""Explaining two new texts, which go through `predict`'s steps in a database in memory."""

from dataclasses import replace

from sngdb.analysis.explain import explanations
from sngdb.analysis.explanation import Explanation
from sngdb.learning.prediction import CORPUS, Plan
from sngdb.scoring.configuration import Configuration, Settings
from sngdb.scoring.systems import cautions, decide, find_system
from sngdb.store.catalog import find_corpus
from sngdb.store.session import Session


def explain_texts(
    scratch: Session, plan: Plan, name: str | None, settings: Settings, choices: list[str]
) -> Explanation:
    """Explain a scratch database's one pair. `choices` are the corpora that could tune the rule."""
    corpus = find_corpus(scratch, CORPUS)
    asked, _ = find_system(scratch, name, CORPUS, settings)
    system = plan.system or asked
    decide(scratch, system, corpus, None, pair_id=1)
    (explained,) = explanations(scratch, system, corpus, [1])
    tuned_on = plan.tuned_on if asked.threshold is None else None
    if tuned_on:
        notes = [f"The rule was tuned on the training pairs of {tuned_on}."]
    elif asked.threshold is not None or not isinstance(asked, Configuration):
        notes = [*explained.notes, *cautions(system, corpus)]
    elif len(choices) > 1:
        notes = [f"The rule is the default. --corpus tunes it on {' or '.join(choices)}."]
    else:
        notes = ["The rule is the default, since no labelled corpus is stored to tune it."]
    return replace(
        explained, system=asked.name, corpus=None, pair_id=None, tuned_on=tuned_on, notes=notes
    )
