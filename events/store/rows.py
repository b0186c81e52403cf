"""Writing and reading a projection's rows in bulk."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from events.store.database import Connection
from events.store.shorthand import in_full, shortened

Row = tuple[Any, ...]

_encode = msgspec.json.Encoder(decimal_format="number").encode


def rows_differ(fresh: Iterable[Row], stored: Iterable[Row]) -> bool:
    """Whether these are other rows, in whatever order."""

    def counted(rows: Iterable[Row]) -> Counter[Row]:
        return Counter(
            tuple(tuple(value) if isinstance(value, list) else value for value in row) for row in rows
        )

    return counted(fresh) != counted(stored)


def add_to(
    connection: Connection, table: str, key: Sequence[str], figures: Sequence[str], rows: Sequence[Row]
) -> None:
    """Add to a table of running sums. Each row has the texts of `key`, then `figures`; they lock in order."""
    values = [f"added->>{place}" for place in range(len(key))]
    values += [f"(added->{place})::numeric" for place in range(len(key), len(key) + len(figures))]
    query = f"""
        INSERT INTO {table} ({", ".join([*key, *figures])})
        SELECT {", ".join(values)} FROM jsonb_array_elements(%s) AS added
        ON CONFLICT ({", ".join(key)})
        DO UPDATE SET {", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in figures)}
    """
    if rows:
        connection.execute(query, [_encode(rows).decode()])


@dataclass(frozen=True, slots=True)
class MatchRows:
    """A table whose rows each belong to one match; its first column is `match_no`."""

    table: str
    # Each column's PostgreSQL type, by name.
    columns: dict[str, str]
    # The columns of JSON that are stored in shorthand. Rows are given and taken in full.
    short: tuple[str, ...] = ()

    def insert(self, connection: Connection, rows: Sequence[Row]) -> None:
        if not rows:
            return
        statement = f"COPY {self.table} ({', '.join(self.columns)}) FROM STDIN (FORMAT binary)"
        with connection.cursor().copy(statement) as copy:
            copy.set_types(list(self.columns.values()))
            for row in self._with_short(shortened, rows):
                copy.write_row(row)

    def upsert(self, connection: Connection, rows: Sequence[Row]) -> None:
        """For a table with one row for each match."""
        if not rows:
            return
        query = f"""
            INSERT INTO {self.table} ({", ".join(self.columns)})
            SELECT * FROM unnest({", ".join(f"%b::{kind}[]" for kind in self.columns.values())})
            ON CONFLICT (match_no)
            DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in self.columns)}
        """
        connection.execute(query, list(map(list, zip(*self._with_short(shortened, rows), strict=True))))

    def read(self, connection: Connection, numbers: Iterable[int]) -> list[Row]:
        query = f"SELECT {', '.join(self.columns)} FROM {self.table} WHERE match_no = ANY(%s::bigint[])"
        return [
            *self._with_short(in_full, connection.execute(query, [list(numbers)], binary=True).fetchall())
        ]

    def delete(self, connection: Connection, numbers: Iterable[int]) -> None:
        connection.execute(f"DELETE FROM {self.table} WHERE match_no = ANY(%s::bigint[])", [list(numbers)])

    def replace_from(self, connection: Connection, fresh: Mapping[tuple[int, int], list[Row]]) -> None:
        """For each match number and `seq`, put these rows in place of those from there on.

        Rows that stay the same are not written: most events of a live match change none.
        """
        query = f"""
            SELECT stored.* FROM unnest(%b::bigint[], %b::integer[]) AS wanted (no, first), LATERAL (
                SELECT {", ".join(self.columns)} FROM {self.table}
                WHERE match_no = wanted.no AND seq >= wanted.first ORDER BY seq
            ) AS stored
        """
        stored = defaultdict(list)
        found = connection.execute(query, [[no for no, _ in fresh], [seq for _, seq in fresh]], binary=True)
        for row in self._with_short(in_full, found):
            stored[row[0]].append(row)
        changed = {(no, seq): rows for (no, seq), rows in fresh.items() if rows != stored[no]}
        self.delete_from(connection, [(no, seq) for no, seq in changed if stored[no]])
        self.insert(connection, [row for rows in changed.values() for row in rows])

    def delete_from(self, connection: Connection, firsts: Sequence[tuple[int, int]]) -> None:
        """Delete each of these matches' rows from a `seq` on."""
        if not firsts:
            return
        query = f"""
            DELETE FROM {self.table}
            USING unnest(%(numbers)s::bigint[], %(seqs)s::integer[]) AS stale (no, first)
            WHERE match_no = ANY(%(numbers)s::bigint[]) AND match_no = stale.no AND seq >= stale.first
        """
        numbers, seqs = zip(*firsts, strict=True)
        connection.execute(query, {"numbers": list(numbers), "seqs": list(seqs)})

    def _with_short(self, turn: Callable[[bytes], bytes], rows: Iterable[Row]) -> Iterable[Row]:
        if not self.short:
            return rows
        short = [name in self.short for name in self.columns]
        return (
            tuple(
                turn(value) if turned and value else value for value, turned in zip(row, short, strict=True)
            )
            for row in rows
        )
