"""How a kind of stream gives items to the feed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from events.store.database import Connection

Item = dict[str, Any]


@dataclass(frozen=True, slots=True)
class FeedSource:
    """The feed finds any that a module of `projections` declares."""

    # Of its streams: "case" for "case:ID".
    kind: str
    # Of its items.
    type: str
    # One decision's items, given its stream, number and line. A cursor counts them, so they never change.
    # Each has `id`, `type`, `at` and `room`; one with no room is for keys that have every room.
    items: Callable[[Connection, str, int, bytes], Iterable[Item]]


def item_id(*parts: object) -> str:
    return sha256("\n".join(map(str, parts)).encode()).hexdigest()[:32]
