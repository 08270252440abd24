"""Runs the app on waitress, on the loopback address alone."""

import errno
import json
import logging
import socket
from typing import cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import Error

from feedveil import FeedveilError
from feedveil_server.web.errors import TOO_LARGE, code_for, error_body
from feedveil_server.web.limits import MAX_BODY_BYTES

HOST = "127.0.0.1"


class _JsonErrorTask(ErrorTask):
    """Requests that waitress refuses before the app sees them get the app's form of error."""

    def execute(self) -> None:
        error = cast(Error, cast(HTTPRequestParser, self.request).error)
        message = TOO_LARGE if error.code == 413 else f"{error.reason}: {error.body}"
        body = json.dumps(error_body(code_for(error.reason), message)).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask


def listen(port: int) -> socket.socket:
    """Binds here because waitress sets SO_REUSEADDR, which on Windows shares a port that is in use."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise FeedveilError(
                f"Port {port} is already in use. If Feedveil is running already, it is at http://{HOST}:{port}. "
                "Otherwise choose another port with --port, and set the same one in the extension's options."
            ) from error
        raise FeedveilError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from error


def run(app: Flask, listener: socket.socket) -> None:
    """Serves until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        ident="feedveil",
        # Threads mostly wait for their turn. There must be one left for the browser when bulk clients hold many.
        threads=64,
        connection_limit=500,
        channel_timeout=30,
        cleanup_interval=5,
        # Lets a request see that its client has gone.
        channel_request_lookahead=1,
        log_socket_errors=False,
        recv_bytes=256 * 1024,
        # Posts stay in memory: waitress would otherwise spill larger bodies to temporary files.
        inbuf_overflow=MAX_BODY_BYTES + 1,
        outbuf_overflow=16 * MAX_BODY_BYTES,
        # A body somewhat over the limit is read to its end, or its sender would see a reset instead of the error.
        max_request_body_size=16 * MAX_BODY_BYTES,
    )
    cast(BaseWSGIServer, server).channel_class = _Channel
    server.run()
