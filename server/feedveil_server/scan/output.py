"""A scan's output. Rows collect in a folder beside it, and the file itself appears only when it is whole."""

import filecmp
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from feedveil import FeedveilError
from feedveil_server.files.formats import parquet
from feedveil_server.files.records import Fields
from feedveil_server.files.results import RESULT_COLUMNS, flatten
from feedveil_server.files.safe_csv import write_csv

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet")
_ALWAYS: dict[str, type] = {
    "label": str,
    "score_hate": float,
    "score_offensive": float,
    "score_neither": float,
    "reason": str,
}
_MAX_COLUMNS = 16_384

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def serialise(row: Fields) -> bytes:
    # JSON allows these three raw, but many programs split lines at them.
    line = _encode(row).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    return f"{line}\n".encode()


def check_output(path: Path, source: Path) -> None:
    """Refuses at once what would otherwise fail after hours of scoring."""
    folder = _work_folder(path).resolve()
    if (path.exists() and path.samefile(source)) or source.resolve().is_relative_to(folder):
        raise FeedveilError(f"The output would overwrite the input, {source}. Choose another --output.")
    if source.is_dir() and path.resolve().is_relative_to(source.resolve()):
        raise FeedveilError(f"The output would be inside the input, {source}. Choose another --output.")
    if path.suffix.lower() not in _SUFFIXES:
        raise FeedveilError(f"The output's name must end in one of {', '.join(_SUFFIXES)}.")
    if path.exists() and not path.is_file():
        raise FeedveilError(f"{path} is not a file. Choose another --output.")
    if path.suffix.lower() == ".parquet":
        parquet.require()


class Output:
    def __init__(self, path: Path, rows: BinaryIO) -> None:
        self.path = path
        self._rows = rows
        self._folder = _work_folder(path)

    def saved(self) -> Iterator[bytes]:
        """The lines that an earlier run left."""
        self._rows.seek(0)
        return iter(self._rows.readline, b"")

    def keep(self, size: int) -> bool:
        """Drops whatever follows the first `size` bytes, and says whether a whole row went."""
        self._rows.seek(size)
        dropped = self._rows.readline().endswith(b"\n")
        self._rows.truncate(size)
        self._rows.seek(size)
        return dropped

    def append(self, rows: Iterable[Fields]) -> None:
        self._rows.writelines(map(serialise, rows))
        self._rows.flush()

    def finish(self, *, overwrite: bool) -> Path | None:
        """Puts the file in place. A different file of that name moves aside, and its new name is returned."""
        suffix = self.path.suffix.lower()
        whole = self._folder / ("rows.jsonl" if suffix in (".jsonl", ".ndjson") else "table")
        if suffix == ".parquet":
            parquet.write(whole, self._columns(), self._flat_rows())
        elif suffix in (".csv", ".tsv"):
            write_csv(whole, list(self._columns()), self._flat_rows(), "," if suffix == ".csv" else "\t")
        self._rows.close()
        with whole.open("ab") as file:
            os.fsync(file.fileno())

        earlier = None
        if (
            not overwrite
            and self.path.exists()
            and self.path.stat().st_size
            and not filecmp.cmp(whole, self.path, False)
        ):
            names = (self.path.with_name(f"{self.path.name}.old{number}") for number in count(1))
            earlier = self.path.rename(next(name for name in names if not name.exists()))
        whole.replace(self.path)
        (self._folder / "rows.jsonl").unlink(missing_ok=True)
        return earlier

    def _flat_rows(self) -> Iterator[Fields]:
        return (flatten(json.loads(line)) for line in self.saved())

    def _columns(self) -> dict[str, set[type]]:
        """Every column with the types that it holds. The last row of a JSON file may still bring a new one."""
        seen: dict[str, set[type]] = {"line": {int}}
        shapes: set[tuple[tuple[str, ...], tuple[type, ...]]] = set()
        for row in self._flat_rows():
            if (shape := (tuple(row), tuple(map(type, row.values())))) in shapes:
                continue
            if len(shapes) < 100:
                shapes.add(shape)
            for name, kind in zip(*shape, strict=True):
                seen.setdefault(name, set()).add(kind)
            if len(seen) > _MAX_COLUMNS:
                raise FeedveilError(
                    f"The rows have over {_MAX_COLUMNS:,} columns between them, too many for a table. "
                    f"They are all scored, as JSON Lines, in {self._folder / 'rows.jsonl'}."
                )
        for name, kind in ({"text": str} | _ALWAYS).items():
            seen.setdefault(name, set()).add(kind)
        last = ("text", *RESULT_COLUMNS)
        return {name: seen[name] for name in [*(name for name in seen if name not in last), *last] if name in seen}


@contextmanager
def open_output(path: Path) -> Iterator[Output]:
    folder = _work_folder(path)
    rows = folder / "rows.jsonl"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            try:
                with rows.open("a+b") as file:
                    yield Output(path, file)
            finally:
                if rows.exists() and not rows.stat().st_size:
                    rows.unlink()
    except Timeout as error:
        raise FeedveilError(f"Another scan is writing {path}.") from error
    except OSError as error:
        raise FeedveilError(
            f"Cannot write {path}: {error.strerror or error}. Once that is put right, the same command goes on."
        ) from error
    finally:
        with suppress(OSError):
            if not rows.exists():
                (folder / "lock").unlink(missing_ok=True)
                folder.rmdir()


def _work_folder(path: Path) -> Path:
    return path.parent / f"{path.name}.partial"
