"""Feeds a service while its parts fail, then holds it to a service that nobody disturbed."""

import time
from bisect import bisect
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from random import Random
from threading import Event

from events.store.database import Database
from events.store.lines import read_lines
from projections.games.simulator import hall
from tests.faults.clients import GameServers, Tally, pay_out, rescore
from tests.faults.saboteur import Saboteur
from tests.faults.stage import staged
from tests.processes import eventually
from tests.records import entries, rows, written
from tests.running import Service

CLIENTS = 4
OVERRIDES = {"cap": 40}
APPROVE, REVERSE = ("approve", "approved"), ("reverse", "reversed")


def run(folder, seed, faults, silence, progress=lambda: None):
    """Three faults in four fall on live play, and the rest on grants, prizes and re-scorings.

    Gives what happened, counted.
    """
    random, late = Random(seed), faults // 8
    with staged(folder / "disturbed", silence) as stage:
        service, saboteur = stage.service, Saboteur(stage, random)
        servers = GameServers(service, hall(seed, rooms=4, players=20, faulty=0.3), Random(f"clients {seed}"))
        tally = servers.tally

        def strike(times, enough, *jobs):
            with _beside(enough, *jobs) as work:
                for _ in range(times):
                    # Most wait until work is flowing again; the rest fall on the recovery from the last.
                    answers = tally["answered"] + random.choice([0, 10, 20, 30])
                    servers.hurry(300)
                    eventually(lambda n=answers: tally["answered"] >= n or any(f.done() for f in work), 300)
                    servers.hurry((pause := random.uniform(0, 0.4)) + 0.2)
                    time.sleep(pause)
                    for done in (future for future in work if future.done()):
                        done.result()
                    saboteur.strike()
                    progress()
            return _settled(service, stage.database_url)

        after_play = strike(faults - 2 * late, servers.closing, *[servers.play] * CLIENTS)
        _hold_events(stage.database_url, servers)
        rooms, paid, rescored = _days_by_room(stage.database_url), Event(), Event()

        def pay():
            for number in count():
                pay_out(service, rooms, number, tally)
                if paid.wait(0.5):
                    return

        def operate():
            while not rescored.is_set():
                rescore(service, OVERRIDES, tally, APPROVE, REVERSE)
            rescore(service, OVERRIDES, tally, APPROVE)

        after_paying = strike(late, paid, pay)
        after_rescoring = strike(late, rescored, operate)
        checked = service.run("check", env={"PAIPU_DATABASE_URL": stage.database_url}, timeout=3600)
        assert checked.returncode == 0, checked.stdout + checked.stderr

    with _undisturbed(folder / "undisturbed") as calm:
        record = written(folder / "record.jsonl", chain(*servers.sent))
        assert calm.run("import", record, timeout=3600).returncode == 0
        assert after_play == _settled(calm, calm.database_url), (
            "the ledger differs from the undisturbed run's"
        )
        for number in range(tally["pay-outs"]):
            pay_out(calm, rooms, number, Tally())
        assert after_paying == _settled(calm, calm.database_url), "a grant or a prize was not paid once"
        assert after_paying["grants"] and after_paying["prizes"]
        rescore(calm, OVERRIDES, Tally(), APPROVE)
        accounts = _settled(calm, calm.database_url)["accounts"]
        assert after_rescoring["accounts"] == accounts != after_paying["accounts"], (
            "a re-scoring was not paid once"
        )
    stalls = _longest_stalls(tally, saboteur.times)
    return {
        "faults": dict(sorted(saboteur.done.items())),
        "left_out": saboteur.left_out,
        "requests": dict(tally),
        "matches": len(servers.sent),
        "events": len(servers.acknowledged),
        "entries": len(after_play["entries"]),
        "grants": len(after_paying["grants"]),
        "prizes": len(after_paying["prizes"]),
        "longest_stall_seconds": max(stalls.values()),
        "longest_stall_by_fault": stalls,
    }


def _longest_stalls(tally, times):
    """A client's longest wait for an answer, by the faults that began meanwhile or just before."""
    starts, longest = [start for start, _ in times], {}
    for path, began, ended in tally.waits:
        # An approval or its reversal answers only when its work is done.
        if not path.startswith("/v1/rescores/") and (last := bisect(starts, ended)):
            met = " + ".join(kind for _, kind in times[min(bisect(starts, began), last - 1) : last])
            longest[met] = max(longest.get(met, 0), round(ended - began, 1))
    return dict(sorted(longest.items(), key=lambda stall: -stall[1]))


@contextmanager
def _undisturbed(folder):
    folder.mkdir()
    service = Service(folder / "data").start()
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


def _settled(service, database_url):
    """The ledger, once the workers have caught up."""
    eventually(service.http.is_healthy, seconds=300)
    status = eventually(lambda: _drained(service), seconds=600)
    assert (status["waiting"], status["set_aside"]) == (0, 0), status
    with closing(Database(database_url)) as database:
        return {
            "entries": entries(database),
            **{
                table: rows(database, f"SELECT player, points FROM {table} ORDER BY 1, 2")
                for table in ("grants", "prizes")
            },
            "accounts": rows(
                database, "SELECT * FROM accounts WHERE (balance, due) <> (0, 0) ORDER BY 1, 2, game"
            ),
        }


def _drained(service):
    """A process that was killed last may still be on its way back."""
    with suppress(OSError):
        return service.drain(seconds=600)
    return None


def _days_by_room(database_url):
    query = """
        SELECT room, array_agg(DISTINCT (started_at AT TIME ZONE 'Asia/Shanghai')::date::text)
        FROM matches GROUP BY room ORDER BY room
    """
    with closing(Database(database_url)) as database:
        return dict(rows(database, query))


def _hold_events(database_url, servers):
    with closing(Database(database_url)) as database, database.snapshot() as connection:
        matches = connection.execute("SELECT match, no FROM matches").fetchall()
        stored = [(match, *line) for match, no in matches for line in read_lines(connection, no)]
    assert len(stored) == len(servers.acknowledged) == sum(map(len, servers.sent))
    assert {(match, seq): line for match, seq, line in stored} == servers.acknowledged
