"""Installs, removes and inspects the service, in the same steps on every system."""

import json
import platform
import shutil
import time
from http.client import HTTPConnection, HTTPException

from feedveil import FeedveilError, model_folder
from feedveil_server.home import data_folder
from feedveil_server.service import linux, macos, windows
from feedveil_server.service.manager import Manager
from feedveil_server.service.state import Settings, State
from feedveil_server.web.listener import HOST, listen

_PATIENCE_SECONDS = 90


class Service:
    def __init__(self) -> None:
        self.state = State(data_folder())
        self.manager = _manager_for(platform.system(), self.state)

    def install(self, port: int, engine: str) -> None:
        """Replaces an earlier installation, once it knows that the engine and the port will do."""
        folder = model_folder.find(engine)
        model_folder.read_manifest(folder)
        settings = Settings(
            port=port, engine=engine if folder.parent == model_folder.SHIPPED else str(folder.resolve())
        )
        if not self._holds(port):
            _require_free(port)
        # First, so that a full disk leaves the earlier installation running.
        self.state.write_settings(settings)
        if self.manager.is_installed():
            self._stop()
        self.state.log_file.unlink(missing_ok=True)
        self.manager.install()
        self._wait_for_answer(port)

    def uninstall(self) -> bool:
        """Says whether there was anything to remove. The rest of the data folder stays."""
        if not self.manager.is_installed():
            return False
        self._stop()
        shutil.rmtree(self.state.folder, ignore_errors=True)
        return True

    def url(self) -> str | None:
        """Where the service answers, if it does. A server started by hand does not count."""
        port = self.state.read_settings().port
        return f"http://{HOST}:{port}" if self.state.is_running() and _answers(port) else None

    def _stop(self) -> None:
        self.manager.uninstall()
        if self.state.is_running(wait_for_exit=_PATIENCE_SECONDS):
            raise FeedveilError("The login item is removed, but the server has not stopped. It will when you log out.")

    def _holds(self, port: int) -> bool:
        try:
            return self.state.is_running() and self.state.read_settings().port == port
        except FeedveilError:
            # With its settings damaged, the running service may well be what holds the port.
            return True

    def _wait_for_answer(self, port: int) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _answers(port):
            has_failed = self.state.last_output() and not self.state.is_running()
            if has_failed or time.monotonic() > deadline:
                raise FeedveilError(
                    f"The service is installed, but its server does not answer.\n{self.state.last_output()}".strip()
                )
            time.sleep(0.1)


def _manager_for(system: str, state: State) -> Manager:
    if system == "Windows":
        return windows.TaskScheduler(state)
    return macos.Launchd(state) if system == "Darwin" else linux.choose(state)


def _require_free(port: int) -> None:
    try:
        listen(port).close()
    except FeedveilError as error:
        raise FeedveilError(
            f"Port {port} is not free. If Feedveil is running in a terminal, stop it with Ctrl+C and try again. "
            "Otherwise choose another port with --port, and set the same one in the extension's options."
        ) from error


def _answers(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/v1/health")
        return bool(json.load(connection.getresponse())["product"] == "feedveil")
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return False
    finally:
        connection.close()
