"""The statistics alone, on made-up choices whose true chances are known."""

from math import exp
from random import Random
from types import SimpleNamespace

from projections.fair_play.collusion.counts import TalliedDeal
from projections.fair_play.collusion.judging import judge
from projections.fair_play.collusion.tally import packed
from projections.games.fair_play import Choice


def room(seed, deals, log_odds, *, players="abcdef", repeats=1, shuffled=True):
    """`log_odds(giver, taker, apart)`. A pair makes one choice in a deal, and then the same again."""
    random = Random(seed)
    for number in range(deals):
        seated = random.sample(players, 4) if shuffled else list(players)
        choices = []
        for giver in range(4):
            for apart in 1, 2, 3:
                taker = (giver + apart) % 4
                done = random.random() < 1 / (1 + exp(-log_odds(seated[giver], seated[taker], apart)))
                choices += [Choice(3, 1, giver, taker, done, apart == 1)] * repeats
        match = SimpleNamespace(match=f"m{number}", game="wuhan", players=seated)
        yield TalliedDeal(match, packed(2, 0, choices))


def named(deals):
    return [result.giver + result.taker for result in judge(deals).results if result.suspicious]


def test_a_careless_giver_and_an_easy_taker_are_not_named_though_they_beat_both_plain_comparisons():
    found = judge(room(1, 3000, lambda giver, taker, _: -2 + 1.5 * (giver == "a") + 1.5 * (taker == "b")))
    [measure] = next(r for r in found.results if (r.giver, r.taker) == ("a", "b")).measures
    pair, given, taken = (each.favours / each.chances for each in measure.compared[:3])
    assert pair > 1.5 * max(given, taken) and found.verdict == "nothing_found"


def test_a_seat_that_is_easier_to_help_names_nobody_who_always_sits_there():
    assert named(room(1, 2000, lambda *pair: -2 + 2 * (pair[2] == 1), players="abcd", shuffled=False)) == []


def test_a_cheat_at_a_closed_table_gets_no_other_pair_named():
    def log_odds(giver, taker, apart):
        return 5 if giver + taker == "ab" else -2 + (apart == 1)

    assert named(room(1, 2000, log_odds, players="abcd", shuffled=False)) == ["ab"]


def test_a_choice_repeated_within_a_deal_counts_once():
    def log_odds(giver, taker, _):
        return 1 if giver + taker == "ab" else -1

    once, repeated = (judge(room(1, 200, log_odds, repeats=repeats)).results[0] for repeats in (1, 10))
    assert once.suspicious and once.p_value / 2 < repeated.p_value < once.p_value * 2


def test_it_corrects_for_every_pair_even_when_asked_about_one_player():
    deals = list(room(1, 100, lambda giver, taker, _: 3 if giver + taker == "ab" else -1))
    everyone, one = judge(deals), judge(deals, "b")
    first = one.results[0]
    assert (everyone.comparisons, len(one.results)) == (30, 10)
    assert first.p_value == everyone.results[0].p_value == 30 * first.measures[0].p_uncorrected < 0.01


def test_a_few_deals_are_too_little_even_if_every_chance_was_taken():
    found = judge(room(1, 6, lambda giver, taker, _: 9 if giver + taker == "ab" else 0, players="abcd"))
    assert found.verdict == "too_little" and not any(result.enough for result in found.results)
