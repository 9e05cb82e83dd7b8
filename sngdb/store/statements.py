"""The .sql files and migrations that ship with the package."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# These folders are inside the installed package, and beside it in a clone.
_HOME = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent
ROOT = _HOME / "sql"
MIGRATIONS = _HOME / "migrations"


@cache
def read(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (ROOT / f"{name}.sql").read_text(encoding="utf-8")


@cache
def definitions() -> str:
    """The views and macros that every file stores."""
    return "\n".join(read(f"stored/{path.stem}") for path in sorted(ROOT.glob("stored/*.sql")))


def definitions_digest() -> str:
    return hashlib.sha256(definitions().encode()).hexdigest()[:16]


def revisions() -> list[str]:
    """Oldest first. They are read off the file names because importing Alembic is slow."""
    return sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
