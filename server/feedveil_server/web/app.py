"""The Flask app."""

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
