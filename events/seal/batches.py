"""Turning queued runs into leaves. The same rows always give the same leaves, which a recovery relies on."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from events.seal.formats import Head, Stream, streams_of
from events.seal.stored import Run, leaf_bodies
from events.seal.tree import HASH_BYTES, Frontier
from events.store.database import Connection
from events.store.rows import MatchRows, Row
from events.store.stretches import merged

# With every line at its limit, a leaf still fits in one PostgreSQL value.
LEAF_LINES = 1_000

LEAVES = MatchRows(
    "leaves",
    {
        "match_no": "int8",
        "stream": "text",
        "decisions": "bool",
        "position": "int8",
        "number": "int4",
        "first": "int4",
        "last": "int4",
        "hashes": "bytea",
    },
)


@dataclass(frozen=True, slots=True)
class Growth:
    """What a batch adds to the tree."""

    leaves: list[Row]
    # Afterwards, for every stream that it touches and the other stream of the same match.
    heads: dict[Stream, Head]


def grow(connection: Connection, frontier: Frontier, batch: Sequence[int]) -> Growth:
    """Add a batch's leaves to `frontier`. Nothing is written."""
    runs = _runs(connection, batch)
    heads = _heads(connection, {run.stream for run in runs})
    leaves = []
    for (stream, first, last), body in zip(runs, leaf_bodies(connection, runs), strict=True):
        head = heads[stream] = heads[stream].extended(stream, first, body)
        owner = stream.match_no, stream.name if stream.match_no is None else None, stream.decisions
        leaves.append((*owner, frontier.size, head.leaves, first, last, frontier.add(head.hash)))
    return Growth(leaves, heads)


def _runs(connection: Connection, batch: Sequence[int]) -> list[Run]:
    query = """
        SELECT stream IS NOT NULL,
               coalesce(stream, (SELECT match FROM matches WHERE no = match_no), ''),
               coalesce(match_no, (
                   SELECT no FROM matches WHERE starts_with(stream, 'match:') AND match = substr(stream, 7)
               )),
               firsts, lasts
        FROM (
            SELECT match_no, stream, array_agg(first) AS firsts, array_agg(last) AS lasts, min(id) AS id
            FROM unsealed WHERE id = ANY(%b::bigint[]) GROUP BY match_no, stream
        ) AS queued ORDER BY id
    """
    return [
        Run(Stream(*stream), start, min(start + LEAF_LINES - 1, last))
        for *stream, firsts, lasts in connection.execute(query, [list(batch)], binary=True)
        for first, last in merged(zip(firsts, lasts, strict=True))
        for start in range(first, last + 1, LEAF_LINES)
    ]


def _heads(connection: Connection, streams: Collection[Stream]) -> dict[Stream, Head]:
    of_matches = """
        SELECT no, kind, number, hashes
        FROM unnest(%b::bigint[]) AS no, unnest(ARRAY[false, true]) AS kind, LATERAL (
            SELECT number, hashes FROM leaves WHERE match_no = no AND decisions = kind
            ORDER BY number DESC LIMIT 1
        ) AS head
    """
    of_others = """
        SELECT name, number, hashes FROM unnest(%b::text[]) AS name, LATERAL (
            SELECT number, hashes FROM leaves WHERE stream = name ORDER BY number DESC LIMIT 1
        ) AS head
    """
    matches = {s.match_no: streams_of(s.match or "", s.match_no) for s in streams if s.match_no is not None}
    heads: dict[Stream, Head] = defaultdict(Head)
    for no, decisions, number, hashes in connection.execute(of_matches, [list(matches)], binary=True):
        heads[matches[no][decisions]] = Head(number, hashes[:HASH_BYTES])
    if others := [stream.name for stream in streams if stream.match_no is None]:
        for name, number, hashes in connection.execute(of_others, [others], binary=True):
            heads[Stream(True, name)] = Head(number, hashes[:HASH_BYTES])
    return heads
