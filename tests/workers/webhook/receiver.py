"""A webhook's receiver on loopback, which checks each signature with Standard Webhooks' own library."""

import threading
from base64 import b64decode, b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import standardwebhooks

from workers.jobs.job import Webhook

SECRET = "whsec_" + b64encode(b"a secret for the tests, 32 bytes").decode()


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, after `answering` is set. `pages` are those taken, and `tries` all ids."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.answering = 204, threading.Event()
        self.answering.set()
        self.pages, self.tries = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/hook?from=paipu"
        self.webhook = Webhook(self.url, SECRET, b64decode(SECRET.removeprefix("whsec_")))
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def items(self):
        return [item for page in self.pages for item in page["items"]]

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/hook?from=paipu"
        body = self.rfile.read(int(self.headers["Content-Length"]))
        page = standardwebhooks.Webhook(SECRET).verify(body, dict(self.headers))
        self.server.tries.append(self.headers["webhook-id"])
        self.server.answering.wait(300)
        if self.server.status < 300:
            self.server.pages.append(page)
        self.send_response(self.server.status)
        self.send_header("Location", self.server.url)
        self.end_headers()

    def log_message(self, *_):
        pass
