"""Where Feedveil keeps what the user stores."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """`FEEDVEIL_HOME`, or the system's place for a user's application data. It may not exist yet."""
    if override := os.environ.get("FEEDVEIL_HOME"):
        return Path(override).expanduser().absolute()
    return platformdirs.user_data_path("feedveil", appauthor=False)
