"""What holds for every match: as simulated, or scrambled into nonsense."""

import copy
import gzip
import json
import pickle
import re
from collections import Counter
from random import Random
from string import Formatter

import pytest
from msgspec import structs

from events.games.guandan.cards import CARDS, KINDS, LEVELS
from events.model.decode import decode
from events.model.types import Dealt
from projections.games.game import Plan
from projections.games.guandan import GAME
from projections.games.guandan.words import WORDS
from tests.projections.games.guandan.seated import replayed, typed, with_hidden_hands


def stray_event(random):
    seat, to, card = random.randrange(4), random.randrange(4), random.choice(CARDS)
    cards = random.choices(
        random.choice((CARDS, CARDS[:8], [card])), k=random.choice((1, 1, 2, 3, 4, 5, 6, 11, 30))
    )
    hands = [random.choice((None, None, [], cards, random.sample(CARDS * 2, 27))) for _ in range(4)]
    return random.choice(
        [
            {"type": "played", "seat": seat, "cards": cards},
            {"type": "played", "seat": seat, "cards": cards, "as": {"kind": random.choice(KINDS)}},
            {"type": "passed", "seat": seat},
            {"type": "tribute_paid", "seat": seat, "to": to, "card": card},
            {"type": "tribute_returned", "seat": seat, "to": to, "card": card},
            {"type": "tribute_refused"},
            {"type": "settled", "levels": random.choices(LEVELS, k=2), "order": [seat, to]},
            {"type": "settled", "points": [seat, to, 0, 0]},
            {"type": "noted", "what": random.choice(("timeout", "{0}")), "seat": seat},
        ]
        * 4
        + [{"type": "dealt", "hands": hands, "level": random.choice(LEVELS), "shown": card}] * 2
        + [random.choice(({"type": "player_quit", "seat": seat}, {"type": "match_ended"}))]
    )


def scrambled(seed):
    """A simulated match with events dropped, given to another seat, or made up."""
    random = Random(seed)
    script = GAME.simulate(random, Plan(deals=3))
    if seed % 2:
        script = with_hidden_hands(script, random)
    events, noise = script.events[:1], random.choice((0.01, 0.05, 0.3))
    for event in script.events[1:]:
        chance = noise if event["type"] in ("played", "passed") else 0.3
        while random.random() < chance:
            events.append(stray_event(random))
        if "seat" in event and random.random() < chance:
            event = {**event, "seat": random.randrange(4)}
        if event["type"] == "dealt" or random.random() > chance:
            events.append(event)
    return typed(structs.replace(script, events=events))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_any_sequence_gives_a_report_a_view_and_an_explanation(language):
    codes = set()
    for seed in range(70):
        events = scrambled(seed) if seed % 5 else typed(GAME.simulate(Random(seed), Plan(deals=2)))
        table = GAME.table(events[0])
        told = [GAME.explain(table, events[0], language)]
        for event in events[1:]:
            told.append(GAME.explain(table, event, language))
            if event.seq % 3 == 0:
                view = table.view([1])
                assert json.loads(json.dumps(view)) == view
        told += [GAME.explain_settlement(settlement, language) for settlement in table.settlements]
        for lines in told:
            assert lines and all(line.rules for line in lines), seed
            assert all(bool(re.search("[一-鿿]", line.text)) == (language == "zh") for line in lines)
        for found in table.findings:
            stored = structs.replace(found, facts=json.loads(json.dumps(found.facts)))
            assert GAME.word(stored, language) == told[found.seq - 1][0].text
            codes.add(found.code)
        # One at a time, as here, and in a run must come to the same.
        whole = replayed(events)
        assert (whole.findings, whole.settlements, whole.view()) == (
            table.findings,
            table.settlements,
            table.view(),
        )
    assert codes == set(GAME.faults)


def misplayed(seed):
    """A simulated match in which a few plays have other cards, or another play's cards and `as`."""
    random = Random(seed)
    script = GAME.simulate(random, Plan(deals=3))
    if seed % 4 == 0:
        script = with_hidden_hands(script, random)
    plays = [event for event in script.events if event["type"] == "played"]
    for play in random.sample(plays, len(plays) // 20):
        other = random.choice(plays)
        play |= random.choice(
            [{"cards": other["cards"]}, {"as": other.get("as")}, {"cards": play["cards"] + other["cards"]}]
        )
    return typed(script)


def outcome(table):
    return table.findings, table.settlements, table.unchecked, table.view()


@pytest.mark.parametrize("mangle", [scrambled, misplayed])
def test_the_fast_path_changes_nothing(mangle):
    for seed in range(60):
        events, random = mangle(seed), Random(seed)
        quick, slow, rest = GAME.table(events[0]), GAME.table(events[0]), events[1:]
        while rest:
            size = random.randint(1, 30)
            run, rest = rest[:size], rest[size:]
            quick.replay(run)
            for event in run:
                slow.apply(event)
            assert outcome(quick) == outcome(slow), seed
        assert outcome(pickle.loads(pickle.dumps(quick))) == outcome(slow), seed


def test_a_table_resumed_at_any_deal_goes_on_as_if_unbroken():
    resumed = 0
    for seed in range(100):
        events = scrambled(seed) if seed % 3 else typed(GAME.simulate(Random(seed), Plan(deals=6)))
        whole, table = replayed(events), GAME.table(events[0])
        for place, event in enumerate(events[1:], 1):
            if isinstance(event, Dealt) and not table.ended:
                later = GAME.table(events[0], json.loads(json.dumps(table.carry())))
                later.awaiting = waiting = copy.copy(table.awaiting)
                later.replay(events[place:])
                assert table.findings + later.findings == whole.findings, seed
                earlier = [waiting if each is table.awaiting else each for each in table.settlements]
                assert earlier + later.settlements == whole.settlements, seed
                assert table.strays + later.strays == whole.strays, seed
                assert table.unchecked + later.unchecked == whole.unchecked, seed
                assert later.view() == whole.view(), seed
                resumed += 1
            table.apply(event)
    assert resumed > 200


def test_every_sentence_names_the_same_facts_in_both_languages():
    for key, sentence in WORDS.sentences.items():
        english, chinese = (
            {part[1:3] for part in Formatter().parse(text) if part[1]} for text in (sentence, sentence.zh)
        )
        assert {fact for fact, _ in english} == {fact for fact, _ in chinese}, key
        assert all(wording in WORDS.wordings for _, wording in english | chinese if wording), key


def test_the_real_servers_faults_are_found_and_no_other(shared):
    matches = {}
    with gzip.open(shared / "data/guandan/real/njupt.jsonl.gz") as lines:
        for event in map(decode, lines):
            matches.setdefault(event.match, []).append(event)
    found = Counter(
        (found.code, found.rule) for events in matches.values() for found in replayed(events).findings
    )
    assert found == {
        ("out_of_turn", "G14"): 47,
        ("not_a_combination", "G4"): 2,
        ("wrong_claim", "G4"): 1,
        ("wrong_claim", "G12"): 1,
    }
