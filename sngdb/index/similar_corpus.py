"""Saving similar pairs as a corpus. Their sentences are stored already, so nothing is parsed."""

import hashlib
from time import monotonic

from sngdb.errors import UsageError
from sngdb.index.similar_search import Search
from sngdb.ingest.publish import publish
from sngdb.ingest.summary import IngestSummary
from sngdb.parsers import ParserSpec
from sngdb.progress import Reporter
from sngdb.store.catalog import all_corpora, check_corpus_name
from sngdb.store.session import Session

TASK = "paraphrase"


def save_pairs(session: Session, search: Search, name: str, reporter: Reporter) -> IngestSummary:
    started = monotonic()
    check_corpus_name(session, name)
    if name in all_corpora(session):
        raise UsageError(f"The name {name!r} is taken. Give another, or `sngdb remove` it first.")
    first, second = search.sides(session)
    if first.parser_id != second.parser_id:
        raise UsageError(
            f"A corpus has one parser, but {first.corpus} has {first.parser_name} and "
            f"{second.corpus} has {second.parser_name}. Ingest both with the same one."
        )

    session.use_lexicon()
    session.run("ingest/01_staging")
    digest = hashlib.sha256(repr(search).encode()).hexdigest()[:32]
    staged = session.run("index/similar_stage", name=name, digest=digest, **search.parameters)
    if staged.fetchall() == [(0,)]:
        raise UsageError(f"No pair has {search}, so there is nothing to save.")
    session.run("ingest/file_states", gone=[], void=[])
    spec = ParserSpec(first.parser, first.model, first.version, first.language, first.folder)
    changes = publish(session, name, TASK, spec, [], reporter)
    return IngestSummary.of(session, name, started, 0, changes)
