"""The bots play legally, reach every corner of the rules, and plant faults one at a time."""

from collections import Counter
from random import Random

import pytest

from events.games.guandan.cards import KINDS
from projections.games.game import Plan
from projections.games.guandan import GAME
from projections.games.guandan.bots.room import VARIANTS
from tests.projections.games.guandan.seated import replayed, typed, with_hidden_hands


@pytest.mark.slow
def test_any_legal_simulated_match_is_clean_whichever_hands_are_known():
    seen = Counter()
    for seed in range(250):
        random = Random(seed)
        script = GAME.simulate(random, Plan(deals=1 + seed % 9))
        events = typed(script)
        table, hidden = replayed(events), replayed(typed(with_hidden_hands(script, random)))
        assert (table.findings, table.unchecked, table.ended) == ([], [], True), seed
        assert (hidden.findings, hidden.totals) == ([], table.totals), seed
        seen.update(event["as"]["kind"] for event in script.events if "as" in event)
        seen.update(settlement.rule for settlement in table.settlements)
        seen.update((name, str(value)) for name, value in table.options.as_json().items())
        seen.update(
            name
            for each in table.settlements
            for name in ("unpaid", "tax", "fee")
            if any(getattr(each, name) or ())
        )
    assert set(seen) >= {
        *KINDS,
        "G16",
        "G24",
        "G25",
        "G26",
        "G27",
        "G28",
        "G29",
        "G30",
        "unpaid",
        "tax",
        "fee",
    }
    assert set(seen) >= {(name, str(value)) for name, values in VARIANTS.items() for value in values}


def test_a_seed_gives_the_same_match():
    assert GAME.simulate(Random(5), Plan(3)) == GAME.simulate(Random(5), Plan(3))


@pytest.mark.parametrize("fault", GAME.faults)
def test_a_planted_fault_is_the_only_finding(fault):
    for seed in range(30):
        script = GAME.simulate(Random(seed), Plan(deals=1 + seed % 3, fault=fault))
        table = replayed(typed(script))
        assert [(found.seq, found.code) for found in table.findings] == [(script.fault_at + 1, fault)], seed
        assert table.ended


def test_a_fault_that_the_room_rules_out_is_refused():
    with pytest.raises(ValueError, match="without tribute"):
        GAME.simulate(Random(1), Plan(deals=2, options={"tribute": False}, fault="wrong_tribute"))
