"""Letting a client that is still sending a large body hear why it was refused."""

import socket
import time
from contextlib import suppress
from functools import partial

from flask import Response, request

# Set in the WSGI environment once the body has been read to its end.
BODY_READ = "paipu.body_read"
# gunicorn discards this much by itself, and past it resets the connection, answer and all.
DISCARDED_BY_GUNICORN = 64 << 10
SECONDS = 5


def linger_after(refusal: Response) -> None:
    """Most clients send all of a body before they read, so the rest is taken and dropped, for a while."""
    environ = request.environ
    large = (request.content_length or 0) >= DISCARDED_BY_GUNICORN or "HTTP_TRANSFER_ENCODING" in environ
    if large and BODY_READ not in environ and (client := environ.get("gunicorn.socket")):
        refusal.call_on_close(partial(_discard_the_rest, client))


def _discard_the_rest(client: socket.socket) -> None:
    deadline = time.monotonic() + SECONDS
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        while (left := deadline - time.monotonic()) > 0:
            client.settimeout(left)
            if not client.recv(1 << 20):
                break
    # What is left of the body must never be taken for another request.
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
