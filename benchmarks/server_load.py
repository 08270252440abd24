"""What the server costs to keep running, and how long a browser waits while a bulk client uses it."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import psutil

from benchmarks.systems import client, running_server
from benchmarks.workloads import Scorer, Workloads, milliseconds
from feedveil_server.web.limits import MAX_TEXTS

_EXTENSION_ORIGIN = "chrome-extension://benchmark"
_SECONDS_BETWEEN_SCREENFULS = 0.1


def measure(engine: str, work: Workloads, idle_seconds: float) -> dict[str, str]:
    start = time.perf_counter()
    with running_server(engine) as server:
        server.request("/v1/classify", {"texts": work.warm_up[:1]})
        figures = {"Start to first answer": f"{time.perf_counter() - start:.2f} s"}
        process = psutil.Process(server.process.pid)
        figures["Memory after the first answer"] = _memory(process)

        half = len(work.screenfuls) // 2
        for name, bulk, screenfuls in [
            ("tweets", work.bulk[: 2 * MAX_TEXTS], work.screenfuls[:half]),
            ("long posts", work.long, work.screenfuls[half:]),
        ]:
            with client(server.port, origin=_EXTENSION_ORIGIN) as browser:
                waits = _waits_behind(server.port, bulk, browser, screenfuls)
            figures[f"A browser's screenful behind {len(bulk):,} {name}"] = (
                f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms of {len(waits)}"
            )
        figures["Memory after those"] = _memory(process)

        before = sum(process.cpu_times()[:2])
        time.sleep(idle_seconds)
        figures[f"CPU time in the next {idle_seconds:g} idle seconds"] = (
            f"{(sum(process.cpu_times()[:2]) - before) * 1000:.0f} ms"
        )
    return figures


def _send_bulk(port: int, texts: list[str]) -> None:
    with client(port, batch=MAX_TEXTS) as score:
        score(texts)


def _waits_behind(port: int, bulk: list[str], browser: Scorer, screenfuls: list[list[str]]) -> list[float]:
    waits = []
    # In this process, parsing the bulk answer would itself hold up the timed client.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_send_bulk, port, []).result()
        job = pool.submit(_send_bulk, port, bulk)
        for texts in screenfuls:
            waits.append(milliseconds(browser, texts))
            time.sleep(_SECONDS_BETWEEN_SCREENFULS)
            if job.done():
                break
        job.result()
    return waits


def _memory(process: psutil.Process) -> str:
    return f"{process.memory_info().rss / 2**20:.0f} MiB resident"
