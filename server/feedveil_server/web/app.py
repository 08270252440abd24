"""The Flask app."""

import shutil
import sysconfig

from flask import Flask

from feedveil import Classifier
from feedveil_server import templating
from feedveil_server.web import audit_api, bodies, classify_api, dashboard_pages, errors, front_page, guards, openapi
from feedveil_server.web.limits import MAX_BODY_BYTES, MAX_FORM_BYTES
from feedveil_server.web.turns import Turns


def create_app(classifier: Classifier) -> Flask:
    app = Flask("feedveil_server")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FORM_BYTES)
    templating.add_filters(app.jinja_env)
    app.jinja_env.globals["command"] = _command()
    errors.register(app)
    guards.register(app)
    app.before_request(bodies.check_form_size)

    turns = Turns(classifier)
    app.register_blueprint(classify_api.blueprint(turns))
    app.register_blueprint(front_page.blueprint(turns))
    app.register_blueprint(audit_api.blueprint(turns))
    app.register_blueprint(dashboard_pages.blueprint(turns))
    app.add_url_rule("/v1/openapi.json", view_func=openapi.document)
    return app


def _command() -> str:
    """What to type in a terminal. After `make run`, `feedveil` is not on PATH."""
    installed = shutil.which("feedveil", path=sysconfig.get_path("scripts"))
    if not installed or shutil.which("feedveil"):
        return "feedveil"
    return f'"{installed}"' if " " in installed else installed
