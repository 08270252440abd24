import click

from feedveil_server.cli._options import DEFAULT_PORT, engine_option


@click.command()
@click.option(
    "--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free port."
)
@engine_option
def command(port: int, engine: str) -> None:
    """Run the local server that the extension talks to."""
    from feedveil import Classifier
    from feedveil_server.extension_files import extension_dir
    from feedveil_server.web.app import create_app
    from feedveil_server.web.listener import HOST, listen, run

    with listen(port) as listener:
        app = create_app(Classifier.load(engine))
        click.echo(
            f"Feedveil is running at http://{HOST}:{listener.getsockname()[1]}\n\n"
            "To load the extension in Chrome, Edge or Brave:\n"
            "  1. Open chrome://extensions and switch on Developer mode.\n"
            f"  2. Choose Load unpacked, and pick {extension_dir()}\n"
            "The page above has the steps for Firefox, and a box to try a text.\n\n"
            "Press Ctrl+C to stop."
        )
        run(app, listener)
