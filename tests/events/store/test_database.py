"""A database that is silent, slow, read-only, locked, pooled or oddly set up."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from events.refusals import Conflict, Unavailable
from events.store import database as pooling
from events.store.database import Database
from events.store.deadlines import Deadlines
from events.store.health import write_trouble
from events.store.migrations import migrate
from events.store.sessions import SilentSessions
from events.store.trouble import NOT_PERMITTED, READ_ONLY, UNREACHABLE
from tests.faults.parts import NO_PGBOUNCER, PGBOUNCER, frozen, pgbouncer, server_processes
from tests.faults.relay import Relay, socket_of
from tests.processes import eventually
from tests.records import rows

QUICK = Deadlines(silence=2, greeting=2)
WRITE = "INSERT INTO work (match_no) VALUES (1)"


@pytest.fixture(params=["direct", "pooled"])
def url(request, database):
    if request.param == "direct":
        yield database.url
    elif not PGBOUNCER:
        pytest.skip(NO_PGBOUNCER)
    else:
        with pgbouncer(database.url) as pooled:
            yield pooled


def opened(url, deadlines=QUICK):
    return closing(Database(url, deadlines=deadlines))


def alter(database, change):
    with psycopg.connect(database.url, autocommit=True) as connection:
        connection.execute("SET default_transaction_read_only = off")
        connection.execute(f"ALTER DATABASE {connection.info.dbname} {change}")


@contextmanager
def refused(cause):
    with pytest.raises(Unavailable) as refusal:
        yield
    assert refusal.value.facts == {"cause": cause}


def test_a_frozen_server_is_given_up_even_while_plans_are_discarded(url, database, monkeypatch):
    monkeypatch.setattr(pooling, "PLAN_SECONDS", 0)
    with opened(url) as pool, ThreadPoolExecutor() as threads:
        rows(pool, WRITE)
        with frozen(server_processes(database.url)):
            assert threads.submit(write_trouble, pool).result(60) is UNREACHABLE
        eventually(lambda: write_trouble(pool) is None)


def test_a_session_that_dies_at_the_end_of_a_copy_is_the_databases_trouble(url, database):
    rows(
        database,
        """
        CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END';
        CREATE TRIGGER die AFTER INSERT ON work EXECUTE FUNCTION die()
        """,
    )
    with opened(url) as pool:
        # Whether a pooler's own error comes with the server's is a matter of timing.
        for _ in range(20):
            with (
                refused("unreachable"),
                pool.transaction() as connection,
                connection.cursor().copy("COPY work (match_no) FROM STDIN") as copy,
            ):
                copy.write_row([1])


def test_a_transaction_that_is_lost_after_its_last_statement_is_not_taken_for_committed(url, database):
    def found_dead(connection):
        connection.keep_transaction_alive()
        return connection.broken

    with opened(url) as pool, refused("unreachable"), pool.transaction() as connection:
        [(pid,)] = connection.execute(f"{WRITE} RETURNING pg_backend_pid()")
        rows(database, "SELECT pg_terminate_backend(%s)", pid)
        eventually(lambda: found_dead(connection))
    assert rows(database, "SELECT count(*) FROM work") == [(0,)]


def test_a_wait_for_a_connection_is_busy_only_if_all_are_in_use(database):
    with closing(Database(database.url, size=1, patience=1)) as pool:
        with frozen(server_processes(database.url)), refused("unreachable"):
            rows(pool, WRITE)
        eventually(lambda: write_trouble(pool) is None)
        with pool.connection(), refused("busy"):
            rows(pool, WRITE)


def test_after_a_failover_one_wait_clears_every_silent_connection_and_its_locks(url, database):
    patient = Deadlines(silence=10, greeting=4)
    with closing(Relay(socket_of(url))) as relay, opened(relay.database_url(url), patient) as pool:
        with pool.connection(), pool.connection(), pool.connection():
            pass
        with refused("unreachable"), pool.transaction() as connection:
            connection.execute("SELECT pg_advisory_xact_lock(1)")
            relay.go_silent()
            connection.execute(WRITE)
        for _ in range(4):
            assert rows(pool, "SELECT count(*), pg_advisory_xact_lock(1) FROM work") == [(0, "")]


def test_slow_statements_and_slow_owners_are_left_to_finish(url):
    with opened(url, Deadlines(silence=3, greeting=4)) as pool, ThreadPoolExecutor() as threads:
        slow = threads.submit(rows, pool, "SELECT 7 FROM pg_sleep(4)")
        with pool.transaction() as connection:
            connection.execute(WRITE)
            time.sleep(4)
        assert (slow.result(), rows(pool, "SELECT count(*) FROM work")) == ([(7,)], [(1,)])


@pytest.mark.parametrize(
    "doing",
    [
        "",
        "copying = connection.cursor().copy('COPY work (match_no) FROM STDIN'); copying.__enter__()",
        "connection.pgconn.send_query(b\"SELECT repeat('x', 9999999)\")",
    ],
    ids=["idle", "sending", "being sent"],
)
def test_a_frozen_process_loses_its_locks(database, doing):
    script = f"""if True:
        from events.store.database import Database, Deadlines
        database = Database({database.url!r}, deadlines=Deadlines(silence=2))
        with database.transaction() as connection:
            connection.execute("SELECT pg_advisory_xact_lock(1)")
            {doing}
            print(flush=True)
            input()
    """
    silent = SilentSessions(silence=0.5)

    def is_free():
        with database.connection() as connection:
            if doing:
                silent.end_overdue(connection)
            return connection.execute("SELECT pg_try_advisory_xact_lock(1)").fetchone()[0]

    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as owner:
        try:
            assert owner.stdout.readline()
            psutil.Process(owner.pid).suspend()
            assert not is_free()
            eventually(is_free, 60)
        finally:
            owner.kill()


def test_the_servers_defaults_change_no_commit_and_no_value(url, database):
    odd = "synchronous_commit = off", "DateStyle = 'SQL, DMY'", "IntervalStyle = iso_8601"
    for setting in (*odd, "default_transaction_isolation = serializable", "TimeZone = 'Asia/Shanghai'"):
        alter(database, f"SET {setting}")
    query = """
        SELECT current_setting('synchronous_commit'), current_setting('transaction_isolation'),
               '2026-03-04 05:00Z'::timestamptz, '1 day'::interval, %s::integer
    """
    expected = ("on", "read committed", datetime(2026, 3, 4, 5, tzinfo=UTC), timedelta(days=1))
    with opened(url, Deadlines()) as pool, ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda number: rows(pool, query, number), range(80))
        assert list(answers) == [[(*expected, number)] for number in range(80)]


def test_a_server_that_dies_in_the_middle_of_an_answer_is_unreachable(database):
    with refused("unreachable"), database.connection() as connection:
        # As for a COMMIT, the driver expects one result here, and gets a second that says goodbye.
        connection.wait(connection._exec_command("SELECT 1; SELECT pg_terminate_backend(pg_backend_pid())"))


def test_sessions_that_began_read_only_do_not_outlast_it(database):
    alter(database, "SET default_transaction_read_only = on")
    with opened(database.url, Deadlines()) as pool:
        with pool.connection(), pool.connection():
            pass
        with refused("read_only"):
            rows(pool, WRITE)
        assert write_trouble(pool) is READ_ONLY
        migrate(database.url)
        alter(database, "RESET default_transaction_read_only")
        eventually(lambda: write_trouble(pool) is None)
        for _ in range(4):
            rows(pool, WRITE)


def test_a_wait_for_a_lock_ends_unless_the_work_is_long(database):
    with opened(database.url, Deadlines(lock=0.1)) as pool, ThreadPoolExecutor() as threads:

        def write_at_length():
            with pool.long_transaction() as connection:
                return connection.execute(WRITE).rowcount

        with database.transaction() as holder:
            holder.execute("LOCK work")
            long = threads.submit(write_at_length)
            for _ in range(3):
                with refused("busy"):
                    rows(pool, WRITE)
        assert long.result() == 1


def test_a_role_that_can_create_nothing_opens_a_store_that_is_up_to_date(database):
    role = f"user_of_{conninfo_to_dict(database.url)['dbname']}"
    rows(database, f"CREATE ROLE {role} LOGIN")
    rows(database, f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    migrate(limited := f"{database.url}&user={role}")
    with opened(limited, Deadlines()) as pool:
        assert write_trouble(pool) is NOT_PERMITTED
        with refused("not_permitted"):
            rows(pool, WRITE)
        rows(database, f"GRANT INSERT ON ALL TABLES IN SCHEMA public TO {role}")
        assert write_trouble(pool) is None


def test_a_database_in_another_encoding_is_refused_by_name(postgres):
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(Conflict, match=r"encoding is LATIN1.*CREATE DATABASE"):
        migrate(f"{postgres}&dbname=latin")
