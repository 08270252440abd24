"""What the system runs at login: `feedveil serve`, with the saved settings and its output in a log.

The data folder is an argument because not every system can give a login item an environment.
"""

import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from filelock import Timeout

from feedveil import FeedveilError
from feedveil_server.cli import main
from feedveil_server.service.state import State


def serve(state: State) -> None:
    os.environ["FEEDVEIL_HOME"] = str(state.home)
    state.pid_file.write_text(str(os.getpid()), encoding="utf-8")
    with state.log_file.open("w", buffering=1, encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
        try:
            settings = state.read_settings()
        except FeedveilError as error:
            log.write(f"Error: {error}\n")
            sys.exit(1)
        main(["serve", "--port", str(settings.port), "--engine", settings.engine], prog_name="feedveil")


if __name__ == "__main__":
    service = State(Path(sys.argv[1]))
    # A second login finds the first one's server running. The short wait is for `status`, which tries the lock too.
    with suppress(Timeout), service.lock.acquire(timeout=2):
        serve(service)
