"""The events that every game has, as frozen values.

These types only accept or refuse, quickly. `schemas.py` defines an event and says what is wrong with one.
"""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

from events.model.ids import is_id
from events.model.limits import MAX_LIST_LENGTH, MAX_OPTION, MAX_POINTS, MAX_SEQ, MAX_TEXT_LENGTH

SEATS = (0, 1, 2, 3)

Seat = Annotated[int, Meta(ge=0, le=3)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_LIST_LENGTH)]
Positive = Annotated[int, Meta(ge=1, le=MAX_OPTION)]
Count = Annotated[int, Meta(ge=0, le=MAX_OPTION)]
Figure = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Points = tuple[Figure, Figure, Figure, Figure]
Fund = Annotated[int, Meta(ge=0, le=MAX_POINTS)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An object inside an event."""


class Event(Part, frozen=True, kw_only=True, tag_field="type"):
    """What every line of a record has."""

    # The one game that may have this event, or None if any may.
    only_in: ClassVar[str | None] = None

    match: str
    seq: Annotated[int, Meta(ge=1, le=MAX_SEQ)]
    at: Annotated[datetime, Meta(tz=True)] | None = None
    meta: dict[str, Any] | None = None

    def plainest(self) -> "Event":
        """This event as the most general type that holds it, so that a line has one value."""
        return self


class MatchStarted(Event, frozen=True, kw_only=True, tag="match_started"):
    """Each game has a subclass, with its own options."""

    game: str
    room: str
    players: tuple[str, str, str, str]
    options: Part | None = None
    sitting: str | None = None
    server: str | None = None

    def __post_init__(self) -> None:
        if len(set(self.players)) < len(SEATS) or not all(map(is_id, (self.room, *self.players))):
            raise ValueError("a match needs a room and four different players")
        if not all(is_id(name) for name in (self.sitting, self.server) if name is not None):
            raise ValueError("a sitting and a server are named by ids")


class Dealt(Event, frozen=True, kw_only=True, tag="dealt"):
    """Each game has a subclass, with its own hands."""

    funds: tuple[Fund, Fund, Fund, Fund] | None = None


class Settled(Event, frozen=True, kw_only=True, tag="settled"):
    points: Points | None = None

    def __hash__(self) -> int:
        # Python gives -1 and -2 one hash, and both are everyday points.
        return hash((*astuple(self), repr(self.points)))


class PlayerQuit(Event, frozen=True, kw_only=True, tag="player_quit"):
    seat: Seat


class MatchEnded(Event, frozen=True, kw_only=True, tag="match_ended"):
    expired: bool | None = None


class Noted(Event, frozen=True, kw_only=True, tag="noted"):
    what: Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
    seat: Seat | None = None


EVENT_TYPES = (Settled, PlayerQuit, MatchEnded, Noted)
