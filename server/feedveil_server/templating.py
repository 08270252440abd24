"""Filters shared by the served pages and the report file."""

from collections.abc import Iterable

from jinja2 import Environment
from markupsafe import Markup

from feedveil.results import Span
from feedveil_server.audits.export import moment


def add_filters(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(number="{:,}".format, plural=plural, percent=percent, highlight=highlight, when=when)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Keeps two digits of a rare rate, so that it never reads as zero."""
    if 0 < share < 0.00005:
        return "<0.01%"
    return f"{share:.2%}" if 0 < share < 0.01 else f"{share:.1%}"


def when(milliseconds: int) -> str:
    return f"{moment(milliseconds):%Y-%m-%d %H:%M} UTC"


def highlight(text: str, spans: Iterable[Span]) -> Markup:
    """The text, escaped, with the words that drove the verdict marked."""
    parts, done = [], 0
    for span in sorted(spans, key=lambda span: span["start"]):
        start = max(span["start"], done)
        if start < span["end"]:
            parts.append(Markup("{}<mark>{}</mark>").format(text[done:start], text[start : span["end"]]))
            done = span["end"]
    return Markup().join([*parts, text[done:]])
