"""Working through pairs a run at a time, which bounds the memory of the queries on them."""

from collections.abc import Iterator

from sngdb.progress import Reporter
from sngdb.store.session import Session

# In pairs of words, one from each side. It comes to about 8,000 pairs of news sentences.
RUN_WORK = 8_000_000


def in_runs(session: Session, among: str, action: str, reporter: Reporter) -> Iterator[None]:
    """Fill the temporary table `run_pairs` with each run of a table's pairs in turn."""
    if not (runs := session.all("store/pair_runs", among=among, work=RUN_WORK)):
        return
    with reporter.progress(action, sum(run["pairs"] for run in runs)) as advance:
        for run in runs:
            session.run("store/pair_run", among=among, **run)
            yield
            advance(run["pairs"])
