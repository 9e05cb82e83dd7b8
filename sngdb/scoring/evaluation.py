"""How well one system decides."""

from collections.abc import Sequence
from dataclasses import dataclass

from sngdb import display
from sngdb.errors import UsageError
from sngdb.result import Result
from sngdb.rows import Row
from sngdb.scoring import statistics
from sngdb.scoring.configuration import Configuration, spelled
from sngdb.scoring.statistics import Interval
from sngdb.scoring.systems import System, cautions, decide
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session
from sngdb.version import VERSION

_UNTUNED = (
    "The threshold is the default: the training split, or the other folds, lack a yes or a no."
)


@dataclass(frozen=True, repr=False)
class Evaluation(Result):
    """Rates are fractions of 1, and intervals are 95%. What the labels cannot give is None."""

    system: str
    corpus: str
    split: str | None
    pairs: int
    accuracy: float | None
    precision: float | None
    recall: float | None
    f1: float | None
    auc: float | None
    pearson: float | None
    spearman: float | None
    accuracy_interval: Interval | None
    precision_interval: Interval | None
    recall_interval: Interval | None
    f1_interval: Interval | None
    auc_interval: Interval | None
    pearson_interval: Interval | None
    spearman_interval: Interval | None
    tp: int
    fp: int
    tn: int
    fn: int
    threshold: float
    slack: float
    weights: list[float] | None
    tuned_on: str | None
    cross_validated: bool
    baseline_accuracy: float | None
    baseline_f1: float | None
    beats_baseline: bool | None
    graded: int
    too_short: int
    unlabelled: int
    notes: list[str]
    signature: str

    def _table(self) -> tuple[list[str], list[list[str]]]:
        baselines = {
            "accuracy": f"{percent(self.baseline_accuracy)} (majority)",
            "f1": f"{percent(self.baseline_f1)} (always yes)",
        }
        rows = []
        for key in ("accuracy", "precision", "recall", "f1", "auc", "pearson", "spearman"):
            show = "{:.3f}".format if key in ("auc", "pearson", "spearman") else percent
            if (value := getattr(self, key)) is not None:
                interval = " to ".join(map(show, getattr(self, f"{key}_interval") or ()))
                title = key.upper() if key in ("f1", "auc") else key
                rows.append([title, show(value), interval, baselines.get(key, "")])
        return ["", "value", "95% interval", "baseline"], rows

    def _heading(self) -> list[str]:
        where = " ".join(filter(None, [self.corpus, self.split]))
        size = display.counted(self.pairs or self.graded, "pair")
        heading = [f"{self.system} on {where}: {size}"]
        if self.pairs:
            rule = ", ".join(
                " ".join(part) for part in _rule(self.threshold, self.slack, self.weights)
            )
            heading.append(
                f"{rule}; {f'tuned on {self.tuned_on}' if self.tuned_on else 'not tuned'}"
            )
        return heading

    def _footing(self) -> list[str]:
        counts = [f"tp {self.tp}  fp {self.fp}  tn {self.tn}  fn {self.fn}"] if self.pairs else []
        return [*counts, *self.notes, self.signature]

    def lines(self) -> list[str]:
        lines = [*self._heading(), "", *display.table_lines(*self._table()), "", *self._footing()]
        return list(map(display.printable, lines))

    def _repr_html_(self) -> str:
        table = display.html_table(*self._table())
        return display.html_lines(self._heading()) + table + display.html_lines(self._footing())


def percent(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.2%}"


def _rule(threshold: float, slack: float, weights: Sequence[float] | None) -> list[tuple[str, str]]:
    parts = [("threshold", spelled(threshold))]
    return [*parts, ("weights", spelled(weights)) if weights else ("slack", spelled(slack))]


def signature(corpus: Corpus, split: str | None, system: str, row: Row) -> str:
    """All that a figure depends on, in one line."""
    rule = _rule(row["threshold"], row["slack"], row.get("weights"))
    return "|".join(
        [
            f"data:{corpus.corpus}/{split or 'cv'}/{corpus.digest}",
            f"parser:{corpus.parser_name}",
            f"system:{system}",
            *map(":".join, rule),
            f"version:{VERSION}",
        ]
    )


