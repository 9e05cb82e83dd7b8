"""A large input is written a batch at a time, while the next batch is read."""

import threading

import pytest

import sngdb
from sngdb.errors import StoreError
from sngdb.ingest.background import Background
from sngdb.ingest.sentences import Indexer
from tests.ingest import toy
from tests.support import ingest_parsed_pairs

PAIRS = [
    (
        f"{noun}/NN/2/nsubj passed/VBD/0/root n{number % 7}/NN/2/dobj",
        f"a/DT/2/det {toy.NOUNS[number % 3]}/NN/3/nsubj passes/VBZ/0/root",
        number % 2,
    )
    for number, noun in enumerate(toy.NOUNS)
]


@pytest.fixture
def small_batches(monkeypatch):
    def shrink():
        monkeypatch.setattr("sngdb.ingest.staging.BATCH_RECORDS", 4)
        monkeypatch.setattr("sngdb.ingest.staging.TABULATED_AT_ONCE", 3)
        monkeypatch.setattr("sngdb.store.runs.RUN_WORK", 2000)

    return shrink


def test_the_size_of_a_batch_changes_nothing(db, tmp_path, small_batches):
    whole = sngdb.connect(tmp_path / "whole.duckdb", quiet=True)
    ingest_parsed_pairs(whole, tmp_path, PAIRS)
    whole.export_separator(tmp_path / "whole")
    small_batches()
    ingest_parsed_pairs(db, tmp_path, PAIRS)
    db.export_separator(tmp_path / "batched")
    assert toy.content(db) == toy.content(whole)
    assert (tmp_path / "batched").read_text("utf-8") == (tmp_path / "whole").read_text("utf-8")


def test_a_batch_that_fails_stops_the_ingest(db, tmp_path, small_batches, monkeypatch):
    def failing(indexer, batch, store=Indexer.store):
        if threading.current_thread() is not threading.main_thread():
            raise StoreError("The disk is gone.")
        store(indexer, batch)

    small_batches()
    monkeypatch.setattr(Indexer, "store", failing)
    with pytest.raises(StoreError, match="disk is gone"):
        ingest_parsed_pairs(db, tmp_path, PAIRS)
    assert not db.info()


def test_ctrl_c_undoes_the_batch_being_written_and_leaves_the_session_usable():
    with sngdb.connect(":memory:")._writing() as session:
        begun = threading.Event()

        def endless():
            with session.transaction():
                session.execute("CREATE TABLE half (x INTEGER)")
                begun.set()
                while True:
                    session.execute("INSERT INTO half SELECT count(*) FROM range(10_000_000)")

        with pytest.raises(KeyboardInterrupt), Background(session) as background:
            background.start(endless)
            begun.wait()
            raise KeyboardInterrupt
        with session.transaction():
            assert ("half",) not in session.execute("SHOW TABLES").fetchall()
