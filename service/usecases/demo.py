"""Filling a store with the demo's hall."""

from datetime import datetime, time, timedelta
from itertools import chain
from zoneinfo import ZoneInfo

import msgspec

from events.games import GAME_NAMES
from events.model.decode import decode_lines
from events.refusals import Conflict
from events.store.importing import import_batches
from events.store.matches import matches_named
from events.store.selection import Selection, count_matches
from projections.ledger.rooms import DEFAULT_ZONE
from projections.matches.names import set_name
from service.demo.hall import PLAYERS, week_of
from service.demo.side_rooms import GUESTS, PRIZE_ROOM, PRIZES, REGULARS, bad_release, cheating_pair
from service.runtime.inline_work import wait_until_scored
from service.usecases import prizes, statements
from service.usecases.caller import Caller
from workers.jobs.alerts import watch

_CALLED = ("模拟玩家", PLAYERS), ("模拟常客", REGULARS), ("模拟茶客", GUESTS)


def fill_demo(caller: Caller) -> None:
    """Add the demo's matches that the store lacks. One that holds only other matches is refused."""
    database, zone = caller.database, ZoneInfo(DEFAULT_ZONE)
    evening = datetime.combine(datetime.now(zone), time(21), zone)
    played = chain(
        *(week_of(game, evening) for game in GAME_NAMES), bad_release(evening), cheating_pair(evening)
    )
    matches = {events[0]["match"]: events for events in played}
    with database.connection() as connection:
        stored = matches_named(connection, matches)
        others = count_matches(connection, Selection()) - len(stored)
    if others and not stored:
        raise Conflict(
            "This store holds other matches, and the demo won't mix simulated ones in. "
            "Run `paipu serve` on it, or give the demo another --data."
        )
    missing = [events for match, events in matches.items() if match not in stored and not others]
    if missing:
        with database.connection() as connection:
            for title, players in _CALLED:
                for number, player in enumerate(players, 1):
                    set_name(connection, player, f"{title}{number}")
        lines = (list(map(msgspec.json.encode, events)) for events in missing)
        import_batches(database, (decode_lines(match, "demo", 1) for match in lines))
    wait_until_scored(database)
    if any(events[0]["room"] == PRIZE_ROOM for events in missing):
        prizes.set_plan(caller, PRIZE_ROOM, "points", PRIZES)
        statements.close(caller, PRIZE_ROOM, "day", (evening - timedelta(days=2)).date())
    watch(database)
