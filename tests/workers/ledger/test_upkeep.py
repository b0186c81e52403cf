"""Prizes, grants, tickets and a re-scoring that carries on are as they were after a rebuild or a restore."""

import io
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from events.backup.container import FrameReader
from events.backup.restore import read_contents, restore
from events.backup.writer import back_up
from events.store.database import Database
from service.usecases import grants, prizes, statements
from service.usecases.approvals import approve, reverse
from service.usecases.feed import TYPES, read_feed
from tests.events.seal.stores import seal
from tests.records import figures, match_of, operator, payments, report_of, rows, send_and_score
from tests.service.usecases.deciding import complain, tried
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild

PROJECTIONS = "units, entries, accounts, top_winners, statements, taken, prizes, grants, cases, jobs"


@pytest.fixture(params=["rebuilt", "restored"])
def made_anew(request, database, new_database, tmp_path):
    with new_database(migrated=False) as url, closing(Database(url)) as blank:

        def rebuilt():
            rows(database, f"TRUNCATE {PROJECTIONS}")
            assert rebuild(database, lambda _: None) == []
            return database

        def restored():
            out = io.BytesIO()
            back_up(database, out, tmp_path / "seal", tmp_path / "operator.key", None)
            frames, new = FrameReader(io.BytesIO(out.getvalue()), "the file"), tmp_path / "new"
            new.mkdir()
            restore(blank, frames, read_contents(frames), new / "seal", new / "operator.key")
            return blank

        yield rebuilt if request.param == "rebuilt" else restored


def test_nothing_is_paid_again_and_all_goes_on(database, made_anew, tmp_path):
    caller, first_day = operator(database), date(2025, 3, 3)
    start = datetime(2025, 3, 4, 4, tzinfo=UTC)
    live = match_of("wuhan", deals=4, match="live", room="r", players="abcd", start=start)
    send_and_score(database, payments("old", "efgh", {"2025-03-03T20:00": [9, -3, -3, -3]}) + live[:5])
    prizes.set_plan(caller, "r", "points", [100], min_matches=1)
    first = statements.close(caller, "r", day=first_day)
    grants.grant(caller, "r", "sorry", "f", 50, "an outage")
    case = complain(caller, "old", ticket="t-1")
    job = approve(caller, tried(caller, {"stake": 2}, matches=["live"]))["id"]
    seal(database, tmp_path / "seal")
    feed = read_feed(caller, None, 100, TYPES)

    database = made_anew()
    caller = operator(database)

    assert read_feed(caller, None, 100, TYPES) == feed
    assert {"prize", "grant"} <= {item.get("kind") for item in feed.items}
    assert statements.close(caller, "r", day=first_day) == first
    assert grants.grant(caller, "r", "sorry", "f", 50, "an outage")["repeated"]
    assert complain(caller, "old", ticket="t-1") == case
    assert [balance for balance, _ in figures(database, "ef")] == [109, 47]
    send_and_score(database, live)
    totals = report_of(live)["totals"]
    assert figures(database, "abcd") == [(2 * total, 2 * total) for total in totals]
    reverse(caller, job)
    assert figures(database, "abcd") == [(total, total) for total in totals]
    second = statements.close(caller, "r", day=date(2025, 3, 4))
    assert [(line["player"], line["points"]) for line in second["items"]] == list(
        zip("abcd", totals, strict=True)
    )
    assert second["prizes"] == 100
    assert list(check_projections(database)) == []
