"""Says what went wrong with stored data, and what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from typing import Literal

from feedveil import FeedveilError

Fault = Literal["no_such_audit", "name_taken", "disk_full", "locked", "damaged", "newer", "unwritable"]

_PRIMARY_CODE = 0xFF


class StoreError(FeedveilError):
    def __init__(self, code: Fault, message: str) -> None:
        super().__init__(message)
        self.code = code


def damaged(path: Path) -> StoreError:
    return StoreError(
        "damaged",
        f"{path} is damaged, and has been left as it is. Restore it from a backup, try sqlite3's .recover command, "
        "or delete the audit. Other audits are not affected.",
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the system's and SQLite's errors about `path` into messages."""
    full = StoreError("disk_full", f"Cannot write to {path}: the disk is full or failing. Free some space.")
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise full from error
        raise StoreError("unwritable", f"Cannot use {error.filename or path}: {error.strerror}.") from error
    except (UnicodeDecodeError, JSONDecodeError):
        raise damaged(path) from None
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise full from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise StoreError("locked", f"{path} is locked. Close the program that has it open.") from error
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise StoreError("unwritable", f"Cannot use {path}: {error}. Check its permissions.") from error
        if isinstance(error, sqlite3.OperationalError):
            # A table is missing or a value is not text. SQLite's own message would quote the post.
            raise damaged(path) from None
        raise
