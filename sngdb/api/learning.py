"""Training systems, carrying them, and scoring new pairs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import fields
from typing import TYPE_CHECKING, Any, cast

from sngdb.api.base import Base
from sngdb.arguments import as_list, check_keywords
from sngdb.errors import UsageError
from sngdb.learning.stored import copy_system, trained_system
from sngdb.rows import Rows
from sngdb.scoring.configuration import Settings
from sngdb.scoring.systems import cautions, is_stored_name, name_and_corpus
from sngdb.store.catalog import all_corpora, find_corpus

if TYPE_CHECKING:
    from sngdb.learning.summary import Training


class Learning(Base):
    def train(
        self,
        name: str,
        *,
        corpus: str | None = None,
        task: str | None = None,
        graded: bool | None = None,
        without: str | Sequence[str] = (),
    ) -> Training:
        """Fit a model on a corpus's training pairs, and store it as the system `name`.

        It learns the yes-or-no labels, or the grades where there are no labels or `graded` is set.
        `without` names families of features to leave out. A trained system of the same name is
        replaced.
        """
        from sngdb.learning.training import goal_of, train

        families = as_list(without)
        with self._writing() as session:
            goal = goal_of(session, name, find_corpus(session, corpus), task, graded, families)
            return train(session, goal, self._reporter)

    def copy_system(
        self, system: str, to: Base | str | os.PathLike[str], *, name: str | None = None
    ) -> None:
        """Copy a trained system to another database, which is made if it does not exist."""
        other = to if isinstance(to, Base) else type(self)(to, quiet=self._reporter.quiet)
        with self._reading() as session:
            if other is self:
                raise UsageError("Name another database to copy the system to.")
            if other.path:
                self._target(other.path)
            found = trained_system(session, system)
            with other._writing(create=True) as target:
                copy_system(session, target, system, name)
                corpora = all_corpora(target)
        renamed = f" as {name}" if name else ""
        self._reporter.notify(f"Copied {system} to {other.path or 'memory'}{renamed}.")
        for corpus in corpora.values():
            for caution in cautions(found, corpus):
                self._reporter.notify(caution)

    def predict(
        self,
        *inputs: object,
        system: str | None = None,
        corpus: str | None = None,
        task: str | None = None,
        parser: str | None = None,
        model: str | None = None,
        lang: str | None = None,
        jobs: int | None = None,
        **options: Any,
    ) -> Rows:
        """Score new pairs from files, data frames or a list of `(text1, text2)`, storing nothing.

        There is a row for each row of the input, in its order. One that cannot be read has no
        score, and the reason in `rejected`. `options` takes `eval`'s settings and `ingest`'s
        options for reading.
        """
        from sngdb.ingest.run import Parsing
        from sngdb.learning.prediction import as_input, make_plan, predict, read_pairs
        from sngdb.readers import ReadOptions

        if not inputs:
            raise UsageError("Name a file, a table or a list of pairs to score.")
        tables = [as_input(given) for given in inputs]
        settings = cast(Settings, {k: options.pop(k, None) for k in Settings.__annotations__})
        known = [*(field.name for field in fields(ReadOptions)), *Settings.__annotations__]
        check_keywords(options, known)
        reading = ReadOptions(**options)
        system, corpus = name_and_corpus(system, corpus)
        with closing(self._scratch()) as memory, memory._reading() as scratch:
            with self._reading_if_there(needed=bool(corpus) or is_stored_name(system)) as session:
                plan = make_plan(session, scratch, system, corpus, settings)
            parsing = Parsing(parser, model, lang, jobs)
            read_pairs(scratch, tables, plan, task, parsing, reading, self._reporter)
            return predict(scratch, plan, system, settings, self._reporter)
