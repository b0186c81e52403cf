"""The rooms and server builds whose latest play has more of some finding than it had before."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from events.store.database import Connection
from projections.alerts.alert import Raised, Subject, last_cleared
from projections.alerts.rates import (
    EXPECTED_TO_CLEAR,
    FEWEST_TO_CLEAR,
    Jump,
    Played,
    find_jump,
    has_passed,
)

MATCHES_READ = 1000
# At each look: the rooms, and as many builds, that have the most faulty matches among the latest.
PLACES_READ = 20
LOOKED_AT_FOR = timedelta(hours=1)
# With no play for this long, there is no rate left to speak of.
QUIET_FOR = timedelta(days=1)


class _Match(NamedTuple):
    no: int
    started_at: datetime
    heard_at: datetime
    game: str
    room: str
    deals: int
    found: dict[str, int]


class _Place(NamedTuple):
    """A room's or a build's latest matches, newest first, and those before them or before the build came."""

    latest: list[_Match]
    earlier: list[_Match]


def jumps(connection: Connection, standing: Iterable[Raised]) -> Iterator[tuple[Subject, Jump]]:
    """Each jump that is new, or that has an alert and has not passed."""
    known = {raised.subject: raised.jump for raised in standing if raised.jump}
    for room, server in {*_suspects(connection), *((subject.room, subject.server) for subject in known)}:
        place = _read(connection, room, server)
        codes = {code for match in place.latest for code in match.found}
        codes |= {s.code for s in known if s.code and (s.room, s.server) == (room, server)}
        for code in codes:
            subject = Subject("finding_rate", room, server, code)
            jump = known.get(subject) or _new_jump(connection, subject, place, code)
            if jump and not _is_over(connection, subject, place, jump, code):
                yield subject, jump


def _new_jump(connection: Connection, subject: Subject, place: _Place, code: str) -> Jump | None:
    if not (jump := find_jump(_played(place.latest, code), _played(place.earlier, code))):
        return None
    if not (through_no := last_cleared(connection, subject)):
        return jump
    fresh = [match for match in place.latest if match.no > through_no]
    told = [match for match in place.latest if match.no <= through_no]
    return find_jump(_played(fresh, code), _played(told + place.earlier, code))


def _is_over(connection: Connection, subject: Subject, place: _Place, jump: Jump, code: str) -> bool:
    if not place.latest or max(match.heard_at for match in place.latest) < datetime.now(UTC) - QUIET_FOR:
        return True
    if has_passed(jump, _played(place.latest, code)):
        return True
    return subject.server is not None and _is_withdrawn(connection, place.latest[:FEWEST_TO_CLEAR])


def _is_withdrawn(connection: Connection, last: list[_Match]) -> bool:
    """Whether a build's rooms have since played so much that, at its last share, it would have shown."""
    query = """
        SELECT count(*) FILTER (WHERE (started_at, no) <= (%(newest)s, %(no)s)), count(*) FROM (
            SELECT started_at, no FROM matches
            WHERE room = ANY(%(rooms)s) AND game = ANY(%(games)s)
              AND (started_at, no) >= (%(oldest)s, %(first)s)
            ORDER BY started_at, no LIMIT 100000
        ) AS since
    """
    values = {
        "rooms": list({match.room for match in last}),
        "games": list({match.game for match in last}),
        "oldest": last[-1].started_at,
        "first": last[-1].no,
        "newest": last[0].started_at,
        "no": last[0].no,
    }
    [(beside, in_all)] = connection.execute(query, values)
    return bool(in_all - beside >= max(FEWEST_TO_CLEAR, EXPECTED_TO_CLEAR * beside / len(last)))


def _suspects(connection: Connection) -> list[tuple[str | None, str | None]]:
    query = """
        WITH faulty AS (
            SELECT room, server FROM (
                SELECT match_no FROM summaries WHERE verdict = 'faulty'
                ORDER BY started_at DESC, match_no DESC LIMIT %(matches)s
            ) AS latest JOIN matches ON no = match_no JOIN progress USING (match_no)
            WHERE coalesce(heard_at, received_at) > now() - %(lately)s
        )
        (SELECT room, NULL FROM faulty GROUP BY room ORDER BY count(*) DESC LIMIT %(places)s)
        UNION ALL
        (SELECT NULL, server FROM faulty WHERE server IS NOT NULL
         GROUP BY server ORDER BY count(*) DESC LIMIT %(places)s)
    """
    values = {"matches": MATCHES_READ, "lately": LOOKED_AT_FOR, "places": PLACES_READ}
    return connection.execute(query, values).fetchall()


def _read(connection: Connection, room: str | None, server: str | None) -> _Place:
    if server is None:
        newest = _newest(connection, "room = %s", room, most=2 * MATCHES_READ)
        return _Place(newest[:MATCHES_READ], newest[MATCHES_READ:])
    latest = _newest(connection, "server = %s", server)
    before_it = """game = %s AND (started_at, no) < (
        SELECT started_at, no FROM matches WHERE server = %s ORDER BY started_at, no LIMIT 1
    )"""
    # Rooms differ in their backgrounds, so a build is held against the past of its own, where they have one.
    busiest = Counter((match.room, match.game) for match in latest).most_common(PLACES_READ)
    earlier = [
        match
        for (name, game), count in busiest
        for match in _newest(
            connection,
            f"room = %s AND {before_it}",
            name,
            game,
            server,
            most=MATCHES_READ * count // len(latest),
        )
    ]
    games = () if earlier else {match.game for match in latest}
    earlier += [match for game in games for match in _newest(connection, before_it, game, server)]
    return _Place(latest, earlier)


def _newest(connection: Connection, condition: str, *values: Any, most: int = MATCHES_READ) -> list[_Match]:
    query = f"""
        SELECT no, newest.started_at, coalesce(heard_at, received_at), game, room, greatest(deals, 1),
               CASE WHEN verdict = 'faulty' THEN (
                   SELECT json_object_agg(code, count) FROM (
                       SELECT code, count(*) FROM findings WHERE match_no = no GROUP BY code
                   ) AS codes
               ) ELSE '{{}}' END
        FROM (
            SELECT no, started_at, received_at, game, room FROM matches WHERE {condition}
            ORDER BY started_at DESC, no DESC LIMIT {most}
        ) AS newest JOIN summaries ON match_no = no JOIN progress USING (match_no)
        ORDER BY newest.started_at DESC, no DESC
    """
    return [_Match(*row) for row in connection.execute(query, values)]


def _played(matches: list[_Match], code: str) -> list[Played]:
    return [Played(match.deals, min(match.found.get(code, 0), match.deals)) for match in matches]
