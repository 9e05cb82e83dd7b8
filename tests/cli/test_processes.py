"""The command line hides some libraries, which only a process of its own can show."""

import shlex
import subprocess
import sys

from sngdb.cli import COMMANDS
from tests.support import EXAMPLE

LINES = f"""
    ingest {shlex.quote(str(EXAMPLE))}
    info
    sql "SELECT now(), [1, 2], 1.5, '{{}}'::JSON" --format json
    eval
    grid
    compare const2:O dep2:O
    explain 1
    explain "The car stopped." "The auto stops."
    errors --summary
    report
    train --name model
    export parquet -o pairs.parquet
    predict pairs.parquet --system model
    import-scores scores.txt --name mine --split test
    copy-system model other.duckdb
    search "{{hyponym:vehicle}}"
    count --n 3 --examples 1
    similar --threshold 0.5 --clusters
    similar "The ferry left."
    similar --threshold 0.5 --save near
    audit --corpus near
    remove near
    export separator
    export conllu
    export trees
    export features
"""


def test_every_command_runs_in_a_process_of_its_own(tmp_path):
    (tmp_path / "scores.txt").write_text("0.25\n0.75\n" * 8)
    commands = [shlex.split(line) for line in LINES.strip().splitlines()]
    assert COMMANDS.keys() - {command[0] for command in commands} == {"fetch", "reproduce"}
    for command in commands:
        arguments = [sys.executable, "-m", "sngdb", "--db", "a.duckdb", *command]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}: {done.stderr}"


def test_a_parser_may_still_look_for_pandas_and_load_it():
    program = """
import importlib.util, sys, pyarrow
from sngdb.imports import refusing
with refusing("pandas", to=("sngdb", "pyarrow")):
    exec("pyarrow.array([''])", {"__name__": "sngdb.rows", "pyarrow": pyarrow})
    print("pandas" in sys.modules, bool(importlib.util.find_spec("pandas")))
    import pandas
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "False True\n")
