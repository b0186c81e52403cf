from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from itertools import chain

import pytest
from msgspec.structs import replace

from events.model.malformed import Malformed
from events.refusals import Conflict, NotFound
from events.store.matches import matches_numbered
from projections.ledger.book import read_books
from service.usecases import prizes, rescores, statements
from service.usecases.approvals import approve, cancel, preview_reversal, reverse
from service.usecases.selection import Chosen
from tests.records import (
    entries,
    figures,
    match_of,
    matches_of,
    overpaid,
    paid_late,
    paid_twice,
    report_of,
    rows,
    score_all,
    send,
    send_and_score,
)
from tests.service.usecases.deciding import caller_of, tried, upheld
from workers.jobs import approve as approving
from workers.jobs import rescore
from workers.jobs.check import check_projections
from workers.jobs.rescore import rescore_next
from workers.ledger import scoring

PLAYERS = [f"player-{number}" for number in range(1, 13)]


@pytest.fixture(autouse=True)
def small_lots_and_a_sound_store(monkeypatch, database):
    monkeypatch.setattr(rescore, "MATCHES_PER_LOT", 3)
    monkeypatch.setattr(approving, "MATCHES_PER_LOT", 2)
    monkeypatch.setattr("service.usecases.approvals.WORKERS_TURN_SECONDS", 0)
    yield
    assert list(check_projections(database)) == []


@pytest.fixture
def hall(database):
    matches = matches_of(10, games=["wuhan"], options={}) + matches_of(2, seed=2, games=["guandan"])
    send_and_score(database, list(chain(*matches)))
    return matches


@pytest.fixture
def operator(database):
    return caller_of(database)


def shown(operator, job):
    return rescores.read_rescoring(operator, job)


def result(operator, job, by, language="en"):
    return list(rescores.whole_result(operator, job, rescores.result_view(by, language)))


def start(operator, options=None, **chosen):
    return rescores.start_rescoring(operator, Chosen(**chosen), options or {})["id"]


def totals_under(matches, options):
    """What `paipu verify` gives each player, had the Wuhan records named these options."""
    totals = Counter()
    for first, *rest in matches:
        if first["game"] == "wuhan":
            first = first | {"options": first.get("options", {}) | options}
        totals.update(dict(zip(first["players"], report_of([first, *rest])["totals"], strict=True)))
    return [(totals[player],) * 2 for player in PLAYERS]


def test_a_dry_run_moves_nothing_and_approval_moves_exactly_what_it_listed(database, operator, hall):
    before = figures(database, PLAYERS)
    job = tried(operator, {"cap": 20})
    assert figures(database, PLAYERS) == before
    assert (shown(operator, job)["status"], shown(operator, job)["total"]) == ("ready", 10)
    approve(operator, job)
    after = figures(database, PLAYERS)
    assert after == totals_under(hall, {"cap": 20}) != before
    moved = Counter(
        {player: new[0] - old[0] for player, old, new in zip(PLAYERS, before, after, strict=True)}
    )
    for by in rescores.GROUPINGS:
        listed = Counter()
        for row in result(operator, job, by):
            assert "W22" in row["rules"]
            listed[row["player"]] += row["after"] - row["before"]
        assert listed == moved
    assert shown(operator, job)["effects"]["rise"] == sum(points for points in moved.values() if points > 0)


def test_two_approvals_at_once_and_an_overlapping_job_pay_once(database, operator, hall):
    jobs = [tried(operator, {"cap": 20}), tried(operator, {"cap": 20})]

    def approved(job):
        try:
            return approve(operator, job)["status"]
        except Conflict:
            return "refused"

    with ThreadPoolExecutor(4) as operators:
        assert sorted(operators.map(approved, jobs * 2)) == ["approved"] + ["refused"] * 3
    assert shown(operator, tried(operator, {"cap": 20}))["result"]["changed"] == 0
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20})


def test_a_later_job_starts_from_the_latest_options_and_reversals_undo_both(database, operator, hall):
    before = figures(database, PLAYERS)
    first = approve(operator, tried(operator, {"cap": 20}))["id"]
    assert shown(operator, tried(operator))["result"]["changed"] == 0
    second = approve(operator, tried(operator, {"stake": 3}))["id"]
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20, "stake": 3})
    with pytest.raises(Conflict, match=second):
        reverse(operator, first)
    reverse(operator, second)
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20})
    reverse(operator, first)
    assert figures(database, PLAYERS) == before
    assert shown(operator, tried(operator))["result"]["changed"] == 0


