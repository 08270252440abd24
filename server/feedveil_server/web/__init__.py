"""The HTTP side of Feedveil: the Flask app, its routes and the server that runs it."""
