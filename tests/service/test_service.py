"""`feedveil service`, with real servers. The systems' own tools are off PATH, so that no real login item is touched."""

import os
import platform
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from feedveil_server.service import linux
from feedveil_server.service.state import State
from tests.support.posts import HATE
from tests.support.server import ServerProcess, free_port

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in tools are shell scripts")

SYSTEMS = {
    "systemd": ("Linux", "systemctl"),
    "autostart": ("Linux", None),
    "launchd": ("Darwin", "launchctl"),
    "task-scheduler": ("Windows", "schtasks"),
}
GIO, SYSTEMD_ANALYZE = shutil.which("gio"), shutil.which("systemd-analyze")


@pytest.fixture
def state(tmp_path, monkeypatch):
    """A data folder whose name needs escaping in every format."""
    home = tmp_path / 'Zoë\'s "data" & 100%h $HOME'
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("FEEDVEIL_HOME", str(home))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user" / ".config"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    state = State(home)
    yield state
    if state.is_running():
        crash(state)


@pytest.fixture
def pretend(state, tmp_path, monkeypatch):
    def pretend(name):
        system, tool = SYSTEMS[name]
        monkeypatch.setattr(platform, "system", lambda: system)
        if tool:
            command = [sys.executable, "-I", str(Path(__file__).with_name("stand_in.py")), str(tmp_path), tool]
            write_tool(tmp_path, tool, f'exec {shlex.join(command)} "$@"')

    return pretend


def write_tool(tmp_path, name, script):
    (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "bin" / name).chmod(0o755)


def service(*arguments, exit_code=0):
    result = CliRunner().invoke(main, ["service", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def crash(state):
    os.kill(int(state.pid_file.read_text()), signal.SIGKILL)
    assert not state.is_running(wait_for_exit=30)


def ask(state, port, *request):
    return ServerProcess(state.home, port=port).request(*request)


@pytest.mark.parametrize("system", SYSTEMS)
def test_install_serves_and_uninstall_undoes_it(system, pretend, state, tmp_path, engine):
    pretend(system)
    port = free_port()
    state.home.mkdir()
    (state.home / "audits").write_text("kept")
    assert "not installed" in service("status")

    assert f"running at http://127.0.0.1:{port}" in service("install", "--port", port, "--engine", engine)
    assert ask(state, port, "/v1/classify", {"texts": [HATE[0]]})["results"][0]["label"] == "hate"
    assert f"running at http://127.0.0.1:{port}" in service("status")

    assert "has stopped" in service("uninstall")
    with pytest.raises(OSError, match="refused"):
        ask(state, port, "/v1/health")
    assert "not installed" in service("status")
    assert "not installed" in service("uninstall")
    assert [path.name for path in state.home.iterdir()] == ["audits"]
    assert not [path for path in (tmp_path / "user").rglob("*feedveil*") if path.is_file()]


def test_a_refused_change_leaves_the_service_running_and_a_good_one_replaces_it(pretend, state, tmp_path, monkeypatch):
    pretend("autostart")
    port = free_port()
    service("install", "--port", port, "--engine", "classic")
    first = state.pid_file.read_text()

    assert "No engine called 'typo'" in service("install", "--port", port, "--engine", "typo", exit_code=1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is not free" in service("install", "--port", taken.getsockname()[1], "--engine", "classic", exit_code=1)
    assert state.is_running()
    assert state.pid_file.read_text() == first

    shutil.copytree(Path(__file__).parents[2] / "model/feedveil/weights/classic", tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    service("install", "--port", port, "--engine", "mine")
    assert state.pid_file.read_text() != first
    assert state.read_settings().engine == str(tmp_path.resolve() / "mine")


@pytest.mark.skipif(not GIO, reason="needs GLib's gio, which runs the entry as a desktop would")
def test_the_next_login_starts_a_server_that_crashed(pretend, state):
    pretend("autostart")
    service("install", "--port", free_port(), "--engine", "classic")
    crash(state)
    assert "installed, but not running" in service("status", exit_code=1)

    subprocess.run([GIO, "launch", linux.Autostart(state).location()], check=True)
    deadline = time.monotonic() + 90
    while CliRunner().invoke(main, ["service", "status"]).exit_code:
        assert time.monotonic() < deadline, state.last_output()
        time.sleep(0.1)


@pytest.mark.skipif(not SYSTEMD_ANALYZE, reason="needs systemd-analyze")
def test_systemd_reads_the_unit_as_meant(state, tmp_path):
    write_tool(tmp_path, "systemctl", "true")
    unit = linux.Systemd(state)
    unit.install()
    environment = {**os.environ, "SYSTEMD_LOG_LEVEL": "debug", "XDG_RUNTIME_DIR": str(tmp_path)}
    dump = subprocess.run(
        [SYSTEMD_ANALYZE, "verify", "--user", unit.location()], env=environment, capture_output=True, text=True
    )
    assert dump.returncode == 0, dump.stderr
    [command] = {line.partition("Command Line: ")[2] for line in dump.stdout.splitlines()} - {""}
    assert shlex.split(command)[-1].replace("\\$", "$") == str(state.home)


def test_the_systems_refusal_is_passed_on(pretend, tmp_path):
    pretend("task-scheduler")
    write_tool(tmp_path, "schtasks", "echo 'ERROR: Access is denied.' >&2; exit 1")
    assert "Access is denied" in service("install", "--port", free_port(), "--engine", "classic", exit_code=1)
