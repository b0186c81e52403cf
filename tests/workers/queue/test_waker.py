import pytest
from celery import Celery

from tests.processes import eventually
from workers.queue.waker import Waker


@pytest.fixture
def client(own_broker):
    with Celery(broker=own_broker, set_as_current=False).connection_for_write() as connection:
        yield connection.default_channel.client


def test_a_waker_connects_at_once_and_calls_only_when_rung(own_broker, client):
    known = {other["id"] for other in client.client_list()}
    waker = Waker(own_broker)
    eventually(lambda: {other["id"] for other in client.client_list()} - known, seconds=30)
    waker.wake("rescore")
    eventually(lambda: client.llen("rescore"))
    assert (client.llen("rescore"), client.llen("score")) == (1, 0)
