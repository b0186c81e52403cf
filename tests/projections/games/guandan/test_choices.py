"""Which Guandan moves are chances of a favour, and whether a hand could beat a play."""

from itertools import combinations
from random import Random

import pytest

from events.games.guandan.cards import CARDS, LEVELS
from events.model.decode import load
from projections.games import game_named
from projections.games.guandan.beats import Cost, holding
from projections.games.guandan.choices import FAVOURS, choices_in
from projections.games.guandan.combinations import TRUMP_POWER, beats, ranking_at
from projections.games.guandan.hands import pack
from tests.projections.fair_play.deals.dealing import match_of_deals
from tests.records import match_of

# Seat 0 holds the threes to fives, seat 1 the sixes to eights, and so on; twos are the level.
HANDS = [
    [suit + rank for rank in ranks for suit in "SSHHCCDD"] + more.split()
    for ranks, more in (("345", "S2 S2 C2"), ("678", "C2 D2 D2"), ("9TJ", "H2 H2 SB"), ("QKA", "SB HR HR"))
]


def choices_of(record):
    started, *events = map(load, record)
    return list(choices_in(game_named("guandan").table(started), events))


def chances(*moves, hands=HANDS):
    bodies = [
        {"type": "played", "seat": seat, "cards": cards.split()}
        if cards
        else {"type": "passed", "seat": seat}
        for seat, cards in moves
    ]
    record = match_of_deals("m", "guandan", "abcd", [{"type": "dealt", "hands": hands}, *bodies])
    return [(FAVOURS[c.favour].name, c.giver, c.taker, c.done) for c in choices_of(record) if not c.control]


def test_only_an_opponents_play_that_could_be_beaten_is_a_chance_of_soft_play():
    assert chances((0, "S3"), (1, ""), (2, ""), (3, "HR"), (0, ""), (1, ""))[2:] == [
        ("let_stand", 1, 0, True),
        ("let_stand", 3, 0, False),
        ("spared_bomb", 0, 3, True),
    ]


def test_a_lead_is_held_against_the_partners_hand():
    assert chances((0, "S3 S3")) == [
        ("led_to_hand", 0, 2, True),
        ("led_to_kind", 0, 2, False),
    ]
    assert [done for *_, done in chances((0, "S3"))] == [True, True]
    assert [done for *_, done in chances((3, "HR"))] == [False, False]
    assert chances((0, "S3 S3 H3 H3")) == []


@pytest.mark.parametrize(("lead", "done"), [("S4 S4", True), ("S3", False)])
def test_a_lead_tells_most_where_the_lowest_set_would_not_suit_the_partner(lead, done):
    def hand(sets, bombs):
        return [*sets.split(), *(suit + rank for rank in bombs for suit in "SSHHCCDD")]

    # The leader's lowest set is a single, and the partner's only set is a pair.
    hands = [hand("S3 S4 S4", "567"), None, hand("SQ SQ H2", "9TJ"), None]
    assert ("led_to_set", 0, 2, done) in chances((0, lead), hands=hands)


def test_an_unknown_hand_gives_no_chance():
    assert chances((0, "S3"), (1, ""), hands=[HANDS[0], None, None, HANDS[3]]) == []


def test_passes_that_are_left_out_count_as_those_that_are_logged():
    record = match_of("guandan", deals=1, options={"passes": "recorded"})
    # Until a seat is out, after which the record can't tell a lead from an answer.
    record = record[:30]
    record = record[: max(e["seq"] for e in record if e["type"] == "played")]
    implied = [
        record[0] | {"options": {"passes": "implied"}},
        *(e for e in record[1:] if e["type"] != "passed"),
    ]
    logged, left_out = ([choice[1:] for choice in choices_of(events)] for events in (record, implied))
    assert logged == left_out and any(favour == 0 and done for favour, _, _, done, *_ in logged)


@pytest.mark.parametrize("seed", range(4))
def test_could_beat_agrees_with_trying_every_play(seed):
    random = Random(seed)
    for _ in range(40):
        ranking = ranking_at(random.choice(LEVELS))
        low = random.randrange(len(LEVELS))
        ranks, suits = (LEVELS * 2)[low : low + random.choice((3, 6))], random.choice(("S", "SH", "SHCD"))
        pool = {card for card in CARDS if card[0] in suits and card[1] in ranks} | {ranking.wild, "SB", "HR"}
        hand = random.sample(sorted(pool) * 2, 9)
        plays = {
            r for size in range(1, 10) for cards in combinations(hand, size) for r in ranking.read(cards, 8)
        }
        held = holding(pack(hand), ranking.level)
        sizes = {"single": 1, "pair": 2, "triple": 3, "full_house": 5, "straight": 5, "tube": 6, "plate": 6}
        for kind, size in (*sizes.items(), ("bomb", 4), ("bomb", 5), ("straight_flush", 5)):
            for rank in LEVELS:
                table = ranking.reading(kind, rank, size)
                higher = [play for play in plays if beats(play, table)]
                assert held.bombs(table, 8) == any(play.power >= TRUMP_POWER for play in higher), (
                    hand,
                    table,
                )
                in_kind = any(play.power < TRUMP_POWER for play in higher)
                # Five natural cards of one suit are a plain straight too, if the player says so (G12).
                if kind != "straight" or not any(play.kind == "straight_flush" for play in plays):
                    assert (held.follows(table) != Cost.CANNOT) == in_kind, (hand, table)
