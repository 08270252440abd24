"""What `audit` and `report` have in common."""

from collections.abc import Iterable
from pathlib import Path

import click

from feedveil import FeedveilError
from feedveil_server.audits.faults import explained
from feedveil_server.saving import save

keep_authors_option = click.option(
    "--keep-authors", is_flag=True, help="Keep a file's author names, in place of pseudonyms."
)
date_order_option = click.option(
    "--day-first/--month-first", default=None, help="How to read 03/04/2026, where a file's dates do not show it."
)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")


def check_free(path: Path, *, overwrite: bool) -> None:
    if not path.parent.is_dir():
        raise FeedveilError(f"The folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():
        raise FeedveilError(f"{path} is not a file. Choose another --output.")
    if path.exists() and not overwrite:
        raise FeedveilError(f"{path} exists already. Choose another name, or add --overwrite.")


def write_output(path: Path, lines: Iterable[str]) -> None:
    """Private, like the audit that it came from."""
    with explained(path):
        save(path, (line.encode(errors="replace") for line in lines), private=True)
    click.echo(f"Wrote {path}")
