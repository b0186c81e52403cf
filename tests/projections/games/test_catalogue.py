"""The catalogue, and the sentences that the games share."""

from events.languages import Sentence
from projections.games.catalogue import Catalogue
from projections.games.table import Settlement

WORDS = Catalogue(
    {"shout": Sentence("{seat:seat} says {what:loud}.", "{seat:seat}说{what:loud}。")},
    {"loud": lambda text, _: text.upper()},
)


def test_a_sentence_is_filled_from_its_facts_by_their_wordings():
    assert WORDS.say("shout", "en", seat=2, what="pass") == "Seat 2 says PASS."
    assert WORDS.say("shout", "zh", seat=2, what="pass") == "2号位说PASS。"


def test_braces_in_a_fact_stay_text():
    assert "“{seat:seat} {0}”" in WORDS.say("noted", "en", what="{seat:seat} {0}")


def test_a_wrong_payment_names_each_seat_that_is_short_or_over():
    settlement = Settlement(seq=9, deal=1, points=(2, -2, 2, -2), rule="G24", paid=(5, -3, 2, -2))
    texts = [line.text for line in WORDS.payment_lines(settlement, "en")]
    assert texts[2:] == ["Seat 0 was overpaid by 3.", "Seat 1 is owed 1 more."]


def test_a_settlement_of_nothing_is_said_once_and_not_for_each_seat():
    assert WORDS.say("rules_give", "en", points=(0, 0, 0, 0)) == "The rules give 0 to every seat."
    assert WORDS.say("rules_give", "zh", points=(0, 0, 0, 0)) == "按规则应为：四家都是0分。"
