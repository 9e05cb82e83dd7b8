"""The command line: a thin layer over the Python API, name for name."""

import os
import sys
from importlib import import_module

import click

from sngdb import process
from sngdb.display import printable
from sngdb.errors import SngdbError
from sngdb.version import VERSION

# Each command and its module, in the order of the help. Only the one that runs is imported.
COMMANDS = {
    "fetch": "fetch",
    "ingest": "ingest",
    "info": "corpora",
    "remove": "corpora",
    "sql": "queries",
    "export": "exports",
    "eval": "scoring",
    "grid": "scoring",
    "compare": "scoring",
    "reproduce": "scoring",
    # Error analysis
    "explain": "analysis",
    "errors": "analysis",
    "import-scores": "analysis",
    "report": "analysis",
    # Trained systems
    "train": "learning",
    "predict": "learning",
    "copy-system": "learning",
    # The corpus index
    "search": "index",
    "count": "index",
    # Similar sentences
    "similar": "similar",
    "audit": "similar",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"sngdb.cli.{COMMANDS[cmd_name]}")
        commands = (item for item in vars(module).values() if isinstance(item, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except BrokenPipeError:
            # The reader, such as `head`, has what it wanted.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except (SngdbError, OSError, UnicodeError) as error:
            message = str(error)
            if isinstance(error, OSError) and error.filename:
                message = f"{error.filename}: {error.strerror}"
            lines = map(printable, message.splitlines())
            raise click.ClickException("\n".join(lines)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--db", metavar="FILE", help="The database; it may also follow the command.")
@click.version_option(VERSION, prog_name="sngdb")
def main(db: str | None) -> None:
    """Parse a corpus once, then score, search and explain it in SQL.

    \b
      sngdb ingest msrp/
      sngdb eval --kind const --n 2 --tech O
    """
    process.claim()
    process.stop_cleanly_when_told()
