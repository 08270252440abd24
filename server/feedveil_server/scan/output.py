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
from feedveil_server.files.results import flatten
from feedveil_server.files.safe_csv import write_csv
from feedveil_server.scan.table_columns import TableColumns

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet")
_ROWS = "rows.jsonl"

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
        self._columns = TableColumns()
        self._is_table = path.suffix.lower() not in (".jsonl", ".ndjson")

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

    def note(self, row: Fields) -> None:
        """Must be told of every row, saved or new."""
        if self._is_table:
            self._columns.add(row)

    def finish(self, *, overwrite: bool) -> Path | None:
        """Puts the file in place. A different file of that name moves aside, and its new name is returned."""
        suffix = self.path.suffix.lower()
        whole = self._folder / ("table" if self._is_table else _ROWS)
        if suffix == ".parquet":
            parquet.write(whole, self._columns.in_order(), self._flat_rows())
        elif self._is_table:
            write_csv(whole, list(self._columns.in_order()), self._flat_rows(), "," if suffix == ".csv" else "\t")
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
        (self._folder / _ROWS).unlink(missing_ok=True)
        return earlier

    def _flat_rows(self) -> Iterator[Fields]:
        return (flatten(json.loads(line)) for line in self.saved())


@contextmanager
def open_output(path: Path) -> Iterator[Output]:
    folder = _work_folder(path)
    rows = folder / _ROWS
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
