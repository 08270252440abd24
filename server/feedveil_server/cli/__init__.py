"""The `feedveil` command. Each subcommand is the `command` of the module with its name, imported only when used."""

import errno
import pkgutil
from importlib import import_module

import click

from feedveil import FeedveilError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except FeedveilError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Close other programs, or split the input.") from error
        except OSError as error:
            if error.filename:
                raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from error
            if error.errno == errno.ENOSPC:
                raise click.ClickException("The disk is full. Free some space.") from error
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="feedveil")
def main() -> None:
    """Blur hate and tag offensive posts, with a model that runs on your own computer."""
