from concurrent.futures import ThreadPoolExecutor

import pytest

from events.games import GAME_NAMES
from events.refusals import Conflict, Invalid, NotFound
from projections.ledger.rewards import rewards
from projections.ledger.rooms import Period
from service.usecases.disputes import list_disputes, note, read_dispute, read_reply, reassign
from service.usecases.remedies import reject, reverse, uphold
from tests.records import entries, figures, match_of, overpaid, renumbered, rows, send, send_and_score
from tests.service.usecases import deciding
from tests.service.usecases.deciding import caller_of
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild

PLAYERS = "abcd"


@pytest.fixture(params=GAME_NAMES)
def wronged(request):
    return overpaid(match_of(request.param, deals=4, match="m", room="r", players=PLAYERS))


@pytest.fixture
def operator(database):
    yield caller_of(database, "key-1")
    assert list(check_projections(database)) == []


@pytest.fixture
def complain(database, operator):
    return lambda seq, **how: deciding.complain(operator, "m", seq, **{"player": "a"} | how)


def moved(case):
    return [(change["player"], change["points"]) for change in case["changes"]]


def adjustments(database):
    return [(player, points) for _, _, kind, player, points in entries(database) if kind == "adjustment"]


@pytest.mark.parametrize("before_settled", [0, 1, 5])
def test_upholding_at_any_event_of_the_deal_posts_due_less_balance(
    database, operator, complain, wronged, before_settled
):
    events, seq = wronged
    # No worker has seen it yet.
    send(database, events)
    case = complain(seq - before_settled)
    dry_run = uphold(operator, case, dry_run=True)
    assert (dry_run["status"], moved(dry_run)) == ("open", [("a", 50), ("b", -50)])
    assert [finding["code"] for finding in dry_run["answer"]["findings"]] == ["wrong_settlement"]
    assert adjustments(database) == []
    upheld = uphold(operator, case)
    assert (upheld["status"], {step["key"] for step in upheld["steps"]}) == ("upheld", {"key-1"})
    assert adjustments(database) == [("a", 50), ("b", -50)]
    assert all(balance == due for balance, due in figures(database, PLAYERS))


