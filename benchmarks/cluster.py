"""A real Dask cluster beside local workers, and the rates that say how many workers help."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sngdb
from benchmarks.core import deriving_again
from benchmarks.harness import Figure, call, parsing_alone
from sngdb.ingest.publish import score_new_pairs
from sngdb.ingest.sentences import KINDS, Indexer
from sngdb.parsers import ParsedBatch, resolve_parser
from sngdb.progress import Reporter
from sngdb.store import file
from tests.ingest.toy import checksums

DASK = Path(sys.executable).with_name("dask")
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
STORED_AT_ONCE = 16_000


@contextmanager
def dask_cluster(workers):
    import distributed

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    commands = [["scheduler", "--port", str(port)]]
    commands += [["worker", address, "--nthreads", "1", "--no-nanny"]] * workers
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with ExitStack() as stack:
        for command in commands:
            started = subprocess.Popen(
                [DASK, *command, *ON_LOOPBACK], stderr=subprocess.DEVNULL, env=environment
            )
            stack.callback(stack.enter_context(started).kill)
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(workers, timeout=60)
        yield address


def against_local(bench):
    ingest = ("ingest", bench.corpora / "msrp", "--parser", "spacy")
    here, there = bench.fresh("local"), bench.fresh("clustered")
    local = bench.command(here, *ingest, "--jobs", 2)
    with dask_cluster(2) as address:
        clustered = bench.command(there, *ingest, "--scheduler", address)
    if checksums(here) != checksums(there):
        raise AssertionError("The cluster's tables differ from the local run's.")
    note = "the same tables; the peak is the writer's alone"
    return Figure("`ingest msrp/`, two Dask workers", clustered, "two local", local, note=note)


def stored_batches(path):
    """A file's parses, as a parser would send them."""
    columns = {
        "sentences": "text, projected, []::STRUCT(position INT, line TEXT)[] AS extra_lines",
        "tokens": "* EXCLUDE (sentence_id)",
        "constituents": "* EXCLUDE (sentence_id)",
    }
    with sngdb.connect(path) as db:
        count = db.sql("SELECT count(*) AS count FROM sentences")[0]["count"]
        for first in range(1, count + 1, STORED_AT_ONCE):
            rows = f"sentence_id - {first} AS row"
            span = f"row BETWEEN 0 AND {STORED_AT_ONCE - 1}"
            queries = (f"SELECT {rows}, {c} FROM {t} WHERE {span}" for t, c in columns.items())
            yield ParsedBatch(*(db.sql(query).to_arrow() for query in queries))


def storing(bench):
    batches, spec = list(stored_batches(bench.real_database)), resolve_parser("spacy")

    def store():
        with file.writing(bench.fresh("stored"), create=True) as session:
            session.use_lexicon()
            for batch in batches:
                Indexer(session, spec).store(batch)

    return sum(map(len, batches)), call(store)


def matching(bench):
    with deriving_again(bench, ["lin_similarity", "alignments", "pair_counts"]) as session:
        [(pairs,)] = session.execute("SELECT count(*) FROM pairs").fetchall()
        return pairs, call(lambda: score_new_pairs(session, "msrp", "en", KINDS, Reporter(True)))


def parsing(bench):
    texts = bench.real_sentences.read_text("utf-8").splitlines()[::5]
    (path := bench.work / "texts.txt").write_text("\n".join(texts), "utf-8")
    return len(texts), parsing_alone(path, jobs=1)


def run(bench):
    yield against_local(bench)
    for work, unit, measure in (
        ("one worker parsing", "sentences", parsing),
        ("the writer storing", "sentences", storing),
        ("the writer matching", "pairs", matching),
    ):
        count, timing = measure(bench)
        rate = f"{count / timing.seconds:,.0f} {unit} a second"
        yield Figure(f"{work} {count:,} {unit}", timing, note=rate)
