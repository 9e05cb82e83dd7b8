"""Where test data lives, and shorthand for small corpora."""

import functools
import http.server
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples" / "harbour"


def shared(name):
    """A public corpus or sample beside the checkout. The test is skipped where it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


@contextmanager
def serving(folder):
    """The address on loopback at which a folder is served."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def conllu(*sentences):
    """CoNLL-U for sentences written as `form/tag/head/relation`, with `/lemma` if it differs."""
    blocks = []
    for sentence in sentences:
        tokens = [token.split("/") for token in sentence.split()]
        lines = [f"# text = {' '.join(token[0] for token in tokens)}"]
        for position, (form, tag, head, relation, *lemma) in enumerate(tokens, 1):
            upos = "ADP" if tag == "IN" else "_"
            fields = [position, form, *(lemma or [form]), upos, tag, "_", head, relation, "_", "_"]
            lines.append("\t".join(map(str, fields)))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


def ingest_parsed_pairs(db, folder, pairs, name="pairs", **options):
    """Ingest (sentence, sentence, label) triples, in `conllu`'s notation, with no parser."""
    folder.mkdir(exist_ok=True)
    first, second, labels = zip(*pairs, strict=True)
    files = [folder / "first.conllu", folder / "second.conllu", folder / "labels.txt"]
    contents = [conllu(*first), conllu(*second), "".join(f"{label}\n" for label in labels)]
    for file, content in zip(files, contents, strict=True):
        file.write_text(content, "utf-8")
    return db.ingest(*files, name=name, aligned=True, **options)


def column(db, query, parameters=None):
    return [next(iter(row.values())) for row in db.sql(query, parameters)]
