import json
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from tests.support.posts import HARMLESS, HATE, OFFENSIVE
from tests.support.server import FEEDVEIL


def test_classify_prints_a_line_a_text(engine):
    result = CliRunner().invoke(main, ["classify", "--engine", engine, HATE[0], f"{HARMLESS[0]}\n\x1b[2J"])
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["hate", "neither"]


def test_classify_reads_standard_input(engine, classifier):
    lines = [OFFENSIVE[0], "", HARMLESS[0]]
    result = CliRunner().invoke(main, ["classify", "--engine", engine, "--json"], input="\r\n".join(lines))
    assert [json.loads(line) for line in result.stdout.splitlines()] == classifier.classify(lines)


def test_classify_names_a_line_past_the_limit_and_keeps_those_before(engine):
    result = CliRunner().invoke(main, ["classify", "--engine", engine], input=f"one\ntwo\n{'a' * 200_001}\nthree")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 2)
    assert "Line 3 has over 200,000" in result.stderr


def test_classify_prints_utf8_whatever_the_systems_encoding(engine):
    command = [*FEEDVEIL, "classify", "--engine", engine, "Café \U0001f686"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode().strip().endswith("Café \U0001f686")


def test_a_port_in_use_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 1
    assert "already in use" in result.stderr


@pytest.mark.parametrize(
    "command",
    [[*FEEDVEIL, "classify", "hello"], [sys.executable, "-c", "import feedveil; feedveil.Classifier.load()"]],
    ids=["command", "library"],
)
def test_onnx_runtime_saves_no_telemetry(command, tmp_path):
    """It would keep a device id and a queue of events in these folders."""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "TMPDIR"), str(tmp_path))
    subprocess.run(command, env=folders, check=True)
    assert not list(tmp_path.iterdir())
