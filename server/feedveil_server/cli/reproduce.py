import logging
from pathlib import Path

import click

from feedveil.studies import NAMES
from feedveil_server.cli._training import (
    EXISTING_FILE,
    FOLDER,
    data_option,
    labelled_file_options,
    labelled_posts,
    train_extra,
)


@click.command()
@click.argument("study", type=click.Choice(NAMES))
@data_option
@click.option("--output", "-o", metavar="DIR", type=FOLDER, required=True, help="Where the results and the model go.")
@click.option("--quick", is_flag=True, help="Run the same code on a small sample.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Folds to fit side by side.")
@click.option("--base-model", metavar="NAME", help="fused: a BERT or RoBERTa.  [default: paraphrase-MiniLM-L3-v2]")
@click.option(
    "--posts",
    metavar="FILE",
    type=EXISTING_FILE,
    multiple=True,
    help="Your own labelled posts: for hinglish in place of its corpora, for fused beside them. Repeatable.",
)
@labelled_file_options
def command(
    study: str,
    data: Path,
    output: Path,
    quick: bool,
    jobs: int,
    base_model: str | None,
    posts: tuple[Path, ...],
    **columns: str | None,
) -> None:
    """Rerun a published system, and compare with its claims.

    Writes results.json, tables, plots and the fitted model. If it stops, run the same command again to resume.
    """
    if base_model and study != "fused":
        raise click.UsageError("--base-model is for the fused study.")
    if posts and study not in ("hinglish", "fused"):
        raise click.UsageError("--posts is for the hinglish and fused studies.")
    own_posts = [post for file in posts for post in labelled_posts(file, **columns)]
    logging.basicConfig(format="%(message)s")
    logging.getLogger("feedveil.studies").setLevel(logging.INFO)
    with train_extra():
        from feedveil.studies import report
        from feedveil.studies.run import Run

        run = Run(study, data, output, quick, jobs, base_model, own_posts)
        click.echo(report.reproduce(run))
    click.echo(f"Written to {output}. Measure its model with: feedveil evaluate --engine {run.model}")
