"""A queue's floor spares its readers the rows that an old snapshot keeps, and never hides a live one."""

from tests.records import rows
from workers.queue.floors import Floors

CHURN = (
    "INSERT INTO work (match_no) SELECT 0 FROM generate_series(1, 20000); DELETE FROM work WHERE match_no = 0"
)


def raise_floors(database):
    floors = Floors()
    with database.connection() as connection:
        for _ in range(3):
            floors.raise_all(connection)


def pages_read_for_the_head(database):
    [([plan],)] = rows(
        database, "EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT * FROM queued_work ORDER BY id LIMIT 1"
    )
    return plan["Plan"]["Shared Hit Blocks"] + plan["Plan"]["Shared Read Blocks"]


def churn(database):
    with database.connection() as connection:
        connection.execute(CHURN)


def test_the_head_is_found_without_walking_the_rows_that_a_backup_keeps(database):
    with database.snapshot() as backup:
        backup.execute("SELECT FROM work")
        churn(database)
        assert pages_read_for_the_head(database) > 100
        raise_floors(database)
        assert pages_read_for_the_head(database) < 10


def test_a_floor_passes_neither_a_row_that_commits_late_nor_one_that_waits(database):
    with database.transaction() as late:
        late.execute("INSERT INTO work (match_no) VALUES (7)")
        churn(database)
        raise_floors(database)
    raise_floors(database)
    assert rows(database, "SELECT match_no FROM queued_work") == [(7,)]
