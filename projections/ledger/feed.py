"""Ledger entries and findings in the order of the seal's leaves, which no late commit can slip behind."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby, islice
from typing import Any

import msgspec

from events.refusals import Conflict, Invalid
from events.seal.stored import frontier_at, tree_size
from events.store.database import Connection
from projections.ledger.decisions import HOUSE, Adjusted, Scored, entries_of, read_decision

LEAVES_PER_READ = 50
_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,9})-([0-9a-f]{16})")

Item = dict[str, Any]


@dataclass(frozen=True, slots=True)
class FeedPage:
    items: list[Item]
    # Never None: at the end, it is where to poll from.
    next: str
    more: bool


def feed(connection: Connection, rooms: Collection[str] | None, after: str | None, limit: int) -> FeedPage:
    """Needs a snapshot."""
    size = tree_size(connection)
    start = _place_of(connection, after, size) if after else (0, 0)
    found = list(islice(_items_from(connection, rooms, *start), limit + 1))
    more = len(found) > limit
    place = found.pop()[0] if more else (size, 0)
    return FeedPage([item for _, item in found], _cursor(connection, *place), more)


def _cursor(connection: Connection, position: int, taken: int) -> str:
    """A leaf, how many of its items were given, and the root of all the history that they came from."""
    root = frontier_at(connection, position + bool(taken)).root()
    return f"{position}-{taken}-{root.hex()[:16]}"


def _place_of(connection: Connection, cursor: str, size: int) -> tuple[int, int]:
    parts = _CURSOR.fullmatch(cursor)
    if not parts:
        raise Invalid("`after` is not a cursor that the feed gave", field="after")
    position, taken = int(parts[1]), int(parts[2])
    if position + bool(taken) > size or _cursor(connection, position, taken) != cursor:
        raise Conflict(
            "this cursor is from history that the store doesn't have, as after a restore of an older backup; "
            "read the feed again from its start, and compare the items' ids"
        )
    return position, taken


def _items_from(
    connection: Connection, rooms: Collection[str] | None, position: int, taken: int
) -> Iterator[tuple[tuple[int, int], Item]]:
    query = """
        SELECT position, decision.number, line FROM (
            SELECT position, first, last, (SELECT match FROM matches WHERE no = match_no) FROM leaves
            WHERE decisions AND match_no IS NOT NULL AND position >= %(position)s
              AND (%(rooms)s::text[] IS NULL
                   OR (SELECT room FROM matches WHERE no = match_no) = ANY(%(rooms)s))
            ORDER BY position LIMIT %(leaves)s
        ) AS leaf LEFT JOIN LATERAL (
            SELECT number, line FROM decisions
            WHERE stream = 'match:' || match AND number BETWEEN first AND last OFFSET 0
        ) AS decision ON true
        ORDER BY position, decision.number
    """
    start = position, taken
    values = {"rooms": None if rooms is None else list(rooms), "leaves": LEAVES_PER_READ}
    while rows := connection.execute(query, values | {"position": position}, binary=True).fetchall():
        for leaf, decisions in groupby(rows, key=lambda row: row[0]):
            items = (item for _, n, line in decisions if line for item in _items_of(read_decision(line), n))
            for index, item in enumerate(items):
                if (leaf, index) >= start:
                    yield (leaf, index), item
        position = rows[-1][0] + 1


def _items_of(decision: Scored | Adjusted, number: int) -> Iterator[Item]:
    """A cursor counts these, so their order must never change.

    An id depends on the play alone where it can, so play that is sent again after a restore has the same.
    """
    about = {"match": decision.match, "room": decision.room}
    occasion = (number, decision.at) if isinstance(decision, Adjusted) else ()
    for entry in entries_of(decision):
        named = {"id": _id(decision.match, entry.seq, entry.kind, entry.seat, *occasion), "type": "entry"}
        yield named | about | entry._asdict() | {"seat": None if entry.seat == HOUSE else entry.seat}
    for flag in decision.findings if isinstance(decision, Scored) else ():
        named = {"id": _id(decision.match, flag.seq, "finding"), "type": "finding"}
        player = None if flag.seat is None else decision.players[flag.seat]
        yield named | about | msgspec.structs.asdict(flag) | {"player": player}


def _id(*parts: object) -> str:
    return sha256("\n".join(map(str, parts)).encode()).hexdigest()[:32]
