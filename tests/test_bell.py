import pytest
from celery import Celery

from service.embedded.broker import Broker
from service.embedded.folder import DataFolder
from service.embedded.lease import leased
from tests.processes import eventually
from workers.bell import Bell


@pytest.fixture
def quiet_broker(tmp_path):
    """The URL of a broker that nothing else uses, and a client of it."""
    folder = DataFolder(tmp_path)
    folder.create()
    with leased(Broker(folder)) as lease:
        url = lease.wait_until_ready()
        with Celery(broker=url, set_as_current=False).connection_for_write() as connection:
            client = connection.default_channel.client
            yield url, client


def test_a_bell_connects_at_once_and_calls_only_when_rung(quiet_broker):
    url, client = quiet_broker
    known = {other["id"] for other in client.client_list()}
    bell = Bell(url)
    eventually(lambda: {other["id"] for other in client.client_list()} - known, seconds=30)
    bell.ring("rescore")
    eventually(lambda: client.llen("rescore"))
    assert (client.llen("rescore"), client.llen("verify")) == (1, 0)
