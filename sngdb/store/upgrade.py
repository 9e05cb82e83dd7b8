"""Bringing a database to the current format, in one transaction."""

from typing import Any

import duckdb
from alembic import command
from alembic.config import Config
from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import SetColumnComment, SetTableComment

from sngdb.errors import StoreError
from sngdb.store import statements
from sngdb.store.definitions import install_definitions
from sngdb.store.schema import metadata
from sngdb.store.session import Session


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(statements.MIGRATIONS).replace("%", "%%"))
    return config


def engine_on(connection: duckdb.DuckDBPyConnection) -> Engine:
    return create_engine(
        "duckdb://", creator=lambda: ConnectionWrapper(connection.cursor()), poolclass=NullPool
    )


def _upgrade(connection: Connection) -> None:
    command.upgrade(alembic_config(connection), "head")
    # Comments come from the schema, so that rewording one needs no migration.
    for table in metadata.tables.values():
        connection.execute(SetTableComment(table))
        for column in table.columns:
            connection.execute(SetColumnComment(column))
    driver: Any = connection.connection.driver_connection
    session = Session(driver)
    session.run("store/describe_alembic")
    install_definitions(session)


def upgrade(connection: duckdb.DuckDBPyConnection, name: object) -> None:
    try:
        with engine_on(connection).begin() as transaction:
            _upgrade(transaction)
    except DBAPIError as error:
        raise StoreError(f"Could not upgrade {name}, which is unchanged: {error.orig}") from error
