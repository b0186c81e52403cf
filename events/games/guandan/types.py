"""Guandan's events, as frozen values."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from events.games.guandan.cards import Card, Kind, Level, Rank
from events.games.guandan.options import Options
from events.model.limits import MAX_LIST_LENGTH
from events.model.options import recorded_type
from events.model.types import Count, Dealt, Event, MatchStarted, Part, Seat, Seats, Settled

Hand = Annotated[tuple[Card, ...], Meta(max_length=MAX_LIST_LENGTH)] | None


if TYPE_CHECKING:
    GuandanOptions = Part
else:
    GuandanOptions = recorded_type(Options, "GuandanOptions", __name__)


class Start(Part, frozen=True):
    """Where a record that begins in the middle of a match takes it up."""

    levels: tuple[Level, Level]
    order: Seats | None = None
    firsts: tuple[Count, Count, Count, Count] | None = None
    lasts: tuple[Count, Count, Count, Count] | None = None
    failures: tuple[Count, Count] | None = None

    def __post_init__(self) -> None:
        if self.order is None:
            return
        # A deal is over once a team is out, so any later seats say nothing.
        out = 2 if len(self.order) > 1 and self.order[0] % 2 == self.order[1] % 2 else 3
        if len(self.order) < out or len(set(self.order)) < len(self.order):
            raise ValueError("no deal ends in this order")
        force_setattr(self, "order", self.order[:out])


class StatedReading(Part, frozen=True):
    """How the server read a play."""

    kind: Kind
    rank: Rank | None = None

    def __post_init__(self) -> None:
        if self.kind == "joker_bomb" and self.rank is not None:
            raise ValueError("a joker bomb has no rank")


class GuandanStarted(MatchStarted, frozen=True, kw_only=True, tag="match_started"):
    only_in: ClassVar[str | None] = "guandan"

    game: Literal["guandan"]
    options: GuandanOptions | None = None
    start: Start | None = None


class GuandanDealt(Dealt, frozen=True, kw_only=True, tag="dealt"):
    only_in: ClassVar[str | None] = "guandan"

    hands: tuple[Hand, Hand, Hand, Hand]
    level: Level | None = None
    shown: Card | None = None


class GuandanSettled(Settled, frozen=True, kw_only=True, tag="settled"):
    """A `settled` with `levels` or `order`; one with neither is a plain `Settled`."""

    only_in: ClassVar[str | None] = "guandan"

    levels: tuple[Level, Level] | None = None
    order: Seats | None = None

    def plainest(self) -> Event:
        if self.levels is None and self.order is None:
            return Settled(match=self.match, seq=self.seq, at=self.at, meta=self.meta, points=self.points)
        return self


class GuandanMove(Event, frozen=True, kw_only=True):
    only_in: ClassVar[str | None] = "guandan"


class TributePaid(GuandanMove, frozen=True, kw_only=True, tag="tribute_paid"):
    seat: Seat
    to: Seat
    card: Card


class TributeReturned(GuandanMove, frozen=True, kw_only=True, tag="tribute_returned"):
    seat: Seat
    to: Seat
    card: Card


class TributeRefused(GuandanMove, frozen=True, kw_only=True, tag="tribute_refused"):
    seats: Seats | None = None


class Played(GuandanMove, frozen=True, kw_only=True, tag="played"):
    seat: Seat
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MAX_LIST_LENGTH)]
    claim: StatedReading | None = field(default=None, name="as")


class Passed(GuandanMove, frozen=True, kw_only=True, tag="passed"):
    seat: Seat


EVENT_TYPES = (
    GuandanStarted,
    GuandanDealt,
    GuandanSettled,
    TributePaid,
    TributeReturned,
    TributeRefused,
    Played,
    Passed,
)
