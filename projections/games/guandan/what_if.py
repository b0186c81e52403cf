"""Whether a seat could have made a move in Guandan, and what would have come of it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.games.guandan.cards import CARDS
from events.games.guandan.types import Passed, Played, TributePaid, TributeReturned
from events.languages import Language, Sentence
from events.model.types import Event
from projections.games.game import Line
from projections.games.guandan.explain import Telling
from projections.games.guandan.hands import HAND_SIZE
from projections.games.guandan.table import GuandanTable
from projections.games.guandan.tribute import Tribute
from projections.games.guandan.words.what_if import SUPPOSED
from projections.games.table import Table
from projections.games.what_if import Question, WhatIf, refusal_of, unclear

NOT_A_CARD = Sentence(
    "{!r} is not a card: write a suit (S, H, C, D) and a rank (2 to 9, T, J, Q, K, A),"
    " or SB or HR for a joker.",
    "{!r} 不是一张牌：请写花色（S、H、C、D）加点数（2 至 9、T、J、Q、K、A），小王写 SB，大王写 HR。",
)
NO_WIN = Sentence(
    "Guandan has no claim to win: name the cards to play, such as S5 H5, or ask about the move `pass`.",
    "掼蛋没有胡牌：请填要出的牌，如 S5 H5，或者改问 pass（不出）。",
)
TOO_MANY = Sentence("A hand has {} cards, so {} can't be played.", "一手牌只有{}张，出不了{}张。")
NO_CARDS = Sentence("This move takes no cards.", "这种操作不用填牌。")
ONE_CARD = Sentence("A tribute or a return is one card.", "进贡和还贡都是一张牌。")


class GuandanWhatIf(WhatIf):
    moves = {"play": False, "pass": False, "tribute": True, "return": True, "refuse_tribute": False}  # noqa: RUF012

    def move_meant(self, table: Table, question: Question) -> str:
        tribute, seat = _exchange(table), question.seat
        if tribute is None or len(question.pieces) != 1:
            return "play" if question.to is None else "tribute"
        if seat in tribute.owing():
            return "tribute"
        if any(paid.to == seat for paid in tribute.unreturned):
            return "return"
        return "play" if question.to is None else "return" if seat in tribute.receivers else "tribute"

    def event_for(self, table: Table, move: str, question: Question) -> dict[str, Any]:
        seat, cards = question.seat, list(question.pieces)
        for card in cards:
            if card not in CARDS:
                raise unclear("cards", NOT_A_CARD.fill(card))
        if move in ("pass", "refuse_tribute"):
            if cards:
                raise unclear("cards", NO_CARDS)
            return (
                {"type": "passed", "seat": seat}
                if move == "pass"
                else {"type": "tribute_refused", "seats": [seat]}
            )
        if move == "play":
            if not 0 < len(cards) <= HAND_SIZE:
                raise unclear("cards", TOO_MANY.fill(HAND_SIZE, len(cards)) if cards else NO_WIN)
            return {"type": "played", "seat": seat, "cards": cards}
        if len(cards) != 1:
            raise unclear("cards", ONE_CARD)
        to = _due_to(_exchange(table), move, seat, cards[0]) if question.to is None else question.to
        kind = "tribute_paid" if move == "tribute" else "tribute_returned"
        return {"type": kind, "seat": seat, "to": to, "card": cards[0]}

    def suppose(self, table: Table, event: Event, language: Language) -> Iterator[Line]:
        assert isinstance(table, GuandanTable)
        return Supposing(table, event, language).answer()


class Supposing(Telling):
    """A supposed move's answer. Making it applies the move."""

    def line(self, key: str, /, *rules: str, **facts: Any) -> Line:
        return SUPPOSED.line(
            key, self.language, *rules, **{"seat": getattr(self.event, "seat", None), **facts}
        )

    def answer(self) -> Iterator[Line]:
        event, deal = self.event, self.deal
        tribute = deal.tribute if deal and self.code is None else None
        if tribute and isinstance(event, TributePaid) and tribute.owing() and not tribute.faulted:
            _judge_first_of_two(tribute, event)
        if refusal := refusal_of(self.table, event):
            yield Line(SUPPOSED.word(refusal, self.language), (refusal.rule,))
            if refusal.code == "does_not_beat" and deal is not None and isinstance(event, Played):
                # Past the line that says what had to be beaten, which the refusal has just said.
                yield from list(self.contest(deal, deal.ranking.read(event.cards, deal.options.max_bomb)))[1:]
            return
        if deal is None:
            yield self.line("playing_on", "G16")
        elif isinstance(event, Played):
            # The answer comes first, and then how the turn would have come to the seat.
            moment = list(self.moment(deal, event.seat))
            yield from list(self.played(deal, event))[len(moment) :] + moment
        elif isinstance(event, Passed):
            yield self.line("pass_ignored" if event.seat in self.order else "passed", "G14")
        elif isinstance(event, TributePaid) and deal.tribute:
            yield self.line("paid", deal.tribute.rule, to=event.to, card=event.card)
        elif isinstance(event, TributeReturned):
            yield self.line("returned", "G19", to=event.to, card=event.card)
        elif deal.tribute:
            yield self.refusal(deal.tribute)
        if (
            deal
            and isinstance(event, Played | TributePaid | TributeReturned)
            and deal.held[event.seat] is None
        ):
            yield self.line("hands_unknown", "G1", seats=[event.seat])


def _exchange(table: Table) -> Tribute | None:
    """The deal's tribute, until the first move."""
    assert isinstance(table, GuandanTable)
    deal = table.current
    return deal.tribute if deal is not None and deal.turn is None else None


def _due_to(tribute: Tribute | None, move: str, seat: int, card: str) -> int:
    """Who gets the seat's card (G17 to G19). Where none is due, any other seat serves to be refused."""
    before = (seat - 1) % 4
    if tribute is None:
        return before
    if move == "return":
        return next((paid.seat for paid in tribute.unreturned if paid.to == seat), before)
    unpaid = [to for to in tribute.receivers if all(paid.to != to for paid in tribute.paid)]
    if len(unpaid) != 2 or seat not in tribute.payers:
        return next(iter(unpaid), before)
    own, other = card[1], tribute.due[seat ^ 2]
    if tribute.options.double_tribute == "by_seat" or other is None or other == own:
        return before
    return unpaid[tribute.ranking.strength[own] < tribute.ranking.strength[other]]


def _judge_first_of_two(tribute: Tribute, event: TributePaid) -> None:
    """Refuse a payment that the other payer's could not be paired with (G18).

    A record gets this finding at its second payment, but the first is already one that a server may refuse.
    """
    other, card = event.seat ^ 2, event.card
    if tribute.options.double_tribute != "by_seat":
        hand = tribute.hands.cards(other) or ()
        payable = [held for held in hand if held[1] == tribute.due[other] and held != tribute.ranking.wild]
        if not payable:
            return
        card = payable[0]
    tribute.judge_pairing(replace(event, seat=other, to=event.to ^ 2, card=card), event)


WHAT_IF = GuandanWhatIf()
