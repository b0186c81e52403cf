from concurrent.futures import ThreadPoolExecutor

import pytest

from events.games import GAME_NAMES
from events.refusals import Conflict, Invalid, NotFound
from events.store.matches import find_match
from projections.disputes.case import list_cases
from projections.ledger.rewards import rewards
from projections.ledger.rooms import Period
from service.usecases.disputes import Desk
from tests.records import entries, figures, match_of, overpaid, rows, send, send_and_score
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild

PLAYERS = "abcd"


@pytest.fixture(params=GAME_NAMES)
def wronged(request):
    return overpaid(match_of(request.param, deals=4, match="m", room="r", players=PLAYERS))


@pytest.fixture
def desk(database):
    yield Desk(database, "key-1")
    assert list(check_projections(database)) == []


@pytest.fixture
def complain(database, desk):
    def opened(seq, **how):
        with database.connection() as connection:
            match = find_match(connection, "m")
        return desk.open(match, seq, "it should have been less", how.pop("player", "a"), **how).id

    return opened


def adjustments(database):
    return [(player, points) for _, _, kind, player, points in entries(database) if kind == "adjustment"]


@pytest.mark.parametrize("before_settled", [0, 1, 5])
def test_upholding_at_any_event_of_the_deal_posts_due_less_balance(
    database, desk, complain, wronged, before_settled
):
    events, seq = wronged
    # No worker has seen it yet.
    send(database, events)
    case = complain(seq - before_settled)
    dry_run = desk.uphold(case, dry_run=True)
    assert (dry_run.status, dry_run.steps[-1].moves[0].points) == ("open", (50, -50, 0, 0))
    assert [finding["code"] for finding in dry_run.opened.answer["findings"]] == ["wrong_settlement"]
    assert adjustments(database) == []
    upheld = desk.uphold(case)
    assert (upheld.status, {step.key for step in upheld.steps}) == ("upheld", {"key-1"})
    assert adjustments(database) == [("a", 50), ("b", -50)]
    assert all(balance == due for balance, due in figures(database, PLAYERS))


def test_a_wrong_is_paid_once_whoever_upholds_it_and_however_often(database, desk, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    cases = [complain(seq), complain(seq - 1)]

    def uphold(case):
        try:
            return desk.uphold(case).status
        except Conflict:
            return "refused"

    with ThreadPoolExecutor(6) as operators:
        assert sorted(operators.map(uphold, cases * 3)) == ["refused"] * 4 + ["upheld"] * 2
    assert adjustments(database) == [("a", 50), ("b", -50)]


def test_upholding_is_refused_if_the_unit_moved_since_the_dry_run(database, desk, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    first, second = complain(seq), complain(seq)
    desk.uphold(first, dry_run=True)
    desk.uphold(second, (1, 2, 3, 4))
    Desk(database, "key-2").uphold(first, dry_run=True)
    with pytest.raises(Conflict, match="moved since the dry run"):
        desk.uphold(first)
    desk.uphold(first, dry_run=True)
    assert desk.uphold(first).status == "upheld"


def test_reversals_go_latest_first_and_restore_both_figures(database, desk, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    history, cases = [], [complain(seq), complain(seq)]
    for case, points in zip(cases, [None, (9, 9, 9, 9)], strict=True):
        history.append(figures(database, PLAYERS))
        desk.uphold(case, points)
    with pytest.raises(Conflict, match=cases[1]):
        desk.reverse(cases[0])
    posted = len(adjustments(database))
    for case in reversed(cases):
        assert desk.reverse(case).status == "reversed"
        assert figures(database, PLAYERS) == history.pop()
    assert len(adjustments(database)) == 2 * posted
    with pytest.raises(Conflict):
        desk.reverse(cases[0])


def test_a_voided_match_counts_for_nothing_though_it_is_played_on(database, desk, complain, wronged):
    events, seq = wronged
    send_and_score(database, events[: seq - 1])
    case = complain(1, void=True)
    desk.uphold(case)
    send_and_score(database, events)
    assert figures(database, PLAYERS) == [(0, 0)] * 4
    with database.connection() as connection:
        assert rewards(connection, "r", Period()).items == []
    with pytest.raises(Conflict, match="void"):
        desk.uphold(complain(seq))
    desk.reverse(case)
    assert [balance - due for balance, due in figures(database, PLAYERS)] == [-50, 50, 0, 0]
    with database.connection() as connection:
        assert [item["deals"] for item in rewards(connection, "r", Period()).items] == [4] * 4


def test_a_rejected_case_moves_nothing_and_still_takes_notes(database, desk, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    case = complain(seq)
    desk.reject(case, "no grounds")
    with pytest.raises(Conflict, match="rejected"):
        desk.uphold(case)
    assert desk.note(case, "told the player").status == "rejected"
    assert adjustments(database) == []


def test_a_case_needs_a_stored_event_a_seated_player_and_a_settled_deal(database, desk, complain, wronged):
    send_and_score(database, wronged[0][:6])
    with pytest.raises(NotFound):
        complain(7)
    with pytest.raises(Invalid, match="did not sit"):
        complain(5, player="e")
    with pytest.raises(Conflict, match="no settled deal"):
        desk.uphold(complain(5))


def test_cases_of_other_rooms_are_unknown_and_the_list_can_be_rebuilt(database, complain, wronged):
    send_and_score(database, wronged[0])
    case = complain(2)
    with pytest.raises(NotFound):
        Desk(database, "key-2", ["elsewhere"]).note(case, "hello")
    rows(database, "TRUNCATE cases")
    assert [fault.kind for fault in check_projections(database)] == ["projection"]
    rebuild(database, lambda _: None)
    with database.connection() as connection:
        assert [found.id for found in list_cases(connection, {"status": "open"}, ["r"], None, 9)] == [case]
        assert list_cases(connection, {}, ["elsewhere"], None, 9) == []
