"""Runs the app, and says where to find it."""

import contextlib
import errno
import socket

import uvicorn

from enfilade.inputs.errors import InputError
from enfilade.web.app import create_app
from enfilade.web.core.site import Site

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def listen(port: int, lan: bool) -> socket.socket:
    """Take the port. Browsers that come before the app is ready wait in its queue."""
    try:
        listener = socket.create_server((EVERYWHERE if lan else LOOPBACK, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(
            f"port {port} cannot be used: {cause}. If Enfilade is running already, use that. "
            "Otherwise choose another port.",
            place="--port",
        ) from None
    # Without this, every reply on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(site: Site, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    with contextlib.suppress(KeyboardInterrupt):
        server_for(site).run([listener])


def server_for(site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(site),
        http="h11",  # It limits the size of an address and its headers.
        loop="asyncio",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
