"""The game server's builds that matches name, and their findings."""

from events.store.database import Connection


def latest_builds(connection: Connection, most: int) -> list[str]:
    """Those that played last. It steps through the index from build to build, skipping their matches."""
    query = """
        WITH RECURSIVE builds (name) AS (
            SELECT min(server) FROM matches WHERE server IS NOT NULL
            UNION ALL
            SELECT (SELECT min(server) FROM matches WHERE server > name) FROM builds WHERE name IS NOT NULL
        )
        SELECT name FROM builds WHERE name IS NOT NULL
        ORDER BY (SELECT max(started_at) FROM matches WHERE server = name) DESC, name LIMIT %s
    """
    return [name for (name,) in connection.execute(query, [most])]


def findings_by_build(connection: Connection) -> dict[tuple[str | None, str], int]:
    """The count for each build and code."""
    rows = connection.execute("SELECT server, code, count(*) FROM findings GROUP BY 1, 2")
    return {(server, code): count for server, code, count in rows}
