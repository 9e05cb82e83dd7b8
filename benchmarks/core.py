"""MSRP: ingest against plain spaCy, eval and grid against importing DuckDB, SQL against Python."""

import shutil
import sys
from contextlib import contextmanager

import pyarrow as pa

import sngdb
from benchmarks.harness import Figure, Timing, call, process
from sngdb.ingest.publish import score_new_pairs
from sngdb.ingest.sentences import KINDS, Indexer
from sngdb.parsers import resolve_parser
from sngdb.parsers.worker import locate
from sngdb.progress import Reporter
from sngdb.store import file

PLAIN_SPACY = """
import sys, spacy
nlp = spacy.load(sys.argv[1])
texts = open(sys.argv[2], encoding="utf-8").read().split("\\n")
for doc in nlp.pipe(texts): pass
"""
DERIVED = "vocabulary synonyms hypernyms lin_similarity words gram_paths alignments pair_counts"
SAMPLE_EVERY = 100


def ingest(bench):
    path = bench.fresh("msrp")
    ours = bench.command(path, "ingest", bench.corpora / "msrp", "--parser", "spacy")
    texts = bench.texts_of(path)
    plain = process(sys.executable, "-c", PLAIN_SPACY, locate(resolve_parser("spacy")), texts)
    size = f"the file is {path.stat().st_size / 1e6:.0f} MB"
    return Figure("`ingest msrp/`", ours, "plain `nlp.pipe`", plain, 0.5, size)


@contextmanager
def deriving_again(bench, tables):
    """A session on MSRP in which these tables seem empty, and every sentence and pair new."""
    with file.writing(shutil.copy(bench.database("msrp"), bench.fresh("derived"))) as session:
        session.use_lexicon()
        for table in tables:
            session.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM {table} LIMIT 0")
        session.execute("CREATE TEMP TABLE new_sentences AS SELECT sentence_id FROM sentences")
        session.execute("CREATE TEMP TABLE new_pairs AS FROM pairs")
        pa.array([""])  # Imports are left out of the timing.
        yield session


def sql_against_reference(bench):
    """Both start from the stored parses, and end with the counts of all 252 configurations."""
    import nltk

    from tests import reference

    with deriving_again(bench, DERIVED.split()) as session:

        def derive():
            Indexer(session, resolve_parser("spacy")).derive()
            score_new_pairs(session, "msrp", "en", KINDS, Reporter(quiet=True))

        ours = call(derive)

    if bench.nltk_data:
        nltk.data.path.insert(0, str(bench.nltk_data))
    db = sngdb.connect(bench.database("msrp"))

    def count_sample():
        reference.all_counts(reference.sample_pairs(db, SAMPLE_EVERY))

    count_sample()
    sample = call(count_sample)
    note = f"the reference is timed on 1 pair in {SAMPLE_EVERY}, its WordNet calls all memoised"
    theirs = Timing(sample.seconds * SAMPLE_EVERY)
    return Figure("parses to all counts", ours, "plain Python and NLTK", theirs, 1 / 100, note)


def run(bench):
    yield ingest(bench)
    msrp = bench.database("msrp")
    configuration = ("--kind", "const", "--n", 2, "--tech", "O")
    yield bench.against_import("`eval`, const 2 O", msrp, "eval", *configuration, limit=4)
    yield bench.against_import("`grid`", msrp, "grid", limit=10)
    yield sql_against_reference(bench)
