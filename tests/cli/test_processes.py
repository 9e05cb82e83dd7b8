"""The command line hides some libraries, which only a process of its own can show."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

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


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_command_that_is_told_to_stop_leaves_nothing_spilled(example, tmp_path, name):
    stop, path = signal.Signals[name], shutil.copy(example.path, tmp_path / "a.duckdb")
    endless = "CREATE TEMP TABLE hashes AS SELECT md5(range::VARCHAR) FROM range(100_000_000)"
    with subprocess.Popen(
        [sys.executable, "-m", "sngdb", "--db", path, "sql", endless],
        env=os.environ | {"SNGDB_MEMORY": "50MB"},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # A background job ignores some.
    ) as running:
        while not list(tmp_path.glob("*.tmp/*")) and running.poll() is None:
            time.sleep(0.02)
        running.send_signal(stop)
        assert running.communicate()[1].strip() == b"Aborted!"
    assert list(tmp_path.iterdir()) == [path]
