from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from itertools import chain

import pytest

from events.model.malformed import Malformed
from events.refusals import Conflict, NotFound
from events.store.matches import find_match
from events.store.selection import Selection
from projections.rescoring.job import describe, find_job
from projections.rescoring.results import CHANGES_BY, LEFT_ALONE
from service.usecases.disputes import Desk
from tests.records import (
    entries,
    figures,
    match_of,
    matches_of,
    overpaid,
    report_of,
    rows,
    send,
    send_and_score,
)
from workers.jobs import rescore
from workers.jobs.approve import approve, cancel, reverse
from workers.jobs.check import check_projections
from workers.jobs.rescore import rescore_next, start_job

PLAYERS = [f"player-{number}" for number in range(1, 13)]


@pytest.fixture(autouse=True)
def small_lots_and_a_sound_store(monkeypatch, database):
    monkeypatch.setattr(rescore, "MATCHES_PER_LOT", 3)
    monkeypatch.setattr("workers.jobs.approve.MATCHES_PER_LOT", 2)
    yield
    assert list(check_projections(database)) == []


@pytest.fixture
def hall(database):
    matches = matches_of(10, games=["wuhan"], options={}) + matches_of(2, seed=2, games=["guandan"])
    send_and_score(database, list(chain(*matches)))
    return matches


def tried(database, options=None, **selection):
    job = start_job(database, Selection(**selection), options or {}, "key")
    while rescore_next(database):
        pass
    return job.id


def shown(database, job):
    with database.connection() as connection:
        return describe(connection, find_job(connection, job))


def totals_under(matches, options):
    """What `paipu verify` gives each player, had the Wuhan records named these options."""
    totals = Counter()
    for first, *rest in matches:
        if first["game"] == "wuhan":
            first = first | {"options": first.get("options", {}) | options}
        totals.update(dict(zip(first["players"], report_of([first, *rest])["totals"], strict=True)))
    return [(totals[player],) * 2 for player in PLAYERS]


def test_a_dry_run_moves_nothing_and_approval_moves_exactly_what_it_listed(database, hall):
    before = figures(database, PLAYERS)
    job = tried(database, {"cap": 20})
    assert figures(database, PLAYERS) == before
    assert (shown(database, job)["status"], shown(database, job)["total"]) == ("ready", 10)
    approve(database, job, "key")
    after = figures(database, PLAYERS)
    assert after == totals_under(hall, {"cap": 20}) != before
    moved = Counter(
        {player: new[0] - old[0] for player, old, new in zip(PLAYERS, before, after, strict=True)}
    )
    for view in CHANGES_BY.values():
        listed = Counter()
        for row in view.every_row(database, job):
            assert "W22" in row["rules"]
            listed[row["player"]] += row["after"] - row["before"]
        assert listed == moved


def test_two_approvals_at_once_and_an_overlapping_job_pay_once(database, hall):
    jobs = [tried(database, {"cap": 20}), tried(database, {"cap": 20})]

    def approved(job):
        try:
            return approve(database, job, "key").status
        except Conflict:
            return "refused"

    with ThreadPoolExecutor(4) as operators:
        assert sorted(operators.map(approved, jobs * 2)) == ["approved"] + ["refused"] * 3
    assert shown(database, tried(database, {"cap": 20}))["result"]["changed"] == 0
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20})


def test_a_later_job_starts_from_the_latest_options_and_reversals_undo_both(database, hall):
    before = figures(database, PLAYERS)
    first = approve(database, tried(database, {"cap": 20}), "key").id
    assert shown(database, tried(database))["result"]["changed"] == 0
    second = approve(database, tried(database, {"stake": 3}), "key").id
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20, "stake": 3})
    with pytest.raises(Conflict, match=second):
        reverse(database, first, "key")
    reverse(database, second, "key")
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20})
    reverse(database, first, "key")
    assert figures(database, PLAYERS) == before
    assert shown(database, tried(database))["result"]["changed"] == 0


def test_with_no_overrides_balance_meets_due(database):
    send_and_score(database, list(chain(*matches_of(12, faulty=1, fault="wrong_settlement"))))
    before = figures(database, PLAYERS)
    assert any(balance != due for balance, due in before)
    approve(database, tried(database), "key")
    assert figures(database, PLAYERS) == [(due, due) for _, due in before]


def test_a_dispute_in_between_makes_approval_post_nothing_and_its_points_are_then_left_alone(database, hall):
    events, seq = overpaid(match_of("wuhan", deals=4, match="m"))
    send_and_score(database, events)
    job, desk = tried(database, {"cap": 20}), Desk(database, "key")
    with database.connection() as connection:
        match = find_match(connection, "m")
    desk.uphold(desk.open(match, seq, "too much", None).id, (1, 1, 1, -3))
    before = entries(database)
    with pytest.raises(Conflict, match="moved since the dry run"):
        approve(database, job, "key")
    assert (entries(database), shown(database, job)["status"]) == (before, "ready")
    again = tried(database, {"cap": 20})
    assert [(row["match"], row["reason"]) for row in LEFT_ALONE.every_row(database, again)] == [
        ("m", "set_by_hand")
    ]
    assert ("m", seq - 1) not in {
        (row["match"], row["seq"]) for row in CHANGES_BY["unit"].every_row(database, again)
    }


