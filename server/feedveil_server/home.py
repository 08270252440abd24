"""Where Feedveil keeps what the user stores."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """`FEEDVEIL_HOME`, or the system's place for a user's application data. It may not exist yet."""
    if override := os.environ.get("FEEDVEIL_HOME"):
        return Path(override).expanduser().absolute()
    return platformdirs.user_data_path("feedveil", appauthor=False)


def private_folder(name: str) -> Path:
    """A folder in the data folder that only this user can open."""
    folder = data_folder() / name
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.stat().st_mode & 0o077:
        folder.chmod(0o700)
    return folder
