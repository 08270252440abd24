"""Adds what the extension has seen to a live audit. Sending the same batch again changes nothing."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from feedveil_server.audits import rows
from feedveil_server.audits.scoring import score
from feedveil_server.audits.store import Audit
from feedveil_server.scoring import Classifies

MAX_BATCH = 1000
LAST_TIME = 32_503_680_000_000  # The year 3000.

GapReason = Literal["server_down", "browser_closed", "no_posts", "refused"]
GAP_MEANINGS: dict[GapReason, str] = {
    "server_down": "The server was not taking posts. The browser held them and sent them afterwards.",
    "browser_closed": "The browser was closed, or the extension was off.",
    "no_posts": "A page showed no posts that Feedveil recognises. The site may have changed.",
    "refused": "The server refused a batch of posts, so they are missing.",
}

# JSON Schema counts 12.0 as an integer, and pandas writes integers that way.
_WHOLE = BeforeValidator(lambda value: int(value) if isinstance(value, float) and value.is_integer() else value)
_Time = Annotated[int, Field(ge=0, le=LAST_TIME, description="Milliseconds since 1970."), _WHOLE]
_Short = Annotated[str, Field(max_length=2000)]


class SeenPost(BaseModel, strict=True, extra="forbid"):
    key: _Short = Field(description="The post's identity: posts with one key make one row.")
    site: _Short
    time: _Time
    id: _Short | None = None
    link: _Short | None = None
    author: _Short | None = None
    position: Annotated[int, Field(ge=0, le=10**9), _WHOLE] | None = None
    quote: bool = False
    text: str | None = Field(None, description="Without it, the post is recorded as failed.")


class Gap(BaseModel, strict=True, extra="forbid"):
    reason: GapReason
    start: _Time
    end: _Time
    site: _Short = ""


class Batch(BaseModel, strict=True, extra="forbid"):
    posts: list[SeenPost] = Field([], max_length=MAX_BATCH, fail_fast=True)
    gaps: list[Gap] = Field([], max_length=MAX_BATCH, fail_fast=True)
    stopped_at: _Time | None = Field(None, description="Stops the audit as of this time.")


_REPLACED = [*rows.score_columns({"label": "failed"}, keep_spans=False), "text", "opening", "length"]
_SEVERITY = "(CASE {0}.label WHEN 'hate' THEN 2 WHEN 'offensive' THEN 1 ELSE 0 END + coalesce(1 - {0}.neither, -1))"
# A post keeps its first time and position. Its text gives way to the same text expanded ("Show more"), or to a worse
# text of the same post (a body under a title), unless the researcher has labelled it already.
_KEEP_THE_BEST = f"""
ON CONFLICT (key) DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _REPLACED)}
WHERE excluded.label != 'failed' AND posts.review IS NULL AND CASE
    WHEN posts.label = 'failed' THEN 1
    WHEN posts.opening = excluded.opening THEN excluded.length > posts.length
    ELSE {_SEVERITY.format("excluded")} > {_SEVERITY.format("posts")}
END
"""


def record(audit: Audit, batch: Batch, classifier: Classifies) -> None:
    """On disk when this returns. A stopped audit still takes late news of the time when it ran, and nothing else."""
    end = LAST_TIME if audit.stopped_at is None else audit.stopped_at
    seen = [post for post in batch.posts if post.time <= end] if audit.source == "live" else []
    gaps = [
        (gap.start, min(gap.end, end), gap.reason, gap.site) for gap in batch.gaps if gap.start <= min(gap.end, end)
    ]
    results = score(classifier, [post.text for post in seen], explain=audit.keep_text)
    with audit.transaction():
        new_rows = (rows.row_of(audit, _post(post), result) for post, result in zip(seen, results, strict=True))
        rows.insert(audit, new_rows, _KEEP_THE_BEST)
        audit.db.executemany(
            "INSERT INTO gaps VALUES (?, ?, ?, ?) "
            "ON CONFLICT (start, reason, site) DO UPDATE SET end = max(end, excluded.end)",
            gaps,
        )
        if batch.stopped_at is not None:
            audit.stop(batch.stopped_at)


def _post(seen: SeenPost) -> rows.Post:
    return rows.Post(key=rows.key_of(seen.key), url=seen.link, **seen.model_dump(exclude={"key", "link"}))
