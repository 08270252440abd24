"""The dashboard's pages."""

from contextlib import AbstractContextManager

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from feedveil_server.audits import review
from feedveil_server.audits.store import Audit, Store, now
from feedveil_server.dashboard import REPORT_ROWS, report_file, sources, table, view
from feedveil_server.dashboard.summary import label_counts
from feedveil_server.web import sign_in
from feedveil_server.web.bodies import validate
from feedveil_server.web.downloads import attachment, download
from feedveil_server.web.turns import Turns


class _Place(BaseModel):
    """Where the researcher is in a queue. `post` asks for one post again, to change its label."""

    queue: review.Queue = "random"
    post: int | None = Field(None, ge=0, lt=2**63)
    previous: int | None = None


class _Labelling(BaseModel):
    queue: review.Queue
    post: int = Field(ge=0, lt=2**63)
    label: review.Review


def blueprint(turns: Turns) -> Blueprint:
    routes = Blueprint("dashboard", __name__, url_prefix="/dashboard")
    sign_in.protect(routes)
    routes.get("/")(index)
    routes.get("/audits/<audit_id>")(overview)
    routes.get("/audits/<audit_id>/export/<part>")(download)
    routes.get("/audits/<audit_id>/review")(review_queue)
    routes.post("/audits/<audit_id>/review")(save_review)
    routes.post("/audits/<audit_id>/stop")(stop)
    routes.route("/audits/<audit_id>/delete", methods=["GET", "POST"])(delete)

    @routes.get("/audits/<audit_id>/rows")
    def table_rows(audit_id: str) -> str:
        wanted = validate(table.Filter, request.args.to_dict())
        with _open_with_other(audit_id) as audits:
            rows = table.find(audits[0], wanted, limit=table.PAGE_ROWS + 1, compared=len(audits) == 2)
        if "explain" in request.args:
            table.add_driving_words(rows, turns)
        return render_template("rows.html", rows=rows)

    @routes.get("/audits/<audit_id>/report")
    def report(audit_id: str) -> ResponseReturnValue:
        with _open_with_other(audit_id) as audits:
            page = report_file.render(audits, REPORT_ROWS, engines=lambda _name: turns)
        return attachment([page], audits[0].name, "report.html")

    return routes


def index() -> str:
    return render_template("audits.html", audits=Store.of_user().describe_all())


def overview(audit_id: str) -> str:
    others = [audit for audit in Store.of_user().describe_all() if audit["id"] != audit_id and "problem" not in audit]
    with _open_with_other(audit_id) as audits:
        return render_template("overview.html", **view.context(audits), others=others, served=True)


def review_queue(audit_id: str) -> str:
    place = validate(_Place, request.args.to_dict())
    with Store.of_user().open(audit_id) as audit:
        post = review.post(audit, place.post) if place.post else review.next_post(audit, place.queue)
        total = label_counts(audit)
        findings = review.findings(audit, total)
        return render_template(
            "review.html", audit=audit.describe(), place=place, post=post, total=total, findings=findings
        )


def save_review(audit_id: str) -> ResponseReturnValue:
    labelling = validate(_Labelling, request.form.to_dict())
    with Store.of_user().open(audit_id) as audit:
        review.set_review(audit, labelling.post, labelling.label)
    return redirect(url_for(".review_queue", audit_id=audit_id, queue=labelling.queue, previous=labelling.post), 303)


def stop(audit_id: str) -> ResponseReturnValue:
    with Store.of_user().open(audit_id) as audit:
        audit.stop(now())
    return redirect(url_for(".index"), 303)


def delete(audit_id: str) -> ResponseReturnValue:
    store = Store.of_user()
    audit = next((audit for audit in store.describe_all() if audit["id"] == audit_id), None)
    if audit and request.method != "POST":
        return render_template("delete.html", audit=audit)
    store.delete(audit_id)
    return redirect(url_for(".index"), 303)


def _open_with_other(audit_id: str) -> AbstractContextManager[list[Audit]]:
    store = Store.of_user()
    return sources.open_stored([(store, name) for name in (audit_id, request.args.get("with")) if name])
