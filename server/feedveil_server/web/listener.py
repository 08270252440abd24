"""Runs the app on waitress, on the loopback address alone."""

import errno
import logging
import socket
from typing import cast

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from feedveil import FeedveilError
from feedveil_server.web.connection import Connection
from feedveil_server.web.limits import MAX_BODY_BYTES

HOST = "127.0.0.1"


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
        inbuf_overflow=2 * MAX_BODY_BYTES,
        outbuf_overflow=16 * MAX_BODY_BYTES,
        # A body somewhat over the limit is read to its end, or its sender would see a reset instead of the error.
        max_request_body_size=16 * MAX_BODY_BYTES,
    )
    cast(BaseWSGIServer, server).channel_class = Connection
    server.run()
