"""Writes a file whole or not at all, so that a full disk or a kill leaves the earlier one as it was."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory


def save(path: Path, pieces: Iterable[bytes], *, private: bool = False) -> None:
    """A private file is readable by this user alone. An OSError names `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".feedveil-") as folder:
            partial = Path(folder) / path.name
            partial.touch(mode=0o600 if private else 0o666)
            with partial.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
