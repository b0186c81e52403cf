"""What the service decided, in the order of the seal's leaves, which no late commit can slip behind."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice

import msgspec

from events.languages import Sentence
from events.refusals import Conflict, Invalid
from events.seal.stored import frontier_at, tree_size
from events.store.database import Connection
from events.store.shorthand import in_full
from projections.declared import declared
from projections.ledger.decisions import HOUSE, Adjusted, Scored, entries_of, read_decision
from projections.ledger.feed_source import FeedSource, Item, item_id

DEFAULT_TYPES = ("entry", "finding")
TYPES = (*DEFAULT_TYPES, "dispute", "alert")
LEAVES_PER_READ = 50
_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,9})-([0-9a-f]{16})")


@dataclass(frozen=True, slots=True)
class FeedPage:
    items: list[Item]
    # Never None: at the end, it is where to poll from.
    next: str
    more: bool


def feed(
    connection: Connection,
    rooms: Collection[str] | None,
    after: str | None,
    limit: int,
    types: Collection[str] = DEFAULT_TYPES,
) -> FeedPage:
    """Needs a snapshot. A cursor marks a place in the whole feed, whatever the rooms and types."""
    size = tree_size(connection)
    start = _place_of(connection, after, size) if after else (0, 0)
    wanted = (
        (place, item)
        for place, item in _items_from(connection, rooms, types, start[0])
        if place >= start and item["type"] in types and (rooms is None or item["room"] in rooms)
    )
    found = list(islice(wanted, limit + 1))
    more = len(found) > limit
    place = found.pop()[0] if more else (size, 0)
    return FeedPage([item for _, item in found], _cursor(connection, *place), more)


def _cursor(connection: Connection, position: int, taken: int) -> str:
    """A leaf, how many of its items were passed, and the root of all the history that they came from."""
    root = frontier_at(connection, position + bool(taken)).root()
    return f"{position}-{taken}-{root.hex()[:16]}"


def _place_of(connection: Connection, cursor: str, size: int) -> tuple[int, int]:
    parts = _CURSOR.fullmatch(cursor)
    if not parts:
        raise Invalid(
            Sentence("`after` is not a cursor that the feed gave", "`after` 不是事件流给出的游标"),
            field="after",
        )
    position, taken = int(parts[1]), int(parts[2])
    if position + bool(taken) > size or _cursor(connection, position, taken) != cursor:
        raise Conflict(
            Sentence(
                "this cursor is from history that the store doesn't have, as after a restore of an older "
                "backup; read the feed again from its start, and compare the items' ids",
                "此游标指向的历史不在存储中（例如恢复了较早的备份）；请从头重读事件流，并比对各条目的 id",
            )
        )
    return position, taken


def _items_from(
    connection: Connection, rooms: Collection[str] | None, types: Collection[str], position: int
) -> Iterator[tuple[tuple[int, int], Item]]:
    """Every item of the leaves that may hold a wanted one, with its leaf and its index there."""
    query = """
        SELECT position, leaf.stream, decision.number, line FROM (
            (SELECT position, first, last,
                    'match:' || (SELECT match FROM matches WHERE no = match_no) AS stream
             FROM leaves
             WHERE %(of_matches)s AND decisions AND match_no IS NOT NULL AND position >= %(position)s
               AND (%(rooms)s::text[] IS NULL
                    OR (SELECT room FROM matches WHERE no = match_no) = ANY(%(rooms)s))
             ORDER BY position LIMIT %(leaves)s)
            UNION ALL
            (SELECT position, first, last, stream FROM leaves
             WHERE stream IS NOT NULL AND position >= %(position)s
               AND split_part(stream, ':', 1) = ANY(%(kinds)s::text[])
             ORDER BY position LIMIT %(leaves)s)
            ORDER BY position LIMIT %(leaves)s
        ) AS leaf LEFT JOIN LATERAL (
            SELECT number, line FROM decisions
            WHERE stream = leaf.stream AND number BETWEEN first AND last OFFSET 0
        ) AS decision ON true
        ORDER BY position, decision.number
    """
    values = {
        "rooms": None if rooms is None else list(rooms),
        "of_matches": not set(types).isdisjoint(DEFAULT_TYPES),
        "kinds": [kind for kind, source in _sources().items() if source.type in types],
        "leaves": LEAVES_PER_READ,
    }
    while rows := connection.execute(query, values | {"position": position}, binary=True).fetchall():
        for leaf, decisions in groupby(rows, key=lambda row: row[0]):
            items = (
                item
                for _, stream, number, line in decisions
                if line
                for item in _items_of(connection, stream, number, in_full(line))
            )
            yield from (((leaf, index), item) for index, item in enumerate(items))
        position = rows[-1][0] + 1


@cache
def _sources() -> dict[str, FeedSource]:
    return {source.kind: source for source in declared(FeedSource)}


def _items_of(connection: Connection, stream: str, number: int, line: bytes) -> Iterator[Item]:
    kind = stream.partition(":")[0]
    if kind == "match":
        return _match_items(read_decision(line), number)
    return iter(_sources()[kind].items(connection, stream, number, line))


def _match_items(decision: Scored | Adjusted, number: int) -> Iterator[Item]:
    """A cursor counts these, so their order must never change.

    An id depends on the play alone where it can, so play that is sent again after a restore has the same.
    """
    about = {"match": decision.match, "room": decision.room}
    occasion = (number, decision.at) if isinstance(decision, Adjusted) else ()
    posted = {"cause": decision.cause if isinstance(decision, Adjusted) else None}
    for entry in entries_of(decision):
        named = {"id": item_id(decision.match, entry.seq, entry.kind, entry.seat, *occasion), "type": "entry"}
        yield named | about | entry._asdict() | posted | {"seat": None if entry.seat == HOUSE else entry.seat}
    for flag in decision.findings if isinstance(decision, Scored) else ():
        named = {"id": item_id(decision.match, flag.seq, "finding"), "type": "finding"}
        player = None if flag.seat is None else decision.players[flag.seat]
        yield named | about | msgspec.structs.asdict(flag) | {"player": player}
