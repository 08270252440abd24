import click


@click.command()
@click.option("--token", "show_token", is_flag=True, help="Print the token itself, for your own programs.")
@click.option("--revoke", is_flag=True, help="Unpair every extension, and sign every browser out of the dashboard.")
def command(show_token: bool, revoke: bool) -> None:
    """Print a code that lets the extension record audits.

    The code also opens the dashboard. Filtering needs no pairing.
    """
    from feedveil_server.audits import access

    if revoke:
        access.revoke()
        click.echo("Every extension and browser must now pair again.", err=show_token)
    if show_token:
        click.echo(access.token())
    elif not revoke:
        click.echo(
            f"Pairing code: {access.new_code()}\n"
            f"Enter it under Audit in the extension's popup, or in the dashboard. "
            f"It works once, within {access.CODE_MINUTES} minutes."
        )
