"""The sealed record of who was shown an open deal: a look for each time."""

from collections.abc import Collection

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision

STREAM = "looks"


class Look(Decision, frozen=True, kw_only=True, tag="look"):
    match: str
    room: str
    # The latest event that was shown, and in what: "state", "events" and so on.
    seq: int
    what: str


def list_looks(
    connection: Connection,
    before: int | None,
    limit: int,
    *,
    rooms: Collection[str] | None = None,
    match: str | None = None,
    key: str | None = None,
) -> list[tuple[int, Look]]:
    """Recorded looks, newest first, each with its number."""
    conditions = {
        "before": "number < %(before)s",
        "rooms": "look_field(line, 'room') = ANY(%(rooms)s)",
        "match": "look_field(line, 'match') = %(match)s",
        "key": "look_field(line, 'key') = %(key)s",
    }
    values = {"before": before, "rooms": None if rooms is None else list(rooms), "match": match, "key": key}
    where = [f"stream = '{STREAM}'", *(conditions[name] for name in values if values[name] is not None)]
    query = f"SELECT number, line FROM decisions WHERE {' AND '.join(where)} ORDER BY 1 DESC LIMIT %(limit)s"
    rows = connection.execute(query, values | {"limit": limit}, binary=True)
    return [(number, msgspec.json.decode(line, type=Look)) for number, line in rows]
