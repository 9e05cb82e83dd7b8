"""Making the staged records part of a corpus, with all that is derived from a pair."""

from collections.abc import Sequence

import pyarrow as pa

from sngdb.graph import edge_components
from sngdb.ingest.sentences import KINDS, parser_id
from sngdb.ingest.stems import has_stemmer
from sngdb.parsers import ParserSpec
from sngdb.progress import Reporter
from sngdb.rows import Row
from sngdb.store.runs import in_runs
from sngdb.store.session import Session


def publish(
    session: Session,
    corpus: str,
    task: str,
    spec: ParserSpec,
    paths: list[str],
    reporter: Reporter,
    kinds: Sequence[str] = KINDS,
) -> Row:
    """One transaction, so that a corpus is either as it was or whole. Returns what changed."""
    with session.transaction():
        parser = parser_id(session, spec)
        session.run("ingest/08_match_files", corpus=corpus, parser_id=parser, paths=paths)
        changes = session.one("ingest/09_merge_rows", corpus=corpus)
        if changes["dropped"]:
            session.run("store/forget")
        folds = session.one(
            "ingest/10_describe_corpus",
            corpus=corpus,
            task=task,
            parser_id=parser,
            language=spec.language,
            has_stemmer=has_stemmer(spec.language),
        )
        if not folds["dealt"] or changes["dropped"] or changes["changed"]:
            _deal_folds(session)
        score_new_pairs(session, corpus, spec.language, kinds, reporter)
    for repeating in changes.pop("repeating_files"):
        reporter.notify(f"Skipped {repeating}: {corpus} has all its rows, from other files.")
    return changes


def _deal_folds(session: Session) -> None:
    links = session.run("ingest/linked_pairs").fetchnumpy()
    components = edge_components(links["hash1"], links["hash2"])
    with session.tables(
        components=pa.table({"pair_id": links["pair_id"], "component": components})
    ):
        session.run("ingest/11_folds")


def score_new_pairs(
    session: Session, corpus: str, language: str, kinds: Sequence[str], reporter: Reporter
) -> None:
    """Derive the alignments and counts of the pairs in the temporary table `new_pairs`."""
    for _ in in_runs(session, "new_pairs", "Matching", reporter):
        session.run("ingest/12_alignments", language=language)
        for kind in kinds:
            session.run("ingest/13_counts", corpus=corpus, kind=kind)
