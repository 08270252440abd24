"""A TCP relay between the extension and the real server, so that a test can cut it off without reloading the model."""

import asyncio
import contextlib
import socket
import threading
from urllib.parse import urlsplit


class Relay:
    def __init__(self, server_url):
        self._server_port = urlsplit(server_url).port
        self.received = bytearray()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._listener = None
        self._writers = set()
        self._flowing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.start()

    def start(self):
        """Pass requests on, also those held since `stall`."""
        self._run(self._start())

    def stop(self):
        """Refuse connections, as a stopped server does."""
        self._run(self._stop())

    def stall(self):
        """Take requests and answer none, as a hung server does."""
        self._run(self._stall())

    def saw(self, text):
        return text.encode() in self.received

    def _run(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start(self):
        self._listener = self._listener or await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        self._flowing.set()

    async def _stop(self):
        if self._listener:
            self._listener.close()
        self._listener = None
        for writer in self._writers:
            writer.close()

    async def _stall(self):
        self._flowing.clear()

    async def _connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        self._writers |= {to_browser, to_server}
        await asyncio.gather(self._pump(from_browser, to_server, record=True), self._pump(from_server, to_browser))
        self._writers -= {to_browser, to_server}

    async def _pump(self, reader, writer, record=False):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while chunk := await reader.read(65536):
                if record:
                    self.received += chunk
                await self._flowing.wait()
                writer.write(chunk)
