"""Reading a match's stored lines, wherever they lie: in rows, in its pack, or in the archive.

Each reading is one statement, so it sees a match either before it is packed or after.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import itemgetter
from struct import unpack
from typing import NamedTuple

from events.languages import Sentence
from events.model.limits import MAX_SEQ
from events.refusals import Conflict, Gone, Refusal
from events.store.archive.reading import fetch, prefetch
from events.store.database import Connection
from events.store.expired import gone
from events.store.frames import DamagedFrame, decompress
from events.store.packs import PACK_COLUMNS, Pack
from events.store.stretches import Stretches, merged, numbers_in, without

# A match's number, and the first and last `seq` wanted.
Span = tuple[int, int, int]


class Lines(NamedTuple):
    """The two run in step."""

    seqs: Sequence[int]
    lines: list[bytes]


class DamagedPack(Conflict):
    """A pack doesn't hold the events that it stands for."""


def read_numbered(connection: Connection, spans: Sequence[Span], limit: int | None = None) -> list[Lines]:
    """Each span's lines in order, up to `limit` of them. A pack is opened only if a span reaches into it.

    No stored line holds a line feed, so a span's rows come as one value, which is far quicker than many.
    """
    query = rf"""
        WITH span AS (
            SELECT * FROM unnest(%(numbers)b::bigint[], %(firsts)b::integer[], %(lasts)b::integer[])
                WITH ORDINALITY AS span (no, first, last, place)
        )
        SELECT NULL::bigint, NULL::bytea, NULL::bytea, pack.* FROM (
            SELECT no, range_agg(int4range(first, last, '[]')) AS wanted FROM span
            WHERE first <= last GROUP BY no
        ) AS asked, LATERAL (
            SELECT {PACK_COLUMNS} FROM packs
            WHERE match_no = no AND (seqs && wanted OR expired_by IS NOT NULL) OFFSET 0
        ) AS pack
        UNION ALL
        SELECT place - 1, seqs, lines, {", ".join(["NULL"] * len(Pack._fields))} FROM span, LATERAL (
            SELECT string_agg(int4send(seq), '') AS seqs, string_agg(line, '\x0a') AS lines FROM (
                SELECT seq, line FROM events WHERE match_no = no AND seq BETWEEN first AND last
                ORDER BY seq LIMIT %(limit)s
            ) AS ordered
        ) AS found WHERE seqs IS NOT NULL
    """
    if not spans:
        return []
    found, packs = [Lines((), []) for _ in spans], []
    for place, seqs, lines, *pack in connection.execute(
        query, _bounds(spans) | {"limit": limit}, binary=True
    ):
        if place is None:
            packs.append(Pack.from_row(pack))
        else:
            found[place] = Lines(unpack(f"!{len(seqs) // 4}i", seqs), lines.split(b"\n"))
    opened = _open(connection, packs)
    for place, (no, first, last) in enumerate(spans):
        if no in opened:
            found[place] = _with_packed(found[place], opened[no], first, last, limit)
    return found


def read_lines(
    connection: Connection, no: int, first: int = 1, last: int = MAX_SEQ, limit: int | None = None
) -> list[tuple[int, bytes]]:
    """One match's stored lines from `first` to `last`, each with its `seq`."""
    [found] = read_numbered(connection, [(no, first, last)], limit)
    return list(zip(*found, strict=False))


def read_spans(connection: Connection, spans: Mapping[int, tuple[int, int]]) -> dict[int, list[bytes]]:
    """For each match number, its stored lines from one `seq` to another, in order."""
    found = read_numbered(connection, [(no, *span) for no, span in spans.items()])
    return {no: lines for no, (_, lines) in zip(spans, found, strict=True)}


def unreadable(connection: Connection, numbers: Iterable[int]) -> dict[int, Refusal]:
    """Those of these matches whose packs can't be opened now, each with what reading it would raise."""
    query = f"SELECT {PACK_COLUMNS} FROM packs WHERE match_no = ANY(%s::bigint[])"
    packs = [Pack.from_row(row) for row in connection.execute(query, [list(numbers)], binary=True)]
    refusals: dict[int, Refusal] = {
        **prefetch(connection, [pack for pack in packs if pack.file_no is not None])
    }
    for pack in packs:
        try:
            if pack.file_no is None:
                _open(connection, [pack])
        except (DamagedPack, Gone) as refusal:
            refusals[pack.no] = refusal
    return refusals


def last_seq(connection: Connection, no: int) -> int:
    query = """
        SELECT greatest((SELECT max(seq) FROM events WHERE match_no = %(no)s),
                        (SELECT upper(seqs) - 1 FROM packs WHERE match_no = %(no)s))
    """
    [(seq,)] = connection.execute(query, {"no": no})
    return int(seq)


