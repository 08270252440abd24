import sys

import click

from feedveil_server.cli._options import DEFAULT_PORT, engine_option


@click.group()
def command() -> None:
    """Start the server at login, with no terminal open."""


@command.command()
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(1, 65535))
@engine_option
def install(port: int, engine: str) -> None:
    """Start the server now, and at every login.

    Run it again to change the port or the engine, or to restart the server after an upgrade.
    """
    from feedveil_server.service.control import Service

    service = Service()
    service.install(port, engine)
    click.echo(f"Feedveil is running at {service.url()}, and will start at login.")
    click.echo(f"Login item: {service.manager.location()}")


@command.command()
def uninstall() -> None:
    """Stop the server, and no longer start it at login. Audits are kept."""
    from feedveil_server.service.control import Service

    removed = Service().uninstall()
    click.echo("Feedveil has stopped, and will not start at login." if removed else "The service is not installed.")


@command.command()
def status() -> None:
    """Say whether the service is installed and running.

    The exit status is 1 if it is installed but not running, and otherwise 0.
    """
    from feedveil_server.service.control import Service

    service = Service()
    if not service.manager.is_installed():
        click.echo("The service is not installed. `feedveil service install` installs it.")
        return
    url = service.url()
    click.echo(
        f"The service is installed, and running at {url}." if url else "The service is installed, but not running."
    )
    click.echo(f"Login item: {service.manager.location()}\nLog: {service.state.log_file}")
    if not url:
        click.echo(f"{service.state.last_output()}\n`feedveil service install` starts it again.".strip())
        sys.exit(1)
