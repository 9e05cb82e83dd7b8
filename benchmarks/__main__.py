"""Run the benchmarks, and print their figures as Markdown tables."""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.formatting import figure_lines
from benchmarks.harness import Bench

# Each is a module here whose `run(bench)` yields figures, which its own `lines` may lay out.
AREAS = (
    "core",
    "readers",
    "scale",
    "cluster",
    "analysis",
    "learning",
    "index",
    "similar",
    "commands",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", help=f"Any of {', '.join(AREAS)}; by default all.")
    parser.add_argument("--corpora", type=Path, required=True, help="Holds msrp/ and rte3/.")
    parser.add_argument("--nltk-data", type=Path, help="Holds corpora/wordnet, brown and so on.")
    parser.add_argument("--work", type=Path, help="Keeps the parsed corpora between runs.")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(arguments.corpora, arguments.nltk_data, arguments.work or Path(temporary))
        bench.work.mkdir(parents=True, exist_ok=True)
        for area in arguments.areas or AREAS:
            print(f"\n## {area}\n")
            module = import_module(f"benchmarks.{area}")
            for line in getattr(module, "lines", figure_lines)(module.run(bench)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
