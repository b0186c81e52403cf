"""Feeds a service while killing its parts, then holds it to a service that nobody disturbed."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from random import Random
from threading import Event

from events.store.database import Database
from projections.games.simulator import hall
from tests.faults.clients import GameServers, rescore
from tests.faults.saboteur import Saboteur
from tests.processes import eventually
from tests.records import entries, rows, written
from tests.running import Service

CLIENTS = 4
OVERRIDES = {"cap": 40}
APPROVE, REVERSE = ("approve", "approved"), ("reverse", "reversed")


def run(folder, seed, kills, progress=lambda: None):
    """Four kills in five fall on live play, and the rest on re-scorings. Gives what happened, counted."""
    random = Random(seed)
    with _running(folder / "disturbed", "--workers=2", "--api-workers=2") as service:
        saboteur = Saboteur(service, random)

        def strike(count, work):
            for _ in range(count):
                # Most blows wait until work is flowing again; the rest fall on the recovery from the last.
                answers = servers.tally["answered"] + random.choice([0, 10, 30, 60])
                eventually(
                    lambda n=answers: servers.tally["answered"] >= n or any(f.done() for f in work), 300
                )
                time.sleep(random.uniform(0, 1))
                for done in (future for future in work if future.done()):
                    done.result()
                saboteur.kill_one()
                progress()

        servers = GameServers(service, hall(seed, rooms=4, players=20, faulty=0.3), Random(f"clients {seed}"))
        with _beside(servers.closing, *[servers.play] * CLIENTS) as playing:
            strike(kills - kills // 5, playing)
        after_play = _settled(service)
        _hold_events(service, servers)

        enough = Event()

        def operate():
            while not enough.is_set():
                rescore(service, OVERRIDES, servers.tally, APPROVE, REVERSE)
            rescore(service, OVERRIDES, servers.tally, APPROVE)

        with _beside(enough, operate) as operating:
            strike(kills // 5, operating)
        after_rescoring = _settled(service)
        checked = service.run("check")
        assert checked.returncode == 0, checked.stdout + checked.stderr

    with _running(folder / "undisturbed") as calm:
        assert calm.run("import", written(folder / "record.jsonl", chain(*servers.sent))).returncode == 0
        assert after_play == _settled(calm), "the ledger differs from the undisturbed run's"
        rescore(calm, OVERRIDES, Counter(), APPROVE)
        accounts = _settled(calm)["accounts"]
        assert after_rescoring["accounts"] == accounts != after_play["accounts"], (
            "a re-scoring was not paid once"
        )
    sizes = {
        "matches": len(servers.sent),
        "events": len(servers.acknowledged),
        "entries": len(after_play["entries"]),
    }
    return {"blows": dict(saboteur.done), "requests": dict(servers.tally), **sizes}


@contextmanager
def _running(folder, *flags):
    folder.mkdir()
    service = Service(folder / "data", *flags).start()
    try:
        yield service
    finally:
        service.stop()


@contextmanager
def _beside(enough, *jobs):
    """Run jobs in threads; at the end, tell them that it is enough and wait for them."""
    with ThreadPoolExecutor(len(jobs)) as threads:
        futures = list(map(threads.submit, jobs))
        try:
            yield futures
        finally:
            enough.set()
        for future in futures:
            future.result()


def _settled(service):
    """The ledger, once the workers have caught up."""
    eventually(service.http.is_healthy, seconds=300)
    status = service.drain(seconds=600)
    assert (status["waiting"], status["set_aside"]) == (0, 0), status
    with closing(Database(service.database_url)) as database:
        accounts = rows(database, "SELECT * FROM accounts WHERE (balance, due) <> (0, 0) ORDER BY 1, 2")
        return {"entries": entries(database), "accounts": accounts}


def _hold_events(service, servers):
    with closing(Database(service.database_url)) as database:
        stored = rows(database, "SELECT match, seq, line FROM events JOIN matches ON no = match_no")
    assert len(stored) == len(servers.acknowledged) == sum(map(len, servers.sent))
    assert {(match, seq): line for match, seq, line in stored} == servers.acknowledged
