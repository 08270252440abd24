"""Real processes, killed while they work."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

from feedveil import FeedveilError
from feedveil_server.scan import cluster
from feedveil_server.scan.scorer import Batch
from feedveil_server.scoring import Settings
from tests.support.posts import HARMLESS, HATE, OFFENSIVE
from tests.support.server import free_port

# The real command, in small batches, held midway until a file called `go` appears: it cannot finish before the kill.
SCAN = """
import pathlib, time
from feedveil_server.cli import main
from feedveil_server.scan import job, pipeline

def held(posts, batches=pipeline._batches):
    for number, batch in enumerate(batches(posts)):
        while number == 10 and not pathlib.Path("go").exists():
            time.sleep(0.01)
        yield batch

pipeline.BATCH_POSTS, pipeline._batches = 10, held
job._SMALL_FILE_BYTES = 0
main()
"""
POSTS = 400


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def python(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([sys.executable, *map(str, arguments)], cwd=tmp_path))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def source(save):
    texts = HATE + OFFENSIVE + HARMLESS
    lines = [json.dumps({"id": n, "text": f"{texts[n % len(texts)]} {n}"}) for n in range(POSTS)]
    lines[5] = "{bad"
    return save("posts.jsonl", "\n".join(lines))


def saved_rows(output):
    rows = output.with_name(f"{output.name}.partial") / "rows.jsonl"
    return rows.read_bytes().count(b"\n") if rows.exists() else 0


def test_a_killed_scan_goes_on_to_the_same_file(python, source, scan, engine, tmp_path):
    output = tmp_path / "out.parquet"
    process = python("-c", SCAN, "scan", source, "--output", output, "--engine", engine)
    wait_until(lambda: saved_rows(output))
    process.kill()
    process.wait()
    assert not output.exists()
    saved = saved_rows(output)

    assert f"Resuming after {saved} rows" in scan(source, output).stderr
    scan(source, tmp_path / "unbroken.parquet")
    assert output.read_bytes() == (tmp_path / "unbroken.parquet").read_bytes()


def test_dask_gives_the_same_file_when_a_worker_is_killed(python, source, scan, engine, tmp_path):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    python("-m", "distributed.cli.dask_scheduler", "--port", port, *loopback)
    worker = (
        "-m",
        "distributed.cli.dask_worker",
        address,
        "--nthreads",
        1,
        "--no-nanny",
        "--local-directory",
        tmp_path,
    )
    doomed = python(*worker, "--name", "doomed", *loopback)
    python(*worker, "--name", "survivor", *loopback)

    output = tmp_path / "cluster.jsonl"
    with Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        workers = client.scheduler_info()["workers"]
        doomed_address = next(key for key, details in workers.items() if details["name"] == "doomed")
        process = python("-c", SCAN, "scan", source, "--output", output, "--engine", engine, "--scheduler", address)
        wait_until(lambda: saved_rows(output))
        # Frozen first, so that it dies with a batch, or its results, in hand.
        psutil.Process(doomed.pid).suspend()
        (tmp_path / "go").touch()
        wait_until(lambda: client.processing()[doomed_address] or client.has_what()[doomed_address])
        doomed.kill()
        assert saved_rows(output) < POSTS
        assert process.wait(120) == 0
        assert len(client.nthreads()) == 1

    scan(source, tmp_path / "local.jsonl")
    assert output.read_bytes() == (tmp_path / "local.jsonl").read_bytes()


def test_a_scheduler_that_is_down_is_named(source, scan, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        result = scan(source, tmp_path / "out.csv", "--scheduler", f"127.0.0.1:{not_listening.getsockname()[1]}")
    assert result.exit_code == 1
    assert "Cannot reach a Dask scheduler" in result.stderr


def test_a_worker_with_another_model_refuses(engine):
    with pytest.raises(FeedveilError, match="another version"):
        Batch(Settings(engine, "balanced"), "another hash", 1, ["hello"])()
