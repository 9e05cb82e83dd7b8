"""The report: one page that holds its data, its charts' library and the worst errors."""

import base64
import gzip
from dataclasses import dataclass
from html import escape
from string import Template
from typing import TextIO

from sngdb import display
from sngdb.analysis.cases import Filters, judge
from sngdb.analysis.explain import explanations, measure_of
from sngdb.analysis.listing import CAUTION, Summary
from sngdb.analysis.markup import asset, pair_html
from sngdb.result import Result
from sngdb.rows import Row
from sngdb.scoring.configuration import Configuration
from sngdb.scoring.evaluation import evaluate_decided
from sngdb.scoring.grid import grid
from sngdb.scoring.published import RATES, published_rows, stored_benchmarks
from sngdb.scoring.systems import System, checked_split
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session

_EXPLAINED_AT_ONCE = 500
_OF_AN_ERROR = ("pair_id", "outcome", "score", "margin", "causes", "text1", "text2")
_OF_THE_GRID = ("kind", "n", "tech", "threshold", "slack", *RATES, "best", "beats_baseline")


@dataclass(frozen=True, repr=False)
class Report(Result):
    path: str
    system: str
    errors: int
    listed: int
    left_out: list[str]

    def lines(self) -> list[str]:
        wrote = f"Wrote {self.path}: {self.system}, with {display.counted(self.errors, 'error')}."
        return list(map(display.printable, [wrote, *self.left_out]))


def write_report(
    session: Session,
    system: System,
    corpus: Corpus,
    split: str | None,
    limit: int,
    out: TextIO,
    path: str,
) -> Report:
    judge(session, system, corpus, split, Filters())
    groups = Summary(session, Filters(), []).records
    errors = _errors(session, system, corpus, limit, groups)
    lower_is_yes = _lower_is_yes(session, system, corpus)
    evaluation = evaluate_decided(session, system, corpus, checked_split(session, corpus, split))
    total = evaluation.fp + evaluation.fn
    left_out = []
    if len(errors) < total:
        left_out.append(
            f"The browser holds the {len(errors):,} worst of {total:,} errors, and leaves out "
            f"{total - len(errors):,}: `sngdb errors` lists them all, and --limit includes more. "
            "The figures and charts count every pair."
        )
    data = {
        "evaluation": evaluation.to_dict(),
        "rule": evaluation.lines()[1],
        "task": corpus.task,
        "lower_is_yes": lower_is_yes,
        "curve": session.all("analysis/curve", lower_is_yes=lower_is_yes),
        "histogram": session.all("analysis/histogram", lower_is_yes=lower_is_yes),
        "groups": groups,
        "causes": dict(session.run("analysis/cause_names").fetchall()),
        "techniques": dict(session.run("analysis/techniques").fetchall()),
        "grid": [{key: row[key] for key in _OF_THE_GRID} for row in grid(session, corpus, split)],
        "published": _published(session, corpus, evaluation.split),
        "errors": errors,
        "left_out": left_out,
    }
    where = " ".join(filter(None, [corpus.corpus, evaluation.split]))
    page = Template(asset("report.html")).substitute(
        title=escape(f"{system.name} on {where}"),
        caution=escape(CAUTION),
        style=asset("pair.css") + asset("report.css"),
        library=asset("echarts/echarts.min.js"),
        script="\n".join(map(asset, ["page.js", "charts.js", "browser.js"])),
        # With no "<" in it, no text can close the element.
        data=display.to_json(data).replace("<", "\\u003c"),
    )
    out.write(page)
    return Report(path, system.name, total, len(errors), left_out)


def _errors(
    session: Session, system: System, corpus: Corpus, limit: int, groups: list[Row]
) -> list[Row]:
    """The worst errors, each with its explanation compressed until it is opened."""
    rows = session.all("analysis/errors", limit=limit)
    errors: list[Row] = []
    for start in range(0, len(rows), _EXPLAINED_AT_ONCE):
        batch = rows[start : start + _EXPLAINED_AT_ONCE]
        explained = explanations(session, system, corpus, [row["pair_id"] for row in batch])
        for row, explanation in zip(batch, explained, strict=True):
            packed = gzip.compress(pair_html(explanation).encode(), 6, mtime=0)
            error = {key: row[key] for key in _OF_AN_ERROR}
            errors.append(error | {"view": base64.b64encode(packed).decode()})
    columns = {group["by"] for group in groups} - {"cause", "length"}
    values = session.all("analysis/error_values", pair_ids=[row["pair_id"] for row in rows])
    by_id: dict[int, Row] = {row["pair_id"]: {} for row in rows}
    for value in values:
        # Only the columns that the report sums up by: the others may be long, or private.
        for name in columns & {value["key"], f"metadata.{value['key']}"}:
            by_id[value["pair_id"]][name] = value["value"]
    return [error | {"columns": by_id[error["pair_id"]]} for error in errors]


def _lower_is_yes(session: Session, system: System, corpus: Corpus) -> bool:
    if not isinstance(system, Configuration):
        return bool(system.settings.get("lower_is_yes"))
    return measure_of(session, system, corpus) == "difference"


def _published(session: Session, corpus: Corpus, split: str | None) -> dict[str, Row]:
    """The papers' test figures by system, if the corpus is theirs. The later paper wins."""
    names = [name for name, copies in stored_benchmarks(session).items() if corpus in copies]
    return {
        row["system"]: {key: row[key] for key in ("paper", "table", *RATES)}
        for row in sorted(published_rows(), key=lambda row: (row["paper"], -row["table"]))
        if row["corpus"] in names and row["split"] == split == "test"
        if all(row[key] is not None for key in RATES) and "Not reproducible" not in row["note"]
    }
