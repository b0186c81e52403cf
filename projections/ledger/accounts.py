"""A player's balance, and the entries that make it up."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from events.languages import Language
from events.store.database import Connection
from events.store.decisions import read_numbered
from projections.ledger.decisions import Adjusted, read_decision
from projections.ledger.grants import award_of, read_step
from projections.ledger.rooms import Period
from projections.ledger.statements.decisions import read_statement
from projections.ledger.sums import Sums

ACCOUNT_COLUMNS = ("balance", *Sums._fields[1:-1])


class Position(NamedTuple):
    """Where an entry stands in a player's ledger: what a cursor holds."""

    at: datetime
    match_no: int
    seq: int
    decision: int
    kind: str
    # That of a prize or a grant, which has zeros for `match_no` and `seq`.
    stream: str = ""


def account_figures(sums: Sums) -> tuple[int, ...]:
    """As `ACCOUNT_COLUMNS`. A prize or a grant moves `balance` and `due` alike."""
    return sums.received, sums.due + sums.prizes + sums.grants, *sums[2:-1]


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


def is_known(connection: Connection, player: str, rooms: Collection[str] | None = None) -> bool:
    """Whether the player has sat at a match or had a grant, in these rooms or any."""
    query = """
        SELECT FROM (
            SELECT room FROM accounts WHERE player = %(player)s
            UNION ALL SELECT room FROM grants WHERE player = %(player)s
            UNION ALL
            SELECT (SELECT room FROM matches WHERE no = match_no) FROM seats WHERE player = %(player)s
        ) AS seen WHERE %(rooms)s::text[] IS NULL OR room = ANY(%(rooms)s) LIMIT 1
    """
    return bool(
        connection.execute(query, {"player": player, "rooms": rooms if rooms is None else [*rooms]}).rowcount
    )


def entries_for(
    connection: Connection,
    player: str,
    rooms: Collection[str] | None,
    period: Period,
    after: Position | None,
    limit: int,
    *,
    newest_first: bool = False,
    language: Language = "en",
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
        position = ", ".join(f"%({name})s" for name in Position._fields)
        conditions.append(f"at {beyond}= %(at)s AND ({', '.join(Position._fields)}) {beyond} ({position})")
    order = f"ORDER BY {', '.join(f'{name} {way}' for name in Position._fields)} LIMIT %(limit)s"
    of_matches = """
        SELECT at, match_no, seq, decision, kind, ''::text COLLATE "C" AS stream,
               player, room, match, game, points
        FROM entries, LATERAL (SELECT match, room, game FROM matches WHERE no = match_no LIMIT 1) AS played
    """
    sources = of_matches, _awards("prize", "'statements:' || room"), _awards("grant", "'grant:' || name")
    pages = (
        f"(SELECT * FROM ({source}) AS own WHERE {' AND '.join(conditions)} {order})" for source in sources
    )
    values = {"player": player, "rooms": [*(rooms or ())], "since": period.since, "until": period.until}
    rows = connection.execute(
        f"{' UNION ALL '.join(pages)} {order}", values | {"limit": limit} | (after._asdict() if after else {})
    )
    return list(_described(connection, rows.fetchall(), language))


def _awards(kind: str, stream: str) -> str:
    return f"""
        SELECT at, 0::bigint AS match_no, 0 AS seq, decision, '{kind}'::text COLLATE "C" AS kind,
               {stream} AS stream, player, room, NULL::text AS match, NULL::text AS game, points
        FROM {kind}s
    """


def _described(
    connection: Connection, rows: list[tuple[Any, ...]], language: Language
) -> Iterator[tuple[Position, dict[str, Any]]]:
    """Why an entry was posted, and when, is in its decision."""
    places = [(row[5] or f"match:{row[8]}", row[3]) for row in rows]
    lines, decision_in = read_numbered(connection, places), cache(read_decision)
    for place, (*position, player, room, match, game, points) in zip(places, rows, strict=True):
        at, _, seq, _, kind, _ = position
        if kind == "prize":
            awards = read_statement(lines[place]).awards()
            entry = next(award for award in awards if award.player == player).entry(language)
        elif kind == "grant":
            entry = award_of(read_step(lines[place])).entry()
        else:
            decision = decision_in(lines[place])
            reason, cause = (
                (decision.reason, decision.cause) if isinstance(decision, Adjusted) else (None, None)
            )
            entry = {"match": match, "seq": seq, "kind": kind, "points": points, "at": at, "room": room}
            entry |= {"reason": reason, "cause": cause, "game": game, "posted_at": decision.at, "text": None}
        yield Position(*position), entry
