"""Error analysis: explaining, listing errors, importing scores and the report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Unpack

from sngdb.api.base import Base
from sngdb.arguments import as_list, at_least, check_keywords
from sngdb.errors import UsageError
from sngdb.rows import Rows
from sngdb.scoring.configuration import Settings
from sngdb.scoring.systems import find_system, is_stored_name, name_and_corpus
from sngdb.store.catalog import find_corpus

if TYPE_CHECKING:
    from sngdb.analysis.explanation import Explanation
    from sngdb.analysis.importing import Imported
    from sngdb.analysis.report import Report


class Analysis(Base):
    def explain(
        self,
        pair: int | str,
        text2: str | None = None,
        *,
        system: str | None = None,
        corpus: str | None = None,
        task: str | None = None,
        parser: str | None = None,
        model: str | None = None,
        lang: str | None = None,
        **settings: Unpack[Settings],
    ) -> Explanation:
        """Why a system answers as it does, for a stored pair's id or for two texts.

        Two texts need no database. `task`, `parser`, `model` and `lang` apply to them alone.
        """
        from sngdb.analysis.explain import explain_pair

        parsing = {"parser": parser, "model": model, "lang": lang}
        if text2 is not None:
            return self._explain_texts((str(pair), text2), system, corpus, task, parsing, settings)
        if not str(pair).strip().isdecimal():
            raise UsageError("Give a pair's id, which is a number, or two texts.")
        for option, value in (parsing | {"task": task}).items():
            if value:
                raise UsageError(f"--{option} is for two texts, not for a stored pair.")
        with self._reading() as session:
            return explain_pair(session, int(pair), system, corpus, settings)

    def _explain_texts(
        self,
        texts: tuple[str, str],
        system: str | None,
        corpus: str | None,
        task: str | None,
        parsing: dict[str, Any],
        settings: Settings,
    ) -> Explanation:
        from sngdb.analysis.texts import explain_texts
        from sngdb.ingest.run import Parsing
        from sngdb.learning.prediction import as_input, make_plan, paired_corpora, read_pairs
        from sngdb.readers import ReadOptions

        if not all(text.strip() for text in texts):
            raise UsageError("Neither text may be empty.")
        system, corpus = name_and_corpus(system, corpus)
        named = bool(corpus) or is_stored_name(system)
        with closing(self._scratch()) as memory, memory._reading() as scratch:
            with self._reading_if_there(needed=named) as session:
                choices = [] if named else paired_corpora(session)
                # With no one corpus to tune on, the rule is the default.
                source = session if named or len(choices) == 1 else None
                plan = make_plan(source, scratch, system, corpus, settings)
            table, reading = as_input([texts]), ReadOptions()
            read_pairs(scratch, [table], plan, task, Parsing(**parsing), reading, self._reporter)
            return explain_texts(scratch, plan, system, settings, choices)

    def errors(
        self,
        system: str | None = None,
        *,
        corpus: str | None = None,
        split: str | None = None,
        outcome: str | None = None,
        cause: str | Sequence[str] = (),
        where: str | None = None,
        also: str | Sequence[str] = (),
        every_system: bool = False,
        summary: bool = False,
        by: str | Sequence[str] = (),
        limit: int | None = None,
        **settings: Unpack[Settings],
    ) -> Rows:
        """A system's errors, worst first; or with `summary` or `by`, their rates.

        They must have each `cause`, meet the SQL condition `where`, and be errors of the systems in
        `also` too, or with `every_system` of the whole grid and every stored system.
        """
        from sngdb.analysis.cases import Filters, judge
        from sngdb.analysis.listing import Errors, Summary

        at_least(1, limit=limit)
        filters = Filters(outcome, as_list(cause), where, as_list(also), every_system)
        with self._reading() as session:
            found = find_system(session, system, corpus, settings)
            for notice in judge(session, *found, split, filters):
                self._reporter.notify(notice)
            if summary or by:
                return Summary(session, filters, as_list(by), limit)
            return Errors(session, filters, limit)

    def import_scores(
        self,
        *inputs: object,
        name: str,
        corpus: str | None = None,
        header: str | None = None,
        delimiter: str | None = None,
        sheet: str | None = None,
        **options: Any,
    ) -> Imported:
        """Store predictions as the system `name`, from files, data frames, lists or arrays.

        `options` are `split`, `score`, `against`, `id`, `match`, `scale`, `lower_is_yes`,
        `threshold` and `replace`, as on the command line.
        """
        from sngdb.analysis.importing import Request, import_scores
        from sngdb.readers import ReadOptions

        if not inputs:
            raise UsageError("Name a file, a table or a list of predictions to import.")
        check_keywords(options, (field.name for field in fields(Request)))
        request = Request(name, **options)
        reading = ReadOptions(header=header, delimiter=delimiter, sheet=sheet)
        with self._writing() as session:
            return import_scores(session, inputs, find_corpus(session, corpus), request, reading)

    def report(
        self,
        output: str | os.PathLike[str] = "report.html",
        *,
        system: str | None = None,
        corpus: str | None = None,
        split: str | None = None,
        limit: int = 1000,
        **settings: Unpack[Settings],
    ) -> Report:
        """Write one HTML file that works offline. Its browser holds the `limit` worst errors."""
        from sngdb.analysis.report import write_report

        at_least(1, limit=limit)
        with self._reading() as session:
            found = find_system(session, system, corpus, settings)
            with self._output(output) as out:
                written = write_report(session, *found, split, limit, out, str(output))
        self._reporter.notify(repr(written))
        return written
