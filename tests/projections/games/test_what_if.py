"""Every move of both games can be asked about, and the answer never tells it as fact."""

import pickle
import re
from functools import cache
from importlib import import_module
from random import Random

import pytest

from events.games import GAME_NAMES
from events.model.decode import load
from events.refusals import Invalid
from projections.games import game_named
from projections.games.game import Plan
from projections.games.simulator import simulate
from projections.games.what_if import Question, what_if_of
from tests.projections.games.guandan import seated as guandan
from tests.projections.games.wuhan.seated import Seated, ready, tiles

MOVES = {
    "played": "play",
    "passed": "pass",
    "tribute_paid": "tribute",
    "tribute_returned": "return",
    "tribute_refused": "refuse_tribute",
    "drew": "draw",
    "discarded": "discard",
    "won": "win",
}
AS_FACT = re.compile(
    r"[Ss]eat \d (played|passed|paid|returned|moved|made|drew|discarded|took|claimed"
    r"|declared|added|set|won)\b|is now|is out, in|began"
)


def moments(game, seed):
    """Each move of a legal match, with a copy of the table just before it."""
    bodies = simulate(game, seed, Plan(3)).events
    table = game_named(game).table(load(bodies[0]))
    for body in bodies[1:]:
        if body["type"] in (*MOVES, "claimed", "kong_declared"):
            yield body, pickle.dumps(table)
        table.apply(load(body))


@cache
def legal_moments(game):
    return [moment for seed in range(20) for moment in moments(game, seed)]


def answer(game, body, table, question, language="en"):
    return what_if_of(game).answer(pickle.loads(table), body["seq"] - 1, question, language)


def questions_about(body):
    """The move by its name; and by its cards alone, as a player would put it."""
    seat = body["seat"] if "seat" in body else body.get("seats", [0])[0]
    move = MOVES.get(body["type"]) or body.get("meld") or f"{body['kind']}_kong"
    one = body.get("card") or body.get("tile")
    pieces = tuple(body.get("cards") or body.get("tiles") or ([one] if one else []))
    yield Question(seat, pieces, move, body.get("to"))
    if move in ("concealed_kong", "added_kong"):
        yield Question(seat, pieces * 4)
    elif move in ("draw", "red_kong", "wild_kong"):
        yield Question(seat, move=move)
    elif move not in ("pass", "refuse_tribute"):
        yield Question(seat, pieces)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_move_of_a_legal_record_is_allowed_just_before_it(game):
    asked = set()
    for body, table in legal_moments(game):
        named, *plain = questions_about(body)
        asked.add(named.move)
        for question in (named, *plain):
            move, refusal, lines = answer(game, body, table, question)
            text = " ".join(line.text for line in lines)
            assert refusal is None, (body, question, text)
            same = ["type", "meld", "kind", *(["to", "tile", "card"] if question is named else [])]
            assert [move.get(field) for field in same] == [body.get(field) for field in same]
            assert not AS_FACT.search(text), text
            assert "could have" in lines[0].text or body["type"] == "tribute_refused", text
    assert asked == set(what_if_of(game).moves)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_refusal_gives_only_its_reason_in_either_language(game):
    random, codes = Random(1), set()
    rare = [each for each in legal_moments(game) if each[0]["type"].startswith(("tribute", "won", "kong"))]
    for body, table in random.sample(legal_moments(game), 1500) + rare * 4:
        hand = random.choice(pickle.loads(table).view()["hands"]) or []
        pieces = tuple(random.sample(hand, min(len(hand), random.choice((0, 1, 1, 1, 2, 2, 3, 5, 6, 7)))))
        seat = random.choice((body.get("seat", 0), random.randrange(4)))
        question = Question(seat, pieces, random.choice((None, None, *what_if_of(game).moves)))
        try:
            _, refusal, lines = answer(game, body, table, question)
        except Invalid as unclear:
            assert re.search("[一-鿿]", unclear.message.zh)
            continue
        assert not any(AS_FACT.search(line.text) for line in lines), lines
        assert all(
            re.search("[一-鿿]", line.text) for line in answer(game, body, table, question, "zh").lines
        )
        if refusal:
            codes.add(refusal.code)
            assert len(lines) == 1 or refusal.code == "does_not_beat"
    assert codes >= set(game_named(game).faults) - {
        *("bad_deal", "wrong_level", "wrong_dealer", "wrong_claim", "wrong_settlement")
    }


