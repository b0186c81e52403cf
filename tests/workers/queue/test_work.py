"""The database's trouble never counts against a match."""

from contextlib import closing

import pytest

from events.refusals import Unavailable
from events.store.database import Database
from events.store.deadlines import Deadlines
from tests.records import match_of, rows, send
from workers.ledger.scoring import score_next
from workers.queue import work


@pytest.mark.parametrize("table", ["summaries", "progress"])
def test_no_match_is_set_aside_however_long_a_table_is_locked(database, monkeypatch, table):
    monkeypatch.setattr(work, "CLAIM_SECONDS", 0)
    send(database, match_of(deals=1))
    with closing(Database(database.url, deadlines=Deadlines(lock=0.02))) as workers:
        with database.transaction() as holder:
            with pytest.raises(Unavailable), work.claimed(workers, 1):
                holder.execute(f"LOCK {table}")
                rows(workers, f"SELECT FROM {table}")
            for _ in range(work.MAX_ATTEMPTS + 2):
                with pytest.raises(Unavailable):
                    score_next(workers)
        with work.claimed(workers, 1) as [claim]:
            assert claim.attempts == 1
        assert score_next(workers) == 1
    assert rows(database, "SELECT error, scored_through > 0 FROM progress") == [(None, True)]