def stored_seqs(connection: Connection, numbers: Collection[int]) -> dict[int, Stretches]:
    """Which `seq`s each match has, or had until it expired. No pack is opened."""
    # Rows are in one unbroken stretch as long as their `seq` less their rank stays the same.
    query = """
        SELECT no, min(seq), max(seq) FROM unnest(%(numbers)s::bigint[]) AS no, LATERAL (
            SELECT seq, seq - row_number() OVER (ORDER BY seq) AS stretch FROM events WHERE match_no = no
        ) AS ranked GROUP BY no, stretch
        UNION ALL
        SELECT match_no, lower(stretch), upper(stretch) - 1 FROM packs, unnest(seqs) AS stretch
        WHERE match_no = ANY(%(numbers)s::bigint[])
    """
    found = defaultdict(list)
    for no, first, last in connection.execute(query, {"numbers": list(numbers)}):
        found[no].append((first, last))
    return {no: merged(found[no]) for no in numbers}


def numbers_with_lines(connection: Connection, first: int, last: int) -> set[int]:
    """The match numbers in this range that have events, whether or not `matches` knows them."""
    query = """
        SELECT match_no FROM events WHERE match_no BETWEEN %(first)s AND %(last)s
        UNION SELECT match_no FROM packs WHERE match_no BETWEEN %(first)s AND %(last)s
    """
    return {no for (no,) in connection.execute(query, {"first": first, "last": last})}


def missing_seqs(connection: Connection, no: int, first: int, most: int) -> Stretches:
    """The first and last `seq` of each gap from `first` on, up to `most` gaps."""
    stored = stored_seqs(connection, [no])[no]
    return without([(first, stored[-1][1])], stored)[:most] if stored else []


def seqs_past_gaps(connection: Connection, spans: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """For each match with a gap between two `seq`s, the first one stored after it."""
    # With no pack, it looks at no row beyond that one.
    query = """
        SELECT no, CASE WHEN seqs IS NULL THEN (
            SELECT seq FROM (
                SELECT seq, row_number() OVER (ORDER BY seq) AS place FROM events
                WHERE match_no = no AND seq BETWEEN first AND last
            ) AS stored
            WHERE seq >= first + place LIMIT 1
        ) ELSE (
            SELECT min(lower(stretch)) FROM unnest(seqs + coalesce((
                SELECT range_agg(int4range(seq, seq, '[]')) FROM events
                WHERE match_no = no AND seq BETWEEN first AND last
            ), '{}')) AS stretch
            WHERE lower(stretch) > first AND lower(stretch) <= last
        ) END
        FROM unnest(%(numbers)b::bigint[], %(firsts)b::integer[], %(lasts)b::integer[])
            AS span (no, first, last)
        LEFT JOIN LATERAL (SELECT seqs FROM packs WHERE match_no = no OFFSET 0) AS pack ON true
    """
    if not spans:
        return {}
    rows = connection.execute(query, _bounds([(no, *span) for no, span in spans.items()]))
    return {no: past for no, past in rows if past is not None}


def _open(connection: Connection, packs: Sequence[Pack]) -> dict[int, Lines]:
    for pack in packs:
        if pack.expired_by is not None:
            raise gone(connection, pack.no)
    archived = [pack for pack in packs if pack.frame is None]
    fetched = fetch(connection, archived) if archived else {}
    opened = {}
    for pack in packs:
        try:
            lines = fetched[pack.no] if pack.frame is None else decompress(pack.frame)
        except DamagedFrame:
            raise _damaged(connection, pack.no) from None
        if len(lines) != sum(last - first + 1 for first, last in pack.stretches):
            raise _damaged(connection, pack.no)
        opened[pack.no] = Lines(numbers_in(pack.stretches), lines)
    return opened


def _with_packed(rows: Lines, pack: Lines, first: int, last: int, limit: int | None) -> Lines:
    start, end = bisect_left(pack.seqs, first), bisect_right(pack.seqs, last)
    seqs, lines = pack.seqs[start:end], pack.lines[start:end]
    if rows.seqs:
        both = sorted([*zip(seqs, lines, strict=True), *zip(*rows, strict=False)], key=itemgetter(0))
        seqs, lines = [seq for seq, _ in both], [line for _, line in both]
    return Lines(seqs[:limit], lines[:limit])


def _damaged(connection: Connection, no: int) -> DamagedPack:
    [(match,)] = connection.execute("SELECT (SELECT match FROM matches WHERE no = %s)", [no])
    message = Sentence(
        f"the pack of match {match!r} is damaged; run `paipu check`",
        f"对局 {match!r} 的压缩包已损坏，请运行 `paipu check`",
    )
    return DamagedPack(message, match=match)


def _bounds(spans: Sequence[Span]) -> dict[str, object]:
    """A caller's `seq` can be of any size, and PostgreSQL's integers can't."""
    return {
        "numbers": [no for no, _, _ in spans],
        "firsts": [max(0, min(first, MAX_SEQ + 1)) for _, first, _ in spans],
        "lasts": [max(0, min(last, MAX_SEQ)) for _, _, last in spans],
    }
