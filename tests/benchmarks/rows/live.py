"""From a deal's last event to its ledger entry, under steady play, and what that play costs."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.benchmarks.cpu import cpu_seconds
from tests.benchmarks.measuring import percentile
from tests.benchmarks.results import Result
from tests.benchmarks.rig import drain, sql
from tests.benchmarks.steady import EVENTS_PER_SECOND, LivePlay
from tests.processes import eventually

SECONDS_BETWEEN_LOOKS = 0.02
SECONDS_TO_GIVE_UP = 120
# With a second one under way, the workers never run out between two.
JOBS = 2
POSTED = """
    SELECT match, seq FROM unnest(%s::text[], %s::integer[]) AS awaited (match, seq)
    WHERE (SELECT true FROM entries
           WHERE match_no = (SELECT no FROM matches WHERE match = awaited.match)
             AND seq = awaited.seq LIMIT 1)
"""


def measure(rig):
    play, awaited = LivePlay(rig), {}

    def await_entry(move, due):
        awaited[move.match, move.seq] = due

    first, rest = play.moves[: len(play.moves) // 4], play.moves[len(play.moves) // 4 :]
    with rig.copy_of(rig.small_store.url) as url, rig.worker(url) as worker, rig.api(url) as connect:
        play.catch_up(connect)
        drain(url)
        eventually(lambda: not sql(url, "SELECT id FROM untallied LIMIT 1"))
        parts = {"api": [connect.process], "workers": [worker, rig.broker_process]}
        with cpu_seconds(**parts, postgres=[rig.postgres_process]) as used:
            play.go_on(connect, first)
            drain(url)
        with (
            psycopg.connect(url, autocommit=True) as watcher,
            connect() as client,
            ThreadPoolExecutor() as pool,
        ):
            _keep_rescoring(watcher, client)
            playing, delays = pool.submit(play.go_on, connect, rest, await_entry), []
            while not playing.done() or awaited:
                time.sleep(SECONDS_BETWEEN_LOOKS)
                delays += _newly_posted(watcher, awaited)
                _keep_rescoring(watcher, client)
            playing.result()
    work = f"last event to ledger entry, {len(delays):,} deals at {EVENTS_PER_SECOND} events/s"
    yield Result("live.p50", f"p50 from {work}", percentile(delays, 50), "ms")
    yield Result("live.p99", "p99 of the same", percentile(delays, 99), "ms", at_most=1000)
    for part, work in (
        ("api", f"processor time for each live event, at {play.tables:,} tables: the API"),
        ("workers", "the same: the workers and the broker"),
        ("postgres", "the same: PostgreSQL"),
    ):
        yield Result(f"live.{part}_cpu", work, used[part] / len(first) * 1e6, "µs")


def _newly_posted(watcher, awaited):
    if not (asked := dict(awaited)):
        return []
    assert time.perf_counter() - min(asked.values()) < SECONDS_TO_GIVE_UP, f"no entry came for {[*asked]}"
    posted = watcher.execute(POSTED, list(map(list, zip(*asked, strict=True)))).fetchall()
    return [(time.perf_counter() - awaited.pop(unit)) * 1000 for unit in posted]


def _keep_rescoring(watcher, client):
    [(running,)] = watcher.execute("SELECT count(*) FROM jobs WHERE status = 'running'")
    for _ in range(JOBS - running):
        client.post("/v1/rescores", b"{}")
