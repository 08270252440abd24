"""What every platform's reader gives, and the clean-up that several need."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html.parser import HTMLParser

from feedveil_server.files.columns import is_number
from feedveil_server.files.records import Fields, beside

NO_TEXT = "posts without text"

_STANDARD = frozenset({"id", "site", "author", "created_at", "url"})
_ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ESCAPE = re.compile("|".join(_ESCAPES))


@dataclass
class Found:
    """A post. `text` is None where the entry should have had some and has not."""

    text: object
    site: str
    id: object = None
    author: object = None
    created_at: object = None
    url: object = None
    other: Fields = field(default_factory=dict)

    def fields(self) -> Fields:
        standard = {
            "id": self.id,
            "site": self.site,
            "author": self.author,
            "created_at": moment.isoformat().replace("+00:00", "Z") if (moment := to_time(self.created_at)) else None,
            "url": self.url,
        }
        if moment is None and self.created_at is not None:
            self.other.setdefault("created_at", self.created_at)
        return standard | beside(self.other, _STANDARD)


@dataclass
class Skipped:
    """Something that is not a post. `kind` is a plural, for the summary's count."""

    kind: str


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[Fields], bool]
    read: Callable[[Fields], Iterable[Found | Skipped]]


def without(fields: Fields, *names: str) -> Fields:
    return {name: value for name, value in fields.items() if name not in names}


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
