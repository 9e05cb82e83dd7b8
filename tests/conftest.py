"""Databases that tests share. They are only read: `copy_of` gives one to change."""

import hashlib
import shutil

import pytest
from click.testing import CliRunner

import sngdb
from sngdb.cli import main
from tests import tiny_stanza
from tests.support import EXAMPLE, ROOT, serving, shared

# What a parsed corpus depends on. While these stay the same, pytest's cache keeps it between runs.
INGEST = (
    "sngdb/ingest",
    "sngdb/parsers",
    "sngdb/readers",
    "sql/ingest",
    "sql/stored/0",
    "sql/store/tables",
)


@pytest.fixture(scope="session")
def parsed(request, tmp_path_factory):
    """Gives the database of a corpus, parsed by spaCy."""
    files = sorted(f for part in ("sngdb", "sql") for f in (ROOT / part).rglob("*.*"))
    code = b"".join(
        file.read_bytes()
        for file in files
        if file.suffix in (".py", ".sql") and file.relative_to(ROOT).as_posix().startswith(INGEST)
    )
    cache = request.config.cache.mkdir("corpora")

    def database(source):
        content = b"".join(file.read_bytes() for file in sorted(source.iterdir()))
        kept = cache / f"{source.name}.{hashlib.sha256(code + content).hexdigest()[:12]}.duckdb"
        if not kept.exists():
            for old in cache.glob(f"{source.name}.*"):
                old.unlink()
            draft = tmp_path_factory.mktemp("draft") / "corpus.duckdb"
            sngdb.connect(draft, quiet=True).ingest(source, parser="spacy")
            shutil.move(draft, kept)
        return sngdb.connect(shutil.copy(kept, tmp_path_factory.mktemp(source.name)), quiet=True)

    return database


@pytest.fixture(scope="session")
def example(parsed):
    return parsed(EXAMPLE)


@pytest.fixture(scope="session")
def msrp(parsed):
    return parsed(shared("corpora/msrp"))


@pytest.fixture(scope="session")
def rte3(parsed):
    return parsed(shared("corpora/rte3"))


@pytest.fixture
def copy_of(tmp_path):
    return lambda db: sngdb.connect(shutil.copy(db.path, tmp_path / "copy.duckdb"), quiet=True)


@pytest.fixture
def db(tmp_path):
    """A database that does not exist yet."""
    return sngdb.connect(tmp_path / "new.duckdb", quiet=True)


@pytest.fixture(scope="session")
def cli():
    """Runs a command on a database. An exception that would be a traceback fails the test."""

    def run(db, *arguments, stdin=None):
        arguments = ["--db", str(db.path), *map(str, arguments)]
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    return tiny_stanza.build(tmp_path_factory.mktemp("stanza"))


@pytest.fixture
def site(tmp_path):
    """A folder, and the address on loopback at which it is served."""
    folder = tmp_path / "site"
    folder.mkdir()
    with serving(folder) as address:
        yield folder, address
