"""Reading, checking and carrying the models that a database holds."""

import json

from sngdb.errors import UsageError
from sngdb.scoring.systems import StoredSystem, check_new_name, stored_systems
from sngdb.store.session import Session

TABLES = ("model_terms", "model_grams", "model_lexicon", "model_pairs")


def trained_system(session: Session, name: str) -> StoredSystem:
    trained = {key: s for key, s in stored_systems(session).items() if s.origin == "trained"}
    if name not in trained:
        others = f"Trained: {', '.join(trained)}." if trained else "Make one with `sngdb train`."
        raise UsageError(f"There is no trained system {name!r}. {others}")
    return trained[name]


def copy_system(source: Session, target: Session, name: str, new_name: str | None = None) -> None:
    """Copy a trained system, in one transaction. The target must not have one of that name."""
    system = trained_system(source, name)
    new_name = name if new_name is None else new_name
    check_new_name(target, new_name)
    if new_name in stored_systems(target):
        raise UsageError(
            f"The other database already has a system {new_name!r}. "
            "Remove it there, or give the copy another --name."
        )
    tables = {
        f"copied_{table}": source.rows("learning/model_rows", rows=table, system=name).to_arrow()
        for table in TABLES
    }
    with target.transaction(), target.tables(**tables):
        target.run(
            "learning/copy_model",
            system=new_name,
            corpus=system.corpus,
            settings=json.dumps(system.settings),
        )