def test_with_no_overrides_balance_meets_due(database, operator):
    send_and_score(database, list(chain(*matches_of(12, faulty=1, fault="wrong_settlement"))))
    before = figures(database, PLAYERS)
    assert any(balance != due for balance, due in before)
    approve(operator, tried(operator))
    assert figures(database, PLAYERS) == [(due, due) for _, due in before]


def test_a_dispute_in_between_makes_approval_post_nothing_and_its_points_are_then_left_alone(
    database, operator, hall
):
    events, seq = overpaid(match_of("wuhan", deals=4, match="m"))
    send_and_score(database, events)
    job = tried(operator, {"cap": 20})
    upheld(database, "m", seq, (1, 1, 1, -3))
    before = entries(database)
    with pytest.raises(Conflict, match="moved since the dry run"):
        approve(operator, job)
    assert (entries(database), shown(operator, job)["status"]) == (before, "ready")
    again = tried(operator, {"cap": 20})
    assert [(row["match"], row["reason"]) for row in result(operator, again, "left-alone")] == [
        ("m", "set_by_hand")
    ]
    assert ("m", seq - 1) not in {(row["match"], row["seq"]) for row in result(operator, again, "unit")}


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
    database, operator, game, recorded, overrides, reason
):
    deals = 40 if game == "guandan" else 3
    send_and_score(database, list(chain(*(match_of(game, seed, deals, recorded) for seed in range(6)))))
    job = tried(operator, overrides)
    left = {row["match"]: row["reason"] for row in result(operator, job, "left-alone")}
    assert set(left.values()) == {reason}
    assert not any(row["message"].isascii() for row in result(operator, job, "left-alone", "zh"))
    assert not left.keys() & {row["match"] for row in result(operator, job, "match")}


def test_a_period_takes_units_and_not_whole_matches(database, operator):
    events = match_of("wuhan", deals=8, match="m")
    send_and_score(database, events)
    paying = [s["seq"] for s in report_of(events)["settlements"] if any(s["points"])]
    job = tried(operator, {"stake": 2}, since=events[paying[1] - 1]["at"])
    assert sorted({row["seq"] for row in result(operator, job, "unit")}) == paying[1:]


def test_a_job_shows_progress_survives_a_death_and_can_be_cancelled(database, operator, hall, monkeypatch):
    job = start(operator)
    rescore_next(database)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(rescore, "dry_run", lambda *_: exit())
        rescore_next(database)
    progress = shown(operator, job)
    assert (progress["status"], progress["done"], progress["total"]) == ("running", 3, 12)
    assert progress["seconds_left"] is not None
    with pytest.raises(Conflict, match="running"):
        approve(operator, job)
    assert cancel(operator, job)["status"] == "cancelled"
    assert (rescore_next(database), shown(operator, job)["done"]) == (0, 3)


@pytest.mark.parametrize(
    ("options", "game", "words"),
    [
        ({"capp": 20}, "wuhan", "options.capp.*cap"),
        ({"cap": "many"}, None, "options.cap: expected"),
        ({"cap": 20}, "guandan", "options.cap"),
        ({"stake": 2, "tribute": False}, None, "field game"),
    ],
)
def test_bad_options_are_refused_by_name(database, operator, options, game, words):
    with pytest.raises(Malformed, match=words):
        start(operator, options, game=game)


def test_a_key_sees_only_jobs_within_its_rooms(database, operator, hall):
    wide, narrow = tried(operator), tried(operator, room="room-1")
    with pytest.raises(NotFound):
        approve(caller_of(database, rooms=["room-1"]), wide)
    assert approve(caller_of(database, rooms=["room-1", "room-2"]), narrow)["status"] == "approved"


def test_a_small_job_is_ready_while_a_big_one_still_has_lots(database, operator, hall, monkeypatch):
    monkeypatch.setattr(rescore, "MATCHES_PER_LOT", 1)
    big = start(operator)
    small = start(operator, matches=[hall[0][0]["match"]])
    assert rescore_next(database, small) == rescore_next(database) == 1
    assert [shown(operator, job)["status"] for job in (small, big)] == ["ready", "running"]


def test_a_job_covers_play_that_no_worker_has_scored_yet(database, operator):
    send(database, overpaid(match_of(players="abcd"))[0])
    job = tried(operator)
    assert shown(operator, job)["result"]["gained"] == 50
    approve(operator, job)
    assert all(balance == due for balance, due in figures(database, "abcd"))


def test_a_match_that_is_set_aside_is_reported_and_not_replayed(database, operator, monkeypatch):
    send_and_score(database, match_of(match="m"))
    rows(database, "UPDATE progress SET error = 'its worker died'")
    monkeypatch.setattr(rescore, "dry_run", lambda *_: exit())
    [left] = result(operator, tried(operator), "left-alone")
    assert left == {"match": "m", "seq": 1, "reason": "error", "message": "it is set aside: its worker died"}
    rows(database, "UPDATE progress SET error = NULL")


