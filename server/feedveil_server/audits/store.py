"""Creates, finds, opens and deletes audits."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from feedveil import FeedveilError
from feedveil_server.audits import schema
from feedveil_server.audits.faults import StoreError, damaged, explained
from feedveil_server.home import data_folder, private_folder

MAX_NAME_LENGTH = 100
_LOCK_WAIT_S = 5
_ABANDONED_AFTER_S = 24 * 3600
_SETTINGS = "name, source, keep_text, keep_authors, salt, started_at, stopped_at"

Source = Literal["live", "file"]


def now() -> int:
    return time.time_ns() // 1_000_000


@dataclass
class Audit:
    """An open audit."""

    path: Path
    db: sqlite3.Connection
    name: str
    source: Source
    keep_text: bool
    keep_authors: bool
    salt: bytes
    started_at: int
    stopped_at: int | None

    @property
    def id(self) -> str:
        return self.path.stem

    def describe(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "source": self.source,
            "keep_text": bool(self.keep_text),
            "keep_authors": bool(self.keep_authors),
            "started_at": self.started_at,
            "stopped_at": self.stopped_at,
            "running": self.stopped_at is None,
            # Posts are never deleted singly, so the last number is their count.
            "posts": self.db.execute("SELECT coalesce(max(number), 0) FROM posts").fetchone()[0],
        }

    @contextmanager
    def transaction(self, mode: Literal["DEFERRED", "IMMEDIATE"] = "IMMEDIATE") -> Iterator[None]:
        with explained(self.path), self.db:
            self.db.execute(f"BEGIN {mode}")
            yield

    def stop(self, at: int) -> None:
        self.db.execute("UPDATE audit SET stopped_at = max(started_at, ?) WHERE stopped_at IS NULL", [at])
        self.stopped_at = self.db.execute("SELECT stopped_at FROM audit").fetchone()[0]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of_user(cls) -> Self:
        with explained(data_folder()):
            return cls(private_folder("audits"))

    def describe_all(self) -> list[dict[str, Any]]:
        """Newest first. One that cannot be opened has only an `id`, a `name` and its `problem`."""
        audits: list[dict[str, Any]] = []
        for path in self._paths():
            try:
                with _open(path) as audit:
                    audits.append(audit.describe())
            except StoreError as error:
                audits.append({"id": path.stem, "name": path.stem, "problem": str(error)})
        return sorted(audits, key=lambda audit: audit.get("started_at", 0), reverse=True)

    def find(self, name: str) -> str:
        """The id of the audit with this name or id."""
        audits = self.describe_all()
        for audit in audits:
            if name == audit["id"] or _same_name(name, audit["name"]):
                return str(audit["id"])
        names = ", ".join(repr(audit["name"]) for audit in audits) or "none yet"
        problems = " ".join(audit["problem"] for audit in audits if "problem" in audit)
        found = (
            f"No readable audit is called {name!r}. {problems}" if problems else f"There is no audit called {name!r}."
        )
        raise StoreError("no_such_audit", f"{found} Stored audits: {names}.")

    @contextmanager
    def open(self, audit_id: str) -> Iterator[Audit]:
        with _open(self._path(audit_id)) as audit:
            yield audit

    @contextmanager
    def create(self, name: str, *, source: Source, keep_text: bool, keep_authors: bool) -> Iterator[Audit]:
        """The audit appears once the block ends, with the posts added in it; if the block fails, nothing does."""
        name = self._free_name(name)
        partial = self.folder / f"{secrets.token_hex(4)}.partial"
        with explained(self.folder):
            self._sweep()
            partial.touch(mode=0o600, exist_ok=False)
            try:
                with closing(_connect(partial)) as db:
                    db.executescript(f"PRAGMA journal_mode = MEMORY; {schema.TABLES}")
                    values = (name, source, keep_text, keep_authors, secrets.token_bytes(32), now(), None)
                    db.execute("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?)", values)
                    audit = Audit(partial, db, *values)
                    with audit.transaction():
                        yield audit
                    # Indexing once is several times quicker than row by row.
                    db.executescript(f"BEGIN; {schema.INDEXES} COMMIT;")
                partial.rename(partial.with_suffix(".sqlite"))
            finally:
                partial.unlink(missing_ok=True)

    def delete(self, audit_id: str) -> None:
        """Needs no free space, and works on a damaged audit."""
        path = self._path(audit_id)
        with explained(path):
            path.unlink()
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)

    def _paths(self) -> list[Path]:
        return list(self.folder.glob("*.sqlite"))

    def _path(self, audit_id: str) -> Path:
        for path in self._paths():
            if path.stem == audit_id:
                return path
        raise StoreError("no_such_audit", "There is no such audit. It may have been deleted.")

    def _free_name(self, name: str) -> str:
        name = " ".join("".join(character if character.isprintable() else " " for character in name).split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise FeedveilError(f"Give the audit a name of 1 to {MAX_NAME_LENGTH} characters.")
        if any(_same_name(name, audit["name"]) for audit in self.describe_all()):
            raise StoreError("name_taken", f"There is an audit called {name!r} already. Choose another name.")
        return name

    def _sweep(self) -> None:
        """Removes what an import left when it was killed."""
        for path in self.folder.glob("*.partial"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_S:
                    path.unlink()


def _same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=_LOCK_WAIT_S, isolation_level=None)
    db.row_factory = sqlite3.Row
    return db


@contextmanager
def _open(path: Path) -> Iterator[Audit]:
    with explained(path), closing(_connect(path)) as db:
        if db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION:
            raise StoreError("newer", f"{path} is from a newer Feedveil. Upgrade Feedveil to open it.")
        # A rollback journal, not WAL, so that an audit can still be read and exported when the disk is full.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000")
        settings = db.execute(f"SELECT {_SETTINGS} FROM audit").fetchone()
        if settings is None:
            raise damaged(path)
        yield Audit(path, db, *settings)
