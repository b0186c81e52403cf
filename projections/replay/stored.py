"""Replaying stored matches: the table at any `seq`, from the nearest bookmark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from events.model.decode import decode_stored
from events.model.limits import MAX_SEQ
from events.model.types import Dealt, Event, MatchEnded, MatchStarted, PlayerQuit, Settled
from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.matches import StoredMatch, read_lines, read_spans
from projections.games import game_named
from projections.games.table import Table
from projections.replay.sections import Bookmark, Replay

# After so many abandoned deals in a row, the whole match counts as open rather than be read back through.
MOST_DEALT_AGAIN = 10


@dataclass(frozen=True, slots=True)
class Stretch:
    """A deal's events, up to the next `dealt` or a gap, and the table as it stood before them.

    The stretch before the first deal begins at seq 2, and may be empty.
    """

    started: MatchStarted
    table: Table
    events: Sequence[Event]
    lines: Sequence[bytes]
    # The gap that ends it, if one does.
    missing_seq: int | None
    # Whether no later deal can be replayed yet.
    last: bool


def start_of(match: StoredMatch) -> Bookmark:
    return Bookmark(1, match.started_at)


def bookmarks_before(
    connection: Connection, matches: Sequence[StoredMatch], seqs: Mapping[int, int]
) -> dict[int, Bookmark]:
    """Each match's latest bookmark at or before its `seq`, if today's rules made it."""
    query = """
        SELECT wanted.no, found.*
        FROM unnest(%s::bigint[], %s::integer[], %s::integer[]) AS wanted (no, seq, version),
        LATERAL (
            SELECT seq, at, carry FROM deals WHERE match_no = wanted.no AND seq <= wanted.seq
              AND (SELECT rules_version FROM summaries WHERE match_no = wanted.no) = wanted.version
            ORDER BY seq DESC LIMIT 1
        ) AS found
    """
    wanted = [(match.no, seqs[match.no], game_named(match.game).rules_version) for match in matches]
    rows = connection.execute(query, list(map(list, zip(*wanted, strict=True))), binary=True)
    return {match.no: start_of(match) for match in matches} | {no: Bookmark(*rest) for no, *rest in rows}


def read_records(
    connection: Connection, bookmarks: Mapping[int, Bookmark], last: int = MAX_SEQ
) -> dict[int, list[bytes]]:
    """Each match's `match_started`, then its lines from its bookmark on."""
    records = read_spans(connection, {no: (bookmark.seq, last) for no, bookmark in bookmarks.items()})
    if resumed := {no: (1, 1) for no, bookmark in bookmarks.items() if bookmark.seq > 1}:
        for no, first in read_spans(connection, resumed).items():
            records[no] = first + records[no]
    return records


def replay_of(record: list[bytes], bookmark: Bookmark) -> Replay:
    """A replay, not yet played, of lines as `read_records` gives them."""
    started, *events = decode_stored(record)
    if not isinstance(started, MatchStarted):
        raise ValueError(f"match {started.match!r} is stored without its match_started")
    return Replay(started, bookmark, events)


def stretch_at(connection: Connection, match: StoredMatch, seq: int | None = None) -> Stretch:
    """The stretch that holds `seq`; without one, the latest that can be replayed."""
    wanted = MAX_SEQ if seq is None else seq
    if not 1 <= wanted <= MAX_SEQ:
        raise _no_such_seq(match, wanted)
    bookmarks = bookmarks_before(connection, [match], {match.no: wanted})
    query = "SELECT coalesce(min(seq), %s) FROM deals WHERE match_no = %s AND seq > %s"
    [(next_deal,)] = connection.execute(query, [MAX_SEQ, match.no, wanted])
    # Bookmarks of older rules may lie elsewhere than today's, so from the start nothing is left out.
    last = next_deal if bookmarks[match.no].carry else MAX_SEQ
    record = read_records(connection, bookmarks, last)[match.no]
    replay = replay_of(record, bookmarks[match.no])
    if seq is not None and seq > replay.through:
        if not read_lines(connection, match.no, seq, seq):
            raise _no_such_seq(match, seq)
        gap = replay.through + 1
        raise Conflict(
            f"seq {gap} of match {match.match!r} is missing, and replay stops there", missing_seq=gap
        )
    section = next(s for s in replay.sections() if s.end > min(wanted, replay.through))
    first = section.bookmark.next_seq - replay.bookmark.next_seq + 1
    lines = record[first : first + len(section.events)]
    is_last = section.end > replay.through
    table = section.bookmark.open(replay.started)
    return Stretch(
        replay.started, table, section.events, lines, replay.missing_seq if is_last else None, is_last
    )


def table_at(connection: Connection, match: StoredMatch, seq: int | None = None) -> tuple[Table, int]:
    """The table after an event, and that event's `seq`; without one, after the last that can be replayed."""
    stretch = stretch_at(connection, match, seq)
    events = [event for event in stretch.events if seq is None or event.seq <= seq]
    stretch.table.replay(events)
    return stretch.table, events[-1].seq if events else 1


def closed_through(connection: Connection, match: StoredMatch) -> int:
    """The last `seq` up to which no event holds a card of a deal that may still be in play."""
    closed, dealt_again = _closed_in(stretch_at(connection, match))
    # A server that logs `dealt` twice, say before and after the tribute, deals the same cards both times.
    for _ in range(MOST_DEALT_AGAIN):
        if not dealt_again:
            return closed
        closed, dealt_again = _closed_in(stretch_at(connection, match, closed))
    return 1


def _closed_in(stretch: Stretch) -> tuple[int, bool]:
    """The last `seq` before what is open at the stretch's end, and whether that abandoned a deal."""
    table, opened = stretch.table, None
    for event in stretch.events:
        # A server that deals on after the rules ended the match is in a deal all the same.
        if isinstance(event, Dealt):
            opened = opened or event.seq
        in_deal = table.in_deal
        table.apply(event)
        if not table.in_deal and (in_deal or isinstance(event, Settled | PlayerQuit | MatchEnded)):
            opened = None
    if opened is not None:
        # Only a stretch's first event can have abandoned a deal: a later `dealt` came after the match's end.
        misplaced = any((f.seq, f.code) == (opened, "out_of_place") for f in table.findings)
        return opened - 1, misplaced and opened == stretch.events[0].seq
    return stretch.events[-1].seq if stretch.events else 1, False


def _no_such_seq(match: StoredMatch, seq: int) -> NotFound:
    return NotFound(f"match {match.match!r} has no event with seq {seq}", match=match.match)
