"""The same play as a game server logs it: many tables at once, in time order, with `meta` on each line."""

import heapq
from datetime import datetime, timedelta
from operator import itemgetter
from random import Random

import msgspec

from projections.games.simulator import START

TABLES = 1_000
SERVERS = 16
MINUTE = timedelta(minutes=1)


def interleaved(matches):
    """The lines of `matches`, each at its own pace at one of the tables, which open within a minute."""
    random = Random(0)
    tables = [_table(number, matches, random) for number in range(TABLES)]
    for _, line in heapq.merge(*tables, key=itemgetter(0)):
        yield line


def _table(number, matches, random):
    now = START + MINUTE * random.random()
    for lines in matches:
        events = list(map(msgspec.json.decode, lines))
        later = now - datetime.fromisoformat(events[0]["at"])
        for event in events:
            # The simulator's times are whole seconds.
            now = max(now, datetime.fromisoformat(event["at"]) + later + timedelta(seconds=random.random()))
            event["at"] = now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
            event["meta"] = event.get("meta", {}) | {
                "server": f"gs-{number % SERVERS:02}",
                "table": number,
                "latency_ms": round(random.lognormvariate(3.5, 0.6)),
            }
            yield now, msgspec.json.encode(event)
