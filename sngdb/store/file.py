"""Opening a database file: refusing the wrong ones, creating new ones and upgrading old ones."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from sngdb.atomic import replacing
from sngdb.errors import InputError, ParserError, StoreError, UsageError
from sngdb.store import statements
from sngdb.store.definitions import install_definitions, restamp
from sngdb.store.session import Session, clear_errors
from sngdb.version import VERSION

DEFAULT_MEMORY = "2GB"


def settings(path: Path | None) -> dict[str, Any]:
    if path is None:
        import tempfile

        path = Path(tempfile.gettempdir(), "sngdb")
    return {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        # For new files. Its compression of text is faster to write and to read than the default's.
        "storage_compatibility_version": "v1.5.0",
        # Each checkpoint compresses the ends of the tables again, so an ingest wants few.
        "checkpoint_threshold": "128MB",
        "memory_limit": os.environ.get("SNGDB_MEMORY", DEFAULT_MEMORY),
        # One for each process, since several may read one file.
        "temp_directory": f"{path}.{os.getpid()}.tmp",
    }


def _connect(path: Path | str, read_only: bool, config: dict[str, Any]) -> Session:
    try:
        connection = duckdb.connect(path, read_only=read_only, config=config)
    except duckdb.Error as error:
        message = str(error)
        if "lock" in message.replace(str(path), "").lower().replace("block", ""):
            holder = re.search(r"PID \d+", message)
            raise StoreError(
                f"{path} is locked by another program{f' ({holder[0]})' if holder else ''}. "
                "Several can read a file at once, but a writer needs it alone."
            ) from error
        if "different configuration" in message:
            raise StoreError(f"{path} is locked by another connection in this program.") from error
        if re.search("memory", message, re.IGNORECASE) and "SNGDB_MEMORY" in os.environ:
            raise UsageError("SNGDB_MEMORY must be a size, such as 8GB.") from error
        raise StoreError(
            f"{path} is not an sngdb database, or cannot be opened: {error}"
        ) from error
    session = Session(connection)
    session.run("store/connect")
    return session


def _is_current(session: Session, path: Path) -> bool:
    """False for an older file; an error for a newer or foreign one."""
    try:
        state = session.one("store/file_state")
    except ValueError as error:
        raise StoreError(f"{path} is not an sngdb database. Name another with --db.") from error
    known = statements.revisions()
    if state["revision"] not in known or _numbers(state["version"]) > _numbers(VERSION):
        raise StoreError(
            f"{path} was written by a newer sngdb ({state['version']}, format "
            f"{state['revision']}) than this one ({VERSION}, format {known[-1]}). Upgrade sngdb."
        )
    current = (known[-1], statements.definitions_digest())
    return (state["revision"], state["definitions"]) == current


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def exists(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _create(session: Session) -> None:
    """Loading the finished tables takes a tenth of the time of importing and running Alembic."""
    with session.transaction():
        session.run("store/tables")
        install_definitions(session)


def _upgrade(path: Path) -> None:
    from sngdb.store.upgrade import upgrade

    with _connect(path, read_only=False, config=settings(path)).connection as connection:
        upgrade(connection, path)


def open_for_reading(path: Path) -> Session:
    if not exists(path):
        raise StoreError(
            f"There is no database at {path}. Make one with `sngdb ingest`, or name one with --db."
        )
    session = _connect(path, read_only=True, config=settings(path))
    try:
        if _is_current(session, path):
            return session
    except BaseException:
        session.connection.close()
        raise
    session.connection.close()
    _upgrade(path)
    return _connect(path, read_only=True, config=settings(path))


def _sweep_spills(path: Path) -> None:
    """Delete what killed processes spilled to disk. Only a writer knows that no other is alive."""
    import shutil

    pattern = re.compile(rf"{re.escape(path.name)}\.(?!{os.getpid()}\.)\d+\.tmp")
    for folder in path.parent.iterdir():
        if pattern.fullmatch(folder.name):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def writing(path: Path, *, create: bool = False) -> Iterator[Session]:
    created = create and not exists(path)
    if created:
        # Built under another name, so that no half-made file is ever seen.
        with replacing(path) as draft:
            session = _connect(draft, read_only=False, config=settings(path))
            with clear_errors(), session.connection:
                _create(session)
    # A read-only look comes first, so that a file that is not ours is left untouched.
    open_for_reading(path).connection.close()
    session = _connect(path, read_only=False, config=settings(path))
    unused = False
    try:
        _sweep_spills(path)
        with session.transaction():
            restamp(session)
        yield session
        session.settle()
    except (InputError, UsageError, ParserError):
        unused = created and not session.one("store/has_parses")["has_parses"]
        raise
    finally:
        with clear_errors():
            session.connection.close()
        if unused:
            path.unlink()


def in_memory() -> Session:
    """An empty database that lasts as long as its connection."""
    session = _connect(":memory:", read_only=False, config=settings(None))
    _create(session)
    return session
