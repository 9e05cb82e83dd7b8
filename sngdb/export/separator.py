"""The SEPARATOR format of the 2014 paper, section 2.2."""

import re
from dataclasses import asdict
from typing import TextIO

from sngdb.progress import Reporter
from sngdb.scoring.configuration import Configuration
from sngdb.store.catalog import Corpus
from sngdb.store.runs import in_runs
from sngdb.store.session import Session

FIELDS = "—SEPARATOR—"
GRAMS = "<-->"
_BREAKS = re.compile("\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SEPARATOR_DASHES = re.compile("—(?=SEPARATOR)|(?<=SEPARATOR)—", re.IGNORECASE)


def _field(text: str) -> str:
    """The format has no escapes, so what would read as structure is changed a little."""
    return _SEPARATOR_DASHES.sub("-", _BREAKS.sub(" ", text))


def write_separator(
    session: Session, grams: Configuration, corpus: Corpus, split: str | None, out: TextIO
) -> None:
    session.run("export/separator_pairs", corpus=corpus.corpus, split=split)
    for _ in in_runs(session, "separator_pairs", "Writing", Reporter(quiet=True)):
        sides = session.rows("export/separator", **asdict(grams))
        for side, label, source_id, text, side_grams in sides.stream():
            if side == 1:
                out.write(f"—{'?' if label is None else label}—\n")
            joined = GRAMS.join(gram.replace(GRAMS, "<->") for gram in side_grams or ())
            out.write(FIELDS.join(map(_field, (source_id, text, joined))) + "\n")
