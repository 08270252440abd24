"""What the commands for corpora, training and evaluation share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from feedveil import FeedveilError
from feedveil_server.home import data_folder

Function = TypeVar("Function", bound=Callable[..., object])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def default_folder() -> Path:
    return data_folder() / "corpora"


data_option = click.option(
    "--data",
    metavar="DIR",
    type=FOLDER,
    default=default_folder,
    help="The corpus folder.  [default: corpora, in the data folder]",
)


def labelled_file_options(function: Function) -> Function:
    for name, help_text in (
        ("--label-map", "What the file's labels mean, such as 0=hate,1=offensive,2=neither."),
        ("--label-column", "The file's label column, if it is not found."),
        ("--text-column", "The file's text column, if it is not found."),
    ):
        function = click.option(name, help=help_text)(function)
    return function


def labelled_posts(
    file: Path, text_column: str | None, label_column: str | None, label_map: str | None
) -> list[tuple[str, str]]:
    from feedveil_server.files.labelled import parse_label_map, read_labelled

    return read_labelled(file, text_column, label_column, parse_label_map(label_map) if label_map else None)


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise FeedveilError(
            f"This needs {error.name}, from the train extra. In Feedveil's folder: pip install '.[train]'"
        ) from error
