"""Every failure leaves as `{"error": {"code", "message"}}`, or as a page for a person who is browsing."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from feedveil import FeedveilError
from feedveil_server.audits.faults import StoreError
from feedveil_server.web.limits import MAX_BODY_BYTES

TOO_LARGE = f"The request is too large. The limit is {MAX_BODY_BYTES // 2**20} MiB; send it in parts."
_NO_MEMORY = "The server ran out of memory. Close other programs, or send less at once."
# Any other fault of the store is a 409: it lasts until the user does something.
_STORE_STATUS = {"no_such_audit": 404, "locked": 503, "disk_full": 507}


class Refusal(FeedveilError):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def error_body(code: str, message: str) -> dict[str, dict[str, str]]:
    return {"error": {"code": code, "message": message}}


def code_for(reason: str) -> str:
    """Turns an HTTP reason phrase, such as "Not Found", into an error code."""
    return "too_large" if reason.endswith("Too Large") else reason.lower().replace(" ", "_")


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda error: respond(error.status, error.code, str(error)))
    app.register_error_handler(
        StoreError, lambda error: respond(_STORE_STATUS.get(error.code, 409), error.code, str(error))
    )
    app.register_error_handler(FeedveilError, lambda error: respond(400, "invalid_request", str(error)))
    app.register_error_handler(MemoryError, lambda _: respond(503, "out_of_memory", _NO_MEMORY))
    app.register_error_handler(HTTPException, _http_error)


def respond(status: int, code: str, message: str) -> Response:
    if not request.path.startswith("/v1/") and request.accept_mimetypes.best == "text/html":
        return make_response(render_template("error.html", message=message), status)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return make_response(jsonify(error_body(code, message)), status, headers)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    messages = {404: f"There is nothing at {request.path}.", 413: TOO_LARGE}
    response = respond(status, code_for(error.name), messages.get(status, str(error.description)))
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response
