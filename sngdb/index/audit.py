"""The audit of a data set. sql/stored/47_audit.sql makes the findings."""

from collections.abc import Iterable

from sngdb.arguments import as_list
from sngdb.errors import UsageError
from sngdb.index.similar_search import DEFAULT_THRESHOLD
from sngdb.rows import Rows
from sngdb.scoring.configuration import typed
from sngdb.store.catalog import find_corpus
from sngdb.store.session import Session

# In the order of the report.
FINDINGS = (
    "repeated_pair",
    "swapped_pair",
    "conflicting_label",
    "identical_sides",
    "repeated_sentence",
    "leaked_pair",
    "shared_sentence",
    "similar_sentence",
)


def audit(
    session: Session,
    corpus: str | None,
    against: str | None,
    threshold: float | None,
    show: str | Iterable[str] | None,
) -> Rows:
    parameters = {
        "corpus": find_corpus(session, corpus).corpus,
        "against": None if against is None else find_corpus(session, against).corpus,
        "threshold": DEFAULT_THRESHOLD,
    } | typed({"threshold": threshold})
    if parameters["against"] == parameters["corpus"]:
        raise UsageError(
            "--against names another corpus. A corpus's own splits are always checked."
        )
    if not show:
        return session.rows("index/audit_summary", findings=list(FINDINGS), **parameters)
    rows = session.rows("index/audit_rows", findings=_findings(show), **parameters)
    return rows.showing("finding", "place", "other_place", "label", "other_label", "text1", "text2")


def _findings(show: str | Iterable[str]) -> list[str]:
    wanted = {str(name).strip().lower().replace("-", "_") for name in as_list(show)}
    if unknown := wanted - {*FINDINGS, "all"}:
        choices = ", ".join([*FINDINGS, "all"])
        raise UsageError(f"Unknown finding {min(unknown)!r}. Choose from {choices}.")
    return [name for name in FINDINGS if wanted & {name, "all"}]
