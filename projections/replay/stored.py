"""Replaying stored matches: the table at any `seq`, from the nearest bookmark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from events.languages import Sentence
from events.model.decode import decode_stored
from events.model.limits import MAX_SEQ
from events.model.types import Event, MatchStarted
from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.lines import read_lines, read_numbered, seqs_past_gaps
from events.store.matches import StoredMatch
from events.store.shorthand import in_full
from projections.games import game_named
from projections.games.table import Settlement, Table
from projections.replay.bookmarks import Bookmark
from projections.replay.sections import Replay

# A `settled` is looked for through so many deals in a row that have no settlement of their own.
MOST_DEALS_LATE = 10
NO_SUCH_SEQ = Sentence(
    "match {match!r} has no event with seq {seq}", "对局 {match!r} 没有 seq 为 {seq} 的事件"
)
BEHIND_A_GAP = Sentence(
    "seq {seq} of match {match!r} is missing, and replay stops there",
    "对局 {match!r} 缺少 seq {seq}，回放到此为止",
)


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
    # If it was dealt after the match's end, the last `seq` before the server dealt on.
    over_by: int | None = None


def start_of(match: StoredMatch) -> Bookmark:
    return Bookmark(1, match.started_at)


def bookmarks_before(
    connection: Connection, matches: Sequence[StoredMatch], seqs: Mapping[int, int]
) -> dict[int, Bookmark]:
    """Each match's latest bookmark at or before its `seq`, if today's rules made it.

    Opening one may read earlier events through `connection`.
    """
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
    found, numbered = {match.no: start_of(match) for match in matches}, {match.no: match for match in matches}
    for no, seq, at, carry in rows:
        found[no] = Bookmark(
            seq, at, carry and in_full(carry), partial(_settlement_at, connection, numbered[no])
        )
    return found


def read_records(
    connection: Connection, bookmarks: Mapping[int, Bookmark], last: int = MAX_SEQ
) -> dict[int, list[bytes]]:
    """Each match's `match_started`, then its lines from its bookmark on, with one or more past a gap."""
    spans = {no: (bookmark.seq, last) for no, bookmark in bookmarks.items()}
    # In bulk, looking for gaps would slow every match for the sake of a few, so only known ones are cut.
    query = "SELECT match_no FROM summaries WHERE match_no = ANY(%s::bigint[]) AND missing_seq IS NOT NULL"
    gapped = list(spans) if len(spans) == 1 else [no for (no,) in connection.execute(query, [list(spans)])]
    for no, past in seqs_past_gaps(connection, {no: spans[no] for no in gapped}).items():
        spans[no] = spans[no][0], past
    resumed = [no for no, bookmark in bookmarks.items() if bookmark.seq > 1]
    wanted = [(no, 1, 1) for no in resumed] + [(no, *span) for no, span in spans.items()]
    records: dict[int, list[bytes]] = {no: [] for no in spans}
    for (no, _, _), (_, lines) in zip(wanted, read_numbered(connection, wanted), strict=True):
        records[no] += lines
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
        raise Conflict(BEHIND_A_GAP.fill(seq=gap, match=match.match), missing_seq=gap)
    section = next(s for s in replay.sections() if s.end > min(wanted, replay.through))
    first = section.bookmark.next_seq - replay.bookmark.next_seq + 1
    lines = record[first : first + len(section.events)]
    is_last = section.end > replay.through
    bookmark = replace(section.bookmark, recall=partial(_settlement_at, connection, match))
    table, missing_seq = (
        bookmark.open(replay.started, section.events),
        replay.missing_seq if is_last else None,
    )
    return Stretch(replay.started, table, section.events, lines, missing_seq, is_last, bookmark.loose.over_by)


def table_at(connection: Connection, match: StoredMatch, seq: int | None = None) -> tuple[Table, int]:
    """The table after an event, and that event's `seq`; without one, after the last that can be replayed."""
    stretch = stretch_at(connection, match, seq)
    events = [event for event in stretch.events if seq is None or event.seq <= seq]
    if stretch.over_by is not None:
        # Nothing after the end moves a card, so the table is as the last deal left it.
        return table_at(connection, match, stretch.over_by)[0], events[-1].seq
    stretch.table.replay(events)
    return stretch.table, events[-1].seq if events else 1


def settlements_of(connection: Connection, match: StoredMatch, stretch: Stretch) -> list[Settlement]:
    """A played stretch's own settlements, each with what the server paid, even in a later deal (H7)."""
    first = stretch.events[0].seq if stretch.events else 1
    own = [settlement for settlement in stretch.table.settlements if settlement.seq >= first]
    if not own or own[-1] is not stretch.table.awaiting:
        return own
    for _ in range(MOST_DEALS_LATE):
        if stretch.last:
            break
        stretch = stretch_at(connection, match, stretch.events[-1].seq + 1)
        earlier = stretch.table.awaiting
        stretch.table.replay(stretch.events)
        if earlier and earlier.settled_seq is not None:
            return [*own[:-1], earlier]
        if stretch.table.awaiting is not earlier:
            break
    return own


def _settlement_at(connection: Connection, match: StoredMatch, seq: int) -> Settlement:
    """From its own deal's events alone, so that a wallet that is always late leads no further back."""
    bookmark = replace(bookmarks_before(connection, [match], {match.no: seq})[match.no], recall=None)
    replay = replay_of(read_records(connection, {match.no: bookmark}, seq)[match.no], bookmark)
    replay.table.replay(replay.events)
    return replay.table.settlements[-1]


def _no_such_seq(match: StoredMatch, seq: int) -> NotFound:
    return NotFound(NO_SUCH_SEQ.fill(seq=seq, match=match.match), match=match.match)
