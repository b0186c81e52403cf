"""Disk for each event, in all tables and indexes, beside its JSON line."""

from tests.benchmarks.results import Result
from tests.benchmarks.rig import drain, sql
from tests.benchmarks.steady import LivePlay


def measure(rig):
    store = rig.small_store
    record = store.record
    yield _result("disk.imported", "imported", _bytes_used(store.url), record.size, record.events)

    play = LivePlay(rig)
    with rig.database() as url, rig.api(url) as connect:
        play.catch_up(connect)
        with rig.worker(url):
            before = _settled_size(url)
            play.go_on(connect)
            grown = _settled_size(url) - before
    size = sum(len(move.line) + 1 for move in play.moves)
    yield _result("disk.live", "played live", grown, size, len(play.moves))


def _result(name, how, used, size, events):
    work = f"disk for each event, {how}"
    return Result(name, work, used / events, "bytes", "its JSON line", size / events, at_most=2.5)


def _settled_size(url):
    drain(url)
    # As autovacuum will: the queues are empty again, and give their pages back.
    sql(url, "VACUUM")
    return _bytes_used(url)


def _bytes_used(url):
    [(used,)] = sql(url, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
    return int(used)
