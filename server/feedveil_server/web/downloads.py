"""Streams an audit's export."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast, get_args

from flask import Response, abort
from more_itertools import chunked
from werkzeug.utils import secure_filename

from feedveil_server.audits import export
from feedveil_server.audits.store import Store

_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl", "html": "text/html"}


def download(audit_id: str, part: str) -> Response:
    if part not in get_args(export.Part):
        abort(404)

    def name_then_chunks() -> Iterator[str]:
        with Store.of_user().open(audit_id) as audit:
            yield audit.name
            yield from map("".join, chunked(export.lines(audit, cast(export.Part, part)), 500))

    chunks = name_then_chunks()
    # Read before the headers go, so that a fault in the audit is still answered as an error.
    name, first = next(chunks), next(chunks, "")
    return attachment(chain([first], chunks), name, part)


def attachment(content: Iterable[str], name: str, part: str) -> Response:
    response = Response(content, mimetype=_TYPES[part.rpartition(".")[2]])
    response.headers.set("Content-Disposition", "attachment", filename=f"{secure_filename(name) or 'audit'}-{part}")
    return response
