"""A parser that needs no model, pairs for it, and a database's content without its ids."""

import sngdb
from sngdb.ingest import run, sentences
from sngdb.parse import Parse, Token
from sngdb.parsers import ParserSpec, to_batch

NOUNS = ["car", "automobile", "dog", "cat", "boat", "ship", "house", "garden", "river", "lake"]


def parse(text):
    return Parse(
        text,
        [Token(word, word, "NOUN", "NN", None, n, "dep") for n, word in enumerate(text.split())],
    )


def install(replace):
    parsed = []

    def parse_texts(spec, texts, **_):
        texts = list(texts)
        for start in range(0, len(texts), 20):
            parsed.extend(texts[start : start + 20])
            yield to_batch(map(parse, texts[start : start + 20]))

    def resolve_parser(parser, model, lang, notify):
        return ParserSpec("spacy", model or "toy", "1", lang or "en")

    replace(sentences, "parse_texts", parse_texts)
    replace(run, "resolve_parser", resolve_parser)
    return parsed


def row(number, label=None):
    one, two = NOUNS[number % 10], NOUNS[number * 3 % 7]
    label = number % 2 if label is None else label
    return f"the {one} passed gate n{number}", f"a {two} passed door n{number}", label


def write(path, rows):
    """A table of pairs, each given as a number or as a row."""
    rows = [row(each) if isinstance(each, int) else each for each in rows]
    lines = ["\t".join(map(str, cells)) for cells in [("sentence1", "sentence2", "label"), *rows]]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


KEYS = {
    "alignments": "pair_id position1 position2",
    "constituents": "sentence_id constituent",
    "corpora": "corpus",
    "files": "file_id",
    "gram_paths": "sentence_id position kind",
    "hypernyms": "word hypernym",
    "lin_similarity": "word1 word2",
    "pair_counts": "pair_id kind n tech",
    "pairs": "pair_id",
    "parsers": "parser_id",
    "passages": "file_id ordinal",
    "rejected_rows": "file_id line",
    "sentences": "sentence_id",
    "synonyms": "word",
    "system_scores": "system pair_id",
    "systems": "system",
    "tokens": "sentence_id position",
    "vocabulary": "language word",
    "words": "sentence_id position",
}


def checksums(path):
    """Each table's size and a hash of its rows, ids included."""
    query = "SELECT count(*), sum(hash(row)) FROM query_table(?) AS row"
    with sngdb.connect(path) as db:
        return {table: list(db.sql(query, [table])) for table in KEYS}


def content(db):
    """Every table's rows, with each id replaced by what it stands for. Keys must be unique."""
    with db:
        names = {row["name"] for row in db.sql("SHOW TABLES")} - {"alembic_version", "sngdb_file"}
        names.remove("reading_options")  # It holds how the rows came, not what they are.
        views = {row["view_name"] for row in db.sql("FROM duckdb_views()")}
        tables = {name: list(db.sql(f"FROM {name}")) for name in names - views}
    for name, key in KEYS.items():
        keys = [tuple(row[column] for column in key.split()) for row in tables[name]]
        assert len(set(keys)) == len(keys), f"{name} repeats a key"
    parsers = {row["parser_id"]: (row["model"], row["language"]) for row in tables["parsers"]}
    texts = {r["sentence_id"]: (parsers[r["parser_id"]], r["text"]) for r in tables["sentences"]}
    files = {row["file_id"]: (row["corpus"], row["path"]) for row in tables["files"]}
    pairs = {row["pair_id"]: (files[row["file_id"]], row["ordinal"]) for row in tables["pairs"]}
    assert len(set(pairs.values())) == len(pairs)
    meanings = {"parser_id": parsers, "file_id": files, "pair_id": pairs}
    meanings |= dict.fromkeys(("sentence_id", "sentence1_id", "sentence2_id"), texts)
    return {
        name: sorted(
            repr([meanings[key][value] if key in meanings else value for key, value in r.items()])
            for r in rows
        )
        for name, rows in tables.items()
    }
