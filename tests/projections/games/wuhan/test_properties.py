"""What holds for any sequence of well-formed events, however illegal."""

import json
import pickle
import re
from copy import copy
from random import Random

import pytest

from events.games.wuhan.tiles import TILES
from events.games.wuhan.types import WuhanDealt
from events.model.decode import load
from projections.games.game import Plan
from projections.games.simulator import simulate
from projections.games.wuhan import GAME

SEEDS = range(40)


def any_event(random, near):
    """A well-formed event, often on the tile of the one `near` it."""
    seat, tile = random.randrange(4), random.choice([near.get("tile", "C"), "C", random.choice(TILES)])
    own = random.choice([[tile] * 2, [tile] * 3, random.choices(TILES, k=random.randint(1, 16))])
    hands = [random.choices(TILES[:4], k=random.choice((1, 2, 13, 14, 30))) for _ in range(4)]
    moves = [
        {"type": "drew", "seat": seat, "tile": tile},
        {"type": "discarded", "seat": seat, "tile": tile},
        {"type": "claimed", "seat": seat, "meld": random.choice(("chow", "pung", "kong")), "tiles": own},
        {
            "type": "kong_declared",
            "seat": seat,
            "kind": random.choice(("concealed", "added", "red", "wild")),
            "tile": tile,
        },
    ]
    endings = [
        {"type": "won", "seat": seat},
        {"type": "exhausted"},
        {"type": "settled", "points": [1, 2, 3, -6]},
        {"type": "dealt", "dealer": seat, "hands": hands, "indicator": tile, "wall": own},
    ]
    last = [{"type": "player_quit", "seat": seat}, {"type": "match_ended"}]
    return random.choice(random.choices((moves, endings, last), (100, 15, 1))[0])


def mangled(seed):
    """A simulated match with events dropped, added and given to other seats."""
    random = Random(seed)
    first, *rest = simulate("wuhan", seed, Plan(3, fault=random.choice((None, *GAME.faults)))).events
    rate, bodies = random.choice((0, 0.01, 0.05, 0.3)), [first]
    for body in rest:
        if random.random() < rate and "seat" in body:
            body = {**body, "seat": random.randrange(4)}
        if random.random() > rate / 2:
            bodies.append(body)
        while random.random() < rate:
            bodies.append(any_event(random, body))
    return [load({**body, "match": "m", "seq": seq}) for seq, body in enumerate(bodies, 1)]


def outcome(table):
    return table.findings, table.settlements, table.unchecked, table.view()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_event_has_a_view_and_an_explanation_that_cites_a_rule(seed):
    events = mangled(seed)
    for language in ("en", "zh"):
        table = GAME.table(events[0])
        for event in events:
            lines = GAME.explain(table, event, language)
            assert lines
            for settlement in table.settlements[-1:] if not table.in_deal else ():
                lines += GAME.explain_settlement(settlement, language)
            for line in lines:
                assert line.rules
                assert all(re.fullmatch(r"[WH]\d+", rule) for rule in line.rules)
                assert bool(re.search("[一-鿿]", line.text)) == (language == "zh")
                assert "None" not in line.text
            json.dumps(table.view(None if language == "en" else [event.seq % 4]))
        for finding in table.findings:
            assert json.loads(json.dumps(finding.facts)) == finding.facts
        json.dumps([settlement.report() for settlement in table.settlements])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fast_path_changes_nothing(seed):
    events, random = mangled(seed), Random(seed)
    quick, slow, rest = GAME.table(events[0]), GAME.table(events[0]), events[1:]
    while rest:
        size = random.randint(1, 30)
        run, rest = rest[:size], rest[size:]
        quick.replay(run)
        for event in run:
            slow.apply(event)
        assert (quick.current, *outcome(quick)) == (slow.current, *outcome(slow))
    assert outcome(pickle.loads(pickle.dumps(quick))) == outcome(slow)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_resumed_from_its_carry_goes_on_as_an_unbroken_replay(seed):
    events = mangled(seed)
    for place in [place for place, event in enumerate(events) if isinstance(event, WuhanDealt)]:
        whole = GAME.table(events[0])
        whole.replay(events[1:place])
        if whole.ended:
            break
        resumed = GAME.table(events[0], json.loads(json.dumps(whole.carry())))
        resumed.awaiting = copy(whole.awaiting)
        marks = [len(part) for part in outcome(whole)[:3]]
        for run in (events[place : place + 1], events[place + 1 : place + 40], events[place + 40 :]):
            whole.replay(run)
            resumed.replay(run)
            since = [part[mark:] for part, mark in zip(outcome(whole), marks, strict=False)]
            assert outcome(resumed) == (*since, whole.view())
