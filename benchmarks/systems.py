"""Each system that benchmarks.speed times, as a context that yields a function to score a list of texts."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.workloads import SCREENFUL, Scorer
from tests.support.server import FEEDVEIL, ServerProcess

HTTP_BATCH = 1000
RIVALS_FOLDER = Path(sys.prefix) / "rivals"


@contextmanager
def library(engine: str) -> Iterator[Scorer]:
    from feedveil import Classifier

    yield Classifier.load(engine).classify


@contextmanager
def command_line(engine: str) -> Iterator[Scorer]:
    """A whole run each time, start-up included: `classify` up to a screenful, and `scan` for more."""

    def score(texts: list[str]) -> None:
        if len(texts) <= SCREENFUL:
            arguments = ["classify", "--engine", engine, "--", *texts]
        else:
            Path(folder, "posts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
            files = [f"{folder}/posts.jsonl", "--output", f"{folder}/scores.jsonl"]
            arguments = ["scan", *files, "--engine", engine, "--overwrite", "--quiet"]
        subprocess.run([*FEEDVEIL, *arguments], check=True, stdout=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory() as folder:
        yield score


@contextmanager
def running_server(engine: str) -> Iterator[ServerProcess]:
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder, "home"), engine=engine) as server:
        yield server


@contextmanager
def client(port: int, *, batch: int = HTTP_BATCH, origin: str | None = None) -> Iterator[Scorer]:
    """One connection, one request at a time. Encoding the request and parsing the answer are timed too."""
    headers = {"Content-Type": "application/json", **({"Origin": origin} if origin else {})}

    def score(texts: list[str]) -> None:
        for start in range(0, len(texts), batch):
            part = texts[start : start + batch]
            connection.request("POST", "/v1/classify", json.dumps({"texts": part}).encode(), headers)
            answer = json.load(connection.getresponse())
            if len(answer.get("results", ())) != len(part):
                raise RuntimeError(f"The server did not score the request: {answer.get('error')}")

    with closing(HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        yield score


@contextmanager
def http(engine: str) -> Iterator[Scorer]:
    with running_server(engine) as server, client(server.port) as score:
        yield score


@contextmanager
def toxic_bert(engine: str) -> Iterator[Scorer]:
    import torch

    from feedveil.training.detoxify import Detoxify

    torch.set_num_threads(cores())
    yield Detoxify().classify


@contextmanager
def alt_profanity_check(engine: str) -> Iterator[Scorer]:
    sys.path.insert(0, str(RIVALS_FOLDER))
    from profanity_check import predict_prob

    yield predict_prob


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
