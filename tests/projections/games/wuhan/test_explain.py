"""What the explanations say."""

from string import Formatter

from projections.games.wuhan import GAME
from projections.games.wuhan.words import WORDS
from tests.projections.games.wuhan.seated import Seated, ready


def soft_win():
    at = ready("111m 444p 77p 3mS", cap=25, stake=2)
    at.throw(2, "7p")
    at.win(1)
    return at


def test_a_win_shows_the_hand_as_read_and_each_payers_factors():
    said = soft_win().said()
    assert "The hand reads as 1m 1m 1m; 4p 4p 4p; 7p 7p 7p; 3m 3m (the pair, a wild as 3m)." in said
    assert "All pungs: four pungs or kongs, and any pair." in said
    factors = "10 (1 big pattern) × 2 (winner's multiplier) × 1 (own multiplier) × 1.5 (discarder)"
    assert f"Seat 2 owes {factors} = 30." in said
    assert "Seat 2's 30 is over the cap, and is cut to 25." in said
    assert "The rules give -40 to seat 0, +130 to seat 1, -50 to seat 2, -40 to seat 3." in said


def test_the_chinese_says_the_same_in_players_words():
    said = soft_win().said("zh")
    assert "2号位打出七筒放铳，1号位胡牌。" in said
    assert "2号位应付：10（1个大胡） × 2（胡牌者倍数） × 1（自己的倍数） × 1.5（放铳） = 30。" in said


def test_a_settlement_stands_beside_what_the_server_paid():
    at = soft_win()
    at.send("settled", points=[-40, 140, -60, -40])
    said = [line.text for line in GAME.explain_settlement(at.table.settlements[0], "en")]
    assert "Seat 2 is owed 10 more." in said


def test_a_false_win_shows_the_hand_and_what_it_waited_on():
    at = ready()
    at.throw(2, "2p")
    at.win(1)
    said = at.said()
    assert said[0].startswith("Seat 1's tiles are not four sets and a pair")
    assert "Seat 1 waits on 3p, 6p, 9p or South." in said


def test_only_the_explanation_of_a_wrong_draw_names_hidden_tiles():
    at = Seated()
    at.deal("1m", front="9p")
    at.discard(0, "1m")
    at.draw(1, "8p")
    assert "The tile due from the wall was 9p." in at.said()
    assert not any(tile in repr(at.table.findings) for tile in ("8p", "9p"))


def test_both_languages_of_a_sentence_name_the_same_facts():
    for key, sentence in WORDS.sentences.items():
        english, chinese = (
            {name for _, name, _, _ in Formatter().parse(text) if name} for text in (sentence, sentence.zh)
        )
        assert english == chinese, key
