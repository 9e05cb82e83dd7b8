"""A file or standard input, as bytes or text that can be read more than once."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import shutil
import sys
import tempfile
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from sngdb.errors import InputError
from sngdb.readers.options import ReadOptions

BLOCK = 1 << 16
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Short files cannot tell one code page from another, so the language's own is the only candidate.
_CODE_PAGES = {
    language: page
    for page, languages in {
        "cp1250": "cs hr hu pl ro sk sl",
        "cp1251": "be bg mk ru sr uk",
        "cp1253": "el",
        "cp1254": "tr",
        "cp1255": "he",
        "cp1256": "ar fa ur",
        "cp1257": "et lt lv",
        "cp932": "ja",
        "cp949": "ko",
        "gb18030": "zh",
    }.items()
    for language in languages.split()
}


class NoCorpusError(InputError):
    """The file holds something else. In a folder, beside a corpus, it is passed over."""


def uncompressed_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in (".gz", ".bz2", ".xz") else path


def storable(text: str) -> str:
    """The text with NUL and lone surrogates, which no table can hold, spelled out."""
    return text.encode("utf-8", "backslashreplace").decode().replace("\0", "\\x00")


def combined_digest(*parts: str) -> str:
    return hashlib.sha256(storable("\n".join(parts)).encode()).hexdigest()


class File:
    """One input. `folder` is the folder that the user named, if the file was found in one."""

    def __init__(self, given: Path, options: ReadOptions, folder: Path | None = None) -> None:
        self.options = options
        self.folder = folder
        self.path: Path | None = None
        piped = str(given) == "-"
        self.relative = given.relative_to(folder) if folder else Path(given.name)
        # Those that may name a split: not the ones that the user merely happens to work in.
        self.folders = (
            (folder.name, *self.relative.parent.parts) if folder else (given.parent.name,)
        )
        self.name = "standard input" if piped else storable(self.relative.as_posix())
        plain = uncompressed_name(Path("stdin" if piped else storable(given.name)))
        self.stem, self.suffix = plain.stem, plain.suffix.lower()
        if not piped and given.is_file():
            self.path = self._stored = given.resolve()
            return
        # A pipe can be read only once, and a table is read several times.
        with self._errors(), tempfile.NamedTemporaryFile(prefix="sngdb-", delete=False) as copy:
            self._stored = Path(copy.name)
            weakref.finalize(self, self._stored.unlink, missing_ok=True)
            if (handle := Path(f"/proc/self/fd/{copy.fileno()}")).exists():
                # With no name, the copy cannot outlast a process that is killed.
                kept = os.dup(copy.fileno())
                weakref.finalize(self, os.close, kept)
                self._stored.unlink()
                self._stored = handle.with_name(str(kept))
            if piped:
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with given.open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError as error:
            raise InputError(f"{self.name}: {error}. Name its encoding with --encoding.") from None
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"{self.name} cannot be read: {reason}.") from None

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with self._errors(), self._stored.open("rb") as stream:
            start = stream.peek(8)
            for magic, unpack in _COMPRESSED.items():
                if start.startswith(magic):
                    with unpack(stream) as unpacked:
                        yield unpacked
                    return
            yield stream

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """Lines end in \\n. A stray byte becomes a surrogate, so that only its row is rejected."""
        encoding = self.encoding
        with self.binary() as stream, io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text

    def lines(self) -> Iterator[tuple[int, str]]:
        with self.text() as stream:
            yield from enumerate(stream, 1)

    @cached_property
    def head(self) -> str:
        with self.text() as stream:
            return stream.read(BLOCK)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        with self.binary() as stream:
            while block := stream.read(BLOCK):
                digest.update(block)
        return digest.hexdigest()

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        with self.binary() as stream:
            # Plain ASCII says nothing of an encoding, however much of it comes first.
            while (block := stream.read(BLOCK) + stream.readline(BLOCK)) and block.isascii():
                if b"\0" in block:
                    break
        if not block:
            return "utf-8"
        if b"\0" not in block:
            # One line is enough, and a stray byte further on then spoils only its own row.
            block = next(line for line in block.splitlines(True) if not line.isascii())
        import chardet

        page = _CODE_PAGES.get(self.options.lang.lower()[:2], "cp1252")
        found = chardet.detect(block, include_encodings=[*_UNICODE, page], no_match_encoding=page)
        return found["encoding"] or "utf-8"
