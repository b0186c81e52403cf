"""A dry run's results: by unit, by match and by player, and what was left alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from types import GenericAlias
from typing import Any, cast

from events.languages import LANGUAGES, Language
from events.model.types import SEATS
from events.store.database import Connection
from projections.ledger.decisions import Figures


@dataclass(frozen=True, slots=True)
class View:
    """`query` takes an id, a position and a limit; it selects each row's position, then `columns`."""

    columns: tuple[str, ...]
    # A position before every row.
    start: tuple[Any, ...]
    query: str

    @property
    def position(self) -> type[tuple[Any, ...]]:
        """The type of a position."""
        return cast(type[tuple[Any, ...]], GenericAlias(tuple, tuple(map(type, self.start))))

    def page(
        self, connection: Connection, rescoring_id: str, after: Sequence[Any] | None, limit: int
    ) -> list[tuple[tuple[Any, ...], dict[str, Any]]]:
        """Rows, each with its position."""
        size = len(self.start)
        rows = connection.execute(self.query, [rescoring_id, *(after or self.start), limit])
        return [(row[:size], dict(zip(self.columns, map(_plain, row[size:]), strict=True))) for row in rows]


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(set(value))
    return int(value) if isinstance(value, Decimal) else value


FIGURES = ("before", "after", "difference", "due_before", "rules")
SUMS = """
    sum(before), sum(after), sum(after - before), sum(due_before),
    string_to_array(string_agg(DISTINCT array_to_string(rules, ' '), ' '), ' ')
"""
MATCH = "(SELECT match FROM matches WHERE no = match_no)"

CHANGES_BY = {
    "unit": View(
        ("match", "seq", "deal", "player", *FIGURES),
        (0, 0, 0),
        f"""
        SELECT match_no, seq, seat, {MATCH}, seq, deal, player,
               before, after, after - before, due_before, rules
        FROM job_changes WHERE job = %s AND (match_no, seq, seat) > (%s, %s, %s) ORDER BY 1, 2, 3 LIMIT %s
        """,
    ),
    "match": View(
        ("match", "player", *FIGURES),
        (0, 0),
        f"""
        SELECT match_no, seat, {MATCH}, player, {SUMS}
        FROM job_changes WHERE job = %s AND (match_no, seat) > (%s, %s)
        GROUP BY match_no, seat, player ORDER BY 1, 2 LIMIT %s
        """,
    ),
    "player": View(
        ("player", "matches", *FIGURES),
        ("",),
        f"""
        SELECT player, player, count(DISTINCT match_no), {SUMS}
        FROM job_changes WHERE job = %s AND player > %s GROUP BY player ORDER BY 1 LIMIT %s
        """,
    ),
}
LEFT_ALONE: dict[Language, View] = {
    language: View(
        ("match", "seq", "reason", "message"),
        (0, 0),
        f"""
        SELECT match_no, seq, {MATCH}, seq, reason, {message}
        FROM job_left_alone WHERE job = %s AND (match_no, seq) > (%s, %s) ORDER BY 1, 2 LIMIT %s
        """,
    )
    for language, message in zip(LANGUAGES, ("message", "coalesce(message_zh, message)"), strict=True)
}


def count_left_alone(connection: Connection, rescoring_id: str) -> tuple[int, int]:
    """How many matches are left alone, whole or in part, and how many of those for a gap."""
    query = """
        SELECT count(DISTINCT match_no), count(*) FILTER (WHERE reason = 'gap')
        FROM job_left_alone WHERE job = %s
    """
    [(left_alone, waiting)] = connection.execute(query, [rescoring_id])
    return left_alone, waiting


def net_change(connection: Connection, rescoring_id: str) -> tuple[int, int]:
    """How far the dry run would raise balances, and how far lower them."""
    by_player = "SELECT sum(after - before) FROM job_changes WHERE job = %(id)s GROUP BY player"
    return _rise_and_fall(connection, by_player, rescoring_id)


def net_reversal(connection: Connection, rescoring_id: str) -> tuple[int, int]:
    """The same of taking back all that it has posted, for later deals too."""
    by_player = """
        SELECT -sum(points) FROM job_plans JOIN entries USING (match_no)
        WHERE job = %(id)s AND reason = 'job:' || %(id)s AND player IS NOT NULL GROUP BY player
    """
    return _rise_and_fall(connection, by_player, rescoring_id)


def _rise_and_fall(connection: Connection, by_player: str, rescoring_id: str) -> tuple[int, int]:
    query = f"""
        SELECT coalesce(sum(greatest(net, 0)), 0), coalesce(sum(greatest(-net, 0)), 0)
        FROM ({by_player}) AS players (net)
    """
    [(rise, fall)] = connection.execute(query, {"id": rescoring_id})
    return int(rise), int(fall)


def balance_moves(connection: Connection, rescoring_id: str) -> Iterator[tuple[int, int, Figures]]:
    """What approval would add to each unit's balance, as the match's number, the `seq` and points by seat."""
    seats = ", ".join(
        f"coalesce(max(after - before + unposted) FILTER (WHERE seat = {seat}), 0)" for seat in SEATS
    )
    query = f"""
        SELECT match_no, seq, {seats} FROM job_changes WHERE job = %s AND (match_no, seq) > (%s, %s)
        GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 5000
    """
    after = 0, 0
    while rows := connection.execute(query, [rescoring_id, *after]).fetchall():
        yield from ((row[0], row[1], row[2:]) for row in rows)
        after = rows[-1][:2]
