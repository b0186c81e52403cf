"""Holding streams of events and decisions against their leaves, to find a row changed, removed or added."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from events.seal.formats import Head, Stream
from events.seal.stored import Run, leaf_bodies
from events.seal.tree import HASH_BYTES
from events.store.database import Connection, Database
from events.store.faults import Fault
from events.store.lines import stored_seqs
from events.store.stretches import Stretches, merged, without

STREAMS_PER_STEP = 500
STRETCHES_SHOWN = 5


class StoredLeaf(NamedTuple):
    number: int
    first: int
    last: int
    hashes: bytes

    @property
    def head(self) -> Head:
        return Head(self.number, self.hashes[:HASH_BYTES])


def check_other_streams(database: Database) -> Iterator[Fault]:
    """The streams of decisions that are no stored match's."""
    streams = """
        (SELECT DISTINCT stream FROM leaves WHERE stream > %(after)s ORDER BY 1 LIMIT %(size)s)
        UNION (
            SELECT DISTINCT stream FROM decisions WHERE stream > %(after)s AND (
                SELECT no FROM matches WHERE starts_with(stream, 'match:') AND match = substr(stream, 7)
            ) IS NULL ORDER BY 1 LIMIT %(size)s
        ) ORDER BY 1 LIMIT %(size)s
    """
    of_streams = "SELECT stream, number, first, last, hashes FROM leaves WHERE stream = ANY(%s) ORDER BY 1, 2"
    after = ""
    while True:
        with database.snapshot() as connection:
            names = [
                name for (name,) in connection.execute(streams, {"after": after, "size": STREAMS_PER_STEP})
            ]
            leaves: dict[Stream, list[StoredLeaf]] = {Stream(True, name): [] for name in names}
            for name, *leaf in connection.execute(of_streams, [names], binary=True):
                leaves[Stream(True, name)].append(StoredLeaf(*leaf))
            faults = check_streams(connection, leaves)
        yield from faults
        if len(names) < STREAMS_PER_STEP:
            return
        after = names[-1]


def check_streams(
    connection: Connection, leaves: Mapping[Stream, list[StoredLeaf]], unread: Container[Stream] = ()
) -> list[Fault]:
    """Each stream's leaves are in order. A row that is in none must be queued for one.

    The `unread` streams' lines are not to be had, so only their numbers are held to their leaves.
    """
    stored = _stored(connection, leaves)
    changed = _changed(connection, {stream: own for stream, own in leaves.items() if stream not in unread})
    sealed = {stream: merged((leaf.first, leaf.last) for leaf in own) for stream, own in leaves.items()}
    loose = {stream: rest for stream in leaves if (rest := without(stored[stream], sealed[stream]))}
    queued = _queued(connection, loose) if loose else {}
    faults = []
    for stream, own in leaves.items():
        removed = without(sealed[stream], stored[stream])
        added = without(loose.get(stream, []), merged(queued.get(stream, [])))
        # A leaf that has lost a row differs for that reason already.
        altered = [run for run in sorted(changed[stream]) if without([run], removed) == [run]]
        if removed:
            faults.append(_fault("removed", stream, "sealed, but no longer stored", removed))
        if altered:
            faults.append(_fault("changed", stream, "changed since it was sealed, within", altered))
        if added:
            faults.append(
                _fault("added", stream, "stored, but neither sealed nor queued for the seal", added)
            )
        if sum(leaf.last - leaf.first + 1 for leaf in own) != sum(b - a + 1 for a, b in sealed[stream]):
            faults.append(_fault("changed", stream, "sealed more than once, within", sealed[stream]))
    return faults


def _fault(kind: str, stream: Stream, what: str, stretches: Stretches) -> Fault:
    shown = [str(a) if a == b else f"{a} to {b}" for a, b in stretches[:STRETCHES_SHOWN]]
    numbers = ", ".join(shown) + (" and more" if len(stretches) > STRETCHES_SHOWN else "")
    place = f"decision {numbers} of {stream.name!r}" if stream.decisions else f"seq {numbers}"
    return Fault(kind, f"{what}: {place}".replace("within:", "within"), stream.match)


def _changed(connection: Connection, leaves: Mapping[Stream, list[StoredLeaf]]) -> dict[Stream, Stretches]:
    """Each leaf follows the stored one before it, so that one change is one fault."""
    links = [
        (Run(stream, leaf.first, leaf.last), own[index - 1].head if index else Head(), leaf.head)
        for stream, own in leaves.items()
        for index, leaf in enumerate(own)
    ]
    changed: dict[Stream, Stretches] = defaultdict(list)
    bodies = leaf_bodies(connection, [run for run, _, _ in links])
    for (run, before, head), body in zip(links, bodies, strict=True):
        if before.leaves < 0 or before.extended(run.stream, run.first, body) != head:
            changed[run.stream].append((run.first, run.last))
    return changed


def _stored(connection: Connection, streams: Collection[Stream]) -> dict[Stream, Stretches]:
    """Rows are in one unbroken stretch as long as their number less their rank stays the same."""
    query = """
        SELECT NULL, name, min(number), max(number) FROM unnest(%(names)s::text[]) AS name, LATERAL (
            SELECT number, number - row_number() OVER (ORDER BY number) AS stretch
            FROM decisions WHERE stream = name
        ) AS ranked GROUP BY name, stretch
    """
    found = _by_stream(connection, query, streams)
    played = {s.match_no: s for s in streams if s.match_no is not None and not s.decisions}
    for no, stretches in stored_seqs(connection, played).items():
        found[played[no]] = stretches
    return found


def _queued(connection: Connection, streams: Collection[Stream]) -> dict[Stream, Stretches]:
    query = """
        SELECT match_no, stream, first, last FROM unsealed
        WHERE match_no = ANY(%(numbers)s::bigint[]) OR stream = ANY(%(names)s::text[])
    """
    return _by_stream(connection, query, streams)


def _by_stream(connection: Connection, query: str, streams: Iterable[Stream]) -> dict[Stream, Stretches]:
    keyed = {(None, s.name) if s.decisions else (s.match_no, None): s for s in streams}
    values = {
        "numbers": [no for no, name in keyed if name is None],
        "names": [name for _, name in keyed if name is not None],
    }
    found: dict[Stream, Stretches] = defaultdict(list)
    for no, name, first, last in sorted(connection.execute(query, values), key=lambda row: row[2]):
        found[keyed[no, name]].append((first, last))
    return found
