"""Disk for each event: in the whole database, imported and played live, and in the archive."""

from collections import Counter

from tests.benchmarks.hall_clock import fast_hall
from tests.benchmarks.results import Result
from tests.benchmarks.rig import sql

DATABASE_BYTES, ARCHIVE_BYTES = 50, 15
# Their rows come and go.
PASSING = ("events", "work", "unsealed", "untallied")
PARTS = {
    "packs": ("the packs", ("packs",)),
    "seal": ("the seal", ("leaves", "leaf_counts", "checkpoints")),
    "ledger": ("decisions and the ledger", ("decisions", "entries", "units", "accounts", "top_winners")),
}


def measure(rig):
    with rig.database() as url:
        empty = table_sizes(url)
    store = rig.small_store
    record = store.record
    yield from _whole("imported", "imported", table_sizes(store.url) - empty, record.events)
    yield from _live(rig, record)

    with rig.copy_of(store.url) as url:
        yield _archived(rig, url, record, "archive", "the archive for each event", ARCHIVE_BYTES)

    logged = rig.filled(rig.logged_record(), tallied=True)
    work = "with times in milliseconds and `meta` on each line: the whole database, imported"
    sizes = table_sizes(logged.url) - empty
    yield Result("disk.imported_logged", work, sizes.total() / logged.record.events, "bytes")
    grown, events = _growth(*_played(rig, record, logged=True))
    work = "the same: the whole database, live once packed"
    yield Result("disk.live_logged", work, grown.total() / events, "bytes")
    yield _archived(rig, logged.url, logged.record, "archive_logged", "the same: the archive", None)


def table_sizes(url):
    """Each with its indexes, its TOAST and whatever is dead or free in them."""
    return Counter(dict(sql(url, "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables")))


def _whole(name, how, sizes, events):
    work = f"the whole database for each event, {how}"
    yield Result(f"disk.{name}", work, sizes.total() / events, "bytes", at_most=DATABASE_BYTES)
    for part, (words, tables) in PARTS.items():
        size = sum(sizes[table] for table in tables)
        yield Result(f"disk.{name}_{part}", f"of that, {words}", size / events, "bytes")


def _played(rig, record, *, logged):
    """Events sent and sizes: at a third of the way, when packing has caught up, and at the end."""
    with fast_hall(rig) as hall:
        sent, start = 0, None
        for lines in hall.play(record, logged=logged):
            sent += len(lines)
            if not start and sent >= record.events // 3:
                start = sent, table_sizes(hall.url)
        return start, (sent, table_sizes(hall.url))


def _growth(start, end):
    """By how much each table grew or shrank, and over how many events."""
    (sent_before, before), (sent, after) = start, end
    grown = after.copy()
    grown.subtract(before)
    return grown, sent - sent_before


def _live(rig, record):
    start, end = _played(rig, record, logged=False)
    yield from _whole("live", "live once packed", *_growth(start, end))
    (sent_before, before), (sent, after) = start, end
    then, now = (sum(sizes[table] for table in PASSING) / 1e6 for sizes in (before, after))
    work, beside = (
        f"space reused: `events` and the queues after {sent:,} live events",
        f"after {sent_before:,}",
    )
    yield Result("disk.reused", work, now, "MB", beside, then, at_most=1.3)


def _archived(rig, url, record, name, work, most):
    _, size = rig.archive_in_folder(url)
    work = f"{work}, of a line of {record.size / record.events:.0f} bytes"
    return Result(f"disk.{name}", work, size / record.events, "bytes", at_most=most)