@pytest.mark.parametrize(
    ("game", "recorded", "overrides", "reason"),
    [
        ("guandan", {}, {"tribute": False}, "illegal_play"),
        ("guandan", {"pass_needs": "any_win"}, {"pass_needs": "double_down"}, "other_end"),
        ("guandan", {"pass_needs": "double_down"}, {"pass_needs": "any_win"}, "other_end"),
        ("wuhan", {}, {"kong_tiles": "skins"}, "illegal_play"),
        ("wuhan", {"golden": 400}, {"cap": 500}, "bad_options"),
    ],
)
def test_an_override_that_changes_the_play_leaves_the_match_alone(
    database, game, recorded, overrides, reason
):
    deals = 40 if game == "guandan" else 3
    send_and_score(database, list(chain(*(match_of(game, seed, deals, recorded) for seed in range(6)))))
    job = tried(database, overrides)
    left = {row["match"]: row["reason"] for row in LEFT_ALONE.every_row(database, job)}
    assert set(left.values()) == {reason}
    assert not left.keys() & {row["match"] for row in CHANGES_BY["match"].every_row(database, job)}


def test_a_period_takes_units_and_not_whole_matches(database):
    events = match_of("wuhan", deals=8, match="m")
    send_and_score(database, events)
    paying = [s["seq"] for s in report_of(events)["settlements"] if any(s["points"])]
    job = tried(database, {"stake": 2}, since=datetime.fromisoformat(events[paying[1] - 1]["at"]))
    assert sorted({row["seq"] for row in CHANGES_BY["unit"].every_row(database, job)}) == paying[1:]


def test_a_job_shows_progress_survives_a_death_and_can_be_cancelled(database, hall, monkeypatch):
    job = start_job(database, Selection(), {}, "key").id
    rescore_next(database)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(rescore, "plan_match", lambda *_: exit())
        rescore_next(database)
    progress = shown(database, job)
    assert (progress["status"], progress["done"], progress["total"]) == ("running", 3, 12)
    assert progress["seconds_left"] is not None
    with pytest.raises(Conflict, match="running"):
        approve(database, job, "key")
    assert cancel(database, job, "key").status == "cancelled"
    assert (rescore_next(database), shown(database, job)["done"]) == (0, 3)


@pytest.mark.parametrize(
    ("options", "game", "words"),
    [
        ({"capp": 20}, "wuhan", "options.capp.*cap"),
        ({"cap": "many"}, None, "options.cap: expected"),
        ({"cap": 20}, "guandan", "options.cap"),
    ],
)
def test_bad_options_are_refused_by_name(database, options, game, words):
    with pytest.raises(Malformed, match=words):
        start_job(database, Selection(game=game), options, "key")


def test_a_key_sees_only_jobs_within_its_rooms(database, hall):
    wide, narrow = tried(database), tried(database, rooms=["room-1"])
    with pytest.raises(NotFound):
        approve(database, wide, "key", ["room-1"])
    assert approve(database, narrow, "key", ["room-1", "room-2"]).status == "approved"


def test_a_small_job_is_ready_while_a_big_one_still_has_lots(database, hall, monkeypatch):
    monkeypatch.setattr(rescore, "MATCHES_PER_LOT", 1)
    big = start_job(database, Selection(), {}, "key").id
    small = start_job(database, Selection(matches=[hall[0][0]["match"]]), {}, "key").id
    assert rescore_next(database, small) == rescore_next(database) == 1
    assert [shown(database, job)["status"] for job in (small, big)] == ["ready", "running"]


def test_a_job_covers_play_that_no_worker_has_scored_yet(database):
    send(database, overpaid(match_of(players="abcd"))[0])
    job = tried(database)
    assert shown(database, job)["result"]["gained"] == 50
    approve(database, job, "key")
    assert all(balance == due for balance, due in figures(database, "abcd"))


def test_a_match_that_is_set_aside_is_reported_and_not_replayed(database, monkeypatch):
    send_and_score(database, match_of(match="m"))
    rows(database, "UPDATE progress SET error = 'its worker died'")
    monkeypatch.setattr(rescore, "plan_match", lambda *_: exit())
    [left] = LEFT_ALONE.every_row(database, tried(database))
    assert left == {"match": "m", "seq": 1, "reason": "error", "message": "it is set aside: its worker died"}
    rows(database, "UPDATE progress SET error = NULL")
