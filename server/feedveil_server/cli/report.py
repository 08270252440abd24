from pathlib import Path

import click

from feedveil_server.cli._audits import (
    check_free,
    date_order_option,
    keep_authors_option,
    overwrite_option,
    write_output,
)
from feedveil_server.dashboard import REPORT_ROWS


@click.command()
@click.argument("source")
@click.argument("other", required=False)
@click.option(
    "--output",
    "-o",
    default="report.html",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The HTML file to write.",
)
@click.option(
    "--rows",
    default=REPORT_ROWS,
    show_default=True,
    type=click.IntRange(0, 100_000),
    help="The most posts to list, flagged ones first. With 0 the report holds counts alone.",
)
@keep_authors_option
@date_order_option
@overwrite_option
def command(
    source: str, other: str | None, output: Path, rows: int, keep_authors: bool, day_first: bool | None, overwrite: bool
) -> None:
    """Write the dashboard as one HTML file.

    SOURCE is a stored audit's name or id, or a CSV, JSON Lines or Parquet file from `feedveil scan`. With OTHER, the
    two stand side by side.
    """
    from feedveil_server.dashboard import report_file, sources

    names = [source] if other is None else [source, other]
    if output.exists() and any(Path(name).is_file() and output.samefile(name) for name in names):
        raise click.BadParameter("It is the input. Choose another name.", param_hint="--output")
    check_free(output, overwrite=overwrite)
    with sources.open_named(names, keep_authors=keep_authors, day_first=day_first) as audits:
        write_output(output, [report_file.render(audits, rows, report_file.shipped_classifier)])
