"""A real `paipu serve` (or `demo`) in its own process, for a test to talk to."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

import requests

from service.runtime.embedded import presence
from service.runtime.embedded.folder import DataFolder
from tests.processes import PAIPU, environment, eventually, run_paipu


class Http(requests.Session):
    """A session that takes paths and sends a key. It never follows a redirect or uses a proxy."""

    def __init__(self, url, key=None):
        super().__init__()
        self.url = url
        self.trust_env = False
        if key:
            self.headers["Authorization"] = f"Bearer {key}"

    def request(self, method, url, **options):
        options = {"timeout": 120} | options | {"allow_redirects": False}
        return super().request(method, self.url + url if url.startswith("/") else url, **options)

    def is_healthy(self):
        try:
            return self.get("/healthz", timeout=5).status_code == 200
        except requests.RequestException:
            return False


class Service:
    def __init__(self, data, *flags, env=None, command="serve"):
        self.data = Path(data).resolve()
        self.env = env or {}
        small = ["--workers=1", "--api-workers=1"] if command == "serve" else []
        self._arguments = [command, f"--data={self.data}", *small, *map(str, flags)]
        self.port = 0
        self.process = self.http = None

    def start(self):
        """Returns once it is serving. After `stop` or `kill`, it starts again on the same folder and port."""
        from service.access.first_key import KEY_FILE

        descriptor, self._output = tempfile.mkstemp(prefix="output-", dir=self.data.parent)
        self.process = subprocess.Popen(
            [*PAIPU, self._arguments[0], f"--port={self.port}", *self._arguments[1:]],
            env=environment(self.env),
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
        )
        os.close(descriptor)
        found = eventually(self._presence, seconds=400)
        self.url, self.database_url, self.broker_url = found.url, found.database_url, found.broker_url
        self.port = int(self.url.rpartition(":")[2])
        self.key = self.env.get("PAIPU_ADMIN_KEY") or (self.data / KEY_FILE).read_text().strip()
        self.http = Http(self.url, self.key)
        return self

    def run(self, *args, env=None, **options):
        """A `paipu` command on this service's store."""
        return run_paipu(*args, env={**self.env, "PAIPU_DATA": self.data, **(env or {})}, **options)

    def drain(self, seconds=180):
        """The status, once the workers have nothing left to do."""

        def status_with_no_backlog():
            answer = self.http.get("/v1/status")
            assert answer.status_code in (200, 429, 503), answer.text
            return answer.ok and answer.json()["backlog"] == 0 and answer.json()

        return eventually(status_with_no_backlog, seconds)

    def pid(self, name):
        """The id of `serve`, `api`, `worker`, `postgres` or `broker`; None while it is being restarted."""
        try:
            return int((self.data / "run" / f"{name}.pid").read_text())
        except FileNotFoundError:
            return None

    def output(self):
        return Path(self._output).read_text()

    def log(self):
        return (self.data / "logs" / "paipu.log").read_text()

    def stop(self, sent=signal.SIGTERM):
        """The exit code."""
        if self.http:
            self.http.close()
        self.process.send_signal(sent)
        try:
            return self.process.wait(180)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def _presence(self):
        assert self.process.poll() is None, f"paipu exited with {self.process.returncode}:\n{self.output()}"
        found = presence.find(DataFolder(self.data))
        return found if found and found.url in self.output() else None
