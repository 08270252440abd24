"""Keeps web pages out. Any page can send requests to a loopback port, so the server checks who is asking."""

import re

from flask import Flask, Response, request
from flask_cors import CORS

from feedveil_server.web.errors import Refusal

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
# Firefox draws a new id for each install, so extensions cannot be listed by id.
_EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[a-z0-9-]+\Z")

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With `no-referrer`, browsers would send our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def register(app: Flask) -> None:
    app.before_request(_check_host)
    app.before_request(_check_origin)
    app.after_request(_add_headers)
    CORS(app, resources={"/v1/*": {"origins": [_EXTENSION_ORIGIN]}}, always_send=False, max_age=7200)


def _check_host() -> None:
    """A page that rebinds its own name to 127.0.0.1 passes every browser check, but still sends that name."""
    if not _LOCAL_HOST.fullmatch(request.headers.get("Host", "")):
        raise Refusal(400, "forbidden_host", "The Host header must be 127.0.0.1 or localhost.")


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    if origin is None:
        # A page's images and scripts carry no Origin. Following a link here is fine.
        from_page = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        allowed = not from_page or request.headers.get("Sec-Fetch-Dest") == "document"
    else:
        allowed = origin == f"http://{request.host}" or _EXTENSION_ORIGIN.match(origin) is not None
    if not allowed:
        raise Refusal(403, "forbidden_origin", "Web pages may not call Feedveil. Use the extension or a local program.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
