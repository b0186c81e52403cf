"""A kept-alive HTTP connection that costs next to nothing, since it shares its cores with the server."""

import json
import re
import socket
import time
from urllib.parse import urlencode

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


class Client:
    """Any answer but a success is an error."""

    def __init__(self, port, key=""):
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()

    def get(self, path, **query):
        return json.loads(self._get(path, query))

    def time_get(self, path, **query):
        """Milliseconds until the whole answer is here."""
        began = time.perf_counter()
        self._get(path, query)
        return (time.perf_counter() - began) * 1000

    def post(self, path, body, kind="application/json"):
        headers = f"{self._headers}Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n"
        return self._exchange(f"POST {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)

    def _get(self, path, query):
        target = f"{path}?{urlencode(query)}" if query else path
        return self._exchange(f"GET {target} HTTP/1.1\r\n{self._headers}\r\n".encode())

    def _exchange(self, request):
        self._socket.sendall(request)
        answer = self._receive()
        while b"\r\n\r\n" not in answer:
            answer += self._receive()
        head, _, body = answer.partition(b"\r\n\r\n")
        length = int(_LENGTH.search(head)[1])
        while len(body) < length:
            body += self._receive()
        assert head.startswith(b"HTTP/1.1 2"), (request.partition(b"\r\n")[0], head, body)
        return body

    def _receive(self):
        if data := self._socket.recv(1 << 16):
            return data
        raise ConnectionError("the server hung up")
