"""Databases that the tests of search, count and features share."""

import pytest

import sngdb
from tests.index.plain import random_sentences, treebank

STORIES = [
    "The/DT/2/det/the dog/NN/3/nsubj chased/VBD/0/root/chase a/DT/5/det cat/NN/3/obj ././3/punct",
    "Cats/NNS/4/nsubj/cat do/VBP/4/aux not/RB/4/neg chase/VB/0/root cars/NNS/4/obj/car",
    "The/DT/2/det dog/NN/3/nsubj slept/VBD/0/root/sleep in/IN/6/case the/DT/6/det auto/NN/3/obl",
    "Ann/NNP/2/nsubj gave/VBD/0/root/give Bo/NNP/2/iobj a/DT/5/det dog/NN/2/obj",
    "Ann/NNP/2/nsubj gave/VBD/0/root/give Bo/NNP/2/iobj a/DT/5/det dog/NN/2/obj",
]
AUTHORS = ["Vance", "Vance", "Okoro", "Okoro", "Reyes"]


@pytest.fixture(scope="session")
def stories(tmp_path_factory):
    about = [{"newdoc id": f"by {author}", "author": author} for author in AUTHORS]
    return treebank(tmp_path_factory.mktemp("stories"), STORIES, about)


@pytest.fixture(scope="session")
def forest(tmp_path_factory):
    return treebank(tmp_path_factory.mktemp("forest"), sorted(set(random_sentences(7, 60))))


@pytest.fixture
def short_runs(monkeypatch):
    """Call it to make a small corpus take several runs, as a large one does."""

    def shorten():
        monkeypatch.setattr("sngdb.index.listing.TEXTS_IN_A_RUN", 13)
        monkeypatch.setattr("sngdb.index.search.BYTES_FOR_A_TOKEN", 40_000_000)

    return shorten


@pytest.fixture(scope="session")
def phrases_only(tmp_path_factory):
    source = tmp_path_factory.mktemp("phrases") / "trees.mrg"
    source.write_text("(S (NP-SBJ (DT The) (NN dog)) (VP (VBD sat) (PP (IN on) (NP (NN grass)))))")
    db = sngdb.connect(source.with_suffix(".duckdb"), quiet=True)
    db.ingest(source)
    return db
