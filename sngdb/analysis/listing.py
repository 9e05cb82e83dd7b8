"""The errors of a system, one by one or summed up."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from sngdb import display
from sngdb.analysis.cases import Filters, gather
from sngdb.errors import UsageError
from sngdb.rows import Row, Rows
from sngdb.store.session import Session

# A stored column with more values than this is summed up only on request.
MOST_VALUES = 20
_BUILT_IN = ("cause", "length", "split", "label", "source_label", "grade")
LIFT = (
    "lift: how much likelier an error is in the group than outside it, with a 95% interval. "
    "fp_lift is the same among the pairs labelled no, and fn_lift among those labelled yes."
)
CAUTION = "The causes are heuristics: they go with errors, and need not have made them."


class _Fetched(Rows):
    """Rows that keep their columns when there are none."""

    def __init__(self, session: Session, query: str, **parameters: object) -> None:
        self.records = session.all(query, **parameters)
        super().__init__(self.records)
        self.columns = [column[0] for column in session.connection.description]


class Errors(_Fetched):
    """Worst first. People read each error as a block, since two texts do not fit on a line."""

    def __init__(self, session: Session, filters: Filters, limit: int | None) -> None:
        self.total = gather(session, filters, errors_only=True, limit=limit)
        super().__init__(session, "analysis/errors", limit=limit)
        for row in self.records:
            row["metadata"] = row["metadata"] and json.loads(row["metadata"])
        self.showing("pair_id", "outcome", "score", "margin", "causes", "text1", "text2")

    def table_lines(self, limit: int | None = None) -> Iterator[str]:
        for row in islice(self.records, limit):
            score = "no score" if row["score"] is None else f"score {row['score']:.4g}"
            head = f"pair {row['pair_id']}  {row['outcome']}  {score}, margin {row['margin']:+.3g}"
            lines = [f"{head}  {', '.join(row['causes'])}".rstrip()]
            lines += [f"  {side}  {row[f'text{side}']}" for side in (1, 2)]
            yield from map(display.printable, [*lines, ""])
        if limit is not None and limit < len(self.records):
            return
        if self.total == len(self.records):
            yield f"{display.counted(self.total, 'error')}."
        else:
            among = f" of {self.total:,}" if self.total else ""
            yield f"The worst {len(self.records):,}{among} errors. --limit shows more."


class Summary(_Fetched):
    """A row for each value of each grouping. Also leaves every pair in the table `cases`."""

    def __init__(
        self, session: Session, filters: Filters, by: Sequence[str], limit: int | None = None
    ) -> None:
        stored = session.all("analysis/stored_columns")
        groupings = list(dict.fromkeys(_grouping(name, stored) for name in by)) or [
            "cause",
            "length",
            *(f"metadata.{c['key']}" for c in stored if 1 < c["kinds"] <= MOST_VALUES),
        ]
        gather(session, filters, errors_only=False)
        super().__init__(session, "analysis/summary", groupings=groupings, limit=limit)
        for row in self.records:
            if (plain := row["by"].removeprefix("metadata.")) not in _BUILT_IN:
                row["by"] = plain
        self._footer = [LIFT, *([CAUTION] if "cause" in groupings else [])]

    def table_lines(self, limit: int | None = None) -> Iterator[str]:
        yield from super().table_lines(limit)
        yield from ["", *self._footer]

    def _repr_html_(self) -> str:
        return super()._repr_html_() + display.html_lines(self._footer)


def _grouping(name: str, stored: list[Row]) -> str:
    """`length` is the texts' own; a stored column of such a name is `metadata.length`."""
    wanted = name.strip().lower()
    if wanted in _BUILT_IN:
        return wanted
    keys = [column["key"] for column in stored]
    for key in sorted(keys, key=lambda key: key != name):
        if wanted in (key.lower(), f"metadata.{key.lower()}"):
            return f"metadata.{key}"
    choices = [*_BUILT_IN, *(f"metadata.{key}" if key in _BUILT_IN else key for key in keys)]
    raise UsageError(f"There is no column {name!r} to sum up by. Choose from {', '.join(choices)}.")
