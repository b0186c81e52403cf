"""The events that every game has, as frozen values."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

MAX_SEQ = 1_000_000
MAX_OPTION = 1_000_000
MAX_POINTS = 10**15
SEATS = (0, 1, 2, 3)

Seat = Annotated[int, Meta(ge=0, le=3)]
Positive = Annotated[int, Meta(ge=1, le=MAX_OPTION)]
Count = Annotated[int, Meta(ge=0, le=MAX_OPTION)]
Figure = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Points = tuple[Figure, Figure, Figure, Figure]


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


class MatchStarted(Event, frozen=True, kw_only=True, tag="match_started"):
    """Each game has a subclass, with its own options."""

    game: str
    room: str
    players: tuple[str, str, str, str]
    options: Part | None = None


class Dealt(Event, frozen=True, kw_only=True, tag="dealt"):
    """Each game has a subclass, with its own hands."""


class Settled(Event, frozen=True, kw_only=True, tag="settled"):
    points: Points | None = None


class PlayerQuit(Event, frozen=True, kw_only=True, tag="player_quit"):
    seat: Seat


class MatchEnded(Event, frozen=True, kw_only=True, tag="match_ended"):
    pass


class Noted(Event, frozen=True, kw_only=True, tag="noted"):
    what: str
    seat: Seat | None = None
