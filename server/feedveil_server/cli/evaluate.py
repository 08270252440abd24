from pathlib import Path

import click

from feedveil import Classifier
from feedveil_server.cli._options import engine_option
from feedveil_server.cli._training import (
    EXISTING_FILE,
    FOLDER,
    data_option,
    labelled_file_options,
    labelled_posts,
    train_extra,
)


@click.command()
@click.argument("file", type=EXISTING_FILE, required=False)
@data_option
@engine_option
@click.option("--output", "-o", metavar="DIR", type=FOLDER, help="Also write figures, plots and the worst errors here.")
@click.option("--split", type=click.Choice(["test", "dev"]), default="test", show_default=True)
@click.option("--limit", type=click.IntRange(10), help="Draw at most this many posts from each corpus.")
@click.option("--card", is_flag=True, help="Also write a model card into --output, with Detoxify beside the model.")
@labelled_file_options
def command(
    file: Path | None,
    data: Path,
    engine: str,
    output: Path | None,
    split: str,
    limit: int | None,
    card: bool,
    **columns: str | None,
) -> None:
    """Measure a model on the corpora, or on a labelled FILE."""
    if card and (file or not output):
        raise click.UsageError("--card needs --output, and works on the corpora, not on a FILE.")
    classifier = Classifier.load(engine)
    with train_extra():
        from feedveil.training import plots, summary
        from feedveil.training.evaluation import Evaluation
        from feedveil_server.files.safe_csv import write_csv

        evaluation = Evaluation(classifier.classify, classifier.info["thresholds"])
        evaluation.figures["model"] = classifier.info
        if file:
            evaluation.add_labelled(file.name, labelled_posts(file, **columns))
        else:
            evaluation.add_corpora(data, split, limit)
        click.echo(summary.as_text(evaluation.figures))
        if not output:
            return
        output.mkdir(parents=True, exist_ok=True)
        if card:
            from feedveil.training import model_card

            model_card.write(evaluation.figures, engine, data, split, output)
        evaluation.write(output)
        if evaluation.scored:
            plots.confusion(evaluation.figures["sets"], output / "confusion.png")
            plots.calibration(evaluation.scored, output / "calibration.png")
            write_csv(output / "errors.csv", ["set", "truth", "predicted", "score", "text"], evaluation.worst_errors())
    click.echo(f"\nWritten to {output}")
