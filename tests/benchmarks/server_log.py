"""The same play as a game server logs it: many tables at once, in time order, with `meta` on each line."""

import heapq
from datetime import datetime, timedelta
from operator import attrgetter
from random import Random
from typing import NamedTuple

import msgspec

from projections.games.simulator import START

TABLES = 1_000
SERVERS = 16
MINUTE = timedelta(minutes=1)


class Sent(NamedTuple):
    at: datetime
    table: int
    line: bytes


def in_time_order(matches, tables, random):
    """Each match is played at its own pace, at the first table to be free. They all open within a minute."""
    return heapq.merge(*(_table(number, matches, random) for number in range(tables)), key=attrgetter("at"))


def interleaved(matches):
    random = Random(0)
    return (logged_line(sent, random) for sent in in_time_order(matches, TABLES, random))


def logged_line(sent, random):
    event = msgspec.json.decode(sent.line)
    event["at"] = sent.at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    event["meta"] = event.get("meta", {}) | {
        "server": f"gs-{sent.table % SERVERS:02}",
        "table": sent.table,
        "latency_ms": round(random.lognormvariate(3.5, 0.6)),
    }
    return msgspec.json.encode(event)


def _table(number, matches, random):
    now = START + MINUTE * random.random()
    for lines in matches:
        times = [datetime.fromisoformat(msgspec.json.decode(line)["at"]) for line in lines]
        later = now - times[0]
        for at, line in zip(times, lines, strict=True):
            # The simulator's times are whole seconds.
            now = max(now, at + later + timedelta(seconds=random.random()))
            yield Sent(now, number, line)
