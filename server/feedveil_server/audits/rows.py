"""Makes a post and its result into a row, keeping only what the audit may keep."""

import hashlib
import json
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from feedveil.results import CLASSES
from feedveil_server.audits import pseudonyms
from feedveil_server.audits.store import Audit
from feedveil_server.files.values import well_formed

STEPS = 100

_THRESHOLDS = [step / STEPS for step in range(1, STEPS + 1)]
_DETAILS = ("reason", "language", "toxicity", "targets", "cyberbullying", "spans")
_OPENING_LENGTH = 30

# A result with its `engine`, `model` and `thresholds`, as a scan writes them. Its label may also be `failed`.
Scored = Mapping[str, Any]
Row = dict[str, Any]


@dataclass
class Post:
    key: bytes
    site: str | None = None
    id: str | None = None
    url: str | None = None
    author: str | None = None
    position: int | None = None
    quote: bool = False
    time: int | None = None
    text: str | None = None


def key_of(identity: str) -> bytes:
    return hashlib.sha256(well_formed(identity).encode()).digest()[:12]


def row_of(audit: Audit, post: Post, scored: Scored) -> Row:
    text = well_formed(post.text or "")
    return {
        **vars(post),
        **_identity(audit, post),
        **score_columns(scored, keep_spans=audit.keep_text),
        "text": text if audit.keep_text and post.text is not None else None,
        "opening": zlib.crc32(text[:_OPENING_LENGTH].encode()) & 0xFFFF,
        "length": len(text),
    }


def score_columns(scored: Scored, *, keep_spans: bool) -> Row:
    judged = scored["label"] in CLASSES
    # An unchecked post's scores carry no information.
    kept = _DETAILS if judged else ("reason", "language")
    details = {name: scored[name] for name in kept if scored.get(name) and (keep_spans or name != "spans")}
    scores: Row = {name: scored["scores"][name] if judged else None for name in CLASSES}
    thresholds = scored.get("thresholds") or {}
    targets = details.get("targets")
    return {
        "label": scored["label"],
        **scores,
        "hate_step": bisect_right(_THRESHOLDS, scores["hate"]) if judged else None,
        "offensive_step": bisect_right(_THRESHOLDS, scores["hate"] + scores["offensive"]) if judged else None,
        "targets": targets and ",".join(name for name, probability in targets.items() if probability >= 0.5),
        "engine": scored.get("engine"),
        "model": scored.get("model"),
        "hate_threshold": thresholds.get("hate"),
        "offensive_threshold": thresholds.get("offensive"),
        "details": json.dumps(details, separators=(",", ":")),
    }


def insert(audit: Audit, rows: Iterable[Row], on_conflict: str = "") -> None:
    rows = iter(rows)
    if first := next(rows, None):
        statement = f"INSERT INTO posts ({', '.join(first)}) VALUES (:{', :'.join(first)}) {on_conflict}"
        audit.db.execute(statement, first)
        audit.db.executemany(statement, rows)


def _identity(audit: Audit, post: Post) -> Row:
    # Only web addresses, since the dashboard makes links of them.
    url = post.url if post.url and post.url.startswith(("https://", "http://")) else None
    if audit.keep_authors:
        return {"url": url}
    return {
        "author": post.author and pseudonyms.pseudonym(audit.salt, post.site, post.author),
        "url": url and pseudonyms.anonymous_link(url, post.author),
        "id": post.id and pseudonyms.anonymous_id(post.id),
    }
