"""How much of a stored match is safe to show: its closed deals, and whether it is still being played."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from events.model.decode import decode_stored
from events.model.types import Dealt, Event, MatchEnded, Noted, PlayerQuit, Settled
from events.store.database import Connection
from events.store.lines import last_seq, read_lines
from events.store.matches import StoredMatch
from projections.games.table import Table
from projections.replay.stored import Stretch, stretch_at

# After so many abandoned deals in a row, the whole match counts as open rather than be read back through.
MOST_DEALT_AGAIN = 10
IDLE_AFTER = timedelta(days=1)


def closed_through(connection: Connection, match: StoredMatch) -> int:
    """The last `seq` up to which no event holds a card of a deal that may still be in play."""
    closed, dealt_again = _closed_in(stretch_at(connection, match))
    # A server that logs `dealt` twice, say before and after the tribute, deals the same cards both times.
    for _ in range(MOST_DEALT_AGAIN):
        if not dealt_again:
            return closed
        closed, dealt_again = _closed_in(stretch_at(connection, match, closed))
    return 1


def surely_closed(connection: Connection, numbers: Collection[int]) -> dict[int, int]:
    """For some of these matches, a `seq` no later than `closed_through`, found with no replay."""
    query = """
        SELECT no, seq - 1 FROM unnest(%s::bigint[]) AS no, LATERAL (
            SELECT seq FROM deals WHERE match_no = no ORDER BY seq DESC LIMIT 1
        ) AS latest
        WHERE NOT EXISTS (SELECT FROM findings WHERE (match_no, seq, code) = (no, latest.seq, 'out_of_place'))
    """
    return dict(connection.execute(query, [list(numbers)]).fetchall())


def clean_through(connection: Connection, match: StoredMatch) -> int:
    """Another such `seq`: a clean match was between deals when it was last replayed."""
    query = "SELECT verified_through FROM summaries WHERE match_no = %s AND verdict = 'clean'"
    (seq,) = connection.execute(query, [match.no]).fetchone() or (0,)
    return int(seq)


def is_in_play(connection: Connection, match: StoredMatch) -> bool:
    """Whether more may yet be dealt: the match is not over, and has not been idle for a day."""
    return not (_is_over(stretch_at(connection, match)) or _is_idle(connection, match))


def _closed_in(stretch: Stretch) -> tuple[int, bool]:
    """The last `seq` before what is open at the stretch's end, and whether that abandoned a deal."""
    table, events = stretch.table, stretch.events
    if not events or not isinstance(events[0], Dealt):
        table.replay(events)
        return events[-1].seq if events else 1, False
    abandons = table.in_deal
    is_open, ended_by_finding = True, False
    for event in events:
        in_deal = table.in_deal
        table.apply(event)
        if isinstance(event, PlayerQuit | MatchEnded):
            is_open = ended_by_finding = False
        elif in_deal and not table.in_deal:
            # The server may not agree that a false win ended the deal.
            ended_by_finding = _is_faulted(table, event)
            is_open = ended_by_finding and not table.ended
        elif ended_by_finding:
            is_open = is_open or not isinstance(event, Settled | Noted)
        elif isinstance(event, Settled) and table.ended and _is_faulted(table, event):
            # A server that deals on after the rules ended the match is in a deal until it settles that one.
            # This payment may be a late one for the deal before, so a further move opens it again.
            is_open, ended_by_finding = False, True
    return (events[0].seq - 1, abandons) if is_open else (events[-1].seq, False)


def _is_faulted(table: Table, event: Event) -> bool:
    return bool(table.findings) and table.findings[-1].seq == event.seq


def _is_over(stretch: Stretch) -> bool:
    """A server that deals on after the rules ended the match has to say itself that it is over."""
    if stretch.missing_seq is not None:
        return False
    if stretch.over_by is not None:
        return any(isinstance(event, PlayerQuit | MatchEnded) for event in stretch.events)
    closed, _ = _closed_in(stretch)
    return stretch.table.ended and closed == stretch.events[-1].seq


def _is_idle(connection: Connection, match: StoredMatch) -> bool:
    """By when its events came as well as by their own times, since a server's clock may be wrong."""
    last = last_seq(connection, match.no)
    query = """
        SELECT heard_at, scored_through < %s AND EXISTS (SELECT FROM work WHERE match_no = progress.match_no)
        FROM progress WHERE match_no = %s
    """
    [(heard_at, unread)] = connection.execute(query, [last, match.no])
    [event] = decode_stored(line for _, line in read_lines(connection, match.no, last, last))
    latest = max(time for time in (event.at, match.received_at, heard_at) if time)
    return not unread and latest < datetime.now(UTC) - IDLE_AFTER
