"""Choosing stored matches, and walking over them in the order in which they were stored."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from events.store.database import Connection, Database
from events.store.expired import IS_EXPIRED
from events.store.matches import COLUMNS, StoredMatch


@dataclass(frozen=True, slots=True)
class Selection:
    """The matches that meet every condition given. `since` and `until` bound their start."""

    rooms: Collection[str] | None = None
    game: str | None = None
    player: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    matches: Collection[str] | None = None
    # True for those whose play has expired, and False for the rest.
    expired: bool | None = None

    def where(self) -> tuple[str, dict[str, Any]]:
        """A condition on the table `matches`, and its values."""
        conditions = {
            "rooms": "room = ANY(%(rooms)s)",
            "game": "game = %(game)s",
            "player": "no IN (SELECT match_no FROM seats WHERE player = %(player)s)",
            "since": "started_at >= %(since)s",
            "until": "started_at < %(until)s",
            "matches": "match = ANY(%(matches)s)",
            "expired": IS_EXPIRED if self.expired else f"NOT {IS_EXPIRED}",
        }
        given = {name: value for name in conditions if (value := getattr(self, name)) is not None}
        lists = {name: list(given[name]) for name in ("rooms", "matches") if name in given}
        return " AND ".join(conditions[name] for name in given) or "true", given | lists


def select_matches(
    connection: Connection, selection: Selection, after_no: int, limit: int
) -> list[StoredMatch]:
    condition, values = selection.where()
    query = f"SELECT {COLUMNS} FROM matches WHERE no > %(after)s AND {condition} ORDER BY no LIMIT %(limit)s"
    rows = connection.execute(query, values | {"after": after_no, "limit": limit})
    return [StoredMatch(*row) for row in rows]


def count_matches(connection: Connection, selection: Selection) -> int:
    condition, values = selection.where()
    [(count,)] = connection.execute(f"SELECT count(*) FROM matches WHERE {condition}", values)
    return int(count)


def count_expired(connection: Connection, selection: Selection) -> int:
    """How many of the selected matches a reader of play must leave out."""
    return count_matches(connection, replace(selection, expired=True))


def pages_of(
    database: Database, selection: Selection, size: int, after_no: int = 0
) -> Iterator[list[StoredMatch]]:
    """Every selected match, with no connection held between pages."""
    while True:
        with database.connection() as connection:
            page = select_matches(connection, selection, after_no, size)
        if not page:
            return
        yield page
        after_no = page[-1].no
