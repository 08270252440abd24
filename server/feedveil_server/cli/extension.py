from pathlib import Path
from typing import get_args

import click

from feedveil import FeedveilError
from feedveil_server.extension_files import Browser, extension_dir, package


@click.command()
@click.option(
    "--zip",
    "zip_file",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Pack the extension into FILE, ready for a browser's store.",
)
@click.option(
    "--browser",
    type=click.Choice(get_args(Browser)),
    help="With --zip: leave out the other browser's manifest keys.  [default: both]",
)
def command(zip_file: Path | None, browser: Browser | None) -> None:
    """Print the extension's folder, to load unpacked, or pack it."""
    if zip_file is None:
        if browser:
            raise click.UsageError("--browser goes with --zip FILE. The unpacked folder is the same for every browser.")
        click.echo(extension_dir())
        return
    if zip_file.resolve().is_relative_to(extension_dir()):
        raise FeedveilError(f"{zip_file} is inside the extension's own folder. Choose a file outside it.")
    content = package(browser or "both")
    try:
        zip_file.parent.mkdir(parents=True, exist_ok=True)
        zip_file.write_bytes(content)
    except OSError as error:
        raise FeedveilError(f"Cannot write {zip_file}: {error.strerror}.") from error
    click.echo(zip_file)
