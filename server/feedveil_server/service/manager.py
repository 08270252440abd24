"""What every system's way of starting a program at login has in common."""

import subprocess
import sys
from pathlib import Path
from typing import Protocol

from feedveil import FeedveilError
from feedveil_server.saving import save
from feedveil_server.service.state import State

DESCRIPTION = "Feedveil's local server"


class Manager(Protocol):
    def location(self) -> str:
        """Where the user can see the login item."""

    def is_installed(self) -> bool: ...

    def install(self) -> None:
        """Adds the login item and starts the server now."""

    def uninstall(self) -> None:
        """Tells the server to stop and removes the login item."""


class LoginFile:
    """A login item that is one file."""

    def __init__(self, state: State, file: Path) -> None:
        self._state = state
        self._file = file

    def location(self) -> str:
        return str(self._file)

    def is_installed(self) -> bool:
        return self._file.exists()

    def _write(self, text: str) -> None:
        save(self._file, [text.encode()])


def launch_command(state: State) -> list[str]:
    # -P keeps the working folder, which the system chooses, off the import path.
    return [sys.executable, "-P", "-m", "feedveil_server.service", str(state.home)]


def run(*command: str) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FeedveilError(f"Cannot run {command[0]}: {error}") from error
    if done.returncode:
        raise FeedveilError(f"`{' '.join(command)}` failed: {(done.stderr or done.stdout).strip()}")


def succeeds(*command: str) -> bool:
    try:
        run(*command)
    except FeedveilError:
        return False
    return True
