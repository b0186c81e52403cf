from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from events.refusals import Conflict, Invalid, Unavailable
from events.store.migrations import migrate, migration_files
from tests.records import rows


def test_processes_that_start_at_once_run_each_migration_once(new_database):
    with new_database(migrated=False) as url:
        with ThreadPoolExecutor(6) as starters:
            list(starters.map(migrate, [url] * 6))
        with psycopg.connect(url) as connection:
            done = [number for (number,) in connection.execute("SELECT number FROM migrations ORDER BY 1")]
    assert done == list(migration_files())


def test_a_database_from_a_newer_version_is_refused(database):
    rows(database, "INSERT INTO migrations VALUES (9999)")
    with pytest.raises(Conflict, match="newer paipu"):
        migrate(database.url)


def test_a_database_that_is_not_there_is_unavailable(tmp_path):
    with pytest.raises(Unavailable):
        migrate(f"postgresql:///paipu?host={tmp_path}")


def test_a_bad_address_is_refused_without_repeating_it():
    with pytest.raises(Invalid) as refusal:
        migrate("secret-password")
    assert "secret" not in str(refusal.value)
