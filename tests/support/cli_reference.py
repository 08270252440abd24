"""Builds docs/cli.md from the commands' own help. `make docs` writes it."""

from pathlib import Path

import click

from feedveil_server.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"
_INTRODUCTION = """\
# Command line

Each command's `--help`. In a checkout the command is `.venv/bin/feedveil`; `python -m feedveil_server` is the same.
`FEEDVEIL_HOME` overrides the [data folder](install.md#the-data-folder). `make docs` regenerates this page.
"""


def render():
    root = click.Context(main, info_name="feedveil", terminal_width=100, **main.context_settings)
    return "\n".join([_INTRODUCTION, *_sections(root)])


def _sections(context):
    command = context.command
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _sections(click.Context(command.get_command(context, name), parent=context, info_name=name))


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
