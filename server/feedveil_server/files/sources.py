"""Where bytes come from: a file, a compressed file, or a member of an archive or folder."""

import bz2
import gzip
import io
import json
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from feedveil import FeedveilError
from feedveil_server.files.records import DamagedFileError, Reading

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_HEAD_SIZE = 1 << 20
MAX_ENTRY_SIZE = 16 << 20

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Reddit dumps are compressed with a 2 GiB window, which the decoder refuses unless asked.
    ".zst": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}
_READ_ERRORS = (
    EOFError,
    OSError,
    UnicodeError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    zstd.ZstdError,
)


@dataclass(frozen=True)
class Source:
    """Can be opened again and again: once to see what it holds, and once to read it."""

    name: str
    size: int
    open_raw: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        """The extension under any compression's: `.csv` for `posts.CSV.gz`."""
        name = PurePosixPath(self.name.lower())
        return PurePosixPath(name.stem).suffix if name.suffix in _DECOMPRESSORS else name.suffix

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        decompress = _DECOMPRESSORS.get(PurePosixPath(self.name.lower()).suffix)
        try:
            with self.open_raw() as raw, decompress(raw) if decompress else raw as stream:
                yield raw, stream
        except _READ_ERRORS as error:
            raise DamagedFileError(f"{self.name} is damaged, cut short or unreadable ({error}).") from error

    @cached_property
    def head(self) -> bytes:
        """The first megabyte. Damage inside it is left for the reader to report, with its line."""
        head = bytearray()
        try:
            with self._open() as (_, stream):
                while len(head) < _HEAD_SIZE and (chunk := cast(io.BufferedIOBase, stream).read1(_HEAD_SIZE)):
                    head += chunk
        except DamagedFileError:
            if not head:
                raise
        return bytes(head[:_HEAD_SIZE])

    def _encoding(self, reading: Reading) -> str:
        """UTF-8 or UTF-16 unless named. Guessing at older encodings would let one damaged byte garble every row."""
        return reading.options.encoding or json.detect_encoding(self.head)

    def head_text(self, reading: Reading) -> str:
        return self.head.decode(self._encoding(reading), "replace").lstrip("\ufeff")

    def lines(self, reading: Reading, longest: int = MAX_ENTRY_SIZE) -> Iterator[str]:
        """Lines with their ends, a line over `longest` in pieces. Bytes that are not text become surrogates."""
        encoding = self._encoding(reading)
        with self._open() as (raw, stream), io.TextIOWrapper(stream, encoding, "surrogateescape", newline="") as text:
            unreported = 0
            while line := text.readline(longest):
                unreported += len(line)
                if unreported > io.DEFAULT_BUFFER_SIZE:
                    reading.fraction, unreported = raw.tell() / self.size, 0
                yield line

    def whole_lines(self, reading: Reading) -> Iterator[str]:
        for line in self.lines(reading):
            if len(line) >= MAX_ENTRY_SIZE:
                raise DamagedFileError(f"{self.name} has a line of over {MAX_ENTRY_SIZE:,} characters, the limit.")
            yield line


def file_source(path: Path) -> Source:
    return Source(path.name, path.stat().st_size, lambda: path.open("rb"))


def members(path: Path, stack: ExitStack) -> list[Source] | None:
    """What a zip, tar or folder holds, or None for any other file. Nothing is unpacked to disk."""
    name = path.name.lower()
    try:
        if path.is_dir():
            return [file_source(file) for file in sorted([*path.glob("*"), *path.glob("data/*")]) if file.is_file()]
        if name.endswith(".zip"):
            return _zip_members(stack.enter_context(zipfile.ZipFile(path)))
        if name.endswith((".tar", ".tar.gz", ".tgz")):
            return _tar_members(stack.enter_context(tarfile.TarFile.open(path)))
    except _READ_ERRORS as error:
        raise FeedveilError(f"{path.name} is damaged, cut short or unreadable ({error}).") from error
    return None


def _zip_members(archive: zipfile.ZipFile) -> list[Source]:
    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        try:
            return archive.open(info)
        except RuntimeError as error:
            raise FeedveilError("This zip has a password or an unusual compression. Unpack it first.") from error

    return [
        Source(PurePosixPath(info.filename).name, info.file_size, partial(open_member, info))
        for info in archive.infolist()
        if not info.is_dir()
    ]


def _tar_members(archive: tarfile.TarFile) -> list[Source]:
    def open_member(info: tarfile.TarInfo) -> IO[bytes]:
        return cast(IO[bytes], archive.extractfile(info))

    return [
        Source(PurePosixPath(info.name).name, info.size, partial(open_member, info))
        for info in archive
        if info.isfile()
    ]
