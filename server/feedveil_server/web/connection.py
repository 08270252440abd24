"""Where a connection to Feedveil differs from waitress's own."""

import json
import socket
import time
from contextlib import suppress
from typing import cast

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask
from waitress.utilities import Error

from feedveil_server.web.errors import TOO_LARGE, code_for, error_body
from feedveil_server.web.limits import MAX_BODY_BYTES

_UNREAD_ANSWER_SECONDS = 300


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


class _Body(OverflowableBuffer):
    """Drops what comes after the limit, since the app will refuse the request anyway."""

    def append(self, s: bytes) -> None:
        if len(self) <= MAX_BODY_BYTES:
            super().append(s)


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow)


class Connection(HTTPChannel):
    error_task_class = _JsonErrorTask
    parser_class = _Parser

    def write_soon(self, data: bytes) -> int:
        self.last_activity = time.time()
        return super().write_soon(data)

    def writable(self) -> bool:
        """Waitress closes a connection only once it can write, so a client that stops reading would keep it."""
        if self.total_outbufs_len and self.socket and time.time() - self.last_activity > _UNREAD_ANSWER_SECONDS:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
        return super().writable()