@pytest.mark.parametrize("game", GAME_NAMES)
def test_no_finding_of_a_move_is_left_in_words_that_tell_it_as_fact(game):
    findings = import_module(f"projections.games.{game}.words.findings").FINDINGS
    supposed = import_module(f"projections.games.{game}.words.what_if").SUPPOSED.sentences
    told = [key for key in findings if AS_FACT.search(supposed[key].replace("{seat:seat}", "seat 0"))]
    assert told == []


# After a double-down by seats 0 and 2, seat 1 owes a small joker and seat 3 a level card.
UNEQUAL = guandan.hands("HR HR", "SB SB", "", "S5")


@pytest.mark.parametrize(
    ("variant", "dealt", "seat", "card", "allowed_to"),
    [
        ("by_size", UNEQUAL, 1, "SB", [0]),
        ("by_size", UNEQUAL, 3, "S5", [2]),
        ("by_size", guandan.hands("HR HR", "SB", "", "SB"), 3, "SB", [0, 2]),
        ("by_size_then_seat", guandan.hands("HR HR", "SB", "", "SB"), 3, "SB", [2]),
        ("any", UNEQUAL, 1, "SB", [0, 2]),
        ("by_size", [*UNEQUAL[:3], None], 1, "SB", [0, 2]),
        ("by_size", [UNEQUAL[0], None, None, UNEQUAL[3]], 1, "S9", [2]),
        ("by_seat", [None] * 4, 1, "S9", [0]),
    ],
)
def test_the_first_of_two_tributes_is_allowed_only_if_the_second_could_be_paired_with_it(
    variant, dealt, seat, card, allowed_to
):
    def refusal(to):
        seated = guandan.Seated("55", start={"order": [0, 2]}, double_tribute=variant)
        seated.deal(dealt)
        return what_if_of("guandan").answer(seated.table, 2, Question(seat, (card,), to=to), "en").refusal

    assert refusal(None) is None
    rules = {to: (found := refusal(to)) and found.rule for to in (0, 2)}
    assert rules == {to: None if to in allowed_to else "G18" for to in (0, 2)}


def said(at, seat, text="", move=None):
    question = Question(seat, tuple(tiles(text)), move)
    return [line.text for line in what_if_of("wuhan").answer(at.table, len(at.events), question, "en").lines]


def test_a_win_that_was_passed_up_could_have_been_made_and_is_priced():
    at = ready()
    at.throw(2, "9p")
    lines = said(at, 1)
    assert lines[0] == "Seat 1 could have won on seat 2's discard, 9p."
    assert lines[-1] == "The rules would have given -8 to seat 0, +20 to seat 1, -8 to seat 2, -4 to seat 3."


def test_a_refused_kong_says_nothing_of_a_multiplier():
    at = Seated()
    at.deal("111m")
    assert said(at, 0, "1111m") == ["Seat 0 doesn't hold 1m 1m 1m 1m."]


@pytest.mark.parametrize(("held", "asked", "meld"), [("333m", "3333m", "kong"), ("24m", "234m", "chow")])
def test_a_claim_may_be_asked_about_with_its_whole_meld(held, asked, meld):
    at = Seated()
    at.deal("3m", held)
    at.discard(0, "3m")
    assert said(at, 1, asked)[0].startswith(f"Seat 1 could have taken seat 0's 3m for a {meld}")


@pytest.mark.parametrize(
    ("game", "question", "field"),
    [
        ("wuhan", Question(0, ("H5",)), "cards"),
        ("wuhan", Question(0, ("1m",) * 5), "cards"),
        ("wuhan", Question(0, ("1m", "2m", "3m", "4m")), "cards"),
        ("wuhan", Question(0, move="pass"), "move"),
        ("wuhan", Question(0, ("1m",), to=1), "to"),
        ("guandan", Question(0), "cards"),
        ("guandan", Question(0, ("1m",)), "cards"),
        ("guandan", Question(0, ("S5",) * 28), "cards"),
        ("guandan", Question(0, ("S5", "H5"), "tribute"), "cards"),
    ],
)
def test_a_question_that_names_no_move_is_refused_by_its_field(game, question, field):
    with pytest.raises(Invalid) as refused:
        answer(game, *next(moments(game, 0)), question)
    assert refused.value.facts == {"field": field}
