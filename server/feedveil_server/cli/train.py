from pathlib import Path

import click

from feedveil_server.cli._training import (
    EXISTING_FILE,
    FOLDER,
    data_option,
    labelled_file_options,
    labelled_posts,
    train_extra,
)


@click.command()
@data_option
@click.option("--output", "-o", metavar="DIR", type=FOLDER, required=True, help="Where to write the model.")
@click.option("--engine", type=click.Choice(["default", "classic"]), default="default", show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=1, show_default=True, help="About 265,000 posts each.")
@click.option("--base-model", metavar="NAME", help="A BERT-style, uncased encoder.  [default: all-MiniLM-L6-v2]")
@click.option("--add", metavar="FILE", type=EXISTING_FILE, multiple=True, help="Your own labelled posts. Repeatable.")
@labelled_file_options
def command(
    data: Path,
    output: Path,
    engine: str,
    rounds: int,
    base_model: str | None,
    add: tuple[Path, ...],
    **columns: str | None,
) -> None:
    """Train a model from a folder of corpora.

    Uses a GPU if there is one. If it stops, run the same command again to resume from its last checkpoint.
    """
    if engine == "classic" and (add or base_model):
        raise click.UsageError("--add and --base-model are for the default engine: classic trains on Davidson alone.")
    own_posts = [post for file in add for post in labelled_posts(file, **columns)]
    with train_extra():
        if engine == "classic":
            from feedveil.training import classic

            classic.train(data, output)
        else:
            from feedveil.training import network, pipeline

            click.echo("Reading the corpora. The first time, this takes a few minutes.", err=True)
            pipeline.train(data, output, base=base_model or network.BASE_MODEL, rounds=rounds, own_posts=own_posts)
    click.echo(f"Done. Use it with: feedveil serve --engine {output}")
