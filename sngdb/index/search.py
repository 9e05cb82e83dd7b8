"""Running a pattern over a corpus, for a list of hits or for counts of them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from sngdb.arguments import as_list, at_least
from sngdb.errors import UsageError
from sngdb.index.conditions import Conditions, column
from sngdb.index.joins import TREES, Joins, nested, nodes_of
from sngdb.index.listing import runs
from sngdb.index.no_hits import Hits
from sngdb.index.patterns import Pattern
from sngdb.index.selection import Selection, find_column
from sngdb.index.semgrex import attribute_named
from sngdb.progress import Reporter
from sngdb.rows import Row, Rows
from sngdb.store.catalog import Corpus
from sngdb.store.session import Session

# What a run may need of DuckDB's memory. The concordance's lists of words cannot spill to disk.
BYTES_FOR_A_TOKEN = 700
CONTEXT = 36  # Characters on each side of a hit, in the concordance's line.
_PLACE = ("sentence_id", "split", "document", "source_id", "pair_id", "side")
_OWN_COLUMNS = (
    *_PLACE,
    *("place", "positions", "match", "left", "hit", "right", "concordance", "text"),
    *("frequency", "sentences", "pieces", "span_start", "span_end"),
)
_OCCURRENCES = "chosen_occurrences($corpus, $conditions, $once)"
_IN_RUN = " WHERE sentence_id BETWEEN $first AND $last"
_HIT_ORDER = "ORDER BY sentence_id, place, positions"
_MATCH = """array_to_string(list_transform(
    list_sort(list_distinct({positions})), lambda each: {words}[list_position({positions}, each)]
), ' ')"""


class Search:
    def __init__(
        self,
        session: Session,
        pattern: Pattern,
        selection: Selection,
        group_by: str | Sequence[str],
        concordance: bool,
        limit: int | None,
    ) -> None:
        at_least(0, limit=limit)
        self._session, self._pattern, self._selection = session, pattern, selection
        self._concordance, self._limit = concordance, limit
        checked = _checked(session, pattern, selection.corpus)
        elements = {part: checked[part] for part in ("upper", "last")}
        self._conditions = Conditions(session, selection.corpus, pattern, elements)
        nodes = list(pattern.top.matched())
        self._numbers = range(1, len(nodes) + 1)
        self._names = {node.name: number for number, node in enumerate(nodes, 1) if node.name}
        if taken := [name for name in self._names if name.lower() in _OWN_COLUMNS]:
            raise UsageError(f"{taken[0]} is a column of the result. Give the node another name.")

        self._wanted = {"word", "form"} if self._names else {"word"}
        keys = as_list(group_by)
        self._groups = {key.strip(): self._group(key.strip()) for key in keys}
        self._joins = Joins(pattern.top, self._conditions, self._wanted)
        on_tree = self._joins.needs_dependencies or (not pattern.kind and pattern.tree != "plain")
        if checked["refusal"] and on_tree:
            raise UsageError(checked["refusal"])

    def run(self, reporter: Reporter, when_empty: Callable[[], None]) -> Rows:
        values = self._values()
        tokens, room = self._session.one("index/search_room", bytes=BYTES_FOR_A_TOKEN).values()
        if tokens <= room:
            self._session.script(self._presented(self._found(_OCCURRENCES, "")), values)
        else:
            self._stage(reporter, values, room)
            self._session.script(self._presented("FROM search_hits"), values)
        rows = Hits(self._session, when_empty)
        if self._groups or not self._concordance:
            return rows
        return rows.showing("sentence_id", *self._names, "concordance")

    def sql(self) -> str:
        """The query with its values written out, for a person to read and run."""
        values = self._values()
        query = self._presented(self._found(_OCCURRENCES, ""))
        # A quoted name is passed over whole, in case it holds a dollar sign.
        places = re.compile(r'"[^"]*"|\$(\w+)')
        return places.sub(lambda at: _literal(values[at[1]]) if at[1] else at[0], query) + ";"

    def _values(self) -> dict[str, Any]:
        return self._selection.parameters | self._conditions.values | {"limit": self._limit}

    def _stage(self, reporter: Reporter, values: dict[str, Any], room: int) -> None:
        """Fill `search_hits` a run at a time, so that no join outgrows memory."""
        self._session.run("index/search_occurrences", **values)
        query = self._found(f"(FROM searched_occurrences{_IN_RUN})", _IN_RUN)
        spans = self._session.all("index/search_runs", tokens=room)
        held = 0
        for run in runs(reporter, "Searching", len(spans)):
            target = (
                "INSERT INTO search_hits" if run else "CREATE OR REPLACE TEMP TABLE search_hits AS"
            )
            added = self._session.script(f"{target}\n{query}", values | spans[run])
            held += added.fetchall()[0][0]
            if not self._groups and self._limit is not None and held >= self._limit:
                break

    def _group(self, key: str) -> str:
        """The expression for one key of `group_by`."""
        name, _, part = key.partition(".")
        if key == "match":
            return self._match()
        if name not in self._names:
            try:
                found = find_column(self._session, self._selection.corpus, key)
            except UsageError as error:
                others = ", ".join(["match", *self._names])
                raise UsageError(f"{error} Hits can also be grouped by {others}.") from None
            return f"value_in(occurrence, {self._conditions.bound(found)})"
        attribute = attribute_named(part or "word")
        if not attribute or not column(attribute):
            raise UsageError(
                f"Group by {name}.word, .form, .lemma, .tag, .upos, .relation or .feats."
            )
        self._wanted.add(attribute)
        return f"{attribute}{self._names[name]}"

    def _match(self) -> str:
        """The matched words, in the order of the text."""
        if len(self._numbers) == 1:
            return "word1"
        return _MATCH.format(positions=self._listed("position"), words=self._listed("word"))

    def _listed(self, attribute: str) -> str:
        return f"[{', '.join(f'{attribute}{number}' for number in self._numbers)}]"

    def _found(self, occurrences: str, span: str) -> str:
        """The hits in a span of ids, or their counts."""
        opening = (
            f"WITH nodes AS NOT MATERIALIZED (FROM ({nodes_of(self._pattern)}){span}),\n"
            f"matches AS {nested(self._joins.query)}"
        )
        source = f"FROM matches JOIN {occurrences} AS occurrence USING (sentence_id)"
        if self._groups:
            keys = ", ".join(f"{key} AS key{i}" for i, key in enumerate(self._groups.values()))
            counts = "count(*) AS frequency, count(DISTINCT place) AS sentences"
            return f"{opening}\nSELECT {keys}, {counts}\n{source}\nGROUP BY ALL"

        columns = [
            *_PLACE,
            "place",
            f"{self._listed('position')} AS positions",
            *(f"form{number} AS {_quoted(name)}" for name, number in self._names.items()),
            *([f"{self._match()} AS match"] if self._concordance else []),
        ]
        hits = f"SELECT {', '.join(columns)}\n{source}"
        if self._limit is not None:
            hits += f"\n{_HIT_ORDER} LIMIT $limit"
        if not self._concordance:
            return f"{opening}\n{hits}"
        return (
            f"{opening},\nhits AS MATERIALIZED {nested(hits)}\n"
            f"FROM concordance('hits') JOIN (SELECT sentence_id, text FROM sentences{span}) "
            "USING (sentence_id)"
        )

    def _presented(self, found: str) -> str:
        if self._groups:
            keys = ", ".join(f"key{i} AS {_quoted(key)}" for i, key in enumerate(self._groups))
            order = ", ".join(f"key{i}" for i in range(len(self._groups)))
            return (
                f"SELECT {keys}, sum(frequency)::BIGINT AS frequency, "
                f"sum(sentences)::BIGINT AS sentences\nFROM {nested(found)}\n"
                f"GROUP BY {order} ORDER BY sum(frequency) DESC, {order} LIMIT $limit"
            )
        columns = "* EXCLUDE (place)"
        if self._concordance:
            left = f"""lpad(right("left", {CONTEXT}), {CONTEXT}, ' ')"""
            columns += f', {left} || hit || left("right", {CONTEXT}) AS concordance'
        return f"SELECT {columns}\nFROM {nested(found)}\n{_HIT_ORDER} LIMIT $limit"


def _checked(session: Session, pattern: Pattern, corpus: Corpus) -> Row:
    # Asking takes as long as a small search, so the usual settings go without.
    if pattern.element == "word" and pattern.tree in TREES and corpus.has_dependencies:
        return {"upper": "word", "last": "word", "refusal": None}
    return session.one(
        "index/search_check", corpus=corpus.corpus, element=pattern.element, tree=pattern.tree
    )


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _literal(value: object) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_literal(item)}" for key, item in value.items()) + "}"
    return "NULL" if value is None else str(value).lower()
