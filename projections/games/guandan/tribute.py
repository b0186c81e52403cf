"""The exchange of cards before a deal's first move, and who leads after it (G17 to G20)."""

from collections.abc import Sequence
from functools import cache

from events.games.guandan.cards import BIG_JOKER, CARDS, LEVELS
from events.games.guandan.options import Options
from events.games.guandan.types import TributePaid, TributeRefused, TributeReturned
from events.languages import Sentence
from events.model.types import SEATS, Event
from projections.games.guandan.combinations import Ranking
from projections.games.guandan.hands import COPIES, ONE, Hands, copies
from projections.games.guandan.scoring import last_seats
from projections.games.guandan.unchecked import CARDS_AFTER, LOW_CARD, REFUSAL, TRIBUTE_CARD, unchecked_line
from projections.games.table import Table

TRIBUTE_FAULTS = ("wrong_tribute", "wrong_return")
LOW_RANKS = LEVELS[: LEVELS.index("T") + 1]


def is_low(card: str, level: str) -> bool:
    """What `return_card: low` asks for."""
    return card[1] in LOW_RANKS and card[1] != level


def must_return_low(options: Options, seat: int, to: int) -> bool:
    return options.return_card == "low" or (options.return_card == "low_to_partner" and to == seat ^ 2)


@cache
def payable(ranking: Ranking) -> tuple[tuple[str, int], ...]:
    """Each rank from the top, with the bits of a hand that count its cards, wilds excepted (G17)."""
    return tuple(
        (rank, sum(0x7F * ONE[card] for card in CARDS if card[1] == rank and card != ranking.wild))
        for rank in reversed(ranking.strength)
    )


def highest_rank(hand: int | None, ranking: Ranking) -> str | None:
    if hand is not None:
        for rank, bits in payable(ranking):
            if hand & bits:
                return rank
    return None


