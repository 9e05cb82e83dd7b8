"""search, count and export features."""

from typing import Any

import click

from sngdb.api import Database
from sngdb.cli import options
from sngdb.rows import Rows

selection = options.several(
    options.corpus,
    click.option("--split", help="Only this split."),
    click.option(
        "--where",
        multiple=True,
        metavar="COLUMN=VALUE",
        help="Only sentences with this value, or with != any other. Repeatable.",
    ),
    click.option("--distinct", is_flag=True, help="Take a text once, however often it occurs."),
)
listing = options.several(
    options.kind,
    click.option("--n", metavar="N", help="The size of the grams, 1 to 7, or a range: 2-4."),
    options.element,
    options.tree,
    click.option(
        "--punctuation", is_flag=True, default=None, help="Keep punctuation, on the plain tree."
    ),
    click.option("--root/--no-root", default=None, help="Whether ROOT is a node; it is."),
    click.option(
        "--stop", is_flag=True, default=None, help="Leave out grams that hold a stop word."
    ),
    click.option("--min-frequency", type=int, help="Leave out rarer grams."),
    click.option("--limit", type=int, help="Keep only this many grams, from the top."),
)


@options.command("search")
@click.argument("pattern")
@click.option("--kind", help="How to read a gram: dep, const, seq or subtree. Else by its look.")
@options.element
@click.option("--tree", help="collapsed (the default for grams) or plain (for Semgrex).")
@click.option(
    "--group-by",
    multiple=True,
    metavar="WHAT",
    help="Count the hits by match, NAME, NAME.ATTRIBUTE or a column. Repeatable.",
)
@click.option("--concordance/--no-concordance", default=True, help="Show the text around a hit.")
@click.option("--limit", type=int, help="Stop after this many rows.")
@click.option("--sql", is_flag=True, help="Print the query, to run in any DuckDB client.")
@selection
def search(database: Database, **arguments: Any) -> Rows | None:
    """Find a gram, or a tree pattern in Semgrex.

    \b
      sngdb search root:have
      sngdb search 'NP:NN:*' --group-by match
      sngdb search '{lemma:give} >dobj {}=gift ?>dative {}=to !>neg {}'
      sngdb search '{}=verb >nsubj {hyponym:animal}' --group-by verb.lemma
    """
    rows = database.search(**options.given(arguments))
    if not arguments["sql"]:
        return rows
    print(rows[0]["sql"])
    return None


@options.command("count")
@listing
@click.option("--association", metavar="MEASURE", help="Rank by g2, pmi, logdice or t.")
@click.option(
    "--against",
    multiple=True,
    metavar="CORPUS|COLUMN=VALUE",
    help="Rank by keyness against another corpus, or another part of this one.",
)
@click.option("--examples", type=int, metavar="N", help="Give N sentences for each gram.")
@selection
def count(database: Database, **arguments: Any) -> Rows:
    """List grams by frequency, association or keyness.

    \b
      sngdb count --kind dep --n 2 --stop --limit 20 --examples 1
      sngdb count --kind subtree --n 2-4 --element upos --punctuation --no-root
      sngdb count --kind seq --n 2 --association g2 --min-frequency 5
      sngdb count --element relation --where author=vance --against author=okoro
    """
    return database.count(**options.given(arguments))


@options.command("features", result=False, pandas=True)
@listing
@click.option(
    "--unit", help="A row for each sentence, document (the default) or value of a column."
)
@click.option(
    "--vocabulary", metavar="FILE", help="Keep to the grams and settings of a .vocabulary.json."
)
@selection
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    default="features.npz",
    help="A .npz or .mtx file; features.npz. Its vocabulary and rows are written beside it.",
)
def features(database: Database, **arguments: Any) -> None:
    """A sparse matrix of gram counts, with its vocabulary.

    \b
      sngdb export features --kind subtree --n 2-3 --element relation --limit 1000 -o style.npz
      sngdb export features --split test --vocabulary train.vocabulary.json -o test.npz
    """
    database.export_features(**options.given(arguments))
