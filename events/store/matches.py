"""Finding and locking stored matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from events.languages import Sentence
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


def lock_matches(connection: Connection, numbers: Iterable[int]) -> dict[int, int]:
    """Hold these matches' books and projections until the transaction ends; gives how far each is scored."""
    query = """
        SELECT match_no, scored_through FROM progress WHERE match_no = ANY(%s::bigint[])
        ORDER BY match_no FOR NO KEY UPDATE
    """
    return dict(connection.execute(query, [list(numbers)]).fetchall())


def set_aside_among(connection: Connection, numbers: Iterable[int]) -> set[int]:
    """Those that scoring could not replay."""
    query = "SELECT match_no FROM progress WHERE match_no = ANY(%s::bigint[]) AND error IS NOT NULL"
    return {no for (no,) in connection.execute(query, [list(numbers)])}
