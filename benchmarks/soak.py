"""Many clients at once, for minutes: `python -m benchmarks.soak`. Fails on any error, and shows the server's memory."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

import click
import psutil

from benchmarks.systems import client, running_server
from feedveil_server.cli._options import engine_option
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

_POSTS = (*HARMLESS * 5, *OFFENSIVE, *HATE)
_BATCH_SIZES = (1, 1, 20, 256)
_READINGS = 10


def _keep_asking(port: int, number: int, deadline: float) -> int:
    size = _BATCH_SIZES[number % len(_BATCH_SIZES)]
    sent = 0
    with client(port) as score:
        while time.monotonic() < deadline:
            # A new word in each post fills the model's word cache early, so that later growth is a leak.
            score([f"{_POSTS[post % len(_POSTS)]} {number}-{post}" for post in range(sent, sent + size)])
            sent += size
    return sent


@click.command(help=__doc__)
@click.option("--clients", default=32, show_default=True)
@click.option("--seconds", default=300, show_default=True)
@engine_option
def main(clients: int, seconds: int, engine: str) -> None:
    with running_server(engine) as server, ThreadPoolExecutor(clients) as pool:
        process = psutil.Process(server.process.pid)
        start = time.monotonic()
        asking = [pool.submit(_keep_asking, server.port, number, start + seconds) for number in range(clients)]
        for _ in range(_READINGS):
            wait(asking, timeout=seconds / _READINGS)
            click.echo(f"{time.monotonic() - start:5.0f} s  {process.memory_info().rss / 1e6:5.0f} MB")
        sent = [future.result() for future in asking]
    click.echo(f"{sum(sent):,} posts and no error. The least served client got {min(sent):,}.")


if __name__ == "__main__":
    main()
