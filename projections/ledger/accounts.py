"""A player's balance, and the entries that make it up."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from events.store.database import Connection
from projections.ledger.rooms import Period


class Position(NamedTuple):
    """Where an entry stands in a player's ledger: what a cursor holds."""

    at: datetime
    match_no: int
    seq: int
    decision: int
    kind: str


def balance_of(connection: Connection, player: str, rooms: Collection[str] | None = None) -> tuple[int, int]:
    """`balance` and `due`, over these rooms or all."""
    query = """
        SELECT coalesce(sum(balance), 0), coalesce(sum(due), 0) FROM accounts
        WHERE player = %(player)s AND (%(rooms)s::text[] IS NULL OR room = ANY(%(rooms)s))
    """
    [(balance, due)] = connection.execute(
        query, {"player": player, "rooms": None if rooms is None else [*rooms]}
    )
    return int(balance), int(due)


def entries_for(
    connection: Connection,
    player: str,
    rooms: Collection[str] | None,
    period: Period,
    after: Position | None,
    limit: int,
    *,
    newest_first: bool = False,
) -> list[tuple[Position, dict[str, Any]]]:
    """A page of a player's entries in order of time, each with its position."""
    way, beyond = ("DESC", "<") if newest_first else ("ASC", ">")
    conditions = ["player = %(player)s"]
    if rooms is not None:
        conditions.append("room = ANY(%(rooms)s)")
    if period.since:
        conditions.append("at >= %(since)s")
    if period.until:
        conditions.append("at < %(until)s")
    if after:
        conditions.append(f"at {beyond}= %(at)s")
        position = "%(at)s, %(match_no)s, %(seq)s, %(decision)s, %(kind)s"
        conditions.append(f"({', '.join(Position._fields)}) {beyond} ({position})")
    query = f"""
        SELECT at, match_no, seq, decision, kind, match, room, game, points, reason
        FROM entries, LATERAL (SELECT match, room, game FROM matches WHERE no = match_no LIMIT 1) AS played
        WHERE {" AND ".join(conditions)}
        ORDER BY {", ".join(f"{name} {way}" for name in Position._fields)} LIMIT %(limit)s
    """
    values = {"player": player, "rooms": [*(rooms or ())], "since": period.since, "until": period.until}
    rows = connection.execute(query, values | {"limit": limit} | (after._asdict() if after else {}))
    return [
        (
            Position(at, no, seq, decision, kind),
            {"match": match, "seq": seq, "kind": kind, "points": points, "at": at}
            | {"room": room, "game": game, "reason": reason},
        )
        for at, no, seq, decision, kind, match, room, game, points, reason in rows
    ]
