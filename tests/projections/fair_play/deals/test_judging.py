"""On seeded rooms: fair dealing is left alone as often as is claimed, and a planted bias is caught."""

from random import Random
from types import SimpleNamespace

import pytest

from events.games import GAME_NAMES
from events.model.decode import load
from projections.fair_play.deals.judging import LEVEL, judge
from projections.fair_play.deals.sample import SampledDeal
from projections.fair_play.deals.wording import describe
from projections.games import game_named
from tests.projections.fair_play.deals.dealing import dealt, match_of_deals

PLAYERS = [f"p{number}" for number in range(6)]


def luck_of(game, random, favoured=None):
    started, event, _ = map(load, match_of_deals("m", game, "abcd", [dealt(game, random, favoured)]))
    table = game_named(game).table(started)
    table.apply(event)
    return game_named(game).luck(table, event)


def room(game, seed, deals, *, player=None, seat=None):
    random = Random(seed)
    for _ in range(deals):
        seated = random.sample(PLAYERS, 4)
        favoured = seated.index(player) if player in seated else seat
        yield SampledDeal(SimpleNamespace(game=game, players=seated), luck_of(game, random, favoured))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_fair_rooms_are_flagged_no_more_often_than_claimed(game):
    found = [judge(room(game, seed, 40)) for seed in range(300)]
    # Each bound is the count that the claim allows, and three standard deviations.
    assert sum(fairness.verdict == "unusual" for fairness in found) <= 8
    assert 5 <= sum(fairness.p_value <= 0.2 for fairness in found) <= 80
    # The correction is what keeps it so.
    assert sum(fairness.items[0].p_uncorrected <= LEVEL for fairness in found) > 15


@pytest.mark.parametrize(("game", "prize"), [("guandan", "jokers"), ("wuhan", "reds")])
@pytest.mark.parametrize("seed", range(5))
def test_a_favoured_player_is_caught_and_named(game, prize, seed):
    found = judge(room(game, seed, 300, player="p3"))
    first = found.items[0]
    assert (found.verdict, first.player, first.prize) == ("unusual", "p3", prize)
    assert first.observed > first.expected and found.comparisons == (6 + 4) * 2
    assert first.p_value == pytest.approx(20 * first.p_uncorrected, rel=1e-4)


def test_a_bias_by_seat_is_caught_though_players_change_seats():
    found = judge(room("guandan", 1, 200, seat=2))
    flagged = {(item.seat, item.observed > item.expected) for item in found.items if item.p_value <= LEVEL}
    assert flagged == {(2, True), (3, False)}


def test_one_player_is_corrected_for_the_prizes_and_for_those_they_were_picked_from():
    alone, picked = (judge(room("guandan", 1, 45, player="p3"), "p3", among=among) for among in (1, 10**6))
    assert (alone.verdict, alone.comparisons, alone.players) == ("unusual", 2, 1)
    assert (picked.verdict, picked.comparisons) == ("ordinary", 2 * 10**6)
    assert alone.deals == alone.hands == alone.items[0].hands == alone.items[0].expected


def test_it_stops_at_the_most_deals_and_says_so():
    whole, cut = (judge(room("wuhan", 1, 10), most_deals=most) for most in (10, 9))
    assert (whole.deals, whole.truncated, cut.deals, cut.hands, cut.truncated) == (10, False, 9, 36, True)
    assert "Only the latest" in describe(cut, "en")["text"]


def test_each_verdict_is_put_in_both_languages():
    biased, fair = judge(room("guandan", 1, 300, player="p3")), judge(room("wuhan", 1, 30))
    assert f"Player p3 was dealt {biased.items[0].observed} jokers" in describe(biased, "en")["text"]
    assert "结果异常" in describe(biased, "zh")["text"] and "大小王" in describe(biased, "zh")["text"]
    assert "doesn't prove the dealing fair" in describe(fair, "en")["text"]
    assert "未见异常" in describe(fair, "zh")["text"]
    assert describe(judge([]), "zh")["verdict"] == "no_deals"
