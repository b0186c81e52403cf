"""The tree as the database holds it: its checkpoints, its nodes, and the lines under its leaves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from events.languages import Sentence
from events.refusals import Conflict
from events.seal.formats import Stream, leaf_body
from events.seal.tree import HASH_BYTES, Frontier, Span, consistency_path, full_subtrees, joined
from events.store.database import Connection
from events.store.lines import read_numbered
from events.store.shorthand import in_full

LINES_AT_ONCE = 5_000


class Broken(Conflict):
    """The database's seal is not what was signed."""


class Published(NamedTuple):
    origin_no: int
    size: int
    note: str
    public_key: str


class Run(NamedTuple):
    """The lines of one stream from `first` to `last`."""

    stream: Stream
    first: int
    last: int


def latest_checkpoint(connection: Connection) -> Published | None:
    query = """
        SELECT origin_no, size, note, (SELECT public_key FROM origins WHERE no = origin_no)
        FROM checkpoints ORDER BY origin_no DESC, size DESC LIMIT 1
    """
    row = connection.execute(query).fetchone()
    return Published(*row) if row else None


def tree_size(connection: Connection) -> int:
    [(size,)] = connection.execute("SELECT coalesce(max(position) + 1, 0) FROM leaves")
    return int(size)


def node_hashes(connection: Connection, nodes: Iterable[Span]) -> dict[Span, bytes]:
    """Each full subtree's hash is stored with its last leaf, so a node takes O(log n) rows."""
    parts = {node: list(full_subtrees(node)) for node in set(nodes)}
    wanted = sorted({end - 1 for subtrees in parts.values() for _, end in subtrees})
    query = "SELECT position, hashes FROM leaves WHERE position = ANY(%s::bigint[])"
    rows: dict[int, bytes] = dict(connection.execute(query, [wanted], binary=True).fetchall())

    def stored(start: int, end: int) -> bytes:
        offset = ((end - start).bit_length() - 1) * HASH_BYTES
        found = rows.get(end - 1, b"")[offset : offset + HASH_BYTES]
        if len(found) < HASH_BYTES:
            raise Broken(
                Sentence(
                    f"leaf {end - 1} of the seal is missing or damaged; run `paipu check`",
                    f"封存的第 {end - 1} 个叶子缺失或损坏，请运行 `paipu check`",
                )
            )
        return found

    return {node: joined([stored(*subtree) for subtree in subtrees]) for node, subtrees in parts.items()}


def frontier_at(connection: Connection, size: int) -> Frontier:
    subtrees = list(full_subtrees((0, size)))
    hashes = node_hashes(connection, subtrees)
    return Frontier(size, [hashes[subtree] for subtree in subtrees])


def consistency_proof(connection: Connection, older: int, newer: int) -> list[bytes]:
    path = consistency_path(older, newer)
    hashes = node_hashes(connection, path)
    return [hashes[node] for node in path]


def leaf_bodies(connection: Connection, runs: Sequence[Run]) -> Iterator[bytes]:
    """Each run's lines, as `formats.leaf_body` joins them."""
    lot: list[Run] = []
    lines = 0
    for run in runs:
        lot.append(run)
        lines += run.last - run.first + 1
        if lines >= LINES_AT_ONCE:
            yield from _bodies(connection, lot)
            lot, lines = [], 0
    yield from _bodies(connection, lot)


def _bodies(connection: Connection, runs: Sequence[Run]) -> Iterator[bytes]:
    query = """
        SELECT ARRAY(
            SELECT line FROM decisions
            WHERE stream = run.stream AND number BETWEEN run.first AND run.last ORDER BY number
        )
        FROM unnest(%b::text[], %b::integer[], %b::integer[])
            WITH ORDINALITY AS run (stream, first, last, place)
        ORDER BY place
    """
    decided = [(stream.name, first, last) for stream, first, last in runs if stream.decisions]
    played = [(stream.match_no or 0, first, last) for stream, first, last in runs if not stream.decisions]
    columns = list(map(list, zip(*decided, strict=True)))
    decisions = iter(connection.execute(query, columns, binary=True).fetchall() if decided else ())
    events = iter(read_numbered(connection, played))
    for run in runs:
        yield leaf_body([*map(in_full, next(decisions)[0])] if run.stream.decisions else next(events).lines)
