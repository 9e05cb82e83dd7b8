import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

import sngdb
from sngdb.errors import ParserError
from sngdb.parsers import cluster, parse_texts
from tests.ingest import toy
from tests.parsers.support import parse, varied_texts

distributed = pytest.importorskip("distributed")

# The scheduler is this process, and each worker another. It ends when its input closes.
CLUSTER = """
import sys
from distributed import LocalCluster
with LocalCluster(
    n_workers=int(sys.argv[1]), threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
    scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


@contextmanager
def running_cluster(workers):
    command = [sys.executable, "-c", CLUSTER, str(workers)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process, process.stdout.readline().decode().strip()


@pytest.fixture(scope="module")
def address(english):
    with running_cluster(2) as (_, address):
        yield address


@pytest.mark.parametrize(
    ("change", "message"),
    [({"model": "en_core_web_absent"}, "is missing"), ({"version": "0.1"}, "not spacy en_core")],
)
def test_workers_without_the_model_are_named_before_any_text_is_read(
    english, address, change, message
):
    texts = iter(["Hello."])
    with pytest.raises(ParserError, match=message) as raised:
        next(parse_texts(replace(english, **change), texts, count=1, scheduler=address))
    assert str(raised.value).count("tcp://127.0.0.1") == 2
    assert list(texts) == ["Hello."]


def test_a_worker_that_joins_late_without_the_model_is_named(english, address, monkeypatch):
    monkeypatch.setattr(cluster, "_check_workers", lambda *_: None)
    with pytest.raises(ParserError, match=r"Dask worker tcp://127.0.0.1:\d+: .* is missing"):
        parse(replace(english, model="en_core_web_absent"), ["Hello."], scheduler=address)


def kill_a_busy_worker(address):
    with distributed.Client(address, set_as_default=False) as client:
        ids = client.run(os.getpid)
        busy = next(worker for worker, tasks in client.processing().items() if tasks)
    os.kill(ids[busy], signal.SIGKILL)


def test_a_cluster_gives_the_local_tables_though_a_worker_is_killed(address, tmp_path, monkeypatch):
    texts = varied_texts(1600)
    rows = [(*texts[start : start + 2], start % 4 // 2) for start in range(0, len(texts), 2)]
    source, killed = toy.write(tmp_path / "pairs.tsv", rows), []

    def tables(name, **where):
        db = sngdb.connect(tmp_path / f"{name}.duckdb", quiet=True)
        assert db.ingest(source, parser="spacy", **where).pairs == 800
        return toy.checksums(db.path)

    def struck(*arguments, **options):
        batches = parse_texts(*arguments, **options)
        yield next(batches)
        killed.append(kill_a_busy_worker(address))
        yield from batches

    local = tables("local", jobs=1)
    assert tables("whole", scheduler=address) == local
    monkeypatch.setattr("sngdb.ingest.sentences.parse_texts", struck)
    assert tables("struck", scheduler=address) == local
    assert killed


def test_a_worker_without_sngdb_is_named(english):
    with running_cluster(1) as (_, address):
        with distributed.Client(address, set_as_default=False) as client:
            client.run(exec, "import sys; sys.modules['sngdb'] = None", {})
        with pytest.raises(ParserError, match=r"needs sngdb.*\n  tcp://127.0.0.1.*No module"):
            parse(english, ["Hello."], scheduler=address)


def test_a_cluster_with_no_workers_is_not_waited_on_for_ever(english, monkeypatch):
    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 0.1)
    with running_cluster(0) as (_, address), pytest.raises(ParserError, match="no worker"):
        parse(english, ["Hello."], scheduler=address)


def test_a_scheduler_that_goes_away_is_a_clear_error(english, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with running_cluster(1) as (process, address):

        def texts():
            process.stdin.close()
            process.wait()
            yield "Hello."

        with pytest.raises(ParserError, match="Lost the Dask scheduler"):
            list(parse_texts(english, texts(), count=1, scheduler=address))


def test_an_address_with_no_scheduler_is_a_clear_error(english, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed, pytest.raises(ParserError, match="No Dask scheduler"):
        closed.bind(("127.0.0.1", 0))
        parse(english, ["Hello."], scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
