"""An ingest from start to end: read, parse what is new, publish."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from sngdb.arguments import task_named
from sngdb.errors import InputError, UsageError
from sngdb.ingest.languages import language_code
from sngdb.ingest.publish import publish
from sngdb.ingest.remembered import recall, remember
from sngdb.ingest.sentences import KINDS, Indexer, parse_missing
from sngdb.ingest.staging import Stager
from sngdb.ingest.stems import has_stemmer
from sngdb.ingest.summary import IngestSummary
from sngdb.ingest.versions import StoredFiles, place, version
from sngdb.parsers import ParserSpec, resolve_parser
from sngdb.progress import Reporter
from sngdb.readers import ReadOptions, find_sources
from sngdb.readers.checks import NoRowsError
from sngdb.readers.sources import FoundSource
from sngdb.store.catalog import GIVEN, Corpus, all_corpora
from sngdb.store.session import Session


@dataclass(frozen=True)
class Parsing:
    """How to parse. What is None comes from the corpus, if it exists, or from the defaults."""

    parser: str | None = None
    model: str | None = None
    lang: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    inherited: bool = False  # The user named neither parser nor model, so parses may be supplied.


def ingest(
    session: Session,
    inputs: Sequence[object],
    name: str,
    task: str | None,
    parsing: Parsing,
    reading: ReadOptions,
    reporter: Reporter,
    kinds: Sequence[str] = KINDS,
) -> IngestSummary:
    """`kinds` are those whose grams and counts are stored. Only a scratch database may lack any."""
    started = monotonic()
    task = task_named(task)
    stored = all_corpora(session).get(name)
    language = _language(parsing, stored, reporter)
    reading = recall(session, name, inputs, replace(reading, lang=language), reporter.notify)
    files = StoredFiles(session, name, inputs, reading)
    filled = files.without_void(inputs)
    sources = find_sources(filled, reading, reporter.notify) if filled else []
    files.check_skipped(sources)
    noted = {source.language for source in sources if source.language} - {language}
    if noted and not (parsing.lang or parsing.model):
        language = _language(replace(parsing, lang=min(noted)), stored, reporter)
        reading = replace(reading, lang=language)
    task = (
        task or (stored and stored.task) or next((s.task for s in sources if s.task), "paraphrase")
    )

    session.use_lexicon()
    given = ParserSpec(GIVEN, "", "", language)
    stager = Stager(Indexer(session, given, kinds), stored.parser == GIVEN if stored else None)
    before = session.one("ingest/last_sentence")
    try:
        _stage(stager, files, sources, reading, reporter)
        if stager.supplied and (parsing.parser or parsing.model) and not parsing.inherited:
            raise UsageError("These are your own parses, so --parser and --model do not apply.")
    except (InputError, UsageError):
        # Supplied parses are stored as they are read.
        if session.one("ingest/last_sentence") != before:
            with session.transaction():
                session.run("store/release_unused", **before)
                session.run("store/forget")
        raise
    if not stored and not has_stemmer(language):
        reporter.notify(f"There is no stemmer for the language {language!r}; see --lang.")

    spec = given if stager.supplied else _parser(replace(parsing, lang=language), stored, reporter)
    parsed = 0
    if not stager.supplied:
        parsed = parse_missing(
            Indexer(session, spec, kinds), parsing.jobs, parsing.scheduler, reporter
        )
    changes = {}
    if stager.staged or files.void or (stored and task != stored.task):
        files.note_states()
        paths = [path for source in sources if (path := place(source))]
        changes = publish(session, name, task, spec, paths, reporter, kinds)
    files.tell_of_namesakes(sources, reporter.notify)
    remember(session, name, inputs, reading)
    files.tell_of_gone(reporter.notify)
    return IngestSummary.of(session, name, started, parsed, changes)


def _language(parsing: Parsing, stored: Corpus | None, reporter: Reporter) -> str:
    language = language_code(parsing.lang) if parsing.lang else None
    if stored and language not in (None, stored.language):
        raise UsageError(
            f"Corpus {stored.corpus} is in language {stored.language!r}. Use another --name."
        )
    if stored:
        return stored.language
    if parsing.model:
        return resolve_parser(parsing.parser, parsing.model, language, reporter.notify).language
    return language or "en"


def _stage(
    stager: Stager,
    files: StoredFiles,
    sources: Sequence[FoundSource],
    reading: ReadOptions,
    reporter: Reporter,
) -> None:
    empty: list[NoRowsError] = []
    with stager, reporter.progress("Reading", None) as advance:
        for number, source in enumerate(files.to_read(sources, reporter.notify), 1):
            path = place(source)
            try:
                placed = replace(source, path=Path(path) if path else None)
                stager.read(number, placed, version(source, reading), advance)
            except NoRowsError as error:
                if path in files.versions:
                    files.void.add(path)
                else:
                    empty.append(error)
        stager.finish()
    if empty and len(empty) == len(sources):
        raise empty[0]
    for skipped in empty:
        reporter.notify(f"Skipped: {skipped}")


def _parser(parsing: Parsing, stored: Corpus | None, reporter: Reporter) -> ParserSpec:
    parser, model = parsing.parser, parsing.model
    if stored and (parser or stored.parser).lower() == stored.parser:
        parser, model = stored.parser, model or stored.folder or stored.model
    elif stored:
        raise _other_parser(stored, str(parser))
    spec = resolve_parser(parser, model, parsing.lang, reporter.notify)
    if stored and (spec.model, spec.version) != (stored.model, stored.version):
        raise _other_parser(stored, str(spec))
    reporter.notify(f"Parser: {spec}")
    return spec


def _other_parser(stored: Corpus, wanted: str) -> UsageError:
    return UsageError(
        f"Corpus {stored.corpus} was parsed by {stored.parser_name}, and a corpus has one parser. "
        f"To use {wanted}, give another --name."
    )
