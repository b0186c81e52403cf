"""A table that lists streams of one kind, with a row for each that follows from its decisions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from events.store.database import Connection, Database
from events.store.decisions import lock_stream, read_streams
from events.store.rows import Row

PAGE = 500


@dataclass(frozen=True, slots=True)
class StreamTable:
    table: str
    # The first is the stream's name, less its kind.
    columns: tuple[str, ...]
    kind: str
    # A stream's row, given its lines; None if it is not listed.
    row_of: Callable[[str, list[bytes]], Row | None]

    def refresh(self, connection: Connection, stream: str) -> None:
        """Make the stream's row anew. The caller is in a transaction."""
        lock_stream(connection, stream)
        connection.execute(
            f"DELETE FROM {self.table} WHERE {self.columns[0]} = %s", [stream.partition(":")[2]]
        )
        if row := self._fresh(connection, stream):
            places = ", ".join(["%s"] * len(row))
            connection.execute(f"INSERT INTO {self.table} ({', '.join(self.columns)}) VALUES ({places})", row)

    def is_stale(self, connection: Connection, stream: str) -> bool:
        query = f"SELECT {', '.join(self.columns)} FROM {self.table} WHERE {self.columns[0]} = %s"
        return connection.execute(query, [stream.partition(":")[2]]).fetchone() != self._fresh(
            connection, stream
        )

    def streams(self, database: Database) -> Iterator[str]:
        """Every stream that has decisions or a row."""
        # ";" is the character after ":".
        query = f"""
            (SELECT stream FROM decisions WHERE stream > %(after)s AND stream < %(kind)s || ';' AND number = 1
             ORDER BY 1 LIMIT {PAGE})
            UNION
            (SELECT %(kind)s || ':' || {self.columns[0]} FROM {self.table}
             WHERE {self.columns[0]} > %(name)s ORDER BY {self.columns[0]} LIMIT {PAGE})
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

    def _fresh(self, connection: Connection, stream: str) -> Row | None:
        lines = read_streams(connection, [stream])[stream]
        return self.row_of(stream, lines) if lines else None
