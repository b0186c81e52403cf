"""Whether an event repeats another, and whether it belongs to a game."""

import struct
from array import array
from collections.abc import Sequence

import msgspec
from msgspec.structs import astuple, replace

from events.model.types import EVENT_TYPES, Dealt, Event, MatchStarted

# Both lose the order of keys, and keep `true`, `1` and `1.0` apart. The second also loses a time's zone.
_canonical = msgspec.json.Encoder(order="deterministic").encode
_packed = msgspec.msgpack.Encoder(order="deterministic").encode


def fingerprint(event: Event) -> int:
    """64 bits that an event shares with its repeats. They mean nothing to another process."""
    if event.meta is None:
        return hash(event)
    try:
        return hash(_packed(event))
    except OverflowError:  # MessagePack has no integer beyond 64 bits.
        return hash((replace(event, meta=None), _canonical(event.meta)))


def fingerprints(events: Sequence[Event]) -> "array[int]":
    """The fingerprint of each event, in eight bytes apiece."""
    try:
        return array("q", struct.pack(f"{len(events)}q", *map(hash, events)))
    except TypeError:  # A `meta` has no hash.
        return array("q", [hash(event) if event.meta is None else fingerprint(event) for event in events])


def differing_field(a: Event, b: Event) -> str | None:
    """The first field in which two events differ as typed values, or None if one repeats the other."""
    if a == b:
        return None if a.meta is None or _canonical(a.meta) == _canonical(b.meta) else "meta"
    if a.__struct_config__.tag != b.__struct_config__.tag:
        return "type"
    ours, theirs = _by_name(a), _by_name(b)
    return next((name for name in ours | theirs if ours.get(name) != theirs.get(name)), "type")


def foreign_field(event: Event, game: str) -> str | None:
    """The field that makes this an event of some game other than `game`, or None if it is not."""
    if event.only_in in (None, game):
        return None
    if isinstance(event, MatchStarted):
        return "game"
    for shared in EVENT_TYPES:
        if isinstance(event, shared):
            given = (name for name, value in _by_name(event).items() if value is not None)
            return next(name for name in given if name not in shared.__struct_encode_fields__)
    return "hands" if isinstance(event, Dealt) else "type"


def _by_name(event: Event) -> dict[str, object]:
    return dict(zip(event.__struct_encode_fields__, astuple(event), strict=True))
