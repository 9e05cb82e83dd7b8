"""A sparse matrix of gram counts: a row for each document or sentence, a column for each gram."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import scipy.io
import scipy.sparse

from sngdb import display
from sngdb.arguments import at_least
from sngdb.atomic import replacing, text_output
from sngdb.errors import UsageError
from sngdb.index.listing import Listing, runs
from sngdb.index.selection import Selection, column_names, find_column
from sngdb.progress import Reporter
from sngdb.store.session import Session

# The grams themselves, or a .vocabulary.json file of an earlier export.
Vocabulary = Sequence[str] | str | os.PathLike[str] | None
_DEFAULTS: dict[str, Any] = {
    "kind": "dep",
    "n": 2,
    "element": "word",
    "tree": None,
    "punctuation": False,
    "root": True,
    "stop": False,
}
_WRITERS = {".npz": scipy.sparse.save_npz, ".mtx": scipy.io.mmwrite}


class Grams(list[str]):
    """A vocabulary, with the settings that made its grams. They match nothing under others."""

    def __init__(self, grams: Iterable[str], settings: Mapping[str, Any]) -> None:
        super().__init__(grams)
        self.settings = dict(settings)


@dataclass(frozen=True, repr=False)
class Features:
    """`matrix` is in CSR form. `vocabulary` names its columns, and `rows` describes its rows."""

    matrix: Any
    vocabulary: Grams
    rows: pd.DataFrame

    def __repr__(self) -> str:
        height, width = self.matrix.shape
        return f"{height:,} rows × {width:,} grams, with {self.matrix.nnz:,} cells filled"

    def save(self, targets: Sequence[Path]) -> None:
        """Write the files that `feature_files` names. None is replaced until all are written."""
        with ExitStack() as stack:
            draft = stack.enter_context(replacing(targets[0]))
            vocabulary, rows = (stack.enter_context(text_output(path)) for path in targets[1:])
            with draft.open("wb") as out:
                _WRITERS[targets[0].suffix.lower()](out, self.matrix)
            saved = {"settings": self.vocabulary.settings, "grams": list(self.vocabulary)}
            print(display.to_json(saved, 1), file=vocabulary)
            described = self.rows.astype(object).where(self.rows.notna(), None)
            display.write_csv(list(described), described.itertuples(index=False), rows)


def feature_files(output: str | os.PathLike[str]) -> list[Path]:
    """The matrix's file, and those of its vocabulary and rows beside it."""
    target = Path(output)
    if target.suffix.lower() not in _WRITERS:
        raise UsageError(f"Name a .npz file (SciPy) or a .mtx file (Matrix Market), not {target}.")
    return [target, target.with_suffix(".vocabulary.json"), target.with_suffix(".rows.csv")]


def given_grams(vocabulary: Vocabulary) -> Grams | None:
    if vocabulary is None:
        return None
    grams: Any = vocabulary
    settings = vocabulary.settings if isinstance(vocabulary, Grams) else {}
    if isinstance(vocabulary, str | os.PathLike):
        try:
            grams = json.loads(Path(vocabulary).read_bytes())
            if isinstance(grams, dict):
                grams, saved = grams["grams"], grams["settings"]
                settings = settings_of(Listing.of(**saved))
        except (ValueError, KeyError, TypeError, AttributeError):
            grams = None
        if not isinstance(grams, list):
            raise UsageError(f"{vocabulary} is not an export's vocabulary or a JSON list of grams.")
    if not all(isinstance(gram, str) for gram in grams):
        raise UsageError("Each gram of a vocabulary must be a string.")
    if repeated := [gram for gram, times in Counter(grams).items() if times > 1]:
        raise UsageError(f"The vocabulary holds {repeated[0]!r} more than once.")
    return Grams(grams, settings)


def settings_of(listing: Listing) -> dict[str, Any]:
    sizes = "-".join(map(str, sorted({listing.smallest, listing.largest})))
    return {name: sizes if name == "n" else getattr(listing, name) for name in _DEFAULTS}


def listing_for(grams: Grams | None, **asked: Any) -> Listing:
    """What is not asked comes from the vocabulary, and what is asked must agree with it."""
    saved = {} if grams is None else grams.settings
    given = {name: value for name, value in asked.items() if value is not None}
    listing = Listing.of(**_DEFAULTS | saved | given)
    used = settings_of(listing)
    if differing := [name for name in saved if saved[name] != used[name]]:
        made, wanted = (", ".join(f"{n}={each[n]}" for n in differing) for each in (saved, used))
        raise UsageError(
            f"The vocabulary was made with {made}, and cannot be counted with {wanted}."
        )
    return listing


def choose_rows(session: Session, selection: Selection, unit: str | None) -> pd.DataFrame:
    """Fill `row_texts`, and describe each row."""
    names = column_names(session, selection.corpus)
    unit = unit or ("document" if "document" in names else "sentence")
    unit = (
        "sentence" if unit.lower() == "sentence" else find_column(session, selection.corpus, unit)
    )
    names = [name for name in names if name != "sentence_id"]
    cells = session.rows("index/features_rows", unit=unit, names=names, **selection.parameters)
    if not len(cells):
        raise UsageError("No sentence meets those conditions.")
    rows = cells.to_pandas().pivot(index="row", columns="name", values="value")
    first = "sentence_id" if unit == "sentence" else unit
    rows = rows[sorted(rows, key=lambda name: name != first)].dropna(axis="columns", how="all")
    if unit == "sentence":
        rows = rows.astype({"sentence_id": int})
    return rows.rename_axis(index=None, columns=None)


def count_rows(
    session: Session,
    reporter: Reporter,
    listing: Listing,
    height: int,
    grams: list[str] | None,
    min_frequency: int,
    limit: int | None,
) -> tuple[Any, list[str]]:
    """The matrix of the rows in `row_texts`, and its vocabulary: `grams`, or else their own."""
    at_least(0, min_frequency=min_frequency, limit=limit)
    count = session.one("index/features_choose", run_length=listing.run_length)["runs"]
    for run in runs(reporter, "Counting", count):
        session.run("index/features_run", run=run, **listing.parameters)
    if grams is None:
        found = session.rows("index/features_vocabulary", min_frequency=min_frequency, limit=limit)
        grams = found.to_arrow()["gram"].to_pylist()
    columns = pa.table({"gram": pa.array(grams, pa.string()), "number": np.arange(len(grams))})
    with session.tables(feature_columns=columns):
        cells = session.rows("index/features_cells").to_arrow()
    row, number, frequency = (column.to_numpy() for column in cells.columns)
    return scipy.sparse.csr_matrix((frequency, (row, number)), shape=(height, len(grams))), grams
