"""Which Wuhan discards are chances to feed another seat."""

from collections import Counter
from itertools import pairwise

from events.model.decode import load
from projections.games import game_named
from projections.games.wuhan.choices import FAVOURS, FED_CLAIM, FED_WIN, choices_in
from tests.projections.fair_play.deals.dealing import match_of_deals
from tests.records import match_of

# White is wild. Once seat 2 has punged east and thrown north, it waits on 6s and 9s.
HANDS = [
    "E 1m 1m 1m 9m 9m 9m S S S W W W F",
    "1p 1p 1p 9p 9p 9p 1s 1s 1s 2m 2m 2m N",
    "E E 3m 4m 5m 4p 5p 6p 7s 8s 5s 5s N",
    "9s 7m 7m 7m 8m 8m 8m 2p 2p 2p 3s 3s 3s",
]
OPENING = [
    {"type": "dealt", "dealer": 0, "hands": [hand.split() for hand in HANDS], "indicator": "F"},
    {"type": "discarded", "seat": 0, "tile": "E"},
    {"type": "claimed", "seat": 2, "meld": "pung", "tiles": ["E", "E"]},
    {"type": "discarded", "seat": 2, "tile": "N"},
    {"type": "drew", "seat": 3, "tile": "N"},
]


def choices_of(record):
    started, *events = map(load, record)
    return list(choices_in(game_named("wuhan").table(started), events))


def chances(tile):
    record = match_of_deals("m", "wuhan", "abcd", [*OPENING, {"type": "discarded", "seat": 3, "tile": tile}])
    return [(c.seq, FAVOURS[c.favour].name, c.giver, c.taker, c.done) for c in choices_of(record)]


def test_holding_a_tile_that_another_could_use_is_a_chance_and_throwing_it_the_favour():
    assert {(3, "fed_claim", 0, 2, True), (7, "fed_win", 3, 2, True)} <= set(chances("9s"))
    assert (7, "fed_win", 3, 2, False) in chances("N")


def test_every_discard_that_was_claimed_or_won_on_counts_as_a_favour():
    record = match_of("wuhan", deals=30)
    done = {(choice.seq, choice.taker): choice.favour for choice in choices_of(record) if choice.done}
    chosen = {(choice.seq, choice.taker): choice.favour for choice in choices_of(record)}
    moves = [event for event in record if event["type"] != "noted"]
    seen = Counter()
    for discard, answer in pairwise(moves):
        if discard["type"] == "discarded" and answer["type"] in ("won", "claimed"):
            move = discard["seq"], answer["seat"]
            # A claim of a seat that could also have been given its win is a win withheld.
            if move in chosen and not (answer["type"] == "claimed" and chosen[move] == FED_WIN):
                assert done[move] == (FED_WIN if answer["type"] == "won" else FED_CLAIM)
                seen[answer["type"]] += 1
    assert seen["won"] > 5 and seen["claimed"] > 50
