"""Write the generated files.

sql/store/tables.sql comes from the migrations, docs/schema.md from a new file's comments, and
docs/commands.md from the help texts.
"""

from itertools import groupby
from pathlib import Path

import click
import duckdb

import sngdb
from sngdb.cli import main
from sngdb.store.upgrade import upgrade

ROOT = Path(__file__).resolve().parent.parent
GENERATED = "<!-- Written by scripts/write_reference.py. -->\n"
COLUMNS = """
WITH relations AS (
    SELECT table_name, 'Table' AS sort, comment FROM duckdb_tables()
    UNION ALL SELECT view_name, 'View', comment FROM duckdb_views() WHERE NOT internal
)
SELECT table_name, sort, relations.comment AS about, column_name, data_type, columns.comment
FROM relations JOIN duckdb_columns() AS columns USING (table_name)
ORDER BY table_name, column_index
"""
MACROS = """
SELECT function_name, parameters, comment FROM duckdb_functions()
WHERE function_type IN ('macro', 'table_macro') AND NOT internal AND comment IS NOT NULL
ORDER BY ALL
"""
TABLES = """
CREATE MACRO quoted(text) AS '''' || replace(text, '''', '''''') || '''';
SELECT concat_ws(
    chr(10), any_value(sql),
    printf('COMMENT ON TABLE %s IS %s;', table_name, quoted(any_value(tables.comment))),
    string_agg(
        printf('COMMENT ON COLUMN %s.%s IS %s;', table_name, column_name, quoted(columns.comment)),
        chr(10) ORDER BY column_index
    )
)
FROM duckdb_tables() AS tables JOIN duckdb_columns() AS columns USING (table_name)
GROUP BY table_name
ORDER BY table_name
"""


def tables_script():
    with duckdb.connect() as connection:
        upgrade(connection, "an empty database")
        tables = [table for (table,) in connection.execute(TABLES).fetchall()]
        [(revision,)] = connection.execute("FROM alembic_version").fetchall()
    opening = (
        "-- The tables of a new file. Written by scripts/write_reference.py from the migrations."
    )
    closing = f"INSERT INTO alembic_version VALUES ('{revision}');\n"
    return "\n\n".join([opening, *tables, closing])


def help_sections(command, context):
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            child = command.get_command(context, name)
            yield from help_sections(child, click.Context(child, context, name))
    else:
        yield f"## `{context.command_path}`\n\n```\n{command.get_help(context)}\n```\n"


def commands_page():
    opening = (
        "# Commands\n\nResults go to standard output, and notices to standard error. With "
        "`--format json`, a single\nresult is an object and a table is an array of objects. "
        "Rates are fractions of 1.\n"
    )
    context = click.Context(
        main, info_name="sngdb", **main.context_settings, terminal_width=100, max_content_width=100
    )
    return "\n".join([GENERATED, opening, *help_sections(main, context)])


def schema_page():
    db = sngdb.connect(":memory:")
    lines = [GENERATED, "# Schema\n", "## Macros\n", "| macro | yields |", "| --- | --- |"]
    for macro in db.sql(MACROS):
        call = f"{macro['function_name']}({', '.join(macro['parameters'])})"
        lines.append(f"| `{call}` | {macro['comment']} |")
    lines.append("\nThe file's other macros are the parts of these, and may change.")
    for name, group in groupby(db.sql(COLUMNS), lambda column: column["table_name"]):
        columns = list(group)
        lines += [f"\n## {columns[0]['sort']} `{name}`\n", f"{columns[0]['about']}\n"]
        lines += ["| column | type | holds |", "| --- | --- | --- |"]
        lines += [f"| `{c['column_name']}` | {c['data_type']} | {c['comment']} |" for c in columns]
    return "\n".join(lines) + "\n"


FILES = {
    "sql/store/tables.sql": tables_script,
    "docs/commands.md": commands_page,
    "docs/schema.md": schema_page,
}

if __name__ == "__main__":
    for name, content in FILES.items():
        (ROOT / name).write_text(content(), "utf-8")
