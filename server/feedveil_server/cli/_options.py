"""Options that several commands take."""

import click

DEFAULT_PORT = 8737

engine_option = click.option(
    "--engine",
    default="default",
    show_default=True,
    metavar="NAME",
    help="default, classic, or a folder written by `feedveil train`.",
)