class Tribute:
    """It is made from the hands as dealt, and reports to `table`."""

    __slots__ = (
        "due",
        "faulted",
        "hands",
        "may_refuse",
        "moves",
        "must_refuse",
        "options",
        "paid",
        "payers",
        "ranking",
        "receivers",
        "refused",
        "table",
        "unreturned",
    )

    def __init__(
        self, table: Table, options: Options, ranking: Ranking, hands: Hands, order: tuple[int, ...]
    ) -> None:
        self.table, self.options, self.ranking, self.hands = table, options, ranking, hands
        self.payers = last_seats(order)
        # The first player, then after a double-down the second.
        self.receivers = order[: len(self.payers)]
        # The rank that each payer owes; None for an unknown hand.
        self.due = {seat: highest_rank(hands.held[seat], ranking) for seat in self.payers}
        theirs = others = 0
        for seat, hand in enumerate(hands.held):
            if hand is not None and seat in self.payers:
                theirs += copies(hand, BIG_JOKER)
            elif hand is not None:
                others += copies(hand, BIG_JOKER)
        self.must_refuse = theirs == COPIES  # G20
        self.may_refuse = self.must_refuse or (not others and None in self.due.values())
        self.refused = self.faulted = False
        self.moves: list[TributePaid | TributeReturned] = []
        self.paid: list[TributePaid] = []
        self.unreturned: list[TributePaid] = []

    @property
    def rule(self) -> str:
        return "G17" if len(self.payers) == 1 else "G18"

    def fault(self, event: Event, code: str, rule: str, reason: str, /, **facts: object) -> None:
        self.table.find(event, code, rule, reason, **facts)
        self.faulted = True

    def skip_check(self, seats: Sequence[int], what: Sentence) -> None:
        self.table.unchecked.append(unchecked_line(self.table.deal, seats, what))

    def move(self, event: TributePaid | TributeReturned) -> None:
        if not self.hands.hand_over(event.seat, event.to, event.card):
            self.skip_check(sorted({event.seat, event.to}), CARDS_AFTER.fill(event.seq))
        self.moves.append(event)

    def on_paid(self, event: TributePaid) -> None:
        if len(self.paid) == len(self.payers):
            self.table.find(event, "out_of_place", self.rule, "tribute_complete")
            return
        self.judge_payment(event)
        self.move(event)
        self.paid.append(event)
        self.unreturned.append(event)

    def judge_payment(self, event: TributePaid) -> None:
        seat, card = event.seat, event.card
        payers, receivers = self.payers, self.receivers
        for earlier in self.paid:
            payers = tuple(payer for payer in payers if payer != earlier.seat)
            receivers = tuple(receiver for receiver in receivers if receiver != earlier.to)
        code = "wrong_tribute"
        if not self.paid and (self.refused or self.must_refuse):
            self.fault(event, code, "G20", "paid_after_refusal" if self.refused else "paid_with_jokers")
        elif seat not in payers:
            self.fault(event, code, self.rule, "wrong_payer", payers=list(payers))
        elif event.to not in receivers:
            self.fault(event, code, self.rule, "wrong_receiver", to=event.to, receivers=list(receivers))
        elif self.hands.lacks(seat, card):
            self.fault(event, code, "G17", "tribute_not_held", card=card)
        elif card == self.ranking.wild:
            self.fault(event, code, "G17", "wild_paid", card=card)
        elif self.due[seat] not in (None, card[1]):
            self.fault(event, code, "G17", "not_highest", card=card, rank=self.due[seat])
        elif self.paid and not self.faulted:
            self.judge_pairing(self.paid[0], event)
        if seat in payers and self.due[seat] is None:
            self.skip_check([seat], TRIBUTE_CARD)

    def higher(self, one: TributePaid, other: TributePaid) -> TributePaid | None:
        strength = self.ranking.strength
        difference = strength[one.card[1]] - strength[other.card[1]]
        return None if not difference else one if difference > 0 else other

    def judge_pairing(self, earlier: TributePaid, event: TributePaid) -> None:
        """G18."""
        variant, higher, first = self.options.double_tribute, self.higher(earlier, event), self.receivers[0]
        if variant == "by_seat" or (variant == "by_size_then_seat" and higher is None):
            if event.to != (event.seat - 1) % 4:
                self.fault(event, "wrong_tribute", "G18", "pairing_by_seat", to=event.to, due=event.to ^ 2)
        elif variant != "any" and higher is not None and higher.to != first:
            self.fault(
                event, "wrong_tribute", "G18", "pairing_by_size", card=higher.card, to=higher.to, first=first
            )

    def on_returned(self, event: TributeReturned) -> None:
        """G19."""
        if not self.unreturned:
            self.table.find(event, "out_of_place", "G19", "no_return_owed")
            return
        seat, card, level = event.seat, event.card, self.ranking.level
        # Even a wrong return answers one payment: the one that it comes nearest to.
        first, second = self.unreturned[0], self.unreturned[-1]
        nearer = (second.to == seat, second.seat == event.to) > (first.to == seat, first.seat == event.to)
        payment = self.unreturned.pop(-1 if nearer else 0)
        if (payment.to, payment.seat) != (seat, event.to):
            facts = {"to": event.to, "giver": payment.to, "taker": payment.seat}
            self.fault(event, "wrong_return", "G19", "wrong_returner", **facts)
        elif self.hands.lacks(seat, card):
            self.fault(event, "wrong_return", "G19", "return_not_held", card=card)
        elif must_return_low(self.options, seat, event.to) and not is_low(card, level):
            hand = self.hands.cards(seat)
            if hand is None:
                self.skip_check([seat], LOW_CARD)
            elif any(is_low(held, level) for held in hand):
                self.fault(event, "wrong_return", "G19", "return_not_low", card=card)
        self.move(event)

    def on_refused(self, event: TributeRefused) -> None:
        """G20."""
        if self.paid or self.refused:
            self.table.find(event, "out_of_place", "G20", "late_refusal" if self.paid else "second_refusal")
            return
        if not self.may_refuse:
            self.fault(event, "wrong_tribute", "G20", "refused_without_jokers", payers=list(self.payers))
        self.refuse()

    def refuse(self) -> None:
        self.refused = True
        if self.may_refuse and not self.must_refuse:
            unknown = [seat for seat, rank in self.due.items() if rank is None]
            self.skip_check(unknown, REFUSAL)

    def owing(self) -> list[int]:
        """The payers who must still pay before the first move."""
        if self.refused or self.must_refuse or len(self.paid) == len(self.payers):
            return []
        return [seat for seat in self.payers if all(seat != paid.seat for paid in self.paid)]

    def close(self, first_move: Event) -> None:
        if self.may_refuse and not self.paid and not self.refused:
            self.refuse()
        if owing := self.owing():
            self.fault(first_move, "wrong_tribute", self.rule, "tribute_owed", payers=owing)
        elif self.unreturned:
            givers = [paid.to for paid in self.unreturned]
            self.fault(first_move, "wrong_return", "G19", "return_owed", givers=givers)

    def leaders(self) -> tuple[Sequence[int], str]:
        """Who may lead once nothing is owed, and by which rule."""
        return (SEATS, self.rule) if self.faulted else self.leaders_as_logged()

    def leaders_as_logged(self) -> tuple[Sequence[int], str]:
        """The same, going by the cards that moved and not by the hands that they came from."""
        first, variant = self.receivers[0], self.options.double_tribute
        if not self.paid:
            return (first,), "G20"
        if len(self.paid) == 1 or variant == "any":
            return self.payers, self.rule
        if higher := self.higher(*self.paid):
            return (higher.seat,), "G18"
        return (self.payers if variant == "by_size" else ((first + 1) % 4,)), "G18"
