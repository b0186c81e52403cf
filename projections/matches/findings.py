"""Findings across matches: listed, and counted so that one server bug shows as one spike."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from events.languages import Language
from events.store.database import Connection
from events.store.matches import matches_numbered
from projections.expiry.remains import EXPIRED, NO_DETAILS
from projections.games import game_named
from projections.games.table import Finding
from projections.ledger.rooms import Period, midnight
from projections.matches.names import players_called
from projections.matches.put_right import IS_PUT_RIGHT, note_on_findings
from projections.replay.report import finding_report

# What each way of counting groups by. A finding counts for all four players at its table,
# and under the server "" where its match names no build.
GROUPS = {
    "code": "code",
    "rule": "rule",
    "room": "room",
    "server": "coalesce(server, '')",
    "player": "unnest((SELECT players FROM matches WHERE no = match_no))",
}
TIME_UNITS = ("hour", "day")
# Every zone's offset is a whole number of these.
QUARTER_HOUR = 900


class Position(NamedTuple):
    """Where a finding stands in a list."""

    at: datetime
    no: int
    seq: int


@dataclass(frozen=True, slots=True)
class FindingSearch:
    """The findings that meet every condition given."""

    rooms: list[str] | None = None
    # An id or a display name, of anyone at the table: a wrong settlement is no one seat's doing.
    player: str | None = None
    code: str | None = None
    rule: str | None = None
    period: Period = field(default_factory=Period)
    server: str | None = None
    # True for those that were put right or are void, and False for the rest.
    put_right: bool | None = None

    def where(self, connection: Connection) -> tuple[str, dict[str, Any]]:
        """A condition on the table `findings`, and its values."""
        one_room = self.rooms is not None and len(self.rooms) == 1
        conditions = {
            # Only equality lets the room's index give the order.
            "rooms": "room = (%(rooms)s::text[])[1]" if one_room else "room = ANY(%(rooms)s)",
            "players": "match_no = ANY(ARRAY(SELECT match_no FROM seats WHERE player = ANY(%(players)s)))",
            "code": "code = %(code)s",
            "rule": "rule = %(rule)s",
            "server": "server = %(server)s",
            "put_right": f"({IS_PUT_RIGHT}) = %(put_right)s",
            "since": "at >= %(since)s",
            "until": "at < %(until)s",
        }
        values: dict[str, Any] = {
            "rooms": self.rooms,
            "players": None if self.player is None else players_called(connection, self.player),
            "code": self.code,
            "rule": self.rule,
            "server": self.server,
            "put_right": self.put_right,
            "since": self.period.since,
            "until": self.period.until,
        }
        given = [condition for name, condition in conditions.items() if values[name] is not None]
        return " AND ".join(given) or "true", values


def finding_query(
    connection: Connection, search: FindingSearch, after: Position | None, limit: int
) -> tuple[str, dict[str, Any]]:
    where, values = search.where(connection)
    if after:
        where += " AND (at, match_no, seq) < (%(at)s, %(no)s, %(seq)s)"
        values |= after._asdict()
    query = f"""
        SELECT at, match_no, seq, code, rule, seat, reason, facts
        FROM findings WHERE {where} ORDER BY at DESC, match_no DESC, seq DESC LIMIT %(limit)s
    """
    return query, values | {"limit": limit}


def search_findings(
    connection: Connection, search: FindingSearch, after: Position | None, limit: int, language: Language
) -> list[dict[str, Any]]:
    """Newest first. A message may name a card of an open deal."""
    rows = connection.execute(*finding_query(connection, search, after, limit)).fetchall()
    matches = {match.no: match for match in matches_numbered(connection, {row[1] for row in rows})}
    found: list[dict[str, Any]] = []
    for at, no, seq, code, rule, seat, reason, facts in rows:
        match = matches[no]
        if reason == EXPIRED:
            item = {"seq": seq, "code": code, "rule": rule, "seat": seat, "expired": True}
            item["message"] = NO_DETAILS.say(language)
        else:
            finding = Finding(seq, code, rule, seat, reason, msgspec.json.decode(facts))
            item = finding_report(game_named(match.game), finding, language)
        item |= {"no": no, "match": match.match, "game": match.game, "room": match.room, "at": at}
        found.append(item | {"server": match.server, "player": None if seat is None else match.players[seat]})
    note_on_findings(connection, ((item["no"], item) for item in found))
    return found


def count_findings(
    connection: Connection, search: FindingSearch, by: str, after: tuple[str, int] | None, limit: int
) -> list[tuple[str, int]]:
    """How many findings each value of a group has, the most first."""
    where, values = search.where(connection)
    query = f"""
        SELECT value, count(*) FROM (SELECT {GROUPS[by]} AS value FROM findings WHERE {where}) AS found
        GROUP BY value HAVING %(value)s::text IS NULL OR (-count(*), value) > (-%(count)s::bigint, %(value)s)
        ORDER BY 2 DESC, 1 LIMIT %(limit)s
    """
    value, count = after or (None, None)
    return connection.execute(query, values | {"value": value, "count": count, "limit": limit}).fetchall()


def count_findings_over_time(
    connection: Connection, search: FindingSearch, unit: str, zone: ZoneInfo
) -> list[tuple[datetime, int]]:
    """The start of each hour or day of `zone` that has findings, in UTC, with their count; newest first."""
    # The zone is applied here: PostgreSQL may not know every name that a room can have.
    where, values = search.where(connection)
    query = f"""
        SELECT floor(extract(epoch FROM at) / {QUARTER_HOUR})::bigint, count(*)
        FROM findings WHERE {where} GROUP BY 1
    """
    counts: Counter[datetime] = Counter()
    for quarter, count in connection.execute(query, values):
        local = datetime.fromtimestamp(quarter * QUARTER_HOUR, zone)
        start = midnight(local.date(), zone) if unit == "day" else local.replace(minute=0, second=0)
        counts[start.astimezone(UTC)] += count
    return sorted(counts.items(), reverse=True)


def total_findings(connection: Connection, search: FindingSearch) -> int:
    where, values = search.where(connection)
    [(total,)] = connection.execute(f"SELECT count(*) FROM findings WHERE {where}", values)
    return int(total)
