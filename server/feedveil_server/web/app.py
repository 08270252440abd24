"""The Flask app."""

from flask import Flask

from feedveil import Classifier
from feedveil_server import templating
from feedveil_server.web import classify_api, errors, front_page, guards
from feedveil_server.web.limits import MAX_BODY_BYTES
from feedveil_server.web.turns import Turns


def create_app(classifier: Classifier) -> Flask:
    app = Flask("feedveil_server")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_MEMORY_SIZE=MAX_BODY_BYTES)
    templating.add_filters(app.jinja_env)
    errors.register(app)
    guards.register(app)

    turns = Turns(classifier)
    app.register_blueprint(classify_api.blueprint(turns))
    app.register_blueprint(front_page.blueprint(turns))
    return app
