"""The dashboard as one HTML file that needs no server and loads nothing."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from feedveil import Classifier, FeedveilError, __version__
from feedveil_server import templating
from feedveil_server.audits.rows import Row
from feedveil_server.audits.store import Audit
from feedveil_server.dashboard import table, view
from feedveil_server.scoring import Classifies

# Explaining is slow, so a scan without driving words gets them for its top posts alone.
_EXPLAINED_ROWS = 100

# Gives a classifier for an engine's name, to find driving words that a scan left out.
Engines = Callable[[str | None], Classifies | None]


def render(audits: Sequence[Audit], max_rows: int, engines: Engines) -> str:
    environment = Environment(loader=PackageLoader("feedveil_server"), autoescape=True)
    templating.add_filters(environment)
    style = _asset("base.css") + _asset("dashboard.css")
    script = _asset("dashboard.js")
    return environment.get_template("report.html").render(
        **view.context(audits),
        tables=[_rows(audit, max_rows, engines, compared=len(audits) == 2) for audit in audits],
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}",
        icon="data:image/svg+xml;base64," + base64.b64encode(_asset("icon.svg").encode()).decode(),
        version=__version__,
    )


def _rows(audit: Audit, limit: int, engines: Engines, *, compared: bool) -> list[Row]:
    """Flagged posts come first when there is no room for all."""
    rows: list[Row] = []
    for show in ("flagged", "neither", "unscored"):
        rows += table.find(audit, table.Filter(show=show), limit=limit - len(rows), compared=compared)
    explained = table.lacking_words(rows)[:_EXPLAINED_ROWS]
    for engine in {row["engine"] for row in explained}:
        if classifier := engines(engine):
            table.add_driving_words(explained, classifier)
    return sorted(rows, key=lambda row: 1 if row["hate"] is None else -row["hate"])


def shipped_classifier(engine: str | None) -> Classifier | None:
    """A file names its engine, so only shipped ones are loaded on its word."""
    try:
        return Classifier.load("classic" if engine == "classic" else "default")
    except FeedveilError:
        return None


def _asset(name: str) -> str:
    return (files("feedveil_server") / "static" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