def charges(database):
    """The tax and the fees of the first match's latest scorings."""
    with database.connection() as connection:
        [book] = read_books(connection, matches_numbered(connection, [1])).values()
    scorings = [unit.scoring for unit in book.units.values()]
    return sum(sum(scoring.tax) for scoring in scorings), sum(sum(scoring.fee) for scoring in scorings)


def doubled(events):
    return [(2 * total,) * 2 for total in report_of(events)["totals"]]


def test_a_settled_that_no_worker_has_scored_makes_approval_refuse(database, operator):
    *played, settled = next(
        events[: event["seq"]]
        for events in [match_of("wuhan", deals=4, players="abcd")]
        for event in events
        if any(event.get("points", ()))
    )
    send_and_score(database, played)
    job = tried(operator, {"stake": 2})
    send(database, [settled | {"points": [2 * points for points in settled["points"]]}])
    with pytest.raises(Conflict, match="moved since the dry run"):
        approve(operator, job)
    assert shown(operator, job)["posting"]["refusal"]["seq"] == settled["seq"] - 1


@pytest.mark.parametrize("filled", ["before approval", "after approval"])
def test_a_gap_is_named_and_the_deals_behind_it_take_the_options(database, operator, filled):
    events = match_of("wuhan", deals=6, match="m", players="abcd")
    send(database, events[:99] + events[100:])
    job = tried(operator, {"stake": 2})
    assert [(row["seq"], row["reason"]) for row in result(operator, job, "left-alone")] == [(100, "gap")]
    assert shown(operator, job)["effects"]["waiting"] == 1
    steps = [lambda: send(database, events), lambda: approve(operator, job)]
    for step in steps if filled == "before approval" else steps[::-1]:
        step()
    rise = preview_reversal(operator, job)["rise"]
    assert figures(database, "abcd") == doubled(events)
    reverse(operator, job)
    totals = report_of(events)["totals"]
    assert figures(database, "abcd") == [(total, total) for total in totals]
    assert rise == -sum(total for total in totals if total < 0)


def test_a_match_with_no_deal_yet_takes_the_options_until_they_are_reversed(database, operator):
    events = match_of("wuhan", deals=4, match="m", players="abcd")
    first = next(event["seq"] for event in events if any(event.get("points", ())))
    send(database, events[:5])
    job = approve(operator, tried(operator, {"stake": 2}))["id"]
    send_and_score(database, events[:first])
    assert figures(database, "abcd") == doubled(events[:first])
    reverse(operator, job)
    send_and_score(database, events)
    assert figures(database, "abcd") == [(total, total) for total in report_of(events)["totals"]]


def test_a_later_deal_that_the_options_make_illegal_is_listed_as_left_alone(database, operator):
    events = match_of(deals=3, match="m", players="abcd")
    send(database, events[:5])
    job = approve(operator, tried(operator, {"stake": 2, "tribute": False}, game="guandan"))["id"]
    assert shown(operator, job)["result"]["left_alone"] == 0
    send_and_score(database, events)
    first, *later = report_of(events)["settlements"]
    totals = [
        total + again for total, again in zip(report_of(events)["totals"], first["points"], strict=True)
    ]
    assert figures(database, "abcd") == [(total, total) for total in totals]
    left = [(row["seq"], row["reason"]) for row in result(operator, job, "left-alone")]
    assert left == [(settlement["seq"], "illegal_play") for settlement in later] != []
    assert shown(operator, job)["result"]["left_alone"] == 1


def test_a_later_deals_late_payment_is_counted_in_by_the_first_of_two_rescorings(database, operator):
    events = match_of(players="abcd")
    wronged, seq = overpaid(events)
    send(database, events[:5])
    jobs = [approve(operator, tried(operator, {"stake": stake}, game="guandan"))["id"] for stake in (2, 3)]
    for sent in wronged[: seq - 1], wronged:
        send_and_score(database, sent)
    reverse(operator, jobs[1])
    assert figures(database, "abcd") == doubled(events)


def test_a_period_takes_an_earlier_match_whose_deals_in_it_are_not_scored_yet(database, operator):
    events = match_of("wuhan", deals=4, players="abcd")
    send(database, events)
    approve(operator, tried(operator, {"stake": 2}, since=events[5]["at"]))
    assert figures(database, "abcd") == doubled(events)


def test_a_stake_reaches_guandan_only_when_that_game_is_named(database, operator):
    events = match_of("guandan", players="abcd")
    send(database, events)
    assert shown(operator, tried(operator, {"stake": 2, "tax": 50}))["total"] == 0
    approve(operator, tried(operator, {"stake": 2}, game="guandan"))
    assert figures(database, "abcd") == doubled(events)


