from pathlib import Path

import click

from feedveil_server.cli._audits import (
    check_free,
    date_order_option,
    keep_authors_option,
    overwrite_option,
    write_output,
)
from feedveil_server.cli._options import engine_option


@click.group()
def command() -> None:
    """List, export and delete stored audits.

    Start an audit from the extension's popup. AUDIT is an audit's name or id.
    """


@command.command("list")
def list_audits() -> None:
    """List the stored audits."""
    from feedveil_server.audits.store import Store
    from feedveil_server.templating import when

    audits = Store.of_user().describe_all()
    if not audits:
        click.echo("No audits yet. Start one from the extension's popup, or run feedveil audit import.")
    for audit in audits:
        if "problem" in audit:
            click.echo(f"{audit['id']}  {audit['problem']}")
        else:
            state = "running" if audit["running"] else "stopped"
            click.echo(
                f"{audit['id']}  {when(audit['started_at'])}  {state}  {audit['posts']:>9,} posts  {audit['name']}"
            )


@command.command("export")
@click.argument("name", metavar="AUDIT")
@click.option(
    "--output", "-o", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .csv or .jsonl file."
)
@overwrite_option
def export_audit(name: str, output: Path, overwrite: bool) -> None:
    """Write an audit's posts to a file, and any gaps to NAME.gaps.csv beside it."""
    from feedveil_server.audits import export
    from feedveil_server.audits.store import Store

    if output.suffix.lower() not in (".csv", ".jsonl"):
        raise click.BadParameter("Its name must end in .csv or .jsonl.", param_hint="--output")
    store = Store.of_user()
    with store.open(store.find(name)) as audit:
        parts: dict[Path, export.Part] = {output: "posts.csv" if output.suffix.lower() == ".csv" else "posts.jsonl"}
        if export.gaps(audit):
            parts[output.with_suffix(".gaps.csv")] = "gaps.csv"
        for path in parts:
            check_free(path, overwrite=overwrite)
        for path, part in parts.items():
            write_output(path, export.lines(audit, part))


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="The audit's name. By default, the file's.")
@keep_authors_option
@date_order_option
def import_audit(file: Path, name: str | None, keep_authors: bool, day_first: bool | None) -> None:
    """Store a scan's output as an audit, to review it in the dashboard."""
    from feedveil_server.audits.importing import import_scan
    from feedveil_server.audits.store import Store

    audit_id = import_scan(Store.of_user(), file, name or file.stem, keep_authors=keep_authors, day_first=day_first)
    click.echo(f"Stored {name or file.stem!r} as {audit_id}.")


@command.command("rescore")
@click.argument("name", metavar="AUDIT")
@engine_option
@click.option("--name", "new_name", help="The copy's name. By default, the audit's and the engine's.")
def rescore_audit(name: str, engine: str, new_name: str | None) -> None:
    """Copy an audit with another engine's scores, to compare the two."""
    from feedveil import Classifier
    from feedveil_server.audits.rescoring import rescore
    from feedveil_server.audits.store import Store

    store = Store.of_user()
    with store.open(store.find(name)) as audit:
        classifier = Classifier.load(engine)
        new_name = new_name or f"{audit.name} ({classifier.info['name']})"
        click.echo(f"Stored {new_name!r} as {rescore(store, audit, new_name, classifier)}.")


@command.command("stop")
@click.argument("name", metavar="AUDIT")
def stop_audit(name: str) -> None:
    """Stop a running audit."""
    from feedveil_server.audits.store import Store, now

    store = Store.of_user()
    with store.open(store.find(name)) as audit:
        audit.stop(now())
    click.echo(f"Stopped {audit.name!r}.")


@command.command("delete")
@click.argument("name", metavar="AUDIT")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete_audit(name: str, yes: bool) -> None:
    """Delete an audit and its labels for good."""
    from feedveil_server.audits.store import Store

    store = Store.of_user()
    audit_id = store.find(name)
    if not yes:
        click.confirm(f"Delete {name!r} and its labels for good?", abort=True)
    store.delete(audit_id)
    click.echo(f"Deleted {name!r}.")
