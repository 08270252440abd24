import sys
from pathlib import Path

import click

from feedveil import FeedveilError
from feedveil.training.sources import REGISTRATION_HOMES, SOURCES
from feedveil_server.cli._training import FOLDER, default_folder, train_extra

_NAMES = [*SOURCES, *REGISTRATION_HOMES]


@click.command(epilog=f"Names: {', '.join(_NAMES)}.")
@click.argument("names", nargs=-1, metavar="[NAME]...", type=click.Choice(_NAMES, case_sensitive=False))
@click.option(
    "--output",
    "-o",
    metavar="DIR",
    type=FOLDER,
    default=default_folder,
    help="The corpus folder.  [default: corpora, in the data folder]",
)
def command(names: tuple[str, ...], output: Path) -> None:
    """Download the corpora for training and evaluation.

    Fetches the named corpora, or all of them, from their publishers and checks them against pinned checksums. Skips
    those already in the folder, and says how to get those that it cannot fetch. The corpora hold slurs and threats.
    """
    wanted = list(dict.fromkeys(names or _NAMES))
    by_hand, failed = [], []
    click.echo(f"Corpus folder: {output}")
    for name in wanted:
        if name in SOURCES and SOURCES[name].is_in(output):
            click.echo(f"{name}: already there")
        elif name in REGISTRATION_HOMES or SOURCES[name].how_to_get:
            by_hand.append(name)
        elif not _download(name, output):
            failed.append(name)
    for name in by_hand:
        click.echo(f"\n{_instructions(name, output)}")
    if failed:
        raise FeedveilError(f"Not downloaded: {', '.join(failed)}.")


def _download(name: str, output: Path) -> bool:
    with train_extra():
        from feedveil.training.download import download

    try:
        posts = download(name, output, progress=sys.stderr.isatty())
    except FeedveilError as error:
        click.echo(f"{name}: {error}", err=True)
        return False
    click.echo(f"{name}: saved {posts:,} posts. Terms: {SOURCES[name].terms}")
    return True


def _instructions(name: str, output: Path) -> str:
    if name in REGISTRATION_HOMES:
        return (
            f"{name}: register at {REGISTRATION_HOMES[name]}\n"
            "  Save its files anywhere, and pass them to `feedveil train --add` or `feedveil evaluate`."
        )
    source = SOURCES[name]
    steps = click.wrap_text(
        f"{source.how_to_get} Save as gzipped UTF-8 CSV with a header:", initial_indent="  ", subsequent_indent="  "
    )
    return "\n".join([f"{name}: get it from {source.home}", steps, *(f"    {output / file}" for file in source.files)])
