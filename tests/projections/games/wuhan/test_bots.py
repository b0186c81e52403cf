"""The bots play legally, reach every corner of the rules, and plant faults one at a time."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from events.model.decode import load
from projections.games.game import Plan
from projections.games.simulator import simulate
from projections.games.wuhan import GAME, bots
from projections.games.wuhan.scoring import is_golden


def replayed(events):
    table = GAME.table(events[0])
    table.replay(events[1:])
    return table


def played(seed, plan):
    match = simulate("wuhan", seed, plan)
    return match, [load(event) for event in match.events]


@cache
def legal_matches():
    return [(events, replayed(events)) for _, events in (played(seed, Plan(6)) for seed in range(300))]


@pytest.mark.slow
def test_any_legal_match_is_clean_and_sums_to_zero_but_for_quits():
    for _, table in legal_matches():
        assert (table.findings, table.unchecked, table.ended) == ([], [], True)
        assert all(sum(s.gross) == 0 for s in table.settlements if s.quit is None)


@pytest.mark.slow
def test_the_bots_reach_every_pattern_liability_and_ending():
    reached = set()
    for _, table in legal_matches():
        for settlement in table.settlements:
            win = getattr(settlement, "win", None)
            reached.add("void" if settlement.void else settlement.rule)
            if win:
                reached.update(win.reading.patterns or ["small"], ["golden"] * is_golden(win))
                reached.update(
                    rule for line in GAME.explain_settlement(settlement, "en") for rule in line.rules
                )
                reached.update([f"liable {win.liability.pattern}"] if win.liability else [])
    assert reached >= {
        *("all_pungs", "one_suit", "all_honours", "all_258", "all_claimed", "after_kong", "last_round"),
        *("robbed_kong", "small", "golden", "liable one_suit", "liable all_claimed", "liable robbed_kong"),
        *("void", "W10", "W19", "W25", "W28", "W29", "W30", "W31", "W32", "H2", "H3", "H4"),
    }


def test_few_deals_are_rigged_and_the_rest_deal_wilds_as_chance_does():
    rigged, wilds, expected = Counter(), 0, 0
    for events, _ in legal_matches():
        for dealt in (event for event in events if hasattr(event, "indicator")):
            rigged[bool(dealt.meta)] += 1
            if not dealt.meta:
                wild = replayed([events[0], dealt]).current.wild
                wilds += sum(hand.count(wild) for hand in dealt.hands)
                expected += 4 * 53 / 135
    assert 0 < rigged[True] < 0.05 * rigged.total()
    assert wilds == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("code", GAME.faults)
def test_a_planted_fault_gives_one_finding_and_a_later_fault_is_still_found(code):
    for seed in range(15):
        match, events = played(seed, Plan(1 + seed % 3, fault=code, interruptions=False))
        assert match.fault[1] == code
        assert [(found.seq, found.code) for found in replayed(events).findings] == [match.fault]

        # The match goes on with the first deal of another, whose dealer fits and whose result is wrong.
        table = replayed(events[:-1])
        if table.ended or table.options.wild_doubles != "none":
            continue
        plan = Plan(1, match.events[0].get("options", {}), "wrong_settlement", interruptions=False)
        sequels = (played(other, plan) for other in range(100))
        later, more = next(s for s in sequels if table.next_dealer in (None, s[1][1].dealer))
        table.replay([replace(event, seq=event.seq + len(events)) for event in more[1:]])
        second = (later.fault[0] + len(events), "wrong_settlement")
        assert [(found.seq, found.code) for found in table.findings] == [match.fault, second]


def test_a_planted_wrong_settlement_overcharges_one_payer_of_a_win():
    for seed in range(10):
        match, events = played(seed, Plan(3, {}, fault="wrong_settlement"))
        [wrong] = [s for s in replayed(events).settlements if s.settled_seq == match.fault[0]]
        assert wrong.winners
        assert sum(wrong.paid) == 0
        assert sum(paid < due for paid, due in zip(wrong.paid, wrong.points, strict=True)) == 1


def test_a_planted_false_win_is_sometimes_one_under_the_minimum():
    plan = Plan(1, {"min_win": 64}, "false_win", interruptions=False)
    rules = {found.rule for seed in range(150) for found in replayed(played(seed, plan)[1]).findings}
    assert {"W27", "W12"} <= rules


def test_the_bots_import_nothing_of_the_fold():
    sources = "".join(path.read_text() for path in Path(bots.__file__).parent.glob("*.py"))
    assert set(re.findall(r"projections\.games\.wuhan\b\.?(\w*)", sources)) == {"bots"}
