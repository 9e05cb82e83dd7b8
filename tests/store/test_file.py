import shutil
import sqlite3
import subprocess
import sys

import duckdb
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import sngdb
from sngdb.store import file, statements
from sngdb.store.schema import metadata
from sngdb.store.upgrade import engine_on
from tests.support import EXAMPLE, column

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", "{last}"
def upgrade():
    op.add_column("pairs", sa.Column("added", sa.Integer))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Makes every existing file an older one."""

    def release(then="pass"):
        folder = shutil.copytree(statements.MIGRATIONS, tmp_path / "migrations")
        script = NEXT.format(last=statements.revisions()[-1], then=then)
        (folder / "versions" / "9000_next.py").write_text(script)
        monkeypatch.setattr(statements, "MIGRATIONS", folder)

    return release


def test_the_migrations_build_the_schema(example):
    with duckdb.connect(example.path, True) as plain, engine_on(plain).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_every_table_view_and_column_has_a_comment(example):
    assert not column(
        example,
        """SELECT table_name || '.' || column_name FROM duckdb_columns()
            WHERE NOT internal AND comment IS NULL
        UNION ALL SELECT table_name FROM duckdb_tables() WHERE comment IS NULL
        UNION ALL SELECT view_name FROM duckdb_views() WHERE NOT internal AND comment IS NULL""",
    )


def test_an_older_file_is_upgraded_whole(copy_of, example, next_release):
    db, before = copy_of(example), example.eval()
    next_release()
    assert db.eval() == before
    assert column(db, "SELECT count(*) FROM pairs WHERE added IS NULL") == [48]


def test_a_failed_upgrade_changes_nothing(copy_of, example, next_release):
    db = copy_of(example)
    next_release(then="op.execute('SELECT missing')")
    with pytest.raises(sngdb.StoreError, match="unchanged"):
        db.info()
    with duckdb.connect(db.path) as plain:
        assert "added" not in plain.table("pairs").columns


def test_older_macros_are_replaced_and_a_users_tables_kept(copy_of, example):
    db = copy_of(example)
    with duckdb.connect(db.path) as plain:
        plain.execute("""CREATE TABLE mine AS SELECT 7; DROP MACRO TABLE scores;
            UPDATE sngdb_file SET definitions = 'older'""")
    assert len(db.sql("FROM scores('dep', 2, 'A'), mine")) == 48


def newer(path, change):
    with duckdb.connect(path) as plain:
        plain.execute(change)


def foreign(path, connect):
    path.unlink()
    other = connect(path)
    other.execute("CREATE TABLE alembic_version AS SELECT '0001' AS version_num")
    other.close()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: newer(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda path: newer(path, "UPDATE sngdb_file SET version = '99.0.0'"), "newer"),
        (lambda path: foreign(path, duckdb.connect), "not an sngdb database"),
        (lambda path: foreign(path, sqlite3.connect), "not an sngdb database"),
        (lambda path: path.write_text("notes\n" * 1000), "not an sngdb database"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(copy_of, example, spoil, message):
    db = copy_of(example)
    spoil(db.path)
    before = db.path.read_bytes()
    for use in (db.info, lambda: db.ingest(EXAMPLE)):
        with pytest.raises(sngdb.StoreError, match=message):
            use()
    assert db.path.read_bytes() == before


def test_a_locked_file_gets_a_message(copy_of, example):
    db = copy_of(example)
    with duckdb.connect(db.path):
        command = [sys.executable, "-m", "sngdb", "info", "--db", db.path]
        result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "is locked by another program" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_the_file_scores_in_plain_duckdb(example):
    expected = example.eval("dep2:stem+hypernyms")
    with duckdb.connect(example.path, True, {"enable_external_access": False}) as plain:
        query = """SELECT count(*) FROM predictions('dep', 2, 'stem+hypernyms')
            WHERE split = 'test' AND outcome = 'tp'"""
        assert plain.execute(query).fetchone() == (expected.tp,)


def test_an_attached_files_macros_never_read_the_current_one(copy_of, example):
    other = copy_of(example)
    other.sql("DELETE FROM pairs WHERE split = 'train'", write=True)
    query = "SELECT count(*) FROM other.scores('dep', 2, 'A')"
    with duckdb.connect(example.path, read_only=True) as plain:
        plain.execute(f"ATTACH '{other.path}' AS other (READ_ONLY)")
        with pytest.raises(duckdb.CatalogException, match="use_this_database_first"):
            plain.execute(query)
        plain.execute("USE other")
        assert plain.execute(query).fetchone() == (16,)


def test_every_documented_macro_has_that_guard(example):
    query = """SELECT function_name, contains(macro_definition, 'use_this_database') AS guarded
        FROM duckdb_functions() WHERE function_type = 'table_macro' AND NOT internal
        AND comment IS NOT NULL"""
    rows = list(example.sql(query))
    assert len(rows) >= 3
    assert [row["function_name"] for row in rows if not row["guarded"]] == []


@pytest.mark.parametrize(("memory", "threads"), [("2GB", 15), ("100MB", 1), ("-1", 64)])
def test_threads_are_held_to_what_the_memory_allows(monkeypatch, memory, threads):
    usual = file.settings
    monkeypatch.setenv("SNGDB_MEMORY", memory)
    monkeypatch.setattr(file, "settings", lambda path: usual(path) | {"threads": 64})
    db = sngdb.connect(":memory:")
    with db._reading() as session, session.fewer_threads():
        assert column(db, "SELECT current_setting('threads')") == [max(threads // 4, 1)]
    assert column(db, "SELECT current_setting('threads')") == [threads]
