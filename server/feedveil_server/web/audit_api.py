"""The routes that read or write stored audits. All but the pairing need the token."""

from flask import Blueprint, request
from pydantic import BaseModel, Field

from feedveil_server.audits import access
from feedveil_server.audits.recording import Batch, record
from feedveil_server.audits.store import MAX_NAME_LENGTH, Store
from feedveil_server.web.bodies import read_body
from feedveil_server.web.downloads import download
from feedveil_server.web.errors import Refusal
from feedveil_server.web.turns import Turns


class Pairing(BaseModel, strict=True, extra="forbid"):
    code: str = Field(max_length=100)


class NewAudit(BaseModel, strict=True, extra="forbid"):
    name: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    keep_text: bool = False
    keep_authors: bool = False


def _require_token() -> None:
    if request.endpoint == "audits.pair" or request.method == "OPTIONS":
        return
    if not (request.authorization and access.is_token(request.authorization.token or "")):
        raise Refusal(401, "not_paired", "This needs pairing with the server. Run feedveil pair.")


def blueprint(turns: Turns) -> Blueprint:
    routes = Blueprint("audits", __name__, url_prefix="/v1")
    routes.before_request(_require_token)
    routes.get("/audits/<audit_id>/export/<part>")(download)

    @routes.post("/pair")
    def pair() -> dict[str, str]:
        if not access.redeem(read_body(Pairing).code):
            raise Refusal(403, "bad_code", access.BAD_CODE)
        return {"token": access.token()}

    @routes.post("/pairing-codes")
    def new_code() -> dict[str, str]:
        return {"code": access.new_code()}

    @routes.get("/audits")
    def list_audits() -> dict[str, object]:
        return {"audits": Store.of_user().describe_all()}

    @routes.post("/audits")
    def start() -> tuple[dict[str, object], int]:
        with Store.of_user().create(source="live", **read_body(NewAudit).model_dump()) as audit:
            return audit.describe(), 201

    @routes.get("/audits/<audit_id>")
    def describe(audit_id: str) -> dict[str, object]:
        with Store.of_user().open(audit_id) as audit:
            return audit.describe()

    @routes.post("/audits/<audit_id>/posts")
    def add_posts(audit_id: str) -> dict[str, object]:
        batch = read_body(Batch)
        with Store.of_user().open(audit_id) as audit:
            record(audit, batch, turns)
            return audit.describe()

    @routes.delete("/audits/<audit_id>")
    def delete(audit_id: str) -> tuple[str, int]:
        Store.of_user().delete(audit_id)
        return "", 204

    return routes
