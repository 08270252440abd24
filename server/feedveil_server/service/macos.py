"""A launchd agent."""

import os
import plistlib
import time
from pathlib import Path

from feedveil_server.service.manager import LoginFile, launch_command, run, succeeds
from feedveil_server.service.state import State

_LABEL = "feedveil.server"


class Launchd(LoginFile):
    def __init__(self, state: State) -> None:
        super().__init__(state, Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist")
        self._domain = f"gui/{os.getuid()}"

    def install(self) -> None:
        agent = {
            "Label": _LABEL,
            "ProgramArguments": launch_command(self._state),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            # Other agents have their CPU throttled, and posts stay covered until this one answers.
            "ProcessType": "Interactive",
        }
        self._write(plistlib.dumps(agent).decode())
        run("launchctl", "enable", f"{self._domain}/{_LABEL}")
        run("launchctl", "bootstrap", self._domain, str(self._file))

    def uninstall(self) -> None:
        target = f"{self._domain}/{_LABEL}"
        succeeds("launchctl", "bootout", target)
        # It returns before the agent has gone, and installing again fails until then.
        deadline = time.monotonic() + 30
        while succeeds("launchctl", "print", target) and time.monotonic() < deadline:
            time.sleep(0.2)
        self._file.unlink()
