"""`paipu import`, alone and through to backlog 0, beside COPY and the `eventsourcing` package."""

import json
import struct
import time
from statistics import median

from tests.benchmarks.cpu import cpu_seconds
from tests.benchmarks.measuring import medians, peer, run
from tests.benchmarks.peers import plain_copy
from tests.benchmarks.results import Result
from tests.benchmarks.rig import drain, sql, stored_events

# The slowest peer is given only the start of the file, once; a smaller table can only help its rate.
EVENTSOURCING_SHARE = 5


def measure(rig):
    record, start = rig.record(rig.events), rig.record(rig.events // EVENTSOURCING_SHARE)
    rows = _as_copy_rows(record, rig.scratch / "rows.copy")
    logged, in_postgres = rig.logged_record(), []
    stored, copied, finished, interleaved = medians(
        rig.rounds,
        lambda: _import(rig, record),
        lambda: _copy(rig, record, rows),
        lambda: _import_and_drain(rig, record, in_postgres),
        lambda: _import(rig, logged),
    )
    sourced = _event_source(rig, start)
    work = "`paipu import --no-wait`"
    yield Result("import.copy", work, stored, "events/s", "`COPY`", copied, at_least=0.8)
    yield Result("import.eventsourcing", work, stored, "events/s", "`eventsourcing`", sourced, at_least=3)
    work, beside = f"{work}, interleaved and with `meta`", "match by match"
    yield Result("import.interleaved", work, interleaved, "events/s", beside, stored)
    work = "import to backlog 0: stored, verified, posted, sealed"
    yield Result("import.drained", work, finished, "events/s", "`COPY`", copied, at_least=0.4)
    work = "PostgreSQL's processor time for each event of that"
    yield Result("import.postgres_cpu", work, median(in_postgres) / record.events * 1e6, "µs")


def _import(rig, record):
    with rig.database() as url:
        done = rig.paipu(url, "import", "--no-wait", record.path)
        assert stored_events(url) == record.events
    return record.events / done.seconds


def _import_and_drain(rig, record, in_postgres):
    with rig.database() as url, rig.worker(url):
        with cpu_seconds(postgres=[rig.postgres_process]) as used:
            began = time.perf_counter()
            rig.paipu(url, "import", "--no-wait", record.path)
            drain(url)
            seconds = time.perf_counter() - began
        in_postgres.append(used["postgres"])
        assert sql(url, "SELECT sum(verified_through) FROM summaries") == [(record.events,)]
        assert sql(url, "SELECT sum(last - first + 1) FROM leaves WHERE NOT decisions") == [(record.events,)]
    return record.events / seconds


def _copy(rig, record, rows):
    with rig.database(migrated=False) as url:
        sql(url, plain_copy.TABLE)
        done = run([*peer("plain_copy"), url, rows])
        assert sql(url, "SELECT count(*) FROM lines") == [(record.events,)]
    return record.events / done.seconds


def _event_source(rig, record):
    with rig.database(migrated=False) as url:
        done = run([*peer("event_sourcing"), url, record.path])
        assert sql(url, "SELECT count(*) FROM application_events") == [(record.events,)]
    return record.events / done.seconds


def _as_copy_rows(record, path):
    with path.open("wb") as file:
        file.write(b"PGCOPY\n\xff\r\n\0" + bytes(8))
        for no, lines in enumerate(record.by_match(), 1):
            for line in lines:
                file.write(struct.pack("!hiqiii", 3, 8, no, 4, json.loads(line)["seq"], len(line)) + line)
        file.write(b"\xff\xff")
    return path
