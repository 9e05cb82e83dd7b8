"""Each published row again, at the published threshold and at the tuned one."""

from dataclasses import replace
from functools import cache

from sngdb.errors import UsageError
from sngdb.progress import Notify
from sngdb.rows import Row
from sngdb.scoring.configuration import Configuration, settings_in
from sngdb.scoring.evaluation import evaluate
from sngdb.scoring.grid import sweep
from sngdb.scoring.published import COUNTS, RATES, TITLES, published_rows, stored_benchmarks
from sngdb.scoring.reproduction import Reproduction
from sngdb.store.catalog import Corpus, find_corpus
from sngdb.store.session import Session

# The slack that best fits each paper's tables; docs/method.md has the evidence.
SLACK = {2013: 0.5, 2014: 1.0}
RANKING_TABLES = (10, 21)


class _Figures:
    """Our figures on one corpus under one slack: from the grid where it has them, else by eval."""

    def __init__(self, session: Session, corpus: Corpus, slack: float | None) -> None:
        self._session, self._corpus, self._slack = session, corpus, slack
        self._swept: dict[tuple[str, str, float | None], Row] = {}
        self._evaluated = cache(self._evaluate)
        sweep(session, corpus, {"slack": slack})
        for split in (str(corpus.tuning_split), "test"):
            for row in session.all("scoring/grid_thresholds", split=split, task=corpus.task):
                system = f"{row['kind']}{row['n']}:{row['tech']}"
                self._swept[system, split, row["threshold"]] = row
                if row["tuned"]:
                    self._swept[system, split, None] = row

    def at(self, system: str, split: str, threshold: float | None) -> Row:
        """With no threshold, at the tuned one: on the training split too, as in the papers."""
        if system == "always yes":
            return self._always_yes(split)
        if (system, split, threshold) in self._swept:
            return self._swept[system, split, threshold]
        if threshold is None and split != "test":
            threshold = self.at(system, "test", None)["threshold"]
        return self._evaluated(system, split, threshold)

    def _evaluate(self, system: str, split: str, threshold: float | None) -> Row:
        chosen = Configuration.of(self._session, self._corpus, settings_in(system) or {})
        chosen = replace(chosen, threshold=threshold, slack=None if chosen.measure else self._slack)
        return evaluate(self._session, chosen, self._corpus, split).to_dict()

    def _always_yes(self, split: str) -> Row:
        row = self.at("seq1:A", split, None)
        yes = (row["tp"] + row["fn"]) / row["pairs"]
        return {"accuracy": yes, "precision": yes, "recall": 1.0, "f1": row["baseline_f1"]}


def reproduce(session: Session, only: str | None, notify: Notify) -> Reproduction:
    rows = []
    corpora = _choose(session, only, notify)
    for benchmark, corpus in corpora.items():
        for paper, slack in SLACK.items():
            wanted = [
                r for r in published_rows() if (r["corpus"], r["paper"]) == (benchmark, paper)
            ]
            if wanted:
                figures = _Figures(session, corpus, slack if corpus.task == "paraphrase" else None)
                rows += [_beside(row, corpus, figures) for row in wanted]
    rows.sort(key=lambda row: (row["paper"], row["table"]))
    return Reproduction(rows, corpora)


def _choose(session: Session, only: str | None, notify: Notify) -> dict[str, Corpus]:
    named = only and find_corpus(session, only)
    chosen, missing = {}, []
    for benchmark, copies in stored_benchmarks(session).items():
        if usable := [copy for copy in copies if not named or copy == named]:
            chosen[benchmark] = usable[0]
            if len(usable) > 1:
                notify(f"Using {usable[0].corpus} for {TITLES[benchmark]}; --corpus picks another.")
        elif not named:
            missing.append(
                f"{TITLES[benchmark]} is not stored. For its tables, run "
                f"`sngdb fetch {benchmark}` and `sngdb ingest {benchmark}/`."
            )
    if not chosen:
        raise UsageError("\n".join(missing) or f"Corpus {only} is not all of MSRP or of RTE-3.")
    for message in missing:
        notify(message)
    return chosen


def _beside(published: Row, corpus: Corpus, figures: _Figures) -> Row:
    system, split, threshold = published["system"], published["split"], published["threshold"]
    fixed = figures.at(system, split, threshold) if threshold or system == "always yes" else {}
    tuned = figures.at(system, split, None)
    row = {key: published[key] for key in ("paper", "table", "split", "system")}
    row |= {
        "corpus": corpus.corpus,
        "threshold": threshold,
        "tuned_threshold": tuned.get("threshold"),
    }
    for key in (*RATES, *COUNTS):
        row[f"published_{key}"] = theirs = published[key]
        for prefix, ours in (("", fixed.get(key)), ("tuned_", tuned.get(key))):
            row[prefix + key] = ours
            row[f"{prefix}{key}_difference"] = None if None in (ours, theirs) else ours - theirs
    row["note"] = published["note"]
    if published["paper"] == 2014 and published["table"] in RANKING_TABLES:
        row["note"] += f" Ours ranks {_rank(system, figures)} of 21."
    return row


def _rank(system: str, figures: _Figures) -> int:
    """By test F1 at the published thresholds, among the techniques of its kind and size."""
    rivals = {
        row["system"]: figures.at(row["system"], "test", row["threshold"])["f1"]
        for row in published_rows()
        if row["paper"] == 2014 and row["system"][:-1] == system[:-1] and row["accuracy"]
    }
    return 1 + sum(f1 > rivals[system] for f1 in rivals.values())
