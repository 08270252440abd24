"""One scan, from its checks to its summary."""

from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from more_itertools import spy

from feedveil import FeedveilError, model_folder
from feedveil_server.files.posts import read_posts
from feedveil_server.files.records import Reading, ReadOptions
from feedveil_server.files.results import FAILED
from feedveil_server.scan.cluster import cluster_scorer
from feedveil_server.scan.output import check_output, open_output
from feedveil_server.scan.pipeline import Pipeline
from feedveil_server.scan.processes import process_scorer
from feedveil_server.scan.progress import Progress
from feedveil_server.scan.scorer import InlineScorer, Scorer
from feedveil_server.scoring import Settings

# About 2,000 tweets, which take less time to score than more processes would save.
_SMALL_FILE_BYTES = 256 << 10


def scan(
    source: Path,
    target: Path,
    options: ReadOptions,
    settings: Settings,
    *,
    scheduler: str | None = None,
    overwrite: bool = False,
    quiet: bool = False,
) -> None:
    check_output(target, source)
    model = model_folder.read_manifest(model_folder.find(settings.engine)).info()
    reading = Reading(options)
    progress = Progress(reading, quiet=quiet)
    with closing(read_posts(source, reading)) as reader:
        # Most complaints about a file come with its first post, before anything is written.
        _, posts = spy(progress.counted(reader))
        progress.say(f"Reading {source.name}: {', '.join(reading.notes) or 'no posts'}.")

        with open_output(target) as output:
            pipeline = Pipeline(settings, model, output, progress.add)
            try:
                with _scorer(source, scheduler, settings, model["hash"], progress) as scorer:
                    progress.start("Checking saved rows")
                    posts, dropped = pipeline.resume(posts)
                    if progress.labels:
                        progress.say(f"Resuming after {progress.labels.total():,} rows from an earlier run.")
                    if dropped:
                        progress.say("An earlier run had another input, model or options. Scoring what differs again.")
                    progress.start("Scoring")
                    pipeline.run(posts, scorer)
            except KeyboardInterrupt:
                progress.warn(f"\nStopped after {progress.labels.total():,} rows. The same command goes on from there.")
                raise
            finally:
                progress.stop()
            if earlier := output.finish(overwrite=overwrite):
                progress.warn(f"{target.name} was there already, and is kept as {earlier.name}.")

    progress.summarise(target)
    if reading.damage:
        raise FeedveilError(f"{reading.damage} The output has the posts before that point.")
    if 0 < progress.labels[FAILED] == progress.labels.total():
        raise FeedveilError(f"No row of {source.name} could be scored.")


def _scorer(
    source: Path, scheduler: str | None, settings: Settings, model_hash: str, progress: Progress
) -> AbstractContextManager[Scorer]:
    if scheduler:
        return cluster_scorer(scheduler, settings, model_hash, progress.warn)
    if source.is_file() and source.stat().st_size < _SMALL_FILE_BYTES:
        return nullcontext(InlineScorer(settings, model_hash))
    return process_scorer(settings, model_hash)
