import json
import sys
from collections.abc import Iterator

import click

from feedveil import Classifier, FeedveilError, Result
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.results import DEFAULT_PRESET, PRESETS
from feedveil_server.cli._options import engine_option


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1)
@click.option("--explain", is_flag=True, help="Show the words that drove each verdict.")
@click.option("--json", "as_json", is_flag=True, help="Print each full result as a line of JSON.")
@click.option("--preset", type=click.Choice(PRESETS), default=DEFAULT_PRESET, show_default=True)
@engine_option
def command(texts: tuple[str, ...], explain: bool, as_json: bool, preset: str, engine: str) -> None:
    """Label each TEXT as hate, offensive or neither.

    With no TEXT, labels each line of standard input.
    """
    if not texts and sys.stdin.isatty():
        raise click.UsageError('Give a text to label, such as: feedveil classify "What a lovely day"')
    classifier = Classifier.load(engine)
    # On Windows, redirected output would have an encoding without emoji.
    output = click.open_file("-", "w", encoding="utf-8")
    for batch in _input_batches() if texts in ((), ("-",)) else [list(texts)]:
        for text, result in zip(batch, classifier.classify(batch, explain=explain, preset=preset), strict=True):
            click.echo(json.dumps(result) if as_json else _describe(text, result), output)


def _input_batches() -> Iterator[list[str]]:
    from more_itertools import constrained_batches

    file = click.open_file("-", encoding="utf-8-sig", errors="replace")
    lines = (line.rstrip("\r\n") for line in iter(lambda: file.readline(MAX_TEXT_LENGTH + len("\r\n")), ""))
    # A line past the limit is alone in its batch, so that every line before it has been printed.
    for batch in constrained_batches(
        enumerate(lines, 1), MAX_TEXT_LENGTH, 256, lambda line: len(line[1]), strict=False
    ):
        number, first = batch[0]
        if len(first) > MAX_TEXT_LENGTH:
            raise FeedveilError(f"Line {number:,} has over {MAX_TEXT_LENGTH:,} characters, the limit.")
        yield [line for _, line in batch]


def _describe(text: str, result: Result) -> str:
    """One line: the label, the scores, and the start of the text."""
    if result["label"] == "unchecked":
        detail = f"({result.get('reason')})"
    else:
        detail = " ".join(f"{name}={score:.2f}" for name, score in result["scores"].items())
    line = f"{result['label']:<9}  {detail}  {_shorten(text)}"
    words = [text[span["start"] : span["end"]] for span in result.get("spans", [])]
    line += f"  [{', '.join(words)}]" if words else ""
    # Control characters in a post would be commands to the terminal.
    return "".join(character if character.isprintable() else " " for character in line)


def _shorten(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."
