"""Times and texts, as platforms spell them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from html.parser import HTMLParser

from feedveil_server.files.columns import is_number

_ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ESCAPE = re.compile("|".join(_ESCAPES))


def to_time(value: object) -> datetime | None:
    """From seconds since 1970, ISO 8601, or X's `Wed Oct 10 20:19:24 +0000 2018`."""
    text = str(value)
    with suppress(ValueError, OverflowError, OSError):
        if is_number(text):
            return datetime.fromtimestamp(float(text), UTC)
        moment = datetime.fromisoformat(text) if text[:1].isdigit() else datetime.strptime(text, "%a %b %d %X %z %Y")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def unescape(text: object) -> object:
    """X and Reddit escape these three alone. `html.unescape` would also turn "this&not that" into "this¬ that"."""
    return _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], text) if isinstance(text, str) else text


def html_text(markup: object) -> object:
    """The text as a browser shows it."""
    if not isinstance(markup, str):
        return markup
    parser = _TextOfHtml()
    parser.feed(markup.replace("<![", "&lt;!["))  # The parser raises on a malformed section.
    parser.close()
    return "".join(parser.pieces).strip()


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "li"):
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "div", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3"):
            self.pieces.append("\n\n")
