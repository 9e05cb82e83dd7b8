"""Makes a Source of each file of pairs, parses or plain text among the inputs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from sngdb.errors import InputError, UsageError
from sngdb.progress import Notify
from sngdb.readers import documents, names, places
from sngdb.readers.aligned import aligned_table
from sngdb.readers.arrow_tables import read_frame, table_digest
from sngdb.readers.catalogue import Catalogue, document_name
from sngdb.readers.checks import mostly_sound
from sngdb.readers.comments import note_of, paired
from sngdb.readers.files import File, NoCorpusError, combined_digest
from sngdb.readers.inputs import (
    as_path,
    existing,
    files_in,
    read_table,
)
from sngdb.readers.labels import label_key
from sngdb.readers.layouts import repeated_layouts
from sngdb.readers.options import ReadOptions
from sngdb.readers.pairs import PairTable
from sngdb.readers.survey import Found, Survey
from sngdb.readers.table import Table
from sngdb.readers.treebanks import Treebank, banks_for, match_treebanks, pairs_over
from sngdb.records import Record, Rejected, Source, Task, Text


@dataclass(frozen=True)
class FoundSource(Source):
    language: str | None = None  # Where an export tells.
    content: str = ""  # The digest of its own file alone.
    named: tuple[str | None, ...] = ()  # What its rows take from its name: a split, a document.
    supersedes: tuple[Path, ...] = ()  # Files whose rows it stands for, which are not read alone.


def _source(
    name: str,
    path: Path | None,
    digest: str,
    records: Callable[[], Iterable[Record]],
    noted: Mapping[str, Any],
    file: File | None,
    **about: Any,
) -> FoundSource:
    if noted.get("task") in get_args(Task):
        about["task"] = noted["task"]
    return FoundSource(
        name,
        path,
        digest,
        lambda: mostly_sound(name, records()),
        language=str(noted.get("lang") or "") or None,
        content=file.digest if file else "",
        **about,
    )


def _one_for_each_file(sources: list[FoundSource]) -> list[FoundSource]:
    """Joins a workbook's sheets, or a JSON file's lists, so that a changed file replaces all."""

    def records(parts: list[FoundSource]) -> Iterator[Record]:
        for part in parts:
            for record in part.records():
                if isinstance(record, Rejected):
                    record = record._replace(reason=f"{record.reason}, in {part.name}")
                yield record

    by_file: dict[object, list[FoundSource]] = {}
    for source in sources:
        by_file.setdefault(source.path or id(source), []).append(source)
    return [
        replace(
            parts[0],
            name=parts[0].name.rpartition(" [")[0],
            digest=combined_digest(*(part.digest for part in parts)),
            named=tuple(name for part in parts for name in part.named),
            records=partial(records, parts),
        )
        if len(parts) > 1
        else parts[0]
        for parts in by_file.values()
    ]


def _some(found: Sequence[str]) -> str:
    return ", ".join(found[:5]) + (f" and {len(found) - 5:,} more" if len(found) > 5 else "")


class _Sources(Survey):
    def pair_sources(self, banks: list[Treebank]) -> list[FoundSource]:
        tables = [
            (found, PairTable(found.table, found.roles, self.options, found.split))
            for found in self.tables
            if found.roles.text1
        ]
        by_column: dict[str, list[PairTable]] = {}
        for _, pairs in tables:
            pairs.beside = by_column.setdefault(names.key(pairs.roles.label), [])
            pairs.beside.append(pairs)
        for label in self.options.yes_labels if tables else ():
            if not any(label_key(label) in pairs.label_keys() for _, pairs in tables):
                self.notify(f"No pair has the label {str(label)!r}, which --yes names.")
        in_folders = [(found.file, pairs) for found, pairs in tables if found.file]
        repeated = repeated_layouts([one for one in in_folders if one[0].folder], self.notify)
        skipped = tuple(found.path for found, pairs in tables if pairs in repeated and found.path)
        sources = []
        for found, pairs in tables:
            if pairs in repeated:
                continue
            digest, records = found.digest, partial(pairs.records)
            if banks:
                own = banks_for(pairs, banks, self.notify)
                digest = combined_digest(digest, *(bank.digest for bank in own))
                records = partial(pairs_over, pairs, own)
            table = found.table
            source = _source(
                table.name, found.path, digest, records, table.exported, found.file, task=pairs.task
            )
            sources.append(replace(source, named=(found.split,), supersedes=skipped))
        return sources

    def text_sources(self, banks: list[Treebank], beside_pairs: bool) -> list[FoundSource]:
        table = read_table(self.metadata, ReadOptions(header="yes")) if self.metadata else None
        catalogue = Catalogue(table, self.options)
        sources = []

        def add(
            file: File, digest: str, read: Callable[[], Iterable[Text | Rejected]], kind: str
        ) -> None:
            about = catalogue.about(file)
            # In a document's title, "trial" and "train" are only words.
            titled = kind == "documents" and names.without_split(file.stem)
            split = self.split or names.split_in("" if titled else file.stem, file.folders)
            noted = note_of(next(iter(read()), None)) if kind in ("conllu", "trees") else {}
            is_document = file.folder or (kind != "conllu" and not noted)
            document = document_name(file) if is_document else None
            if kind == "conllu" and not any(catalogue.levels):
                about.pop("folder", None)  # It would come back as a comment on export.

            def records() -> Iterable[Record]:
                return catalogue.describe(paired(read(), self.split), about, document, split)

            digest = catalogue.digest(digest, about)
            # Two documents may say the same, but two copies of a treebank are one.
            named = (split, document if kind == "documents" else None)
            sources.append(_source(file.name, file.path, digest, records, noted, file, named=named))

        for bank in banks:
            add(bank.file, bank.digest, bank.records, "conllu" if bank.conllu else "trees")
            if bank.conllu and bank.trees and bank.trees.path:
                sources[-1] = replace(sources[-1], supersedes=(bank.trees.path,))
        unlisted = []
        for file in self.by_format.get("text", []):
            if file.folder and (beside_pairs or banks):
                self.skipped.append(file.name)
                continue
            try:
                layout = documents.text_layout(file)
            except NoCorpusError as error:
                self.refuse(error, bool(file.folder))
                continue
            if not file.folder:
                self._tell_layout(file.name, layout, "line")
            if table and catalogue.entry(file) is None:
                unlisted.append(file.name)
            add(file, file.digest, partial(documents.read_text, file, layout), layout)
        if table and unlisted:
            self.notify(f"{table.name} has no row for {_some(unlisted)}.")
        for found in self.tables:
            if found.roles.text and found.incidental and (beside_pairs or banks):
                self.skipped.append(found.table.name)
            elif found.roles.text:
                sources.append(self._text_table(found, catalogue))
        return sources

    def _text_table(self, found: Found, catalogue: Catalogue) -> FoundSource:
        table, roles, options = found.table, found.roles, self.options
        layout = documents.table_layout(table, roles, options)
        self._tell_layout(f"The column {roles.text!r} of {table.name}", layout, "row")

        def records() -> Iterable[Record]:
            texts = documents.table_texts(table, roles, options, found.split, layout)
            return catalogue.describe(texts, {}, None, None)

        digest = catalogue.digest(found.digest, {})
        return _source(
            table.name,
            found.path,
            digest,
            records,
            table.exported,
            found.file,
            named=(found.split,),
        )

    def _tell_layout(self, what: str, layout: str, unit: str) -> None:
        if not self.options.text_layout:
            how = f"a sentence a {unit}" if layout == "lines" else "split into sentences"
            self.notify(f"{what} is read as unpaired text, {how}; see --text-layout.")

    def sources(self) -> list[FoundSource]:
        banks = match_treebanks(self.by_format.get("conllu", []), self.by_format.get("trees", []))
        if merged := sum(bool(bank.conllu and bank.trees) for bank in banks):
            self.notify(f"Trees are joined to the CoNLL-U of the same sentences (files: {merged}).")
        pairs = self.pair_sources(banks)
        sources = pairs + self.text_sources([] if pairs else banks, bool(pairs))
        if not sources and self.refusals:
            raise self.refusals[0]
        if not sources:
            others = f", only {_some(self.skipped)}" if self.skipped else ""
            raise InputError(f"No pairs, parses or text found{others}. See --input-format.")
        for error in self.refusals:
            self.notify(f"Skipped {error}")
        if self.skipped:
            self.notify(f"Skipped as no part of the corpus: {_some(self.skipped)}.")
        return _one_for_each_file(sources)


def find_sources(
    inputs: Sequence[object], options: ReadOptions | None = None, notify: Notify = lambda _: None
) -> list[FoundSource]:
    """The sources that files, folders, "-" (standard input) and data frames stand for."""
    options = options or ReadOptions()
    survey = _Sources(options, notify)
    files: list[File] = []
    frames: list[Table] = []
    for given in inputs:
        if (path := as_path(given)) is None:
            frames.append(read_frame(given, f"data frame {len(frames) + 1}"))
        elif str(path) != "-" and existing(path).is_dir():
            files += files_in(path, options)
        else:
            files.append(File(path, options))
    if options.aligned:
        if frames or any(file.folder for file in files):
            raise UsageError("--aligned takes files, in order: side 1, side 2 and their labels.")
        digest = combined_digest(*(file.digest for file in files))
        survey.add_table(aligned_table(files), files[0], digest)
        survey.tables[0].path = places.of_aligned(files[0].path, files[1].path)
        return survey.sources()
    survey.add_files(files)
    survey.open_tables()
    for table in frames:
        survey.add_table(table, None, table_digest(table))
    return survey.sources()
