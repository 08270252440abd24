"""What the service keeps in the data folder: its settings, its log, and a lock that it holds while it runs."""

from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from feedveil import FeedveilError
from feedveil_server.saving import save


class Settings(BaseModel):
    version: Literal[1] = 1
    port: int
    engine: str


class State:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "service"
        self.settings_file = self.folder / "settings.json"
        self.log_file = self.folder / "server.log"
        self.pid_file = self.folder / "server.pid"
        self.lock = FileLock(self.folder / "server.lock")

    def read_settings(self) -> Settings:
        try:
            return Settings.model_validate_json(self.settings_file.read_bytes())
        except (OSError, ValidationError) as error:
            raise FeedveilError(
                f"{self.settings_file} is missing, damaged or from a newer Feedveil. "
                "Run `feedveil service install` again."
            ) from error

    def write_settings(self, settings: Settings) -> None:
        save(self.settings_file, [settings.model_dump_json(indent=2).encode()])

    def is_running(self, *, wait_for_exit: float = 0) -> bool:
        """Asks the lock, since a process id outlives its process and may since have gone to another."""
        if not self.folder.is_dir():
            return False
        try:
            with self.lock.acquire(timeout=wait_for_exit):
                return False
        except Timeout:
            return True

    def last_output(self) -> str:
        return self.log_file.read_text(encoding="utf-8", errors="replace").strip() if self.log_file.exists() else ""
