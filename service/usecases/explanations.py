"""Explaining a stored event, and answering whether another move was allowed."""

from typing import Any

from events.languages import Language, Sentence
from events.model.ids import is_one_line
from projections.games.what_if import Question, unclear
from projections.replay import explanations
from service.usecases.caller import Caller
from service.usecases.hidden_cards import showing_cards

MAX_CARDS_LENGTH = 500
BAD_CARDS = Sentence("must be one line of at most {} characters", "须为一行文字，最多 {} 个字符").fill(
    MAX_CARDS_LENGTH
)


def explain(caller: Caller, match: str, seq: int | None, language: Language) -> dict[str, Any]:
    """Why the event at `seq`, or else the last that can be replayed, is legal or not."""
    with showing_cards(caller, match, "explain") as showing:
        answer = explanations.explain(showing.connection, showing.match, seq, language)
        showing.through = answer["seq"]
    return answer


def what_if(
    caller: Caller,
    match: str,
    seq: int | None,
    language: Language,
    *,
    seat: int,
    cards: str | None = None,
    move: str | None = None,
    to: int | None = None,
) -> dict[str, Any]:
    """Whether `seat` could have made a move right after `seq`."""
    if cards is not None and not (len(cards) <= MAX_CARDS_LENGTH and is_one_line(cards)):
        raise unclear("cards", BAD_CARDS)
    with showing_cards(caller, match, "what-if") as showing:
        pieces = () if cards is None else explanations.pieces_in(showing.match.game, cards)
        question = Question(seat, pieces, move, to)
        answer = explanations.what_if(showing.connection, showing.match, seq, question, language)
        showing.through = answer["seq"]
    return answer
