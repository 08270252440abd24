"""What every system's way of starting a program at login has in common."""

import subprocess
import sys
from pathlib import Path
from typing import Protocol

from feedveil import FeedveilError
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


def launch_command(state: State) -> list[str]:
    # -P keeps the working folder, which the system chooses, off the import path.
    return [sys.executable, "-P", "-m", "feedveil_server.service", str(state.home)]


def write_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding=encoding)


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
