"""The routes that need no token and store nothing."""

from flask import Blueprint, Response, request
from pydantic import BaseModel, Field
from pydantic_core import to_json

from feedveil import __version__
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.results import DEFAULT_PRESET, PRESETS
from feedveil_server.web.bodies import read_body
from feedveil_server.web.limits import MAX_TEXTS
from feedveil_server.web.turns import Turns


class ClassifyRequest(BaseModel, strict=True, extra="forbid"):
    texts: list[str] = Field(
        max_length=MAX_TEXTS,
        fail_fast=True,
        json_schema_extra={"items": {"type": "string", "maxLength": MAX_TEXT_LENGTH}},
    )
    explain: bool = False
    preset: str = Field(DEFAULT_PRESET, json_schema_extra={"enum": list(PRESETS)})


def blueprint(turns: Turns) -> Blueprint:
    routes = Blueprint("classify", __name__, url_prefix="/v1")

    @routes.get("/health")
    def health() -> dict[str, object]:
        return {"product": "feedveil", "version": __version__, "model": turns.info}

    @routes.post("/classify")
    def classify() -> Response:
        body = read_body(ClassifyRequest)
        results = turns.classify(
            body.texts,
            explain=body.explain,
            preset=body.preset,
            urgent="Origin" in request.headers,
            abandoned=request.environ.get("waitress.client_disconnected", lambda: False),
        )
        return Response(to_json({"results": results, "model": turns.info["hash"]}), mimetype="application/json")

    return routes
