"""A dry run's results: by unit, by match and by player, and what was left alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from types import GenericAlias
from typing import Any, cast

from events.store.database import Connection, Database

PAGE = 5000


@dataclass(frozen=True, slots=True)
class View:
    """`query` takes the job, a position and a limit; it selects each row's position, then `columns`."""

    columns: tuple[str, ...]
    # A position before every row.
    start: tuple[Any, ...]
    query: str

    @property
    def position(self) -> type[tuple[Any, ...]]:
        """The type of a position."""
        return cast(type[tuple[Any, ...]], GenericAlias(tuple, tuple(map(type, self.start))))

    def page(
        self, connection: Connection, job_id: str, after: Sequence[Any] | None, limit: int
    ) -> list[tuple[tuple[Any, ...], dict[str, Any]]]:
        """Rows, each with its position."""
        size = len(self.start)
        rows = connection.execute(self.query, [job_id, *(after or self.start), limit])
        return [(row[:size], dict(zip(self.columns, map(_plain, row[size:]), strict=True))) for row in rows]

    def every_row(self, database: Database, job_id: str) -> Iterator[dict[str, Any]]:
        after = None
        while True:
            with database.connection() as connection:
                page = self.page(connection, job_id, after, PAGE)
            yield from (row for _, row in page)
            if len(page) < PAGE:
                return
            after = page[-1][0]

    def sheet_rows(self, database: Database, job_id: str) -> Iterator[list[Any]]:
        for row in self.every_row(database, job_id):
            yield [" ".join(value) if isinstance(value, list) else value for value in row.values()]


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
LEFT_ALONE = View(
    ("match", "seq", "reason", "message"),
    (0, 0),
    f"""
    SELECT match_no, seq, {MATCH}, seq, reason, message
    FROM job_left_alone WHERE job = %s AND (match_no, seq) > (%s, %s) ORDER BY 1, 2 LIMIT %s
    """,
)
