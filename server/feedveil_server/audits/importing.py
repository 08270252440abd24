"""Makes an audit from a scan's output."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from feedveil import FeedveilError
from feedveil.results import CLASSES
from feedveil_server.audits import rows
from feedveil_server.audits.dates import DateReader
from feedveil_server.audits.store import Audit, Store
from feedveil_server.files.columns import key_of
from feedveil_server.files.records import Fields
from feedveil_server.files.scored import read_results
from feedveil_server.files.values import well_formed

# The names that a table's own columns may have, best first, without case or spacing.
_COLUMNS = {
    "site": ("site", "platform"),
    "id": ("id", "postid", "tweetid"),
    "url": ("url", "link", "permalink"),
    "author": ("author", "username", "screenname", "handle", "user"),
    "time": ("createdat", "seenat", "timestamp", "datetime", "date", "time", "created", "postedat", "createdutc"),
}

_Probability = Annotated[float, Field(ge=0, le=1)]
_Label = Literal["hate", "offensive", "neither", "unchecked", "failed"]


class _Span(BaseModel, extra="allow"):
    start: int
    end: int


class _Scored(BaseModel, coerce_numbers_to_str=True):
    """A scan's output may have been edited since."""

    label: Annotated[_Label, BeforeValidator(lambda label: str(label).strip().lower())]
    scores: dict[str, _Probability] | None = None
    toxicity: dict[str, _Probability] | None = None
    targets: dict[str, _Probability] | None = None
    cyberbullying: dict[str, _Probability] | None = None
    thresholds: dict[str, _Probability | None] | None = None
    spans: list[_Span] | None = None
    reason: str | None = None
    language: str | None = None
    engine: str | None = None
    model: str | None = None


def import_scan(store: Store, path: Path, name: str, *, keep_authors: bool, day_first: bool | None = None) -> str:
    """Returns the new audit's id."""
    with store.create(name, source="file", keep_text=True, keep_authors=keep_authors) as audit:
        rows.insert(audit, _scan_rows(audit, path, day_first))
        audit.stop(audit.started_at)
    return audit.id


def _scan_rows(audit: Audit, path: Path, day_first: bool | None) -> Iterator[rows.Row]:
    dates = DateReader(lambda: (_known(fields).get("time") for fields in read_results(path)), day_first)
    for number, fields in enumerate(read_results(path), 1):
        known = _known(fields)
        text = fields.get("text")
        # Two scans of one file get the same keys, so that they can be compared post by post.
        post = rows.Post(
            key=rows.key_of(f"{number}\n{text or ''}"),
            text=None if text is None else str(text),
            time=dates.milliseconds(known.pop("time", None)),
            **known,
        )
        yield rows.row_of(audit, post, _checked(fields, f"Row {number:,} of {path.name}"))


def _checked(fields: Fields, where: str) -> rows.Scored:
    try:
        scored = _Scored.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        raise FeedveilError(f"{where} has a bad {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from error
    if scored.label in CLASSES and not set(CLASSES) <= set(scored.scores or ()):
        raise FeedveilError(f"{where} is labelled {scored.label}, but lacks a score.")
    return scored.model_dump()


def _known(fields: Fields) -> dict[str, Any]:
    values = {role: fields[column] for role, column in _columns(tuple(fields)).items()}
    return {role: well_formed(str(value)) for role, value in values.items() if value not in (None, "")}


@lru_cache(maxsize=64)
def _columns(names: tuple[str, ...]) -> dict[str, str]:
    by_key = {key_of(name): name for name in reversed(names)}
    found = {role: next((by_key[key] for key in keys if key in by_key), None) for role, keys in _COLUMNS.items()}
    return {role: name for role, name in found.items() if name is not None}
