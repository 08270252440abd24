import re
import sys
from collections.abc import Callable
from pathlib import Path

import click

from feedveil_server.policy.browsers import BROWSERS

_THIS_SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")


def _matching(pattern: str, expected: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    def check(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
        if value is not None and not re.fullmatch(pattern, value):
            raise click.BadParameter(f"expected {expected}.")
        return value

    return check


_store_id = _matching("[a-p]{32}", "32 letters from a to p, as in the address of the store's page")


@click.command()
@click.option(
    "--preset", type=click.Choice(["child", "teen"], case_sensitive=False), default="child", show_default=True
)
@click.option(
    "--browser",
    "browsers",
    type=click.Choice(list(BROWSERS), case_sensitive=False),
    multiple=True,
    default=list(BROWSERS),
    help="Repeat for several.  [default: all]",
)
@click.option(
    "--os",
    "system",
    type=click.Choice(["linux", "macos", "windows"], case_sensitive=False),
    default=_THIS_SYSTEM,
    help="The system of the child's computer.  [default: this one]",
)
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="feedveil-policy",
    show_default=True,
    help="The folder for the files.",
)
@click.option("--everywhere", is_flag=True, help="Also filter all sites and private messages.")
@click.option(
    "--other-languages",
    type=click.Choice(["cover", "show"]),
    help="For posts that the model cannot judge.  [default: cover for child, show for teen]",
)
@click.option("--port", type=click.IntRange(1, 65535), help="The server's port, if it is not the usual one.")
@click.option("--chrome-store-id", metavar="ID", callback=_store_id, help="Install this Chrome Web Store copy.")
@click.option("--edge-store-id", metavar="ID", callback=_store_id, help="Install this Edge Add-ons copy.")
@click.option(
    "--firefox-xpi",
    metavar="URL",
    callback=_matching(r"(https://|file:///)\S+", "an https:// or file:/// address"),
    help="Install this copy, signed by Mozilla.",
)
def command(
    preset: str,
    browsers: tuple[str, ...],
    system: str,
    output: Path,
    everywhere: bool,
    other_languages: str | None,
    port: int | None,
    chrome_store_id: str | None,
    edge_store_id: str | None,
    firefox_xpi: str | None,
) -> None:
    """Write browser policy files that hold parent mode in place.

    They apply a preset, close private and guest windows and, where the browser allows it, prevent the extension's
    removal. Nothing changes until you apply them.
    """
    from feedveil_server.policy.bundle import write_bundle

    values: dict[str, object] = {"preset": preset}
    if everywhere:
        values |= {"allSites": True, "privateMessages": True}
    if other_languages:
        values["coverUnchecked"] = other_languages == "cover"
    if port:
        values["serverPort"] = port
    published = {"chrome": chrome_store_id, "chromium": chrome_store_id, "edge": edge_store_id, "firefox": firefox_xpi}
    bundle = write_bundle(output, system, browsers, values, published)

    click.echo(f"Wrote the {preset} policy to {output}. It closes private and guest windows in:\n")
    for rules in bundle.rules:
        outcome = (
            "installs Feedveil and prevents its removal"
            if rules.prevents_removal
            else "does NOT install Feedveil or prevent its removal; that takes a copy signed by the browser's maker"
        )
        click.echo(f"  {rules.browser.name:<9} {outcome}")
    pages = " or ".join(dict.fromkeys(rules.browser.policy_page for rules in bundle.rules))
    click.echo(f"\n{bundle.steps}\nThen restart the browser. It lists its policies at {pages}.")
    click.echo(f"\nSet-up code: {bundle.setup_code}")
    click.echo(
        "It lets you choose a PIN once, on Feedveil's parent page. It is saved nowhere; keep it from your child."
    )
    for warning in bundle.warnings:
        click.echo(f"\nWarning: {warning}", err=True)
