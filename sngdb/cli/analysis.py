"""explain, errors, import-scores and report."""

from typing import Any

import click

from sngdb.api import Database
from sngdb.cli import options
from sngdb.result import Result
from sngdb.rows import Rows

ON_A_SCREEN = 20


@options.command("explain")
@click.argument("pair", metavar="PAIR_ID | TEXT1")
@click.argument("text2", required=False)
@options.system
@options.corpus
@click.option("--task", help="For two texts: paraphrase or entailment.")
@click.option("--parser", help="For two texts: spacy or stanza.")
@click.option("--model", help="For two texts: the parser's model, by name or folder.")
@click.option("--lang", help="For two texts: their language, such as es.")
def explain(database: Database, **arguments: Any) -> Result:
    """Show why a pair gets its answer, gram by gram.

    Two texts need no database. Where there is one, they are judged by the rule that it tunes.

    \b
      sngdb explain 165 --system dep2:stem+lin
      sngdb explain "The ferry was cancelled." "They cancelled the ferry."
    """
    return database.explain(**arguments)


@options.command("errors")
@options.system
@options.corpus
@options.split
@click.option("--outcome", help="Only fp (false positives) or fn (false negatives).")
@click.option(
    "--cause",
    multiple=True,
    help="Only with this cause: added_information, pronoun, time_or_place, numbers, roots, "
    "two_tags, related_words or negation. Repeatable.",
)
@click.option("--where", metavar="SQL", help="A condition on an error's columns or the source's.")
@click.option("--also", metavar="SYSTEM", multiple=True, help="Only what this one gets wrong too.")
@click.option(
    "--every-system", is_flag=True, help="Only what the grid and the stored systems all get wrong."
)
@click.option("--summary", is_flag=True, help="Error rates by cause, length and stored columns.")
@click.option("--by", multiple=True, help="A summary by cause, length or one column. Repeatable.")
@click.option(
    "--limit", type=int, help=f"How many: {ON_A_SCREEN} errors in a table, and otherwise all."
)
def errors(database: Database, limit: int | None, **arguments: Any) -> Rows:
    """List a system's errors, worst first, or sum them up.

    \b
      sngdb errors --outcome fp --cause numbers
      sngdb errors --system mine --where "task = 'QA' and length2 < 10"
      sngdb errors --summary
      sngdb errors --every-system --format csv
    """
    listing = not (arguments["summary"] or arguments["by"])
    if listing and limit is None and click.get_current_context().params["form"] == "table":
        limit = ON_A_SCREEN
    return database.errors(limit=limit, **arguments)


@options.command("import-scores")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--name", required=True, help="The name of the new system.")
@options.corpus
@click.option("--split", help="The split that was scored, where the file does not tell.")
@click.option("--score", metavar="COLUMN", help="The column of predictions, by name or number.")
@click.option("--against", metavar="COLUMN", help="The column for no, where each class has one.")
@click.option("--id", metavar="COLUMN", help="The column that says which pair a row is.")
@click.option("--match", help="What lines rows up with pairs: pair_id, source_id, texts or order.")
@click.option("--scale", help="labels, probabilities, logits or scores. Default: by the values.")
@click.option("--lower-is-yes", is_flag=True, help="The scores fall toward yes, as distances do.")
@click.option("--threshold", type=float, help="The system's own threshold.")
@click.option("--replace", is_flag=True, help="Drop the scores that this name already has.")
@click.option("--header", help="Whether the first row names the columns: yes or no.")
@click.option("--delimiter", help="The character between columns, or 'tab'.")
@click.option("--sheet", help="The sheet of a workbook.")
def import_scores(database: Database, files: tuple[str, ...], **arguments: Any) -> Result:
    """Store your own predictions as a system.

    They may be labels, probabilities, logits or any score, for one split or several, with ids or
    in the order of the corpus's file. eval, errors, explain, compare and report then take the name.

    \b
      sngdb import-scores predictions.csv --name bert
      sngdb import-scores train.txt test.txt --name distance --lower-is-yes
    """
    return database.import_scores(*files, **arguments)


@options.command("report", result=False)
@options.output
@options.system
@options.corpus
@options.split
@click.option("--limit", type=int, help="How many of the worst errors the browser holds; 1000.")
def report(database: Database, **arguments: Any) -> None:
    """Write a report on a system: one HTML file that works offline.

    It has the curves, the causes of error, the grid, the papers' figures and a browser for the
    errors. The file is report.html unless -o names another.

    \b
      sngdb report -o msrp.html
      sngdb report --system bert --split dev -o bert.html
    """
    database.report(**options.given(arguments))
