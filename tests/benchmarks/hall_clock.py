"""Hours of live play in a minute: the service's own steps, taken in turn, on a database with a fast clock."""

from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import groupby
from random import Random

from psycopg.sql import SQL, Identifier

from events.model.decode import decode_lines
from events.seal.sealer import seal_next
from events.store.append import append
from events.store.database import Database
from events.store.migrations import migrate
from projections.games.simulator import START
from tests.benchmarks.rig import sql
from tests.benchmarks.server_log import in_time_order, logged_line
from workers.jobs import pack, tally
from workers.jobs.job import Worker
from workers.ledger.scoring import score_next

# A tenth of the tables and ten times the sealer's pace: a checkpoint has as many events as at 1,000 tables.
TABLES = 100
STEP = timedelta(seconds=15)
AUTOVACUUM_NAP = timedelta(minutes=1)
# The tables that autovacuum would take, by PostgreSQL's own formula.
DUE_FOR_VACUUM = """
    SELECT stats.relname FROM pg_stat_user_tables AS stats JOIN pg_class ON oid = relid, LATERAL (
        SELECT coalesce(max(option_value) FILTER (WHERE option_name = 'autovacuum_vacuum_threshold'),
                        current_setting('autovacuum_vacuum_threshold'))::float AS least,
               coalesce(max(option_value) FILTER (WHERE option_name = 'autovacuum_vacuum_scale_factor'),
                        current_setting('autovacuum_vacuum_scale_factor'))::float AS share
        FROM pg_options_to_table(reloptions)
    ) AS own WHERE n_dead_tup > own.least + share * greatest(reltuples, 0)
"""


@contextmanager
def fast_hall(rig):
    with rig.database(migrated=False) as url:
        # Named ahead of the catalogue, this `now()` is the one that every query and default reads.
        [(name,)] = sql(url, "SELECT current_database()")
        sql(url, f"ALTER DATABASE {name} SET search_path = public, pg_catalog")
        sql(url, _clock_at(START))
        migrate(url)
        # One session, so that it can be made to report its dead rows.
        with closing(Database(url, size=1)) as database:
            yield FastHall(Worker(database, rig.scratch / name))


class FastHall:
    def __init__(self, worker):
        self._worker, self._database = worker, worker.database
        self.url = worker.database.url

    def play(self, record, *, logged):
        """Gives each step's lines once they are dealt with, until a table finds no match left to play."""
        left, tables = record.matches, min(TABLES, max(record.matches // 10, 1))

        def matches():
            nonlocal left
            for lines in record.by_match():
                left -= 1
                yield lines

        sent, latencies = in_time_order(matches(), tables, Random(0)), Random(1)
        for step, moves in groupby(sent, lambda move: (move.at - START) // STEP + 1):
            lines = [logged_line(move, latencies) if logged else move.line for move in moves]
            self._step(START + step * STEP, lines)
            if step % (AUTOVACUUM_NAP // STEP) == 0:
                self._vacuum()
            yield lines
            if not left:
                return

    def _step(self, now, lines):
        with self._database.connection() as connection:
            connection.execute(_clock_at(now))
        append(self._database, decode_lines(lines, None, 1))
        while score_next(self._database):
            pass
        seal_next(self._database, self._worker.seal_folder, patient=True)
        for job in tally.JOB, pack.JOB:
            while job.step(self._worker):
                pass

    def _vacuum(self):
        with self._database.connection() as connection:
            connection.execute("SELECT pg_stat_force_next_flush()")
            for (table,) in connection.execute(DUE_FOR_VACUUM).fetchall():
                connection.execute(SQL("VACUUM (ANALYZE) {}").format(Identifier(table)))


def _clock_at(moment):
    function = "CREATE OR REPLACE FUNCTION public.now() RETURNS timestamptz LANGUAGE sql STABLE"
    return f"{function} RETURN timestamptz '{moment.isoformat()}'"
