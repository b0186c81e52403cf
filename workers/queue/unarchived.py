"""Finding the packs that can go to the archive, and the archived matches whose late events wait for it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from events.store.archive.reading import out_of_reach
from events.store.database import Connection, Database
from workers.queue.unpacked import OVER_BY

MATCHES_PER_LOT = 100

_DUE = f"frame IS NOT NULL AND {OVER_BY}"


def count_due(connection: Connection, before: datetime) -> int:
    [(count,)] = connection.execute(f"SELECT count(*) FROM packs WHERE {_DUE}", {"before": before})
    return int(count)


def ready_lots(database: Database, before: datetime, left: Counter[str]) -> Iterator[list[int]]:
    """By number, those that no worker has to read again. `left` counts the `unready` and the `set_aside`."""
    due = f"SELECT match_no FROM packs WHERE match_no > %(after)s AND {_DUE} ORDER BY 1 LIMIT %(most)s"
    unready = """
        SELECT match_no, 'unready' FROM (
            SELECT match_no FROM events UNION ALL SELECT match_no FROM queued_work
            UNION ALL SELECT match_no FROM queued_unsealed
            UNION ALL SELECT match_no FROM untallied WHERE NOT failed
        ) AS queued WHERE match_no = ANY(%(lot)s::bigint[])
        UNION
        SELECT match_no, 'set_aside' FROM progress
        WHERE match_no = ANY(%(lot)s::bigint[]) AND error IS NOT NULL
        ORDER BY 2 DESC
    """
    after = 0
    while True:
        with database.connection() as connection:
            values = {"after": after, "before": before, "most": MATCHES_PER_LOT}
            if not (lot := [no for (no,) in connection.execute(due, values)]):
                return
            held: dict[int, str] = dict(connection.execute(unready, {"lot": lot}).fetchall())
        left.update(held.values())
        yield [no for no in lot if no not in held]
        after = lot[-1]


def waiting_for_archive(connection: Connection) -> list[int]:
    """The archived matches that are queued for scoring, and can't be read now."""
    query = """
        SELECT DISTINCT match_no FROM queued_work AS work
        WHERE match_no <= (SELECT max(last_match) FROM archive_files)
          AND (SELECT file_no FROM packs WHERE match_no = work.match_no) IS NOT NULL
    """
    numbers = [no for (no,) in connection.execute(query)]
    unread = out_of_reach(connection, numbers[:MATCHES_PER_LOT]) if numbers else {}
    return numbers if len(unread) == MATCHES_PER_LOT else list(unread)
