"""The demo's two small rooms: one with prizes and a bad release, and one with a cheating pair."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from random import Random
from typing import Any

from events.games import GAME_NAMES
from projections.games.cast import Cast
from projections.games.game import Plan
from projections.games.simulator import hall, simulate

PRIZE_ROOM = "cup"
PRIZES = (300, 200, 100)
GOOD_BUILD, BAD_BUILD = "2.3.0", "2.4.0"
GOOD_MATCHES, BAD_MATCHES = 24, 10
REGULARS = [f"regular-{number}" for number in range(1, 9)]

FRIENDS_ROOM = "teahouse"
# The first feeds the second.
GUESTS = [f"guest-{number}" for number in range(1, 7)]
FRIENDS_MATCHES = 10

# The game whose deals are the shortest, so that the demo starts soon.
_GAME = GAME_NAMES[-1]


def bad_release(evening: datetime) -> Iterator[list[dict[str, Any]]]:
    """A clean evening the day before yesterday, and last night a new build that pays wrongly."""
    random = Random("demo release")
    for number in range(GOOD_MATCHES + BAD_MATCHES):
        bad = number >= GOOD_MATCHES
        started, *rest = simulate(
            _GAME,
            number,
            Plan(1, {}, "wrong_settlement" if bad else None, interruptions=False),
            match=f"sim-demo-{PRIZE_ROOM}-{number + 1}",
            room=PRIZE_ROOM,
            players=random.sample(REGULARS, 4),
            start=evening - timedelta(days=1 if bad else 2, hours=3) + timedelta(minutes=5 * number),
        ).events
        yield [started | {"server": BAD_BUILD if bad else GOOD_BUILD}, *rest]


def cheating_pair(evening: datetime) -> Iterator[list[dict[str, Any]]]:
    start, cast = evening - timedelta(days=3), Cast(("feeding",))
    played = hall(
        1, [_GAME], rooms=[FRIENDS_ROOM], players=GUESTS, deals=4, options={}, start=start, cast=cast
    )
    for number, match in enumerate(islice(played, FRIENDS_MATCHES), 1):
        # The simulator's own id depends on the date, and a later start of the demo must find these again.
        yield [event | {"match": f"sim-demo-{FRIENDS_ROOM}-{number}"} for event in match.events]
