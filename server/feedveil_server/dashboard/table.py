"""The rows of the posts table."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from feedveil_server.audits.faults import explained
from feedveil_server.audits.rows import STEPS, Row
from feedveil_server.audits.store import Audit
from feedveil_server.scoring import FLAGGED, Classifies

PAGE_ROWS = 25

_Step = Annotated[int, Field(ge=0, le=STEPS)]
_LABEL_AT_THRESHOLDS = """CASE WHEN hate_step IS NULL THEN label WHEN hate_step >= :hate THEN 'hate'
    WHEN offensive_step >= :offensive THEN 'offensive' ELSE 'neither' END"""
_OTHER_LABEL = "(SELECT label FROM other.posts AS theirs WHERE theirs.key = ours.key)"
# Narrows the search for differing posts with indexes alone.
_WITHOUT_A_MATCH = """SELECT number FROM main.posts AS ours INDEXED BY by_label WHERE NOT EXISTS (
    SELECT 1 FROM other.posts AS theirs INDEXED BY by_label WHERE theirs.label = ours.label AND theirs.key = ours.key
)"""
_SHOWN = {
    "all": "1",
    "flagged": "verdict IN ('hate', 'offensive')",
    "hate": "verdict = 'hate'",
    "offensive": "verdict = 'offensive'",
    "neither": "verdict = 'neither'",
    "unscored": "hate_step IS NULL",
    "differing": f"number IN ({_WITHOUT_A_MATCH}) AND label != other_label",
}


class Filter(BaseModel):
    """With both thresholds, in hundredths, posts are labelled by them; without, as they were recorded."""

    show: Literal["all", "flagged", "hate", "offensive", "neither", "unscored", "differing"] = "flagged"
    search: str = Field(default="", max_length=500)
    hate: _Step | None = None
    offensive: _Step | None = None
    offset: int = Field(default=0, ge=0, le=10**9)


def find(audit: Audit, wanted: Filter, *, limit: int, compared: bool) -> list[Row]:
    """Highest hate score first. `compared` says that another audit is attached."""
    if wanted.show == "differing" and not compared:
        return []
    words = wanted.search.casefold().split()
    audit.db.create_function("matches", 1, lambda text: all(map(text.casefold().__contains__, words)))
    verdict = "label" if wanted.hate is None or wanted.offensive is None else _LABEL_AT_THRESHOLDS
    searched = "matches(printf('%s %s %s %s', text, author, site, id))" if words else "1"
    # A search reads every post's text, which is quickest in the order of the file.
    query = f"""
        SELECT number, {verdict} AS verdict, {_OTHER_LABEL if compared else "NULL"} AS other_label
        FROM main.posts AS ours {"NOT INDEXED" if words else "INDEXED BY by_score"}
        WHERE {_SHOWN[wanted.show]} AND {searched}
        ORDER BY hate_step DESC, hate DESC, number LIMIT :limit OFFSET :offset
    """
    with explained(audit.path):
        found = audit.db.execute(query, {**wanted.model_dump(), "limit": limit}).fetchall()
        return [_complete(audit, dict(row)) for row in found]


def add_driving_words(rows: list[Row], classifier: Classifies) -> None:
    """For flagged posts that were scanned without them, if this is the model that scored them."""
    wanting = [row for row in lacking_words(rows) if row["model"] == classifier.info["hash"]]
    for row, result in zip(wanting, classifier.classify([row["text"] for row in wanting], explain=True), strict=True):
        row["spans"] = result.get("spans", [])


def lacking_words(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["lacks_words"]]


def _complete(audit: Audit, row: Row) -> Row:
    stored = audit.db.execute("SELECT * FROM main.posts WHERE number = ?", [row["number"]]).fetchone()
    details = json.loads(stored["details"])
    lacks_words = stored["label"] in FLAGGED and bool(stored["text"]) and "spans" not in details
    return {
        **stored,
        **row,
        "spans": details.get("spans", []),
        "reason": details.get("reason"),
        "lacks_words": lacks_words,
    }
