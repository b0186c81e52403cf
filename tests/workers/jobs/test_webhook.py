"""The feed reaches a receiver in order and at least once, and a receiver's trouble is its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.events.seal.stores import seal
from tests.processes import eventually
from tests.service.api.calling import played
from tests.workers.webhook.receiver import SECRET, Receiver
from workers.jobs.job import Worker
from workers.jobs.webhook import post_next
from workers.webhook import outbox

EVERYTHING = "entry,finding,dispute,alert"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def worker(api, receiver, tmp_path):
    api.send(played("m1", deals=2, fault="wrong_settlement"))
    seal(api.database, tmp_path)
    return Worker(api.database, webhook=receiver.webhook)


def drain(worker):
    while post_next(worker):
        pass


def end_pause(api):
    """Gives how many seconds it had been set for, at most."""
    with api.database.connection() as connection:
        [(seconds,)] = connection.execute("SELECT extract(epoch FROM not_before - now()) FROM webhook")
        connection.execute("UPDATE webhook SET not_before = now()")
    return seconds


def test_several_workers_post_each_page_once_and_in_order(api, worker, receiver, monkeypatch):
    monkeypatch.setattr(outbox, "ITEMS_IN_PAGE", 3)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(drain, [worker] * 3))
    drain(worker)
    assert len(receiver.pages) > 2
    assert receiver.items() == api.read("/v1/feed", types=EVERYTHING)["items"]
    assert api.read("/v1/feed", after=receiver.pages[-1]["next"], types=EVERYTHING)["items"] == []


@pytest.mark.parametrize("status", [500, 307])
def test_a_page_that_is_not_taken_is_posted_again_as_it_was_after_a_growing_pause(
    api, worker, receiver, tmp_path, status
):
    receiver.status = status
    for _ in range(7):
        drain(worker)
        pause = end_pause(api)
    drain(worker)
    drain(worker)
    assert len(receiver.tries) == 8 and 32 < pause <= 64
    assert api.read("/v1/status")["webhook"] == {
        "failures": 8,
        "error": f"HTTP {status}",
        "delivered_at": None,
    }

    api.send(played("m2"))
    seal(api.database, tmp_path)
    receiver.status = 200
    end_pause(api)
    drain(worker)
    assert len(set(receiver.tries[:9])) == 1
    assert receiver.items() == api.read("/v1/feed", types=EVERYTHING)["items"]
    assert api.read("/v1/status")["webhook"]["failures"] == 0


def test_the_page_of_a_worker_that_died_is_posted_by_another(api, worker, receiver):
    dead = outbox.take_turn(api.database)
    drain(worker)
    assert receiver.tries == []
    end_pause(api)
    drain(worker)
    outbox.failed(api.database, dead, "it woke up late")
    assert receiver.items() == api.read("/v1/feed", types=EVERYTHING)["items"]
    assert api.read("/v1/status")["webhook"]["failures"] == 0


def test_a_receiver_that_never_answers_is_given_up_on(api, worker, receiver, monkeypatch):
    monkeypatch.setattr("workers.webhook.message.DEADLINE_SECONDS", 0.2)
    receiver.answering.clear()
    drain(worker)
    assert api.read("/v1/status")["webhook"]["error"] == "no answer in 0.2 s"


def test_news_that_the_seal_has_stopped_does_not_wait_for_the_seal(api, worker, receiver):
    drain(worker)
    api.send(played("m2"))
    with api.database.connection() as connection:
        connection.execute("UPDATE unsealed SET queued_at = now() - interval '5 minutes'")
    api.read("/v1/status")
    drain(worker)
    assert [item["kind"] for item in receiver.items() if item["type"] == "alert"] == ["seal_lag"]


def test_a_running_service_scores_on_while_its_receiver_hangs(start_service, receiver):
    receiver.answering.clear()
    service = start_service(env={"PAIPU_WEBHOOK_URL": receiver.url, "PAIPU_WEBHOOK_SECRET": SECRET})
    events = played("m1", fault="wrong_settlement")
    service.http.post("/v1/events", json=events)
    eventually(lambda: receiver.tries)
    service.http.post("/v1/events", json=played("m2"))
    case = service.http.post("/v1/disputes", json={"match": "m1", "text": "why?"}).json()["id"]
    assert service.http.post(f"/v1/disputes/{case}/uphold").ok
    service.drain()
    assert receiver.pages == []

    receiver.answering.set()
    items = service.http.get("/v1/feed", params={"types": EVERYTHING}).json()["items"]
    assert {item["type"] for item in items} == {"entry", "finding", "dispute"}
    eventually(lambda: list({item["id"]: item for item in receiver.items()}.values()) == items)