def rate_intervals(row: Row) -> Row:
    tp, fp, tn, fn = (row[key] for key in ("tp", "fp", "tn", "fn"))
    return {
        "accuracy_interval": statistics.wilson(tp + tn, tp + fp + tn + fn),
        "precision_interval": statistics.wilson(tp, tp + fp),
        "recall_interval": statistics.wilson(tp, tp + fn),
        "f1_interval": statistics.f1_interval(tp, fp, fn),
    }


def evaluate(session: Session, system: System, corpus: Corpus, split: str | None) -> Evaluation:
    """Also leaves the temporary tables of `decide`."""
    return evaluate_decided(session, system, corpus, decide(session, system, corpus, split))


def evaluate_decided(
    session: Session, system: System, corpus: Corpus, split: str | None
) -> Evaluation:
    """The figures of the decisions that `decide` has left, for the split that it returned."""
    rows = session.all("scoring/evaluate", task=corpus.task)
    if not rows or not (rows[0]["pairs"] or rows[0]["graded"]):
        raise no_labels(corpus, split)
    row = rows[0]
    fixed = system.threshold is not None and not (
        isinstance(system, Configuration) and system.slack is None and corpus.tuning_split
    )
    tuned = row.pop("tuned") and not fixed
    row["cross_validated"] = bool(row["cross_validated"]) and not fixed
    row["auc_interval"] = statistics.normal_interval(row["auc"], row.pop("auc_variance"))
    for key in ("pearson", "spearman"):
        row[f"{key}_interval"] = statistics.correlation_interval(
            row[key], row["graded"], ranked=key == "spearman"
        )
    tuned_on = (
        "the other folds" if row["cross_validated"] else corpus.tuning_split or "the labelled pairs"
    )
    notes = _notes(row, corpus, _runs_against_labels(session, corpus, row))
    if (
        row["pairs"]
        and isinstance(system, Configuration)
        and not tuned
        and system.threshold is None
    ):
        notes.insert(0, _UNTUNED)
    return Evaluation(
        system=system.name,
        corpus=corpus.corpus,
        split=split,
        tuned_on=tuned_on if tuned else None,
        notes=notes + cautions(system, corpus),
        signature=signature(corpus, split, system.name, row),
        **rate_intervals(row),
        **row,
    )


def no_labels(corpus: Corpus, split: str | None) -> UsageError:
    where = f"Split {split} of {corpus.corpus}" if split else f"Corpus {corpus.corpus}"
    return UsageError(
        f"{where} has no labels to evaluate against. `sngdb predict`, or the `predictions` macro "
        "in `sngdb sql`, gives decisions without them."
    )


def _runs_against_labels(session: Session, corpus: Corpus, row: Row) -> bool:
    """A weak system can fall below chance by luck, so then the plain overlap of words decides."""
    if row["auc"] is None or row["auc"] >= 0.5:
        return False
    words = session.one("scoring/word_overlap_area", corpus=corpus.corpus)
    intervals = row["auc_interval"], statistics.normal_interval(words["auc"], words["auc_variance"])
    return any(interval and interval[1] < 0.5 for interval in intervals)


def _notes(row: Row, corpus: Corpus, against_labels: bool) -> list[str]:
    notes = []
    if row["cross_validated"]:
        reason = (
            "These pairs tune the rule" if corpus.tuning_split else "There is no split to train on"
        )
        notes.append(
            f"{reason}, so this is 5-fold cross-validation; the commonest fold's rule is shown."
        )
    if row["beats_baseline"] is False:
        notes.append("This does not beat the baseline.")
    if against_labels:
        notes.append(
            "The scores run against the labels. If the other label means yes, "
            "ingest again with --yes (such as --yes 0)."
        )
    if row["too_short"]:
        notes.append(f"Too short to have a score: {display.counted(row['too_short'], 'pair')}.")
    if row["pairs"] and row["unlabelled"]:
        notes.append(f"Left out for having no label: {display.counted(row['unlabelled'], 'pair')}.")
    return notes
