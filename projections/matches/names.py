"""Players' display names, which can be set and erased without touching an event."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from events.store.database import Connection

MAX_NAME_LENGTH = 128
# A key that is limited to rooms knows only of those who have played there.
SEATED = """(%(rooms)s::text[] IS NULL OR EXISTS (
    SELECT FROM seats JOIN matches ON no = match_no WHERE player = names.player AND room = ANY(%(rooms)s)
))"""


def folded(name: str) -> str:
    """A name without its case, full-width forms and spaces, which a caller can't be asked to spell out."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())[:MAX_NAME_LENGTH]


def set_name(connection: Connection, player: str, name: str) -> None:
    query = """
        INSERT INTO names (player, name, folded) VALUES (%s, %s, %s)
        ON CONFLICT (player) DO UPDATE SET name = excluded.name, folded = excluded.folded
    """
    connection.execute(query, [player, name, folded(name)])


def erase_name(connection: Connection, player: str) -> bool:
    return bool(connection.execute("DELETE FROM names WHERE player = %s", [player]).rowcount)


def names_of(
    connection: Connection, players: Iterable[str], rooms: list[str] | None = None
) -> dict[str, str]:
    """The names of those of these players who have one, and who have played in `rooms` if it is given."""
    query = f"SELECT player, name FROM names WHERE player = ANY(%(players)s) AND {SEATED}"
    return dict(connection.execute(query, {"players": list(set(players)), "rooms": rooms}).fetchall())


def with_names(connection: Connection, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each row with the `name` of its `player`, or None."""
    names = names_of(connection, (row["player"] for row in rows if row["player"]))
    return [row | {"name": names.get(row["player"])} for row in rows]


def players_called(connection: Connection, text: str) -> list[str]:
    """Everyone whom `text` may mean: the player with that id, and those with that name."""
    rows = connection.execute("SELECT player FROM names WHERE folded = %s", [folded(text)])
    return sorted({text, *(player for (player,) in rows)})


def list_names(
    connection: Connection, start: str, rooms: list[str] | None, after: tuple[str, str] | None, limit: int
) -> list[tuple[str, str, str]]:
    """The folded name, id and name of each player whose name begins with `start`, in that order."""
    query = f"""
        SELECT folded, player, name FROM names
        WHERE folded BETWEEN %(start)s AND %(end)s AND (folded, player) > (%(folded)s, %(player)s)
          AND {SEATED}
        ORDER BY folded, player LIMIT %(limit)s
    """
    last_folded, last_player = after or ("", "")
    bounds = {"start": folded(start), "end": folded(start) + "\U0010ffff"}
    values = {**bounds, "folded": last_folded, "player": last_player, "rooms": rooms, "limit": limit}
    return connection.execute(query, values).fetchall()
