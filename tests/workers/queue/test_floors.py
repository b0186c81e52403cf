"""A queue's floor spares its readers the rows that an old snapshot keeps, and never hides a live one."""

from service.runtime.inline_work import wait_until_scored
from tests.processes import eventually
from tests.records import match_of, rows, send
from workers.queue.floors import Floors, drop_wrong_floors
from workers.queue.sweeper import Sweeper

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


def test_a_floor_that_hides_nothing_is_kept(database):
    churn(database)
    send(database, match_of(deals=1))
    raise_floors(database)
    with database.connection() as connection:
        drop_wrong_floors(connection)
    assert rows(database, "SELECT queue, floor FROM queue_floors") == [("work", 20001)]


def hide_a_match(database):
    churn(database)
    raise_floors(database)
    rows(database, "SELECT setval('work_id_seq', 1)")
    send(database, match_of(deals=1))
    assert rows(database, "SELECT id FROM queued_work") == []


def test_a_worker_finds_the_work_of_a_sequence_that_was_set_back(database, broker):
    hide_a_match(database)
    (sweeper := Sweeper(database.url, broker, [], 1, database.deadlines)).start()
    try:
        assert eventually(lambda: rows(database, "SELECT id FROM queued_work")) == [(2,)]
    finally:
        sweeper.stopping.set()
        sweeper.join()


def test_so_does_a_command_with_no_workers(database):
    hide_a_match(database)
    wait_until_scored(database)
    assert rows(database, "SELECT scored_through > 0 FROM progress") == [(True,)]
