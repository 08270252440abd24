"""The API's OpenAPI document. Request schemas come from the models that check the requests."""

from functools import cache
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from feedveil import __version__
from feedveil.results import BULLYING, CLASSES, TARGETS, TOXICITY, Label
from feedveil_server.audits.export import Part
from feedveil_server.audits.recording import Batch
from feedveil_server.audits.store import Source
from feedveil_server.web.audit_api import NewAudit, Pairing
from feedveil_server.web.classify_api import ClassifyRequest

Schema = dict[str, Any]

_STRING = {"type": "string"}
_INTEGER = {"type": "integer"}
_BOOLEAN = {"type": "boolean"}
_PROBABILITY = {"type": "number", "minimum": 0, "maximum": 1}


def _object(optional: Schema | None = None, /, **required: object) -> Schema:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def _probabilities(*names: str) -> Schema:
    return _object(**dict.fromkeys(names, _PROBABILITY))


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


_ANSWERS = {
    "Error": _object(error=_object(code=_STRING, message=_STRING)),
    "Model": _object(
        name=_STRING,
        hash=_STRING,
        thresholds={"type": "object", "additionalProperties": _probabilities("hate", "offensive")},
        default_preset=_STRING,
    ),
    "Span": {
        **_object(start=_INTEGER, end=_INTEGER, start_utf16=_INTEGER, end_utf16=_INTEGER, weight={"type": "number"}),
        "description": "A word that drove the verdict. `start` and `end` count code points in the text as sent.",
    },
    "Result": _object(
        {
            "reason": {**_STRING, "description": "Why the text is unchecked."},
            "language": _STRING,
            "toxicity": _probabilities(*TOXICITY),
            "targets": _probabilities(*TARGETS),
            "cyberbullying": _probabilities(*BULLYING),
            "spans": _array(_named("Span")),
        },
        label={"enum": list(get_args(Label))},
        scores=_probabilities(*CLASSES),
    ),
    "Audit": _object(
        id=_STRING,
        name=_STRING,
        source={"enum": list(get_args(Source))},
        keep_text=_BOOLEAN,
        keep_authors=_BOOLEAN,
        started_at=_INTEGER,
        stopped_at={"type": ["integer", "null"]},
        running=_BOOLEAN,
        posts=_INTEGER,
    ),
    "UnreadableAudit": _object(id=_STRING, name=_STRING, problem=_STRING),
}
_REQUESTS: tuple[type[BaseModel], ...] = (ClassifyRequest, Pairing, NewAudit, Batch)


def _operation(
    summary: str, content: Schema | None, *, body: type[BaseModel] | None = None, status: int = 200, token: bool = True
) -> Schema:
    error = {"description": "The message names the cause.", "content": _json(_named("Error"))}
    answer = {"description": "Done.", **({"content": content} if content else {})}
    return {
        "summary": summary,
        "security": [{"token": []}] if token else [],
        **({"requestBody": {"required": True, "content": _json(_named(body.__name__))}} if body else {}),
        "responses": {str(status): answer, "4XX": error, "503": error, **({"507": error} if token else {})},
    }


def _paths() -> Schema:
    audit = _json(_named("Audit"))
    audit_id = {"name": "id", "in": "path", "required": True, "schema": _STRING}
    part = {"name": "part", "in": "path", "required": True, "schema": {"enum": list(get_args(Part))}}
    health = _json(_object(product={"const": "feedveil"}, version=_STRING, model=_named("Model")))
    results = _json(_object(results=_array(_named("Result")), model=_STRING))
    audits = _json(_object(audits=_array({"anyOf": [_named("Audit"), _named("UnreadableAudit")]})))
    return {
        "/v1/health": {"get": _operation("Name the product, its version and the model", health, token=False)},
        "/v1/classify": {"post": _operation("One result a text, in order", results, body=ClassifyRequest, token=False)},
        "/v1/pair": {
            "post": _operation("Trade a code for the token", _json(_object(token=_STRING)), body=Pairing, token=False)
        },
        "/v1/pairing-codes": {"post": _operation("Make a one-time code", _json(_object(code=_STRING)))},
        "/v1/audits": {
            "get": _operation("List audits, newest first", audits),
            "post": _operation("Start a live audit", audit, body=NewAudit, status=201),
        },
        "/v1/audits/{id}": {
            "parameters": [audit_id],
            "get": _operation("Describe an audit", audit),
            "delete": _operation("Delete an audit", None, status=204),
        },
        "/v1/audits/{id}/posts": {
            "parameters": [audit_id],
            "post": _operation("Record posts and gaps, or stop the audit; safe to repeat", audit, body=Batch),
        },
        "/v1/audits/{id}/export/{part}": {
            "parameters": [audit_id, part],
            "get": _operation("Export an audit's posts or gaps", {"text/csv": {}, "application/jsonl": {}}),
        },
    }


@cache
def document() -> Schema:
    _, requests = models_json_schema(
        [(model, "validation") for model in _REQUESTS], ref_template="#/components/schemas/{model}"
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Feedveil", "version": __version__, "description": "The local server, on 127.0.0.1."},
        "paths": _paths(),
        "components": {
            "schemas": {**requests["$defs"], **_ANSWERS},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "feedveil pair --token"}},
        },
    }
