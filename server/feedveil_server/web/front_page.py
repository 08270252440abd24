"""The page at the server's address: a box to try a text, and the steps to load the extension."""

from flask import Blueprint, render_template, request

from feedveil_server.extension_files import extension_dir
from feedveil_server.web.turns import Turns


def blueprint(turns: Turns) -> Blueprint:
    routes = Blueprint("front", __name__)

    @routes.route("/", methods=["GET", "POST"])
    def page() -> str:
        text = request.form.get("text", "").replace("\r\n", "\n")
        result = turns.classify([text], explain=True, urgent=True)[0] if text.strip() else None
        return render_template("front.html", text=text, result=result, model=turns.info, folder=extension_dir())

    return routes
