"""The API's port, claimed before anything slow is started."""

import errno
import socket

from events.refusals import Conflict, Invalid


def claim_port(host: str, port: int) -> socket.socket:
    """A bound socket that doesn't listen yet, so that early callers are refused instead of kept waiting."""
    try:
        places = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError):
        raise Invalid(f"--host {host!r} is not an address or a known name.") from None
    family, kind, _, _, address = min(places, key=lambda place: place[0] != socket.AF_INET)
    listener = socket.socket(family, kind)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        # Left on, it would let a second paipu bind the same port until one of them listens.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise Conflict(f"Port {port} is already in use on {host}. Choose another with --port.") from None
        raise Invalid(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def local_url(listener: socket.socket) -> str:
    """Where a client on this machine finds the listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