def test_a_wrong_is_paid_once_whoever_upholds_it_and_however_often(database, operator, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    cases = [complain(seq), complain(seq - 1)]

    def decide(case):
        try:
            return uphold(operator, case)["status"]
        except Conflict:
            return "refused"

    with ThreadPoolExecutor(6) as operators:
        assert sorted(operators.map(decide, cases * 3)) == ["refused"] * 4 + ["upheld"] * 2
    assert adjustments(database) == [("a", 50), ("b", -50)]


def test_upholding_is_refused_if_the_unit_moved_since_the_dry_run(database, operator, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    first, second = complain(seq), complain(seq)
    uphold(operator, first, dry_run=True)
    uphold(operator, second, (1, 2, 3, 4))
    uphold(caller_of(database, "key-2"), first, dry_run=True)
    with pytest.raises(Conflict, match="moved since the dry run"):
        uphold(operator, first)
    uphold(operator, first, dry_run=True)
    assert uphold(operator, first)["status"] == "upheld"


def test_reversals_go_latest_first_and_restore_both_figures(database, operator, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    history, cases = [], [complain(seq), complain(seq)]
    for case, points in zip(cases, [None, (9, 9, 9, 9)], strict=True):
        history.append(figures(database, PLAYERS))
        uphold(operator, case, points)
    with pytest.raises(Conflict, match=cases[1]):
        reverse(operator, cases[0])
    posted = len(adjustments(database))
    for case in reversed(cases):
        assert reverse(operator, case)["status"] == "reversed"
        assert figures(database, PLAYERS) == history.pop()
    assert len(adjustments(database)) == 2 * posted
    with pytest.raises(Conflict):
        reverse(operator, cases[0])


def test_a_voided_match_counts_for_nothing_though_it_is_played_on(database, operator, complain, wronged):
    events, seq = wronged
    send_and_score(database, events[: seq - 1])
    case = complain(1, void=True)
    uphold(operator, case)
    send(database, events)
    preview = reverse(operator, case, dry_run=True)
    assert figures(database, PLAYERS) == [(0, 0)] * 4
    with database.connection() as connection:
        assert rewards(connection, "r", Period()).items == []
    with pytest.raises(Conflict, match="void"):
        uphold(operator, complain(seq))
    with pytest.raises(Conflict, match="moved since"):
        reverse(operator, case, seen=preview["version"] - 1)
    assert moved(reverse(operator, case, seen=preview["version"])) == moved(preview) != []
    assert [balance - due for balance, due in figures(database, PLAYERS)] == [-50, 50, 0, 0]
    with database.connection() as connection:
        assert [item["deals"] for item in rewards(connection, "r", Period()).items] == [4] * 4


def test_a_rejected_case_moves_nothing_and_still_takes_notes(database, operator, complain, wronged):
    events, seq = wronged
    send_and_score(database, events)
    case = complain(seq)
    reject(operator, case, "no grounds")
    with pytest.raises(Conflict, match="rejected"):
        uphold(operator, case)
    assert note(operator, case, "told the player")["status"] == "rejected"
    assert adjustments(database) == []


def test_a_case_needs_a_stored_event_a_seated_player_and_a_settled_deal(
    database, operator, complain, wronged
):
    send_and_score(database, wronged[0][:6])
    with pytest.raises(NotFound):
        complain(7)
    with pytest.raises(Invalid, match="did not sit"):
        complain(5, player="e")
    with pytest.raises(Conflict, match="no settled deal"):
        uphold(operator, complain(5))


def test_cases_of_other_rooms_are_unknown_and_the_list_can_be_rebuilt(database, complain, wronged):
    send_and_score(database, wronged[0])
    case = complain(2)
    with pytest.raises(NotFound):
        note(caller_of(database, rooms=["elsewhere"]), case, "hello")
    rows(database, "TRUNCATE cases")
    assert [fault.kind for fault in check_projections(database)] == ["projection"]
    rebuild(database, lambda _: None)
    for rooms, found in (["r"], [case]), (["elsewhere"], []):
        listed = list_disputes(caller_of(database, rooms=rooms), {"status": "open"}, None, 9)
        assert [one["id"] for one in listed] == found


def test_a_case_with_no_seq_covers_every_deal_but_one_set_by_hand(database, operator, complain, wronged):
    events = [
        event | {"points": [event["points"][0] - 7, *event["points"][1:]]} if "points" in event else event
        for event in wronged[0]
    ]
    settled = [event["seq"] for event in events if "points" in event]
    send(database, events)
    uphold(operator, complain(settled[-1]), (0, 0, 0, 0))
    case = read_dispute(operator, complain(None))
    assert (case["seq"], [found["seq"] for found in case["answer"]["findings"]]) == (None, settled)
    assert case["standing"]["owed"] == [50 + 7 * (len(settled) - 1), -50, 0, 0]
    with pytest.raises(Invalid, match="several deals"):
        uphold(operator, case["id"], (1, 2, 3, 4))
    assert len({change["seq"] for change in uphold(operator, case["id"])["changes"]}) == len(settled) - 1
    assert all(balance == due for balance, due in figures(database, PLAYERS))
    assert case["id"] in read_dispute(operator, complain(settled[0]))["standing"]["corrected_by"][0]


@pytest.mark.parametrize("at", [-3, 0, 1])
def test_a_deal_charged_twice_is_refunded_from_any_of_its_events(database, operator, complain, wronged, at):
    events, seq = wronged
    send(database, renumbered([*events[:seq], events[seq - 1], *events[seq:]]))
    case = uphold(operator, complain(seq + at))
    assert case["answer"]["strays"] == [{"seq": seq + 1, "paid": events[seq - 1]["points"]}]
    assert case["standing"]["owed"] == [0] * 4
    # A dispute on the second payment alone leaves the first as it is.
    assert [due - balance for balance, due in figures(database, "ab")] == ([50, -50] if at == 1 else [0, 0])


@pytest.mark.parametrize("at", [-3, 3])
def test_a_payment_that_came_in_the_next_deal_is_disputed_with_its_own(
    database, operator, complain, wronged, at
):
    events, seq = wronged
    send(
        database,
        renumbered([*events[: seq - 1], *events[seq : seq + 3], events[seq - 1], *events[seq + 3 :]]),
    )
    assert read_dispute(operator, complain(seq + 1))["answer"]["findings"] == []
    case = uphold(operator, complain(seq + at))
    assert [found["seq"] for found in case["answer"]["findings"]] == [seq + 3]
    assert moved(case) == [("a", 50), ("b", -50)]


def test_the_answer_and_the_reply_are_renewed_when_the_deal_closes(database, operator, complain, wronged):
    events, seq = wronged
    aside = {"match": "m", "type": "noted", "seat": 0}
    events = renumbered(
        [
            events[0],
            aside | {"what": "auto_play"},
            *events[1 : seq - 3],
            aside | {"what": "timeout"},
            *events[seq - 3 :],
        ]
    )
    send(database, events[: seq - 1])
    case = complain(seq - 1)
    assert (read_dispute(operator, case)["answer"]["open"], read_dispute(operator, case)["renewed"]) == (
        True,
        False,
    )
    assert "still being played" in read_reply(operator, case, "en")["text"]
    send(database, events)
    renewed = read_dispute(operator, case)
    assert (renewed["renewed"], renewed["answer"]["open"]) == (True, False)
    assert [found["code"] for found in renewed["answer"]["findings"]] == ["wrong_settlement"]
    assert {(2, "auto_play"), (seq - 1, "timeout")} <= {
        (n["seq"], n["what"]) for n in renewed["answer"]["notes"]
    }
    note(operator, case, "a secret")
    assert uphold(operator, case, text="a secret")["answer"] == renewed["answer"]
    english, chinese = (read_reply(operator, case, language) for language in ("en", "zh"))
    assert (english["status"], english["points"]) == ("upheld", 50)
    assert "went up by 50" in english["text"] and "secret" not in english["text"]
    assert "补回50分" in chinese["text"] and "托管" in chinese["text"]
    reassign(operator, case, "b")
    assert "went down by 50" in read_reply(operator, case, "en")["text"]


def test_a_gap_is_named_and_a_match_that_is_set_aside_is_refused(database, operator, complain, wronged):
    events, seq = wronged
    send(database, events[:seq] + events[seq + 1 :])
    case = complain(None)
    assert uphold(operator, case, dry_run=True)["standing"]["missing_seq"] == seq + 1
    assert "has not reached us" in read_reply(operator, case, "en")["text"]
    rows(database, "UPDATE progress SET error = 'its worker died'")
    with pytest.raises(Conflict, match="set aside"):
        uphold(operator, case)
    unchecked = complain(seq)
    with pytest.raises(NotFound):
        complain(len(events) + 1)
    assert read_dispute(operator, unchecked)["standing"] is None
    assert "not checked" in read_dispute(operator, unchecked)["answer"]["unchecked"][0]["en"]
    rows(database, "UPDATE progress SET error = NULL")
    assert [found["seq"] for found in read_dispute(operator, unchecked)["answer"]["findings"]] == [seq]


def test_the_reply_to_a_void_covers_every_deal(database, operator, complain, wronged):
    events, _ = wronged
    send(database, events)
    deals = sum(event["type"] == "dealt" for event in events)
    assert f"({deals} in all)" in read_reply(operator, complain(None, void=True), "en")["text"]
