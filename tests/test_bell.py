import pytest
from celery import Celery

from tests.processes import eventually
from workers.bell import Bell


@pytest.fixture
def client(own_broker):
    with Celery(broker=own_broker, set_as_current=False).connection_for_write() as connection:
        yield connection.default_channel.client


def test_a_bell_connects_at_once_and_calls_only_when_rung(own_broker, client):
    known = {other["id"] for other in client.client_list()}
    bell = Bell(own_broker)
    eventually(lambda: {other["id"] for other in client.client_list()} - known, seconds=30)
    bell.ring("rescore")
    eventually(lambda: client.llen("rescore"))
    assert (client.llen("rescore"), client.llen("verify")) == (1, 0)
