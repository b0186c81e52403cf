"""Holding each match against its leaves, its signed count, and its own `match_started`."""

from collections.abc import Callable, Iterator
from typing import Any

from events.model.decode import decode
from events.model.malformed import Malformed
from events.model.types import MatchStarted
from events.refusals import Invalid, Refusal
from events.seal.check_streams import StoredLeaf, check_streams
from events.seal.formats import Head, Stream, count_text, count_time, note_text, streams_of
from events.seal.notes import PublicKey
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.expired import UNDECIDED, DroppedMatch, read_dropped
from events.store.faults import Fault
from events.store.lines import DamagedPack, numbers_with_lines, read_spans, unreadable
from events.store.matches import COLUMNS, StoredMatch

MATCHES_PER_STEP = 100
LOWEST, HIGHEST = -(2**63), 2**63 - 1

# The match numbers from `first` to `last`.
Span = dict[str, int]


def check_matches(database: Database, progress: Callable[[int], Any] | None) -> Iterator[Fault]:
    """It goes by ranges of match numbers, so rows of a match that `matches` no longer has are met too."""
    query = """
        SELECT no FROM (
            (SELECT no FROM matches WHERE no >= %(first)s ORDER BY 1 LIMIT %(size)s)
            UNION (SELECT match_no FROM leaf_counts WHERE match_no >= %(first)s ORDER BY 1 LIMIT %(size)s)
        ) AS known ORDER BY no OFFSET %(size)s - 1 LIMIT 1
    """
    first = LOWEST
    while first <= HIGHEST:
        with database.snapshot() as connection:
            row = connection.execute(query, {"first": first, "size": MATCHES_PER_STEP}).fetchone()
            span = {"first": first, "last": row[0] if row else HIGHEST}
            count, faults = _check_span(connection, span)
        yield from faults
        if progress:
            progress(count)
        first = span["last"] + 1
    with database.connection() as connection:
        faults = list(_stray_seats(connection))
    yield from faults


def _check_span(connection: Connection, span: Span) -> tuple[int, list[Fault]]:
    of_matches = f"""
        SELECT (SELECT count(*) FROM seats
                WHERE player = ANY(players) AND seats.started_at = matches.started_at AND match_no = no),
               {COLUMNS}
        FROM matches WHERE no BETWEEN %(first)s AND %(last)s
    """
    of_counts = """
        SELECT match_no, match, signature, note, signed_at, public_key FROM leaf_counts
        LEFT JOIN checkpoints USING (origin_no, size) LEFT JOIN origins ON no = origin_no
        WHERE match_no BETWEEN %(first)s AND %(last)s
    """
    of_leaves = """
        SELECT match_no, decisions, number, first, last, hashes FROM leaves
        WHERE match_no BETWEEN %(first)s AND %(last)s ORDER BY match_no, decisions, number
    """
    rows = connection.execute(of_matches, span, binary=True)
    matches = {row[1]: (StoredMatch(*row[1:]), row[0]) for row in rows}
    counts = {no: signed for no, *signed in connection.execute(of_counts, span, binary=True)}
    stored_leaves = connection.execute(of_leaves, span, binary=True).fetchall()
    numbers = numbers_with_lines(connection, **span) | {row[0] for row in stored_leaves}
    names = {no: f"(number {no})" for no in numbers}
    names |= {no: match.match for no, (match, _) in matches.items()}
    names |= {no: signed[0] for no, signed in counts.items()}

    streams = {no: streams_of(name, no) for no, name in sorted(names.items())}
    leaves: dict[Stream, list[StoredLeaf]] = {stream: [] for pair in streams.values() for stream in pair}
    for no, decisions, *leaf in stored_leaves:
        leaves[streams[no][decisions]].append(StoredLeaf(*leaf))
    unread = unreadable(connection, names)
    faults = [fault for no, refusal in unread.items() if (fault := _unread(refusal, names[no]))]
    faults += check_streams(connection, leaves, {streams[no][0] for no in unread})
    starts = read_spans(connection, {no: (1, 1) for no in matches if no not in unread})
    expired = read_dropped(connection, unread) if unread else {}
    faults += [Fault("removed", UNDECIDED, names[no]) for no, dropped in expired.items() if not dropped]
    started: dict[int, MatchStarted | DroppedMatch | None] = {no: _started(starts[no]) for no in starts}
    started |= {no: dropped for no, dropped in expired.items() if dropped}
    for no, pair in streams.items():
        events, decisions = (leaves[stream][-1].head if leaves[stream] else Head() for stream in pair)
        if not _is_counted(counts.get(no), events, decisions):
            faults.append(Fault("count", "its leaves are not those that the sealer counted", names[no]))
        if no not in matches:
            faults.append(Fault("match_row", "it has no row in `matches`", names[no]))
        elif no in started and (disagreement := _disagreement(*matches[no], started[no])):
            faults.append(Fault("match_row", disagreement, names[no]))
    return len(matches), faults


def _unread(refusal: Refusal, match: str) -> Fault | None:
    if isinstance(refusal, ArchiveTrouble):
        return refusal.fault(match)
    return Fault("changed", "its pack is damaged", match) if isinstance(refusal, DamagedPack) else None


def _is_counted(signed: list[Any] | None, events: Head, decisions: Head) -> bool:
    if signed is None:
        return events == decisions == Head()
    match, signature, note, signed_at, public_key = signed
    if note is None or public_key is None:
        return False
    text = count_text(note_text(note), count_time(signed_at), match, events, decisions)
    try:
        return PublicKey.parse(public_key).signed(text, signature)
    except Invalid:
        return False


def _started(start: list[bytes]) -> MatchStarted | None:
    try:
        started = decode(b"".join(start))
    except Malformed:
        return None
    return started if isinstance(started, MatchStarted) else None


def _disagreement(match: StoredMatch, seats: int, started: MatchStarted | DroppedMatch | None) -> str | None:
    """Of an expired match, the decision that dropped it has what its `match_started` said."""
    if started is None:
        return "its seq 1 is missing, or is no match_started"
    said = {
        "match": started.match,
        "game": started.game,
        "room": started.room,
        "players": list(started.players),
        "started_at": started.at or match.received_at,
    }
    if wrong := [column for column, value in said.items() if getattr(match, column) != value]:
        return f"its row in `matches` disagrees with its match_started on {', '.join(wrong)}"
    return None if seats == len(match.players) else "a row of its players was removed from `seats`"


def _stray_seats(connection: Connection) -> Iterator[Fault]:
    query = """
        SELECT player, match FROM seats LEFT JOIN matches ON no = match_no
        WHERE no IS NULL OR player <> ALL(players) OR seats.started_at <> matches.started_at LIMIT 100
    """
    for player, match in connection.execute(query):
        yield Fault("match_row", f"`seats` has a row for {player!r} that `matches` doesn't bear out", match)
