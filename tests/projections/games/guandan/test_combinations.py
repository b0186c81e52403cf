"""Readings of cards, and which beats which."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from events.games.guandan.cards import CARDS, LEVELS
from projections.games.guandan.combinations import ranking_at
from tests.projections.games.guandan.seated import Seated


def read(cards, level="7", max_bomb=10):
    return {(r.kind, r.rank) for r in ranking_at(level).read(cards.split(), max_bomb)}


@pytest.mark.parametrize(
    ("cards", "readings"),
    [
        ("H7", {("single", "7")}),
        ("H7 H7", {("pair", "7")}),
        ("SB SB", {("pair", "B")}),
        ("SB HR", set()),
        ("HR H7", set()),
        ("SB SB HR HR", {("joker_bomb", None)}),
        ("SB SB HR H7", set()),
        ("S5 C5 D5 HR HR", {("full_house", "5")}),
        ("S5 C5 D5 HR H7", set()),
        ("S5 C5 S6 C6 H7", {("full_house", "5"), ("full_house", "6")}),
        ("S5 C5 D5 H7 H7", {("full_house", "5"), ("bomb", "5")}),
        ("S5 C5 D5 H5 S6", set()),
        ("SA C2 S3 S4 S5", {("straight", "5")}),
        ("SQ CK SA S2 S3", set()),
        ("SJ CQ SK SA SB", set()),
        ("S5 C6 S7 S8 S9", {("straight", "9")}),
        ("SA CA S2 C2 S3 C3", {("tube", "3")}),
        ("SA CA DA S2 C2 D2", {("plate", "2")}),
        ("S4 C4 S5 C5 H7 H7", {("tube", "5"), ("tube", "6"), ("plate", "5")}),
        ("S3 S4 S5 S6 S7", {("straight_flush", "7")}),
        ("ST SJ SQ H7 SA", {("straight_flush", "A"), ("straight", "A")}),
        ("S3 C4 S5 S6 S7 S8", set()),
    ],
)
def test_cards_have_these_readings_at_level_7(cards, readings):
    assert read(cards) == readings


def test_wilds_make_bombs_of_nine_and_ten_unless_the_room_forbids_it():
    nine = "S5 S5 H5 H5 C5 C5 D5 D5 H7"
    assert read(nine) == read(nine + " H7") == read(nine, max_bomb=9) == {("bomb", "5")}
    assert read(nine, max_bomb=8) == read(nine + " H7", max_bomb=9) == set()


def natural_readings(cards):
    """G5 to G9 for cards with no wild, as plainly as can be."""
    counts = Counter(card[1] for card in cards)
    shape, commonest = sorted(counts.values()), counts.most_common(1)[0][0]
    if counts == {"B": 2, "R": 2}:
        yield "joker_bomb", None
    if len(shape) == 1:
        yield {1: "single", 2: "pair", 3: "triple"}.get(len(cards), "bomb"), commonest
    if shape == [2, 3]:
        yield "full_house", commonest
    for kind, wanted in (("straight", [1] * 5), ("tube", [2] * 3), ("plate", [3] * 2)):
        for low in range(15 - len(wanted)):
            run = "A23456789TJQKA"[low : low + len(wanted)]
            if shape == wanted and set(run) == set(counts):
                flush = kind == "straight" and len({card[0] for card in cards}) == 1
                yield "straight_flush" if flush else kind, run[-1]


def every_reading(cards, level):
    naturals = [card for card in cards if card != "H" + level]
    if not naturals:
        return set(natural_readings(cards))
    # One suit that may make a flush and one that can't are all that a wild's suit can change.
    suits = (naturals[0][0], "D" if naturals[0][0] != "D" else "C")
    choices = [suit + rank for suit in suits for rank in LEVELS]
    stand_ins = combinations_with_replacement(choices, len(cards) - len(naturals))
    return {reading for chosen in stand_ins for reading in natural_readings([*naturals, *chosen])}


@pytest.mark.slow
def test_readings_agree_with_trying_every_card_for_every_wild():
    random, seen = Random(1), Counter()
    for _ in range(2500):
        level, low = random.choice(LEVELS), random.randrange(13)
        ranks = (*LEVELS, *LEVELS)[low : low + random.choice((1, 2, 2, 3, 5))]
        suits = random.choice(("SHCD", "SHCD", "S"))
        pool = [card for card in CARDS[:52] if card[1] in ranks and card[0] in suits and card != "H" + level]
        pool *= 1 if len(ranks) == 5 else 2
        pool += ["SB", "HR"] * 2 * (random.random() < 0.2)
        cards = ["H" + level] * random.choice((0, 1, 2))
        cards += random.sample(pool, min(len(pool), random.choice((2, 3, 4, 5, 5, 5, 6, 6, 8)) - len(cards)))
        expected = every_reading(cards, level)
        assert read(" ".join(cards), level) == expected, (cards, level)
        seen.update(kind for kind, _ in expected)
    assert set(seen) >= {
        "pair",
        "triple",
        "full_house",
        "straight",
        "tube",
        "plate",
        "bomb",
        "straight_flush",
    }


def answer(lead, follow, lead_as=(), follow_as=()):
    seated = Seated("77")
    seated.deal()
    assert seated.play(0, lead, *lead_as) is None
    return seated.play(1, follow, *follow_as)


@pytest.mark.parametrize(
    "ladder",
    [
        ["S2", "SK", "SA", "S7", "SB", "HR"],
        ["SA C2 S3 S4 S5", "S3 C4 S5 S6 S7", "C4 S5 S6 S7 S8", "CT SJ SQ SK SA"],
        ["S3 C3 D3 SA CA", "S4 C4 D4 S2 C2", "S7 C7 D7 S2 C2"],
        [
            "HR HR",
            "S2 C2 D2 H2",
            "S7 S7 C7 D7",
            "S2 S2 C2 D2 H2",
            "SA S2 S3 S4 S5",
            "ST SJ SQ SK SA",
            "S2 S2 C2 C2 D2 H2",
            "S2 S2 C2 C2 D2 D2 H2 H2 H7 H7",
            "SB SB HR HR",
        ],
    ],
)
def test_each_play_beats_those_below_it_and_no_other(ladder):
    for low, lead in enumerate(ladder):
        for high, follow in enumerate(ladder):
            assert answer(lead, follow) == (None if high > low else "does_not_beat"), (lead, follow)


def test_another_kind_does_not_beat_however_high():
    assert answer("S2", "SA CA") == answer("S2 C2 S3 C3 S4 C4", "SK CK DK SA CA DA") == "does_not_beat"


def test_a_play_is_legal_if_it_beats_any_reading_on_the_table():
    assert answer("S5 C5 SK CK H7", "S9 C9 D9 S2 C2") is None
    assert answer("S5 C5 SK CK H7", "S9 C9 D9 S2 C2", ("full_house", "K")) == "does_not_beat"


def test_only_the_readings_that_beat_the_table_stay_on_it():
    seated = Seated("77")
    seated.deal()
    seated.play(0, "S8 C8 D8 S2 C2")
    seated.play(1, "S5 C5 SK CK H7")
    assert seated.play(2, "S9 C9 D9 S2 C2") == "does_not_beat"


def test_a_natural_straight_flush_is_a_straight_only_when_as_says_so():
    assert answer("S2 S3 S4 S5 S6", "CT SJ SQ SK SA") == "does_not_beat"
    assert answer("S2 S3 S4 S5 S6", "CT SJ SQ SK SA", ("straight",)) is None
    assert answer("S2 S3 H7 S5 S6", "CT SJ SQ SK SA") is None


def test_a_run_named_by_its_lowest_card_is_a_wrong_claim():
    assert answer("S2 C3 S4 S5 S6", "CT SJ SQ SK SA", (), ("straight", "T")) == "wrong_claim"


@pytest.mark.parametrize(
    ("cards", "claim", "rule"),
    [
        ("SB HR", (), "G5"),
        ("HR H7", (), "G4"),
        ("HR HR H7 S3 S3", ("full_house", "R"), "G4"),
        ("S3 S3 S4 S4 S5", (), "G6"),
        ("SQ CK SA S2 S3", (), "G7"),
        ("S3 S3 C3 S4", (), "G8"),
        ("S5 S5 H5 H5 C5 C5 D5 D5 H7", (), "G10"),
    ],
)
def test_a_refused_play_cites_the_rule_that_it_comes_nearest_to(cards, claim, rule):
    seated = Seated("77", max_bomb=8)
    seated.deal()
    seated.play(0, cards, *claim)
    assert [found.rule for found in seated.table.findings] == [rule]
