"""The real `feedveil serve`, in a process of its own."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ENGINE = os.environ.get("FEEDVEIL_TEST_ENGINE", "default")
FEEDVEIL = (sys.executable, "-m", "feedveil_server")

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class ServerProcess:
    """Keeps its port and data folder across `stop()` or `kill()` and `start()`."""

    def __init__(self, home, *serve_args, port=None, engine=ENGINE, command=FEEDVEIL):
        self.home = Path(home)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = [*command, "serve", "--port", str(self.port), "--engine", str(engine), *serve_args]
        self._log = self.home.with_name(f"{self.home.name}-{self.port}.log")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        """Everything that it has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self, timeout=120):
        """Returns once it answers. Does nothing if it is running."""
        if self.running:
            return self
        environment = {**os.environ, "FEEDVEIL_HOME": str(self.home), "PYTHONUNBUFFERED": "1"}
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=environment, stdout=log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + timeout
        while self.running and time.monotonic() < deadline:
            try:
                self.request("/v1/health")
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self):
        if self.running:
            self.process.terminate()
            self.process.wait(timeout=30)

    def kill(self):
        """Ends it with no chance to clean up."""
        if self.running:
            self.process.kill()
            self.process.wait()

    def fetch(self, path, body=None, headers=None):
        """GETs, or POSTs `body` as JSON. Raises HTTPError for an error status."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json", **(headers or {})})
        with _direct.open(request, timeout=120) as response:
            return response.read()

    def request(self, path, body=None, headers=None):
        return json.loads(self.fetch(path, body, headers))

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
