"""A systemd user unit or, where the user has no systemd, a desktop autostart entry."""

import os
import re
import signal
import subprocess

from platformdirs.unix import Unix

from feedveil_server.service.manager import DESCRIPTION, LoginFile, Manager, launch_command, run, succeeds
from feedveil_server.service.state import State

_UNIT = "feedveil.service"
_SYSTEMCTL = ("systemctl", "--user")


class Systemd(LoginFile):
    def __init__(self, state: State) -> None:
        super().__init__(state, Unix().user_config_path / "systemd" / "user" / _UNIT)

    def install(self) -> None:
        words = (re.sub(r'(["\\])', r"\\\1", word).replace("%", "%%") for word in launch_command(self._state))
        # The colon turns off $VARIABLE expansion.
        command = ":" + " ".join(f'"{word}"' for word in words)
        self._write(
            f"[Unit]\nDescription={DESCRIPTION}\n\n"
            f"[Service]\nExecStart={command}\nRestart=on-failure\nRestartSec=10\n\n"
            "[Install]\nWantedBy=default.target\n",
        )
        run(*_SYSTEMCTL, "daemon-reload")
        run(*_SYSTEMCTL, "enable", "--now", _UNIT)

    def uninstall(self) -> None:
        run(*_SYSTEMCTL, "disable", "--now", _UNIT)
        self._file.unlink()
        run(*_SYSTEMCTL, "daemon-reload")


class Autostart(LoginFile):
    def __init__(self, state: State) -> None:
        super().__init__(state, Unix().user_config_path / "autostart" / "feedveil.desktop")

    def install(self) -> None:
        command = launch_command(self._state)
        quoted = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in command)
        # The format unescapes the whole value once more before it splits it into words.
        value = quoted.replace("\\", "\\\\").replace("%", "%%")
        self._write(
            f"[Desktop Entry]\nType=Application\nName=Feedveil\nComment={DESCRIPTION}\nExec={value}\nTerminal=false\n",
        )
        nowhere = subprocess.DEVNULL
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, cwd="/", start_new_session=True)

    def uninstall(self) -> None:
        if self._state.is_running():
            os.kill(int(self._state.pid_file.read_text(encoding="utf-8")), signal.SIGTERM)
        self._file.unlink()


def choose(state: State) -> Manager:
    """The one in use, if there is one, so that a server is never installed twice."""
    systemd, autostart = Systemd(state), Autostart(state)
    if autostart.is_installed():
        return autostart
    return systemd if systemd.is_installed() or succeeds(*_SYSTEMCTL, "show-environment") else autostart
