"""Copies an audit with another engine's scores."""

from feedveil import FeedveilError
from feedveil_server.audits import export, rows
from feedveil_server.audits.scoring import score
from feedveil_server.audits.store import Audit, Store
from feedveil_server.scoring import Classifies


def rescore(store: Store, original: Audit, name: str, classifier: Classifies) -> str:
    """A copy with this classifier's scores and the same labels from review. Returns its id."""
    if not original.keep_text:
        raise FeedveilError(f"{original.name!r} did not keep the posts' text, so they cannot be scored again.")
    with store.create(name, source=original.source, keep_text=True, keep_authors=original.keep_authors) as audit:
        for page in export.pages(original):
            results = score(classifier, [row["text"] for row in page], explain=True)
            pairs = zip(page, results, strict=True)
            rows.insert(audit, ({**row, **rows.score_columns(result, keep_spans=True)} for row, result in pairs))
        audit.db.executemany("INSERT INTO gaps VALUES (?, ?, ?, ?)", original.db.execute("SELECT * FROM gaps"))
        audit.db.execute("UPDATE audit SET started_at = ?", [original.started_at])
        audit.stop(original.stopped_at or audit.started_at)
    return audit.id
