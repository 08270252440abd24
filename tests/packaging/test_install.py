"""Installs Feedveil as a user would, in a clean environment outside the checkout. Run with `make check-install`."""

import json
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from feedveil_server.extension_files import extension_dir
from tests.support.posts import HARMLESS, HATE, OFFENSIVE
from tests.support.server import ServerProcess

pytestmark = pytest.mark.install

REPOSITORY = Path(__file__).resolve().parents[2]
POSTS = {HATE[0]: "hate", OFFENSIVE[0]: "offensive", HARMLESS[0]: "neither"}


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def environment(request, tmp_path_factory):
    """The git URL gives the last commit, and the wheel gives the working tree."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{REPOSITORY.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, REPOSITORY)
        [source] = folder.glob("*.whl")
    builder = venv.EnvBuilder()
    builder.create(folder / "venv")
    paths = builder.ensure_directories(folder / "venv")
    run(sys.executable, "-m", "pip", "--python", paths.env_exe, "install", "--no-compile", source)
    return paths


@pytest.fixture(autouse=True)
def _nothing_else_in_reach(environment, tmp_path, monkeypatch):
    """With only the new environment on PATH, there is no Node."""
    monkeypatch.setenv("PATH", environment.bin_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)


def test_brings_no_training_libraries():
    listing = "import importlib.metadata as m; print(*(d.name.lower() for d in m.distributions()))"
    installed = set(run("python", "-c", listing).split())
    assert "feedveil" in installed
    assert not installed & {"torch", "transformers", "scikit-learn", "xgboost", "xgboost-cpu", "gensim", "pandas"}


def test_serves(home, engine):
    with ServerProcess(home, engine=engine, command=["feedveil"]) as server:
        results = server.request("/v1/classify", {"texts": list(POSTS)})["results"]
        assert [result["label"] for result in results] == list(POSTS.values())
        assert b"<textarea" in server.fetch("/")
        assert server.fetch("/static/base.css")


def test_classifies_with_the_classic_engine():
    lines = run("feedveil", "classify", "--engine", "classic", *POSTS).splitlines()
    assert [line.split()[0] for line in lines] == list(POSTS.values())


def test_scans_a_file(tmp_path, engine):
    (tmp_path / "posts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in POSTS))
    run("feedveil", "scan", "posts.jsonl", "--output", "scores.jsonl", "--engine", engine)
    rows = map(json.loads, (tmp_path / "scores.jsonl").read_text().splitlines())
    assert [row["label"] for row in rows] == list(POSTS.values())


def test_supplies_the_whole_extension(environment):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}

    folder = Path(run("feedveil", "extension").strip())
    assert folder.is_relative_to(Path(environment.env_dir).resolve())
    assert files(folder) == files(extension_dir())
    run("feedveil", "extension", "--zip", "feedveil.zip")
    with zipfile.ZipFile("feedveil.zip") as archive:
        assert json.loads(archive.read("manifest.json"))["name"] == "Feedveil"


def test_lists_every_command_and_names_a_missing_extra(tmp_path):
    assert "train" in run("feedveil", "--help")
    command = ["feedveil", "train", "--engine", "classic", "--data", tmp_path, "--output", "model"]
    refusal = subprocess.run(command, capture_output=True, text=True)
    assert refusal.returncode == 1
    assert "[train]" in refusal.stderr
    assert "Traceback" not in refusal.stderr
