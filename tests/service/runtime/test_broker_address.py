"""A broker's address means to Celery what it means to Redis's own clients."""

import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
import redis

from service.runtime import settings
from service.runtime.broker_address import for_celery
from service.runtime.embedded import programs
from service.runtime.embedded.account import Account
from tests.processes import eventually
from workers.queue.broker import Publisher

CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out certificate"


def ring(url):
    publisher = Publisher(for_celery(url))
    publisher.top_up("score", 1)
    publisher.hang_up()


def test_the_database_in_the_query_is_used_whatever_celerys_own_variables_say(own_broker, monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", f"{own_broker}?virtual_host=3")
    settings.forget_celery_variables()
    ring(url := own_broker.replace("redis+socket", "unix") + "?db=7")
    with redis.from_url(url) as broker:
        assert (list(broker.info("keyspace")), broker.llen("score")) == (["db7"], 1)


@pytest.fixture
def tls_broker():
    """Its port, and its own certificate, which is for 127.0.0.1 and for no name."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as free:
        naming = ["-subj", "/CN=paipu", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*CERTIFY.split(), *naming], cwd=folder, check=True, capture_output=True)
        port = free.getsockname()[1]
        free.close()
        flags = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --unixsocket socket"
        files = "--tls-cert-file certificate --tls-key-file key --logfile log"
        command = [programs.broker(Account.for_cluster()), *flags.split(), *files.split()]
        with subprocess.Popen(command, cwd=folder) as server:
            try:
                eventually(lambda: Path(folder, "socket").exists() or server.poll() is not None)
                if server.poll() is not None:
                    pytest.skip("this machine's broker was built without TLS")
                yield port, Path(folder, "certificate")
            finally:
                server.kill()


@pytest.mark.slow
def test_tls_verifies_the_certificate_and_the_name_unless_told_not_to(tls_broker):
    port, certificate = tls_broker
    ring(f"rediss://127.0.0.1:{port}?db=7&ssl_ca_certs={certificate}")
    ring(f"rediss://127.0.0.1:{port}?ssl_cert_reqs=none")
    for url in (f"rediss://127.0.0.1:{port}", f"rediss://localhost:{port}?ssl_ca_certs={certificate}"):
        with pytest.raises(Exception, match="CERTIFICATE_VERIFY_FAILED"):
            ring(url)