@pytest.mark.parametrize("game", ["guandan", "wuhan"])
def test_tax_and_fee_are_kept_by_a_plain_rescoring_and_follow_an_override(database, operator, game):
    events = match_of(game, deals=3, options={"stake": 100, "tax": 50, "table_fee": 3}, players="abcd")
    send(database, events)
    assert shown(operator, tried(operator))["result"]["changed"] == 0
    before = charges(database)
    job = approve(operator, tried(operator, {"tax": 0, "table_fee": 6, "deals": 3}))["id"]
    start = events[0] | {"options": events[0]["options"] | {"tax": 0, "table_fee": 6}}
    assert figures(database, "abcd") == [
        (total, total) for total in report_of([start, *events[1:]])["totals"]
    ]
    assert {"H3", "H4"} <= {rule for row in result(operator, job, "unit") for rule in row["rules"]}
    assert charges(database) == (0, 2 * before[1]) and all(before)
    reverse(operator, job)
    assert charges(database) == before


def test_a_posting_shows_progress_and_after_a_death_is_made_anew_and_unseen_until_whole(
    database, operator, hall
):
    before, job = entries(database), tried(operator, {"cap": 20})
    assert approve(operator, job, wait=False)["posting"] == {
        "step": "approve",
        "done": 0,
        "total": 10,
        "refusal": None,
    }
    with pytest.raises(Conflict, match="being posted"):
        cancel(operator, job)
    seen = []

    def between_lots():
        seen.append((shown(operator, job)["posting"]["done"], entries(database) == before))
        if len(seen) == 2:
            exit()

    with pytest.raises(SystemExit):
        approving.post_next(database, job, between_lots)
    assert (seen, shown(operator, job)["status"]) == ([(2, True), (4, True)], "ready")
    live = match_of(match="live", players="wxyz")
    send(database, live)
    scored = []
    assert approving.post_next(
        database, job, lambda: scored.append((score_all(database), figures(database, "w")))
    )
    assert scored[0][1] == [(report_of(live)["totals"][0],) * 2]
    assert (shown(operator, job)["status"], shown(operator, job)["posting"]) == ("approved", None)
    assert figures(database, PLAYERS) == totals_under(hall, {"cap": 20})


@pytest.mark.parametrize("slip", [paid_late, paid_twice])
@pytest.mark.parametrize("correction", ["re-scoring", "dispute"])
def test_a_payment_that_an_older_version_left_out_is_posted_and_given_back(
    database, operator, monkeypatch, slip, correction
):
    def without_payments(book, replay):
        scored = news_for(book, replay)
        return replace(scored, payments=(), units=tuple(unit for unit in scored.units if not unit.stray))

    news_for, events = scoring.news_for, match_of(match="m", players="abcd")
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "news_for", without_payments)
        send_and_score(database, slip(overpaid(events)[0] if slip is paid_late else events))
    before, job = entries(database), tried(operator)
    assert (entries(database), shown(operator, job)["result"]["changed"]) == (before, 1)
    if correction == "dispute":
        upheld(database, "m")
        with pytest.raises(Conflict, match="moved since"):
            approve(operator, job)
    else:
        approve(operator, job)
    posted = [entry for entry in entries(database) if entry not in before]
    paid, given_back = (
        Counter({e[3]: e[4] for e in posted if e[2] == kind}) for kind in ("server", "adjustment")
    )
    assert {player: -points for player, points in paid.items()} == given_back != {}
    assert figures(database, "abcd") == [(total, total) for total in report_of(events)["totals"]]
    assert shown(operator, tried(operator))["result"]["changed"] == 0


def test_a_dry_run_names_the_closed_prizes_that_would_have_gone_otherwise_and_moves_none(database, operator):
    events = match_of("wuhan", deals=4, room="r", players="abcd", start=datetime(2025, 3, 3, 4, tzinfo=UTC))
    totals = report_of(events)["totals"]
    assert totals[1] < max(totals) and totals.count(max(totals)) == 1
    send_and_score(database, overpaid(events, 9_000)[0])
    prizes.set_plan(operator, "r", "points", [70], None, 1)
    statements.close(operator, "r", "day", date(2025, 3, 3))
    job = approve(operator, tried(operator))
    otherwise = {row["player"]: (row["paid"], row["would_be"]) for row in job["effects"]["prizes"]}
    assert otherwise == {"b": (70, 0), "abcd"[totals.index(max(totals))]: (0, 70)}
    assert figures(database, "b") == [(totals[1] + 70,) * 2]
