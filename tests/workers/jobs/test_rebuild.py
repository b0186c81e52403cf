from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest

from events.model.overrides import with_options
from projections.games import game_named
from service.usecases.grants import grant
from service.usecases.prizes import set_plan
from service.usecases.statements import close
from tests.records import (
    audit_of,
    entries,
    match_of,
    matches_of,
    operator,
    report_of,
    rows,
    score_all,
    send,
    send_and_score,
)
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild

TABLES = (
    "summaries",
    "deals",
    "findings",
    "units",
    "entries",
    "top_winners",
    "statements",
    "taken",
    "prizes",
    "grants",
)


@pytest.fixture
def filled(database, monkeypatch):
    monkeypatch.setattr("workers.jobs.rebuild.MATCHES_PER_STEP", 4)
    monkeypatch.setattr("workers.ledger.account_upkeep.PLAYERS_PER_STEP", 5)
    send_and_score(database, list(chain(*matches_of(10, faulty=0.7))))
    caller = operator(database)
    set_plan(caller, "room-1", "points", [100, 50])
    grant(caller, "room-1", "sorry", "newcomer", 30, "goodwill")
    close(caller, "room-1")
    return database


def projections(database):
    tables = {table: sorted(map(repr, rows(database, f"SELECT * FROM {table}"))) for table in TABLES}
    return tables, rows(database, "SELECT * FROM accounts WHERE (balance, due) <> (0, 0) ORDER BY 1, 2, game")


@pytest.mark.parametrize(
    "damage",
    [
        *(f"TRUNCATE {table}" for table in (*TABLES, "accounts")),
        "UPDATE entries SET points = points + 1 WHERE seat = 0",
        "UPDATE units SET due[1] = due[1] + 1",
        "UPDATE accounts SET balance = balance + 1",
        "UPDATE accounts SET wins = wins + 1",
        "INSERT INTO accounts VALUES ('stranger', 'nowhere', 5, 5)",
        "UPDATE summaries SET verdict = 'clean'",
        "UPDATE findings SET match_no = match_no + 1000",
    ],
)
def test_check_finds_any_damage_to_a_projection_and_rebuild_mends_it(filled, damage):
    before = projections(filled)
    rows(filled, damage)
    assert "projection" in {fault.kind for fault in check_projections(filled)}
    assert rebuild(filled, lambda _: None) == []
    assert projections(filled) == before
    assert list(check_projections(filled)) == []


def test_check_finds_a_transaction_that_does_not_sum_to_zero(filled):
    rows(filled, "DELETE FROM entries WHERE ctid = (SELECT min(ctid) FROM entries)")
    assert [fault.kind for fault in check_projections(filled)].count("unbalanced") == 1


def test_check_finds_a_match_whose_work_was_lost(database):
    send(database, match_of(match="m"))
    assert list(check_projections(database)) == []
    rows(database, "DELETE FROM work")
    assert ("unscored", "m") in {(fault.kind, fault.match) for fault in check_projections(database)}


def test_a_rebuild_ahead_of_the_workers_loses_no_unit(database):
    events = match_of(match="m", deals=4)
    send_and_score(database, events[:20])
    send(database, events)
    rebuild(database, lambda _: None)
    score_all(database)
    assert rows(database, "SELECT count(*) FROM units") == [(len(report_of(events)["settlements"]),)]


def test_rebuilds_beside_live_writes_end_with_the_same_projections(filled):
    matches = matches_of(6, seed=2, faulty=0.5)

    def play():
        for start in range(0, max(map(len, matches)), 25):
            send_and_score(filled, [event for events in matches for event in events[start : start + 25]])

    with ThreadPoolExecutor(1) as hall:
        playing = hall.submit(play)
        while not playing.done():
            rebuild(filled, lambda _: None)
            assert list(check_projections(filled)) == []
        playing.result()
    score_all(filled)
    assert list(check_projections(filled)) == []


def test_a_rebuild_under_newer_rules_changes_the_audit_and_moves_no_balance(database, monkeypatch):
    send_and_score(database, match_of(match="m"))
    before, totals = entries(database), audit_of(database, "m")["totals"]
    game = type(game_named("guandan"))
    table = game.table

    def table_with_other_gains(self, started, carry=None):
        return table(self, with_options(started, {"gains": [7, 6, 5]}), carry)

    monkeypatch.setattr(game, "table", table_with_other_gains)
    monkeypatch.setattr(game, "rules_version", game.rules_version + 1)
    rebuild(database, lambda _: None)
    assert audit_of(database, "m")["totals"] != totals
    assert entries(database) == before


def test_a_damaged_decision_is_named_and_the_other_matches_are_rebuilt(filled):
    before = projections(filled)
    [(stream,)] = rows(filled, "SELECT min(stream) FROM decisions WHERE stream > 'match:'")
    rows(filled, "INSERT INTO decisions (stream, number, line) VALUES (%s, 99, '{')", stream)
    rows(
        filled,
        "DELETE FROM entries WHERE match_no <> (SELECT no FROM matches WHERE 'match:' || match = %s)",
        stream,
    )
    assert [f"match:{fault.match}" for fault in rebuild(filled, lambda _: None)] == [stream]
    assert projections(filled) == before
