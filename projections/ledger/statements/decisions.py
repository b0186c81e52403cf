"""What a room's stream of statements holds."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

import msgspec
from msgspec import Struct

from events.store.decisions import Decision
from projections.ledger.awards import Award
from projections.ledger.prizes import Part, Plan, Prize, explained
from projections.ledger.statements.periods import Length
from projections.ledger.sums import NO_GAME


class Share(Struct, frozen=True, omit_defaults=True):
    """A player's line. `points` includes `carried`, which is from entries timed before the period."""

    player: str
    points: int
    carried: int
    matches: int
    deals: int
    wins: int
    quits: int
    top_winner: int
    tax: int = 0
    fee: int = 0
    prizes: int = 0
    grants: int = 0


class Unscored(Struct, frozen=True):
    """A match that had stored play which could not be scored when the period was closed."""

    match: str
    missing_seq: int | None
    set_aside: bool


class Scheduled(Decision, frozen=True, kw_only=True, tag="statements_scheduled"):
    length: Length
    automatic: bool
    # When the schedule should next look at the room.
    due_at: datetime


class Heading(Decision, frozen=True, kw_only=True, tag="statement_closed"):
    """A statement without its lines, which is all that a list reads."""

    room: str
    number: int
    length: Length
    # That of the whole day, week or month, though an earlier statement may have covered its start.
    first_day: date
    time_zone: str
    since: datetime
    until: datetime
    house: int
    due_at: datetime
    tax: int = 0
    fee: int = 0
    prizes: int = 0
    grants: int = 0
    plan: Plan | None = None
    unscored: int = 0


class Statement(Heading, frozen=True, kw_only=True, tag="statement_closed"):
    items: list[Share]
    # The lines by game. Version 1.0.0 kept none.
    parts: list[Part] | None = None
    # In the first statement after those of version 1.0.0: what they had taken.
    opening: tuple[Part, ...] = ()
    awarded: tuple[Prize, ...] = ()
    # The newest of those counted in `unscored`.
    held_up: tuple[Unscored, ...] = ()

    def awards(self) -> Iterator[Award]:
        """A prize counts in the last second of the period that it was won in."""
        if plan := self.plan:
            times, reason = (self.until - timedelta(seconds=1), self.at), f"statement:{self.number}"
            for prize in self.awarded:
                why = explained(plan, prize, self.number)
                yield Award(
                    "prize", self.room, prize.player, prize.points, *times, reason, why, plan.game or NO_GAME
                )


read_decision = msgspec.json.Decoder(Scheduled | Statement).decode
read_heading = msgspec.json.Decoder(Scheduled | Heading).decode
read_statement = msgspec.json.Decoder(Statement).decode


def statements_stream(room: str) -> str:
    return f"statements:{room}"
