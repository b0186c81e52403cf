"""On seeded rooms: fair dealing is left alone as often as is claimed, and a planted bias is caught."""

from random import Random

import pytest

from events.games import GAME_NAMES
from events.model.decode import load
from projections.fair_play.deals.judging import LEVEL, judge
from projections.fair_play.deals.sample import SampledDeal, luck_by_deal
from projections.fair_play.deals.wording import describe
from projections.games import game_named
from tests.projections.fair_play.deals.dealing import dealt, match_of_deals

PLAYERS = [f"p{number}" for number in range(6)]


def luck_of(game, random, favoured=None):
    return luck_in(match_of_deals("m", game, "abcd", [dealt(game, random, favoured)]))[0]


def luck_in(record):
    started, *events = map(load, record)
    return list(luck_by_deal(started.game, game_named(started.game).table(started), events))


def room(game, seed, deals, *, player=None, seat=None):
    random = Random(seed)
    for _ in range(deals):
        seated = random.sample(PLAYERS, 4)
        favoured = seated.index(player) if player in seated else seat
        yield SampledDeal(game, seated, luck_of(game, random, favoured))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_fair_rooms_are_flagged_no_more_often_than_claimed(game):
    found = [judge(room(game, seed, 40)) for seed in range(100)]
    # Each bound is the count that the claim allows, and three standard deviations.
    assert sum(fairness.verdict == "unusual" for fairness in found) <= 4
    assert 2 <= sum(fairness.p_value <= 0.2 for fairness in found) <= 32
    # The correction is what keeps it so.
    assert sum(fairness.items[0].p_uncorrected <= LEVEL for fairness in found) > 8


@pytest.mark.parametrize(("game", "prize"), [("guandan", "jokers"), ("wuhan", "reds")])
@pytest.mark.parametrize("seed", range(2))
def test_a_favoured_player_is_caught_and_named(game, prize, seed):
    found = judge(room(game, seed, 300, player="p3"))
    first = found.items[0]
    assert (found.verdict, first.player, first.prize) == ("unusual", "p3", prize)
    assert first.observed > first.expected and found.comparisons == len(found.items + found.tables)
    assert first.p_value == pytest.approx(found.comparisons * first.p_uncorrected, rel=1e-4)


def test_a_bias_by_seat_is_caught_though_players_change_seats():
    found = judge(room("guandan", 1, 200, seat=2))
    flagged = {(item.seat, item.observed > item.expected) for item in found.items if item.p_value <= LEVEL}
    assert flagged == {(2, True), (3, False)}


def test_one_player_is_corrected_for_the_prizes_and_for_those_they_were_picked_from():
    alone, picked = (judge(room("guandan", 1, 45, player="p3"), "p3", among=among) for among in (1, 10**6))
    assert (alone.verdict, alone.comparisons, alone.players) == ("unusual", 4, 1)
    assert (picked.verdict, picked.comparisons) == ("ordinary", 4 * 10**6)
    assert alone.deals == alone.hands == alone.items[0].hands == alone.items[0].expected


def test_it_stops_at_the_most_deals_and_says_so():
    whole, cut = (judge(room("wuhan", 1, 10), most_deals=most) for most in (10, 9))
    assert (whole.deals, whole.truncated, cut.deals, cut.hands, cut.truncated) == (10, False, 9, 36, True)
    assert "Only the latest" in describe(cut, {}, "en")["text"]


def test_each_verdict_is_put_in_both_languages():
    biased, fair = judge(room("guandan", 1, 300, player="p3")), judge(room("wuhan", 1, 30))
    assert f"Player p3 was dealt {biased.items[0].observed} jokers" in describe(biased, {}, "en")["text"]
    assert "结果异常" in describe(biased, {}, "zh")["text"] and "大小王" in describe(biased, {}, "zh")["text"]
    assert "doesn't prove the dealing fair" in describe(fair, {}, "en")["text"]
    assert "未见异常" in describe(fair, {}, "zh")["text"]
    assert describe(judge([]), {}, "zh")["verdict"] == "no_deals"


def test_the_text_has_the_players_name_and_plain_odds():
    found = judge(room("guandan", 1, 45, player="p3"), "p3")
    english, chinese = (describe(found, {"p3": "老王"}, language)["text"] for language in ("en", "zh"))
    assert "老王 was dealt" in english and "p3" not in english + chinese
    assert "about 1 in " in english and "p =" not in english and "分之一" in chinese


def test_a_player_given_the_highest_ordinary_cards_is_caught_within_60_deals():
    random, deals = Random(1), []
    for _ in range(60):
        deal = dealt("guandan", random)
        mine, other = deal["hands"][:2]
        # Two swaps a deal, and never of a joker or a wild.
        lows = [place for place, card in enumerate(mine) if card[1] in "345"]
        highs = [place for place, card in enumerate(other) if card[1] in "AK"]
        for low, high in list(zip(lows, highs, strict=False))[:2]:
            mine[low], other[high] = other[high], mine[low]
        deals.append(
            SampledDeal("guandan", "abcd", luck_in(match_of_deals("m", "guandan", "abcd", [deal]))[0])
        )
    found = judge(deals, "a")
    assert (found.verdict, found.items[0].prize) == ("unusual", "high_cards")
