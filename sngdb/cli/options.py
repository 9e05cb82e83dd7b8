"""What the commands share: the database, the options that choose a system, and output."""

import functools
import sys
from collections.abc import Callable
from itertools import islice
from typing import Any

import click

from sngdb import display
from sngdb.api import Database
from sngdb.imports import refusing
from sngdb.result import Result
from sngdb.rows import Rows

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]


def several(*options: Decorator) -> Decorator:
    return lambda function: functools.reduce(lambda f, option: option(f), options[::-1], function)


corpus = click.option("--corpus", metavar="NAME", help="Needed where there are several corpora.")
split = click.option("--split", help="The split to report on, or all. By default test, else dev.")
output = click.option(
    "-o", "--output", metavar="FILE", help="Where to write; replaced only when complete."
)
kind = click.option("--kind", help="dep, const, seq, subtree or constedges.")
n = click.option("--n", type=int, help="The size of the grams, 1 to 7.")
element = click.option(
    "--element", help="word, lemma, pos, upos, relation or mixed; or upper/last, as in word/pos."
)
tree = click.option("--tree", help="collapsed (the default) or plain dependencies.")
tech = click.option("--tech", help="A key from A to U, or options such as stem+synonyms.")
measure = click.option(
    "--measure", help="difference, coverage, overlap, linear, matrix or softcosine."
)
tuning = several(
    click.option("--threshold", type=float, help="Fix the threshold instead of tuning it."),
    click.option("--slack", type=float, help="Fix the number of differences that come free."),
    click.option("--tune", help="What tuning maximises: f1 or accuracy."),
    click.option("--balance/--no-balance", default=None, help="Tune on balanced classes."),
)
system = several(
    click.option("--system", metavar="NAME", help="Such as const2:O, or a stored system."),
    kind,
    n,
    tech,
    measure,
    element,
    tree,
    click.option("--lin", type=float, help="The Lin similarity that makes a match; 0.8."),
    click.option("--weights", help="The linear measure's weights for n = 4, 3, 2: 0.5/0.3/0.2."),
    tuning,
)


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """Without the options that were left out, so that the API's defaults apply."""
    return {name: value for name, value in arguments.items() if value is not None}


def _database_named_above(context: click.Context | None) -> str | None:
    return (context.params.get("db") or _database_named_above(context.parent)) if context else None


def show(result: Rows | Result, form: str) -> None:
    if isinstance(result, Result) and form != "csv":
        print(display.to_json(result.to_dict(), 2) if form == "json" else repr(result))
        return
    rows = result.to_rows() if isinstance(result, Result) else result
    if form == "json":
        display.write_json(rows.columns, rows.stream(), sys.stdout)
    elif form == "csv":
        display.write_csv(rows.columns, rows.stream(), sys.stdout)
    else:
        lines = rows.table_lines()
        while some := list(islice(lines, 2048)):
            print("\n".join(some))


def command(
    name: str, *, result: bool = True, pandas: bool = False
) -> Callable[[Function], click.Command]:
    """A command whose function takes the database first, and returns what to show, if anything.

    Arrow and DuckDB import pandas wherever they find it, so it is hidden unless `pandas` is set.
    """

    def decorate(function: Function) -> click.Command:
        @functools.wraps(function)
        def run(db: str | None, quiet: bool, form: str = "table", **arguments: Any) -> None:
            path = db or _database_named_above(click.get_current_context())
            hidden = () if pandas else ("pandas",)
            with (
                refusing(*hidden, to=("sngdb", "pyarrow")),
                Database(path, quiet=quiet) as database,
            ):
                if (shown := function(database, **arguments)) is not None:
                    show(shown, form)

        built = click.command(name)(run)
        if result:
            forms = click.Choice(["table", "json", "csv"], case_sensitive=False)
            built.params.append(
                click.Option(["--format", "form"], type=forms, default="table", help="The output.")
            )
        built.params += [
            click.Option(["--db"], metavar="FILE", help="Else $SNGDB_DB, else sngdb.duckdb."),
            click.Option(["-q", "--quiet"], is_flag=True, help="No notices or progress bars."),
        ]
        return built

    return decorate
