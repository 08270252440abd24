"""Lets a browser into the dashboard. It trades a one-time code for a cookie that is signed with the token."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import TimestampSigner

from feedveil_server.audits import access

_COOKIE = "feedveil"
_LIFETIME_S = 12 * 3600


def protect(routes: Blueprint) -> None:
    routes.before_request(_require_cookie)
    routes.route("/sign-in", methods=["GET", "POST"], endpoint="sign_in")(_sign_in)


def _signer() -> TimestampSigner:
    return TimestampSigner(access.token(), salt="dashboard")


def _signed_in() -> bool:
    return _COOKIE in request.cookies and _signer().validate(request.cookies[_COOKIE], max_age=_LIFETIME_S)


def _require_cookie() -> ResponseReturnValue | None:
    if request.endpoint == "dashboard.sign_in" or _signed_in():
        return None
    return render_template("sign_in.html"), 401


def _sign_in() -> ResponseReturnValue:
    if not access.redeem(request.values.get("code", "")) and not _signed_in():
        return render_template("sign_in.html", problem=access.BAD_CODE if "code" in request.values else None), 401
    audit_id = request.args.get("audit")
    response = redirect(url_for(".overview", audit_id=audit_id) if audit_id else url_for(".index"), 303)
    response.set_cookie(_COOKIE, _signer().sign("in").decode(), path="/dashboard", httponly=True, samesite="Lax")
    return response
