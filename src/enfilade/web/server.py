"""Runs the app, and keeps its port open wherever it should be reached."""

import asyncio
import contextlib
import errno
import logging
import socket
from types import FrameType

import uvicorn
from anyio import to_thread
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from enfilade.inputs.errors import InputError
from enfilade.web.app import create_app
from enfilade.web.core import network
from enfilade.web.core.site import Site
from enfilade.web.core.workers import STOPPED

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_TICKS_BETWEEN_CHECKS = 20
"""uvicorn ticks ten times a second."""


def listen(port: int, lan: bool) -> socket.socket:
    """Take the port. Browsers that come before the app is ready wait in its queue."""
    try:
        return _listener(EVERYWHERE if lan else LOOPBACK, port)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(
            f"port {port} cannot be used: {cause}. If Enfilade is running already, use that. "
            "Otherwise choose another port.",
            place="--port",
        ) from None


def _listener(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # Without this, every reply on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(site: Site, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    with contextlib.suppress(KeyboardInterrupt):
        Server(site).run([listener])


class Server(uvicorn.Server):
    """Runs on the one socket from `listen`, and adds one for each address that phones may use."""

    def __init__(self, site: Site) -> None:
        self._app = create_app(site)
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",  # It limits the size of an address and its headers.
            loop="asyncio",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._network: network.Network = self._app.state.network
        self._network.on_change = self._keep_listening
        self._listening: dict[str, tuple[socket.socket, asyncio.Server]] = {}
        self._changing = asyncio.Lock()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        [first] = sockets or []
        self._host, self._port = first.getsockname()
        await super().startup(sockets)
        if self.started:
            self._listening[self._host] = first, self.servers[0]

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._app.state.site.workers.stop()
        # Ctrl-C also ends any worker that is just starting, and asyncio would warn of losing it.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_CHECKS == 0:
            await self._keep_listening()
        return await super().on_tick(counter)

    async def _keep_listening(self) -> None:
        """The computer may join another Wi-Fi, and on Windows one failed accept closes a socket."""
        async with self._changing:
            wanted = {self._host}
            if self._network.shared and self._host != EVERYWHERE:
                wanted.update(await to_thread.run_sync(network.own_addresses))
            for host, (listener, _) in list(self._listening.items()):
                if host not in wanted or listener.fileno() < 0:
                    self._close(host)
            for host in wanted - self._listening.keys():
                with contextlib.suppress(OSError):
                    await self._open(host)
            self._network.unusable = wanted - self._listening.keys()

    async def _open(self, host: str) -> None:
        listener = _listener(host, self._port)
        server = await asyncio.get_running_loop().create_server(self._protocol, sock=listener)
        self._listening[host] = listener, server
        self.servers.append(server)

    def _close(self, host: str) -> None:
        listener, server = self._listening.pop(host)
        self.servers.remove(server)
        if listener.fileno() >= 0:
            server.close()

    def _protocol(self) -> asyncio.Protocol:
        """As uvicorn makes it for the sockets that it starts with."""
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A request that Ctrl-C cuts short is no fault, so it leaves no traceback."""
        begun = False

        async def watching(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            await self._app(scope, receive, watching)
        except asyncio.CancelledError:
            if not self.should_exit:
                raise
            if scope["type"] == "http" and not begun:
                stopped = JSONResponse({"message": STOPPED}, 503)
                await stopped(scope, receive, send)
