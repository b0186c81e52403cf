"""Working out a room's next statements. Each takes what is timed before its end and no earlier one took."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from events.store.database import Connection
from projections.ledger.prizes import Part, Plan, prizes_for
from projections.ledger.rewards import House
from projections.ledger.rooms import Period, midnight
from projections.ledger.statements.decisions import Heading, Share, Statement
from projections.ledger.statements.periods import GRACE, Length, next_first_day
from projections.ledger.statements.series import Series, find_statement
from projections.ledger.sums import (
    FIGURES,
    IN_PERIOD,
    NO_GAME,
    OF_A_PERIOD,
    OF_ALL_TIME,
    RoomSums,
    Sums,
    bounds,
    of_entries,
    read_sums,
    total,
)

# The accounts, less what is timed after the period, less what earlier statements took.
UNTAKEN = f"""
    {OF_ALL_TIME}
    UNION ALL
    SELECT player, room, game, {", ".join(f"-{name}" for name in Sums._fields)}
    FROM (
        {OF_A_PERIOD} UNION ALL SELECT player, room, game, {FIGURES} FROM taken WHERE room = %(room)s
    ) AS rest
"""


def drawn_up(
    connection: Connection,
    series: Series,
    length: Length,
    first: date,
    zone: ZoneInfo,
    plan: Plan | None,
    key: str | None,
) -> Iterator[Statement]:
    """The statement of the period that begins on `first`, and those after it. Needs a snapshot."""
    room, number = series.room, series.last.number if series.last else 0
    since = series.last.until if series.last else midnight(first, zone)
    opening = _opening(connection, series.last) if series.last else ()
    untaken = None
    while True:
        following = next_first_day(length, first)
        until, number = midnight(following, zone), number + 1
        inside = read_sums(connection, OF_A_PERIOD, bounds(room, Period(since, until)))
        if untaken is None:
            untaken = read_sums(connection, UNTAKEN, bounds(room, Period(until, None)))
            for player, game, sums in opening:
                untaken[player, game] = untaken[player, game].minus(sums)
        else:
            for account, sums in inside.items():
                untaken[account] = untaken[account].plus(sums)
        left = _still_playing(connection, room, since, until)
        parts = _parts(untaken, inside, left)
        statement = Statement(
            key=key,
            room=room,
            number=number,
            length=length,
            first_day=first,
            time_zone=zone.key,
            since=since,
            until=until,
            due_at=midnight(next_first_day(length, following), zone) + GRACE,
            house=0,
            items=[],
            plan=plan,
            opening=opening,
            awarded=tuple(prizes_for(plan, parts)) if plan else (),
        )
        yield _with_lines(statement, parts, inside)
        first, since, untaken, opening = following, until, left, ()


def _parts(untaken: RoomSums, inside: RoomSums, left: RoomSums) -> list[Part]:
    parts = []
    for account in untaken.keys() | inside.keys():
        own, sums = inside.get(account, Sums()), untaken[account].minus(left.get(account, Sums()))
        # As in rewards, a match counts in each period that has a unit of it. A carried one counts once.
        sums = sums._replace(due=0, matches=own.matches + sums.begun - own.begun)
        if any(sums):
            parts.append(Part(*account, sums))
    return parts


def _with_lines(statement: Statement, played: Sequence[Part], inside: RoomSums) -> Statement:
    parts = sorted([*played, *(Part(award.player, award.game, award.sums) for award in statement.awards())])
    own: Counter[str] = Counter()
    for (player, _), sums in inside.items():
        own[player] += sums.points
    items = []
    for player, by_game in groupby(parts, key=lambda part: part.player):
        line = total(part.sums for part in by_game)._asdict()
        del line["due"], line["begun"]
        if any(line.values()):
            items.append(Share(player, carried=line["points"] - own[player], **line))
    house = House.against(total(part.sums for part in parts))
    return replace(statement, items=items, parts=parts, **house._asdict())


def _still_playing(connection: Connection, room: str, since: datetime, until: datetime) -> RoomSums:
    """The leaders of matches and sittings whose last unit is likely yet to come: the next statement's."""
    query = f"""
        SELECT players[seat + 1], game, count(*) FROM top_winners, unnest(seats) AS seat, LATERAL (
            SELECT players, game, sitting FROM matches WHERE no = match_no LIMIT 1
        ) AS led, LATERAL (
            SELECT FROM (
                SELECT match_no AS no
                UNION ALL SELECT no FROM matches WHERE sitting = led.sitting AND room = top_winners.room
            ) AS members, LATERAL (SELECT * FROM summaries WHERE match_no = no LIMIT 1) AS summary
            WHERE NOT ended AND (
                missing_seq IS NOT NULL OR at > now() - interval '1 hour'
                OR verdict = 'incomplete' AND at > %(until)s::timestamptz - interval '1 hour'
            ) LIMIT 1
        ) AS going_on WHERE {IN_PERIOD} GROUP BY 1, 2
    """
    rows = connection.execute(query, bounds(room, Period(since, until)))
    return defaultdict(Sums, {(player, game): Sums(top_winner=count) for player, game, count in rows})


def _opening(connection: Connection, last: Heading) -> tuple[Part, ...]:
    """What the statements of version 1.0.0 took, if the last is one: their points, and the play then."""
    query = "SELECT FROM taken WHERE room = %s LIMIT 1"
    if connection.execute(query, [last.room]).rowcount:
        return ()
    if find_statement(connection, last.room, last.number).parts is not None:
        return ()
    known = f"{IN_PERIOD} AND (SELECT received_at FROM matches WHERE no = match_no) <= %(closed_at)s"
    values = bounds(last.room, Period(None, last.until)) | {"closed_at": last.at}
    taken = read_sums(connection, of_entries(known, "false"), values)
    # Corrections since then can't be told apart by game.
    points: Counter[str] = Counter()
    for number in range(1, last.number + 1):
        points.update(
            {share.player: share.points for share in find_statement(connection, last.room, number).items}
        )
    for (player, _), sums in taken.items():
        points[player] -= sums.points
    taken.update({(player, NO_GAME): Sums(points=rest) for player, rest in points.items() if rest})
    return tuple(Part(*account, sums) for account, sums in sorted(taken.items()))
