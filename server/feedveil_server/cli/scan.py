from pathlib import Path

import click

from feedveil.results import DEFAULT_PRESET, PRESETS
from feedveil_server.cli._options import engine_option


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Where the results go: a .csv, .tsv, .jsonl or .parquet file.",
)
@click.option("--text-column", metavar="NAME", help="The column with the posts; in JSON, a path such as post.body.")
@engine_option
@click.option("--preset", type=click.Choice(PRESETS), default=DEFAULT_PRESET, show_default=True, help="The thresholds.")
@click.option("--explain", is_flag=True, help="Add the words that drove each flagged post's verdict. Slower.")
@click.option("--sheet", metavar="NAME", help="The Excel sheet to read, where several have posts.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["csv", "json", "excel", "parquet", "text"]),
    help="The input's format, where its name does not say.",
)
@click.option("--encoding", metavar="NAME", help="The input's encoding, if not UTF-8 or UTF-16, such as cp1252.")
@click.option("--scheduler", metavar="ADDRESS", help="Score on a Dask cluster. The posts' text is sent to it.")
@click.option("--overwrite", is_flag=True, help="Replace an existing output without keeping a copy.")
@click.option("--quiet", "-q", is_flag=True, help="Print only bad rows, warnings and errors.")
def command(
    file: Path,
    output: Path,
    text_column: str | None,
    engine: str,
    preset: str,
    explain: bool,
    sheet: str | None,
    file_format: str | None,
    encoding: str | None,
    scheduler: str | None,
    overwrite: bool,
    quiet: bool,
) -> None:
    """Score a file of posts.

    Reads CSV, TSV, Excel, JSON, JSON Lines, Parquet and plain text, and the exports of X, twarc, Zeeschuimer, Bluesky
    Jetstream, Mastodon and Reddit. If a scan is stopped, the same command goes on from where it was.
    """
    from feedveil_server.files.records import ReadOptions
    from feedveil_server.scan.job import scan
    from feedveil_server.scoring import Settings

    options = ReadOptions(text_column, file_format, encoding, sheet)
    settings = Settings(engine, preset, explain)
    scan(file, output, options, settings, scheduler=scheduler, overwrite=overwrite, quiet=quiet)
