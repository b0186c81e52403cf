"""Which hands win, and as what (W11 to W17)."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest
from mahjong.agari import Agari

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from projections.games.wuhan.scoring import counting
from projections.games.wuhan.shapes import wilds_needed
from projections.games.wuhan.wins import Meld, as_read, readings, waits
from tests.projections.games.wuhan.seated import ready, tiles


def meld(text):
    held = tuple(tiles(text))
    return Meld("pung" if held[0] == held[1] else "chow", held, 0, held[0])


def best_reading(hand, melds, wild, occasion, options):
    found = readings(hand, melds, wild, occasion, options)
    return counting(found, options.pattern_base) if found else None


def read(hand, melds, wild="S", occasion=(), **options):
    in_force = Options(**options)
    reading = best_reading(tiles(hand), [meld(m) for m in melds.split()], wild, occasion, in_force)
    return reading and (" ".join(reading.patterns), reading.hard)


@pytest.mark.parametrize(
    ("hand", "melds", "wild", "expected"),
    [
        ("123m 456p 789p 55m", "999m", "S", ("", True)),
        ("123m 456p 789p 44m", "999m", "S", None),
        ("123m 456p 789p EE", "999m", "S", None),
        ("123m 456p 891p 55m", "999m", "S", None),
        ("123m 456p ESW 55m", "999m", "1s", None),
        ("123m 456p 78pS 55m", "999m", "S", ("", False)),
        ("123m 456p 789p 55m", "999m", "2m", ("", True)),
        ("123m 456p 789p 55m", "999m", "5m", None),
        ("123m 456p 7pSS 55m", "999m", "S", None),
        ("111m 444p NNN 33s", "999m", "S", ("all_pungs", True)),
        ("111m 444p NNN 33s", "789m", "S", None),
        ("1m 4p NNN 33s SSSS", "999m", "S", ("all_pungs", False)),
        ("123m 456m 789m 11m", "999m", "S", ("one_suit", True)),
        ("123m 456m 789m 11m", "999p", "S", None),
        ("1111m S", "999m 777m 444m", "S", ("all_pungs one_suit", False)),
        ("EE WW NN FF PP W", "SSS", "1m", ("all_honours", True)),
        ("EEE WWW NNN FF", "PPP", "S", ("all_honours all_pungs", True)),
        ("258m 258p 258s 25m", "888m", "S", ("all_258", True)),
        ("258m 258p 258s 2m S", "888m", "S", ("all_258", False)),
        ("258m 258p 258s 25m", "234m", "S", None),
        ("222m 55m", "888m 555p 222s", "S", ("all_258 all_pungs", True)),
        # A soft big win beats a hard small one; on a tie, two patterns soft beat one hard.
        ("111m 555p 345s 55s", "999m", "4s", ("all_pungs", False)),
        ("111m 555p 33s 4s 55m", "999m", "4s", ("all_pungs", False)),
        ("111m 222m 33m 4m 55m", "999m", "4m", ("all_pungs one_suit", False)),
        ("111m 234m 44m 666m", "999m", "2m", ("all_pungs one_suit", False)),
    ],
)
def test_a_hand_reads_at_its_best(hand, melds, wild, expected):
    assert read(hand, melds, wild) == expected


def test_an_occasion_lifts_the_limit_on_wilds_but_not_the_pair():
    assert read("123m 456p 7pSS 55m", "999m", occasion=("after_kong",)) == ("after_kong", False)
    assert read("123m 456p 789p 44m", "999m", occasion=("after_kong",)) is None
    assert read("44m", "999m 123p 123s 111m", occasion=("all_claimed",)) is None


def test_a_big_reading_over_its_limit_leaves_a_small_one_only_if_the_hand_has_one():
    assert read("111m 444p 33sS 55m", "999m", big_win_wilds=0) is None
    assert read("111m 444p 333s 5mS", "999m", big_win_wilds=0) is None
    assert read("111m 444p 3sSS 55m", "999m", big_win_wilds=0, small_win_wilds=2) == ("", False)


def test_a_hand_waits_on_the_wild_too_and_on_tiles_that_are_all_gone():
    options = Options()
    assert waits(tiles("123m 456p 78m 55p"), [meld("999m")], "S", ("C",), options) == ("6m", "9m", "S")
    assert waits(tiles("123m 456p 78m 55p 999m"), [], "S", ("C",), options) == ()


@pytest.mark.parametrize(
    ("hand", "tile", "reason"),
    [
        ("123m 456p 78p 55m", "2p", "no_shape"),
        ("123m 456p 78p 44m", "9p", "plain_pair"),
        ("123m 456p SS 55m", "9p", "too_many_wilds_small"),
        ("123m 456p 8p C 55m", "9p", "holds_red"),
        ("123m 456p 78p 55m", "S", "won_on_special"),
    ],
)
def test_a_false_win_says_why(hand, tile, reason):
    at = ready(hand)
    at.throw(2, tile)
    assert at.win(1) == "false_win"
    assert at.table.findings[0].reason == reason


def test_letting_a_win_go_by_does_not_bar_the_next():
    at = ready()
    at.throw(2, "9p")
    at.throw(3, "9p")
    assert at.win(1) is None


def test_a_wild_may_stand_for_a_skin_but_a_winner_holds_none():
    assert read("123m 456p 78pS 55m", "999m", kong_tiles="skins") == ("", False)
    at = ready("123m 78p FFF 55m", kong_tiles="red_green")
    at.throw(2, "9p")
    assert at.win(1) == "false_win"


def plain_splits(hand):
    """For each way to make `hand` into sets and one pair: the pair, and whether the sets are all pungs."""

    def sets(rest):
        if not rest:
            yield True
            return
        low = min(rest)
        if rest[low] >= 3:
            yield from sets(rest - Counter({low: 3}))
        run = Counter(f"{int(low[0]) + step}{low[1]}" for step in range(3)) if len(low) == 2 else None
        if run and run <= rest:
            yield from (False for _ in sets(rest - run))

    held = Counter(hand)
    return [(t, pungs) for t in held if held[t] > 1 for pungs in sets(held - Counter({t: 2}))]


def plain_readings(hand, melds, wild, candidates):
    """Every (patterns, hard), by trying each of the `candidates` for each wild."""
    naturals = [tile for tile in hand if tile != wild]
    for faces in combinations_with_replacement(candidates, len(hand) - len(naturals)):
        whole = [*naturals, *faces, *(tile for m in melds for tile in m.tiles)]
        hard = all(face == wild for face in faces)
        free = {"all_258"} if all(tile[0] in "258" for tile in whole) else set()
        free |= {"all_honours"} if all(tile in "ESWNFP" for tile in whole) else set()
        if free:
            yield free, hard
        for pair, pungs in plain_splits([*naturals, *faces]):
            patterns = set(free)
            if pungs and all(m.kind == "pung" for m in melds):
                patterns.add("all_pungs")
            if {tile[1:] for tile in whole} in ({"m"}, {"p"}, {"s"}):
                patterns.add("one_suit")
            if patterns or pair[0] in "258":
                yield patterns, hard


def near_win(random, family):
    """Four sets and a pair from `family`."""
    runs = [TILES[i : i + 3] for i in range(27) if i % 9 < 7 and set(TILES[i : i + 3]) <= set(family)]
    share = random.choice((0, 0.5, 0.9))
    sets = [
        random.choice(runs) if runs and random.random() < share else (random.choice(family),) * 3
        for _ in range(4)
    ]
    return sets, [random.choice(family)] * 2


NOT_RED = [tile for tile in TILES if tile != "C"]
FAMILIES = [NOT_RED, NOT_RED, TILES[:9], TILES[:18], list("ESWNFP"), [t for t in TILES if t[0] in "258"]]


@pytest.mark.slow
@pytest.mark.parametrize(("wilds", "hands"), [(0, 1500), (1, 600), (2, 120), (3, 15), (4, 5)])
def test_the_fast_check_agrees_with_trying_every_tile_for_every_wild(wilds, hands):
    random, outcomes = Random(wilds), set()
    for _ in range(hands):
        family = random.choice(FAMILIES)
        sets, pair = near_win(random, family)
        opened = random.randint(1, 4 if wilds < 3 else 2) if wilds < 4 else 2
        melds = [Meld("pung" if s[0] == s[1] else "chow", s, 0, s[0]) for s in sets[:opened]]
        hand = [*(tile for s in sets[opened:] for tile in s), *pair]
        for _ in range(random.choice((0, 0, 1, 2 + wilds))):
            hand[random.randrange(len(hand))] = random.choice(random.choice((family, NOT_RED)))
        wild = random.choice([t for t in (*hand, *NOT_RED) if all(t not in m.tiles for m in melds)][:20])
        while hand.count(wild) != wilds:
            hand[random.randrange(len(hand))] = wild if hand.count(wild) < wilds else random.choice(family)
        plain = list(plain_readings(hand, melds, wild, NOT_RED))
        for small, big, occasion in [
            (s, b, o) for s in range(5) for b in (0, 2, 4) for o in ((), ("last_round",))
        ]:
            allowed = [(sorted({*p, *occasion}), hard) for p, hard in plain]
            allowed = [(p, hard) for p, hard in allowed if wilds <= (big if p else small)]
            best = max(allowed, key=lambda r: ((10 * len(r[0]) or 1) * (1 + r[1]), len(r[0])), default=None)
            options = Options(small_win_wilds=small, big_win_wilds=big)
            fast = best_reading(hand, melds, wild, occasion, options)
            assert (fast and (list(fast.patterns), fast.hard)) == best, (hand, melds, wild, small, big)
            if fast and not {"all_258", "all_honours"} & set(fast.patterns):
                assert len(as_read(hand, melds, wild, fast)) == 5 - opened
            outcomes.add(bool(fast))
    assert outcomes == {True, False}


def test_the_plain_shape_agrees_with_the_mahjong_package():
    random, order, outcomes = Random(1), [*TILES[:31], "P", "F", "C"], Counter()
    while outcomes.total() < 5000:
        family = random.choice(FAMILIES)
        sets, pair = near_win(random, family)
        hand = [*(tile for s in sets for tile in s), *pair]
        for _ in range(random.randrange(3)):
            hand[random.randrange(14)] = random.choice(family)
        counts = [hand.count(tile) for tile in order]
        # Riichi also takes seven pairs, and has no fifth copies.
        if max(counts) <= 4 and counts.count(2) != 7:
            theirs = Agari().is_agari(counts)
            assert (wilds_needed(hand)[0] == 0) == theirs, hand
            outcomes[theirs] += 1
    assert min(outcomes[True], outcomes[False]) > 1000
