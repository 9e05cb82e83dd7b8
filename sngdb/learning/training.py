"""Training from start to end: features, fitting, storing."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

import numpy as np
import pyarrow as pa

from sngdb.arguments import task_named
from sngdb.errors import UsageError
from sngdb.learning.design import Array, Examples, examples_of
from sngdb.learning.fitting import Fitter, Model
from sngdb.learning.summary import Training
from sngdb.progress import Reporter
from sngdb.scoring.systems import check_new_name, score_pairs, stored_systems
from sngdb.store.catalog import Corpus
from sngdb.store.runs import in_runs
from sngdb.store.session import Session

FEWEST_PAIRS = 10
FEWEST_OF_A_CLASS = 3
FEWEST_FOLDS = 3


@dataclass(frozen=True)
class Goal:
    """What a model is to learn."""

    system: str
    corpus: Corpus
    task: str
    graded: bool
    without: list[str]


def goal_of(
    session: Session,
    name: str,
    corpus: Corpus,
    task: str | None,
    graded: bool | None,
    without: Sequence[str],
) -> Goal:
    check_new_name(session, name)
    if (old := stored_systems(session).get(name)) and old.origin != "trained":
        raise UsageError(f"{name!r} names imported scores. Remove them, or give another --name.")
    task = task_named(task)
    families = [row["family"] for row in session.all("learning/families")]
    left_out = sorted({family.strip().lower().replace(" ", "-") for family in without})
    if unknown := set(left_out) - set(families):
        raise UsageError(
            f"There is no family of features {min(unknown)!r}. Choose from {', '.join(families)}."
        )
    if graded is None:
        held = session.one("learning/labels_held", corpus=corpus.corpus)
        graded = held["grades"] > held["labels"]
    # A grade of similarity is the same both ways round, even in a corpus of entailment.
    return Goal(name, corpus, task or ("paraphrase" if graded else corpus.task), graded, left_out)


def train(session: Session, goal: Goal, reporter: Reporter) -> Training:
    """One transaction, so that a system of the same name stays until the new one is whole."""
    started = monotonic()
    session.use_lexicon()
    with session.transaction():
        pairs, examples = training_examples(session, goal, reporter)
        fitter = Fitter(examples, pairs["target"], pairs["fold"], goal.graded)
        with reporter.progress("Fitting", len(set(pairs["fold"])) + 1) as advance:
            models = fitter.models(advance)
        totals = np.zeros(len(pairs["fold"]))
        for fold, model in models.items():
            totals = np.where(pairs["fold"] == fold, fitter.totals(model), totals)
            _store(session, goal.system, fold, model, fitter, examples)
        with session.tables(held_out=pa.table({"pair_id": pairs["pair_id"], "total": totals})):
            session.run("learning/04_held_out_scores", system=goal.system)
        score_pairs(session, goal.system, "untrained_pairs")
        session.run("learning/keep_scores", system=goal.system)
        figures = session.one(
            "learning/05_figures",
            system=goal.system,
            corpus=goal.corpus.corpus,
            task=goal.task,
            curve_freedom=models[0].curve_freedom,
            gram_freedom=models[0].gram_freedom,
        )
    return Training(
        system=goal.system,
        corpus=goal.corpus.corpus,
        split=goal.corpus.tuning_split,
        task=goal.task,
        graded=goal.graded,
        parser=goal.corpus.parser_name,
        pairs=len(totals),
        features=len(set(fitter.curves.features)),
        grams=int(np.count_nonzero(models[0].weights)),
        seconds=monotonic() - started,
        **json.loads(figures["cross_validated"]),
    )


def training_examples(
    session: Session, goal: Goal, reporter: Reporter
) -> tuple[dict[str, Array], Examples]:
    """Begin a model, and give its pairs (pair_id, fold, target) and their features."""
    corpus = goal.corpus
    pairs: dict[str, Array] = session.run(
        "learning/01_training_pairs", corpus=corpus.corpus, task=goal.task, graded=goal.graded
    ).fetchnumpy()
    _check(goal, pairs["target"], pairs["fold"])
    settings = {
        "task": goal.task,
        "graded": goal.graded,
        "lowest": float(pairs["target"].min()),
        "highest": float(pairs["target"].max()),
        "language": corpus.language,
        "parser": corpus.parser_name,
        "parsing": corpus.parsing,
        "model": corpus.model,
        "dependencies": corpus.has_dependencies,
        "data": corpus.digest,
        "without": goal.without,
    }
    session.run("store/remove_system", system=goal.system)
    session.run(
        "learning/02_lexicon",
        system=goal.system,
        corpus=corpus.corpus,
        language=corpus.language,
        settings=json.dumps(settings),
    )
    batches = (
        session.rows("learning/features", system=goal.system, without=goal.without).to_arrow()
        for _ in in_runs(session, "training_pairs", "Features", reporter)
    )
    return pairs, examples_of(batches, pairs["pair_id"])


def _check(goal: Goal, targets: Array, folds: Array) -> None:
    corpus = goal.corpus
    where = f"Corpus {corpus.corpus}"
    if corpus.tuning_split:
        where = f"Split {corpus.tuning_split} of {corpus.corpus}"
    if len(targets) < FEWEST_PAIRS:
        kind = "graded" if goal.graded else "labelled"
        raise UsageError(
            f"{where} has {len(targets)} {kind} pairs, and training needs at least {FEWEST_PAIRS}. "
            "The papers' configurations, such as const2:O, need none."
        )
    if goal.graded and np.ptp(targets) == 0:
        raise UsageError(f"{where} gives every pair the same grade, so there is nothing to learn.")
    yes = int(targets.sum())
    if not goal.graded and min(yes, len(targets) - yes) < FEWEST_OF_A_CLASS:
        raise UsageError(
            f"{where} has {yes:,} pairs labelled yes and {len(targets) - yes:,} labelled no. "
            f"Training needs at least {FEWEST_OF_A_CLASS} of each."
        )
    if len(set(folds)) < FEWEST_FOLDS:
        raise UsageError(
            f"{where} cannot be cross-validated, because nearly all of its pairs share a text. "
            "Training needs pairs of other texts too."
        )


def _store(
    session: Session, system: str, fold: int, model: Model, fitter: Fitter, examples: Examples
) -> None:
    curves = fitter.curves
    terms = {"low": curves.low, "high": curves.high, "centre": curves.centre, "slope": model.slopes}
    names = pa.array(examples.grams, pa.list_(pa.string()))
    with session.tables(
        fitted_terms=pa.table({"feature": pa.array(curves.features, pa.string()), **terms}),
        fitted_grams=pa.table({"names": names, "weight": model.weights}),
    ):
        session.run(
            "learning/03_store_fit", system=system, fold=fold, intercept=float(model.intercept)
        )
