"""Reading stored matches and their events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from events.languages import Sentence
from events.model.limits import MAX_SEQ
from events.refusals import NotFound
from events.store.database import Connection

COLUMNS = "no, match, game, room, players, started_at, received_at, sitting, server"


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """What `match_started` said, and the number under which the match is kept."""

    no: int
    match: str
    game: str
    room: str
    players: list[str]
    started_at: datetime
    received_at: datetime
    sitting: str | None = None
    # The game server's build.
    server: str | None = None


def matches_named(connection: Connection, ids: Iterable[str]) -> dict[str, StoredMatch]:
    rows = connection.execute(f"SELECT {COLUMNS} FROM matches WHERE match = ANY(%s)", [list(ids)])
    return {row[1]: StoredMatch(*row) for row in rows}


def matches_numbered(connection: Connection, numbers: Iterable[int]) -> list[StoredMatch]:
    query = f"SELECT {COLUMNS} FROM matches WHERE no = ANY(%s::bigint[]) ORDER BY no"
    return [StoredMatch(*row) for row in connection.execute(query, [list(numbers)])]


def find_match(connection: Connection, match: str) -> StoredMatch:
    # PostgreSQL's text can't hold NUL, and no id does.
    found = None if "\0" in match else matches_named(connection, [match]).get(match)
    if found is None:
        raise no_such_match(match)
    return found


def no_such_match(match: str) -> NotFound:
    return NotFound(Sentence(f"there is no match {match!r}", f"没有对局 {match!r}"), match=match)


def read_lines(
    connection: Connection, no: int, first: int = 1, last: int = MAX_SEQ, limit: int | None = None
) -> list[tuple[int, bytes]]:
    """One match's stored lines from `first` to `last`, each with its `seq`."""
    query = "SELECT seq, line FROM events WHERE match_no = %s AND seq BETWEEN %s AND %s ORDER BY seq LIMIT %s"
    return connection.execute(query, [no, first, last, limit], binary=True).fetchall()


def last_seq(connection: Connection, no: int) -> int:
    [(seq,)] = connection.execute("SELECT max(seq) FROM events WHERE match_no = %s", [no])
    return int(seq)


def missing_seqs(connection: Connection, no: int, first: int, most: int) -> list[tuple[int, int]]:
    """The first and last `seq` of each gap from `first` on, up to `most` gaps."""
    query = """
        SELECT before + 1, seq - 1 FROM (
            SELECT seq, lag(seq, 1, %(first)s::integer - 1) OVER (ORDER BY seq) AS before
            FROM events WHERE match_no = %(no)s AND seq >= %(first)s
        ) AS stored
        WHERE seq > before + 1 ORDER BY seq LIMIT %(most)s
    """
    return connection.execute(query, {"no": no, "first": first, "most": most}).fetchall()


def seqs_past_gaps(connection: Connection, spans: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """For each match with a gap between two `seq`s, the first one stored after it. It looks no further."""
    query = """
        SELECT span.no, past.seq
        FROM unnest(%s::bigint[], %s::integer[], %s::integer[]) AS span (no, first, last), LATERAL (
            SELECT seq FROM (
                SELECT seq, row_number() OVER (ORDER BY seq) AS place FROM events
                WHERE match_no = span.no AND seq BETWEEN span.first AND span.last
            ) AS stored
            WHERE seq >= span.first + place LIMIT 1
        ) AS past
    """
    return dict(connection.execute(query, _bounds(spans)).fetchall()) if spans else {}


def read_spans(connection: Connection, spans: Mapping[int, tuple[int, int]]) -> dict[int, list[bytes]]:
    """For each match number, its stored lines from one `seq` to another, in order.

    No stored line holds a line feed, so each match comes as one value, which is far quicker than rows.
    """
    query = r"""
        SELECT span.no, (
            SELECT string_agg(line, '\x0a') FROM (
                SELECT line FROM events
                WHERE match_no = span.no AND seq BETWEEN span.first AND span.last ORDER BY seq
            ) AS ordered
        )
        FROM unnest(%s::bigint[], %s::integer[], %s::integer[]) AS span (no, first, last)
    """
    rows = connection.execute(query, _bounds(spans), binary=True)
    return {no: lines.split(b"\n") if lines else [] for no, lines in rows}


def lock_matches(connection: Connection, numbers: Iterable[int]) -> dict[int, int]:
    """Hold these matches' books and projections until the transaction ends; gives how far each is scored."""
    query = """
        SELECT match_no, scored_through FROM progress WHERE match_no = ANY(%s::bigint[])
        ORDER BY match_no FOR NO KEY UPDATE
    """
    return dict(connection.execute(query, [list(numbers)]).fetchall())


def _bounds(spans: Mapping[int, tuple[int, int]]) -> list[list[int]]:
    return [list(spans), [first for first, _ in spans.values()], [last for _, last in spans.values()]]
