"""Writes an export or a report."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from feedveil import FeedveilError
from feedveil_server.audits.faults import explained


def check_free(path: Path, *, overwrite: bool) -> None:
    if not path.parent.is_dir():
        raise FeedveilError(f"The folder {path.parent} does not exist.")
    if path.exists() and not overwrite:
        raise FeedveilError(f"{path} exists already. Choose another name, or add --overwrite.")


def save(path: Path, lines: Iterable[str]) -> None:
    """Whole or not at all, and readable by this user alone, like the audit that it came from."""
    with explained(path), TemporaryDirectory(dir=path.parent, prefix=".feedveil-") as folder:
        partial = Path(folder) / path.name
        partial.touch(mode=0o600)
        with partial.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(lines)
        partial.replace(path)
