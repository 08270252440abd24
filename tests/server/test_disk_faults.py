"""Commands that cannot write, or whose weights are damaged, say so and leave what was there."""

import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from feedveil import model_folder
from feedveil_server.cli import main
from tests.support.posts import HARMLESS

resource = pytest.importorskip("resource")


def feedveil(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refused(*arguments, room=0):
    """The error of a run in which no file can grow past `room` bytes."""
    run = subprocess.run(
        [sys.executable, "-B", "-m", "feedveil_server", *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


@pytest.fixture(autouse=True)
def _beside_some_posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.txt").write_text("".join(f"{HARMLESS[0]} {number}\n" for number in range(40)))


def test_a_scan_goes_on_once_there_is_room(engine, tmp_path):
    scan = ("scan", "posts.txt", "--engine", engine, "--output")
    assert "Cannot write out.csv" in refused(*scan, "out.csv", room=5000)
    assert "Resuming after" in feedveil(*scan, "out.csv").stderr
    feedveil(*scan, "unbroken.csv")
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "unbroken.csv").read_bytes()


@pytest.mark.parametrize("command", [("audit", "export"), ("report",)])
def test_an_earlier_output_is_kept(command, engine, tmp_path):
    feedveil("scan", "posts.txt", "--engine", engine, "--output", "scored.jsonl")
    feedveil("audit", "import", "scored.jsonl")
    earlier = tmp_path / "outputs" / "earlier.csv"
    earlier.parent.mkdir()
    earlier.write_text("kept")
    assert str(earlier) in refused(*command, "scored", "--output", earlier, "--overwrite", room=1000)
    assert [path.read_text() for path in earlier.parent.iterdir()] == ["kept"]


def test_the_token_is_kept(home):
    token = feedveil("pair", "--token").stdout
    before = set(home.rglob("*"))
    assert "access/token" in refused("pair", "--revoke")
    assert (feedveil("pair", "--token").stdout, set(home.rglob("*"))) == (token, before)


def test_no_pairing_code_is_given_that_could_not_be_traded():
    assert "access/token" in refused("pair")


def test_no_half_signing_key_is_left():
    policy = ("policy", "--os", "linux", "--browser", "chromium")
    assert "policy-key.pem" in refused(*policy, room=100)
    assert feedveil(*policy).exit_code == 0


@pytest.mark.parametrize(
    "command", [("serve", "--port", 0), ("classify", "hello"), ("scan", "posts.txt", "--output", "out.csv")]
)
def test_damaged_weights_are_named(command, tmp_path):
    copy = shutil.copytree(model_folder.find("classic"), tmp_path / "copy")
    weights = bytearray((copy / "svm.onnx").read_bytes())
    weights[len(weights) // 2] ^= 1
    (copy / "svm.onnx").write_bytes(weights)
    result = feedveil(*command, "--engine", copy)
    assert result.exit_code == 1
    assert "svm.onnx is missing or damaged" in result.stderr
