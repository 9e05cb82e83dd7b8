"""The reading options of earlier ingests. Leaving out --yes must not flip a corpus's labels."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from sngdb.display import to_json
from sngdb.progress import Notify
from sngdb.readers import ReadOptions
from sngdb.readers.files import storable
from sngdb.readers.inputs import as_path
from sngdb.store.session import Session


def _places(inputs: Sequence[object]) -> list[str]:
    paths = [as_path(given) for given in inputs]
    return [storable(str(path.resolve())) for path in paths if path and str(path) != "-"]


def _given(reading: ReadOptions) -> dict[str, Any]:
    options = asdict(reading).items()
    return {k: v for k, v in options if k != "lang" and v is not None and v is not False}


def _spelled(options: dict[str, Any]) -> str:
    return " ".join(f"--{key.replace('_', '-')} {to_json(value)}" for key, value in options.items())


def recall(
    session: Session, corpus: str, inputs: Sequence[object], reading: ReadOptions, notify: Notify
) -> ReadOptions:
    """The same paths with no options are read as before. Otherwise only --yes carries over."""
    places = _places(inputs)
    earlier = [
        (json.loads(row["inputs"]) == places, json.loads(row["options"]))
        for row in session.all("ingest/recall_options", corpus=corpus)
    ]
    same = next((options for same_places, options in earlier if same_places and places), None)
    carried = same or {}
    # Without --aligned the same paths would be other inputs, so it is no change of mind.
    if same is None or _given(reading).keys() - ({"aligned"} & carried.keys()):
        last = earlier[0][1] if same is None and earlier else carried
        carried = {"yes": last["yes"]} if "yes" in last and reading.yes is None else {}
    if carried:
        notify(f"Reading as before, with {_spelled(carried)}.")
    if left := {k: v for k, v in (same or {}).items() if k not in carried | _given(reading)}:
        notify(f"Reading without the earlier {_spelled(left)}, since other options are given.")
    return replace(reading, **carried)


def remember(session: Session, corpus: str, inputs: Sequence[object], reading: ReadOptions) -> None:
    with session.transaction():
        session.run(
            "ingest/remember_options",
            corpus=corpus,
            inputs=to_json(_places(inputs)),
            options=to_json(_given(reading)),
        )
