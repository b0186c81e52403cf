"""Simulated records, and short ways to put them in a store and read what came of them."""

import json
from datetime import UTC, datetime
from itertools import islice

from events.model.decode import decode_lines
from events.store.append import append
from events.store.matches import find_match
from projections.games.game import Plan
from projections.games.simulator import hall, simulate
from projections.ledger.accounts import balance_of
from projections.matches.audit import audit
from projections.replay.verifier import verify
from service.access.keys import Key
from service.usecases.caller import Caller
from workers.ledger.scoring import score_next


def match_of(game="guandan", seed=1, deals=2, options=None, fault=None, **names):
    """The events of a match that is played to the end of its deals."""
    plan = Plan(deals, options or {}, fault, interruptions=False)
    return simulate(game, seed, plan, **names).events


def matches_of(count, seed=1, **how):
    return [played.events for played in islice(hall(seed, **{"rooms": 3, "players": 12} | how), count)]


def lines_of(events):
    return [json.dumps(event, ensure_ascii=False).encode() for event in events]


def batch_of(events):
    return decode_lines(lines_of(events), None, 1)


def written(path, events):
    path.write_bytes(b"".join(line + b"\n" for line in lines_of(events)))
    return path


def send(database, events, rooms=None):
    return append(database, batch_of(events), rooms)


def operator(database, key="key"):
    """A caller for use cases, who wakes no worker."""
    return Caller(Key(key, "operator", None, None, datetime.now(UTC), None, None), database, lambda job: None)


def score_all(database):
    while score_next(database):
        pass


def send_and_score(database, events):
    send(database, events)
    score_all(database)


def rows(database, query, *values):
    with database.connection() as connection:
        cursor = connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None


def audit_of(database, match):
    with database.connection() as connection:
        return audit(connection, find_match(connection, match))


def report_of(events):
    """What `paipu verify --json` prints for one match."""
    [report] = verify([batch_of(events)])
    return json.loads(json.dumps(report))


def entries(database):
    """Every entry as (match, seq, kind, account, points); the house's account is None."""
    query = "SELECT match, seq, kind, player, points FROM entries JOIN matches ON no = match_no"
    return rows(database, query + " ORDER BY 1, 2, 3, 4, 5")


def overpaid(events, points=50):
    """The match with its first paying `settled` taking more from seat 0 for seat 1, and that event's seq."""
    settled = next(event for event in events if event["type"] == "settled" and any(event.get("points", ())))
    paid = [settled["points"][0] - points, settled["points"][1] + points, *settled["points"][2:]]
    return [event | {"points": paid} if event is settled else event for event in events], settled["seq"]


def figures(database, players):
    """Each player's balance and due."""
    with database.connection() as connection:
        return [balance_of(connection, player) for player in players]


def renumbered(events):
    return [event | {"seq": seq} for seq, event in enumerate(events, 1)]


def paid_late(events):
    """The match with its first `settled` after the next `dealt` (H7)."""
    place = next(place for place, event in enumerate(events) if event["type"] == "settled")
    assert events[place + 1]["type"] == "dealt"
    return renumbered([*events[:place], events[place + 1], events[place], *events[place + 2 :]])


def paid_twice(events):
    """The match with its first `settled` sent again under the next seq (H8)."""
    place = next(place for place, event in enumerate(events) if event["type"] == "settled")
    return renumbered([*events[: place + 1], *events[place:]])


def payments(match, players, paid, room="r", game="wuhan", **started):
    """A match of bare payments, whose balances are plain to see: `paid` has points by Shanghai's time."""
    moves = [{"type": "settled", "at": f"{time}:00+08:00", "points": points} for time, points in paid.items()]
    about = {"type": "match_started", "at": moves[0]["at"], "game": game, "room": room, "players": [*players]}
    return renumbered(
        {"match": match} | event for event in [about | started, *moves, {"type": "match_ended"}]
    )
