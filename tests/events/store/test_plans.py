"""Prepared statements, as their tables grow."""

from contextlib import closing

import pytest

from events.store import database as pooling


@pytest.mark.parametrize(("seconds", "scan"), [(0, "Index"), (3600, "Seq Scan")])
def test_a_plan_made_for_a_small_table_lasts_only_so_long(new_database, monkeypatch, seconds, scan):
    monkeypatch.setattr(pooling, "PLAN_SECONDS", seconds)
    with new_database(migrated=False) as url, closing(pooling.Database(url, size=1)) as database:
        with database.connection() as connection:
            connection.execute("CREATE TABLE grows (no integer PRIMARY KEY) WITH (autovacuum_enabled = off)")
            connection.execute("INSERT INTO grows VALUES (0)")
            connection.execute("ANALYZE grows")
            connection.execute("PREPARE one AS SELECT no FROM grows WHERE no = 7")
            connection.execute("EXECUTE one")
            connection.execute("INSERT INTO grows SELECT generate_series(1, 20000)")
        with database.connection() as connection:
            assert connection.execute("EXPLAIN EXECUTE one").fetchone()[0].startswith(scan)
