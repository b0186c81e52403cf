"""One message, signed as Standard Webhooks says and posted within a deadline."""

import hmac
import http.client
import socket
import threading
import time
from base64 import b64encode
from contextlib import closing, suppress
from hashlib import sha256
from urllib.parse import urlsplit

from workers.jobs.job import Webhook

# For the whole exchange: a socket's timeout alone would let a receiver drip its answer for ever.
DEADLINE_SECONDS = 20


class Undelivered(Exception):
    """Its text never holds the receiver's address, which may be a secret."""


def post(webhook: Webhook, body: bytes) -> None:
    """Returns once the receiver has answered 2xx. No redirect is followed."""
    url = urlsplit(webhook.url)
    headers = {"Content-Type": "application/json", "User-Agent": "paipu", **_signed(webhook.key, body)}
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    with closing(kind(url.netloc, timeout=DEADLINE_SECONDS)) as connection:
        deadline = threading.Timer(DEADLINE_SECONDS, _hang_up, [connection])
        deadline.daemon = True
        began = time.monotonic()
        deadline.start()
        try:
            connection.request("POST", (url.path or "/") + (url.query and f"?{url.query}"), body, headers)
            status = connection.getresponse().status
        except (OSError, ValueError, http.client.HTTPException) as error:
            late = time.monotonic() - began >= DEADLINE_SECONDS
            raise Undelivered(
                f"no answer in {DEADLINE_SECONDS} s" if late else type(error).__name__
            ) from None
        finally:
            deadline.cancel()
    if not 200 <= status < 300:
        raise Undelivered(f"HTTP {status}")


def _signed(key: bytes, body: bytes) -> dict[str, str]:
    message_id, now = f"msg_{sha256(body).hexdigest()[:32]}", str(int(time.time()))
    signature = b64encode(hmac.digest(key, f"{message_id}.{now}.".encode() + body, sha256)).decode()
    return {"webhook-id": message_id, "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}


def _hang_up(connection: http.client.HTTPConnection) -> None:
    if open_socket := connection.sock:
        with suppress(OSError):
            open_socket.shutdown(socket.SHUT_RDWR)
