"""A table that lists streams of one kind, with the rows that follow from each one's decisions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from events.store.database import Connection, Database
from events.store.decisions import lock_stream, read_streams
from events.store.rows import Row, rows_differ

PAGE = 500


@dataclass(frozen=True, slots=True)
class StreamTable:
    table: str
    # The first is the stream's name, less its kind.
    columns: tuple[str, ...]
    kind: str
    # A stream's row or rows, given its lines; None if it is not listed.
    row_of: Callable[[str, list[bytes]], Row | list[Row] | None]

    def refresh(self, connection: Connection, stream: str) -> None:
        """Make the stream's rows anew. The caller is in a transaction."""
        lock_stream(connection, stream)
        connection.execute(
            f"DELETE FROM {self.table} WHERE {self.columns[0]} = %s", [stream.partition(":")[2]]
        )
        self.insert(connection, self._fresh(connection, stream))

    def insert(self, connection: Connection, rows: list[Row]) -> None:
        places = ", ".join(["%s"] * len(self.columns))
        query = f"INSERT INTO {self.table} ({', '.join(self.columns)}) VALUES ({places})"
        if len(rows) == 1:
            connection.execute(query, rows[0])
        elif rows:
            connection.cursor().executemany(query, rows)

    def is_stale(self, connection: Connection, stream: str) -> bool:
        query = f"SELECT {', '.join(self.columns)} FROM {self.table} WHERE {self.columns[0]} = %s"
        stored = connection.execute(query, [stream.partition(":")[2]]).fetchall()
        return rows_differ(self._fresh(connection, stream), stored)

    def streams(self, database: Database) -> Iterator[str]:
        """Every stream that has decisions or a row."""
        # ";" is the character after ":".
        query = f"""
            (SELECT stream FROM decisions WHERE stream > %(after)s AND stream < %(kind)s || ';' AND number = 1
             ORDER BY 1 LIMIT {PAGE})
            UNION
            (SELECT %(kind)s || ':' || {self.columns[0]} FROM {self.table}
             WHERE {self.columns[0]} > %(name)s GROUP BY {self.columns[0]}
             ORDER BY {self.columns[0]} LIMIT {PAGE})
            ORDER BY 1 LIMIT {PAGE}
        """
        after = f"{self.kind}:"
        while True:
            with database.connection() as connection:
                values = {"kind": self.kind, "after": after, "name": after.partition(":")[2]}
                page = [stream for (stream,) in connection.execute(query, values)]
            if not page:
                return
            yield from page
            after = page[-1]

    def _fresh(self, connection: Connection, stream: str) -> list[Row]:
        lines = read_streams(connection, [stream])[stream]
        rows = self.row_of(stream, lines) if lines else None
        return [rows] if isinstance(rows, tuple) else rows or []
