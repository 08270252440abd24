"""What every platform's reader gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from feedveil_server.files.platforms.cleaning import to_time
from feedveil_server.files.records import Fields, beside

_STANDARD = frozenset({"id", "site", "author", "created_at", "url"})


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
