"""The four hands of a deal, each known card for card or only by its size (G1)."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from events.games.guandan.cards import CARDS
from events.games.guandan.types import Hand

HAND_SIZE = 27
COPIES = 2

# A known hand is one integer, with a byte that counts each card, so a play is a few subtractions.
# Each byte's top bit is set, and is borrowed if a card is taken that isn't there.
SHIFT = {card: 8 * place for place, card in enumerate(CARDS)}
ONE = {card: 1 << shift for card, shift in SHIFT.items()}
GUARDS = 0x80 * sum(ONE.values())
# Stands in for an unknown hand: no combination exhausts any of its cards.
ANY_HAND = 0xFF * sum(ONE.values())
WHOLE_PACK = 4 * GUARDS + COPIES * sum(ONE.values())


def pack(cards: Sequence[str]) -> int:
    ones: tuple[int, ...] = itemgetter(*cards)(ONE)
    return sum(ones, GUARDS)


def copies(hand: int, card: str) -> int:
    return (hand >> SHIFT[card]) & 0x7F


def to_bytes(hand: int) -> bytes:
    return (hand ^ GUARDS).to_bytes(len(CARDS), "little")


def cards_in(counts: bytes) -> list[str]:
    return [card for card, count in zip(CARDS, counts, strict=True) for _ in range(count)]


class Hands:
    __slots__ = ("held", "misdealt", "sizes", "surplus")

    def __init__(self, dealt: Sequence[Hand]) -> None:
        self.sizes = [HAND_SIZE if hand is None else len(hand) for hand in dealt]
        self.held = [pack(hand) if hand and len(hand) == HAND_SIZE else None for hand in dealt]
        # The seats with a wrong number of cards, and the cards of which too many were dealt.
        self.misdealt: Sequence[int] = ()
        self.surplus: Sequence[str] = ()
        if sum(filter(None, self.held)) != WHOLE_PACK:
            self.inspect(dealt)

    def inspect(self, dealt: Sequence[Hand]) -> None:
        counts = Counter(card for hand in dealt for card in hand or ())
        self.misdealt = [seat for seat, size in enumerate(self.sizes) if size != HAND_SIZE]
        self.surplus = [card for card in CARDS if counts[card] > COPIES]
        for seat, hand in enumerate(dealt):
            if hand and any(card in hand for card in self.surplus):
                self.held[seat] = None

    def unknown(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.held) if hand is None]

    def cards(self, seat: int) -> list[str] | None:
        hand = self.held[seat]
        return None if hand is None else cards_in(to_bytes(hand))

    def lacks(self, seat: int, card: str) -> bool:
        hand = self.held[seat]
        return not self.sizes[seat] if hand is None else not copies(hand, card)

    def hand_over(self, giver: int, taker: int, card: str) -> bool:
        """Move a card as logged. If it wasn't held, say so; both hands are unknown from here on."""
        if lacked := self.lacks(giver, card):
            self.held[giver] = self.held[taker] = None
        if (hand := self.held[giver]) is not None:
            self.held[giver] = hand - ONE[card]
        if (hand := self.held[taker]) is not None:
            self.held[taker] = hand + ONE[card]
        if self.sizes[giver]:
            self.sizes[giver] -= 1
        self.sizes[taker] += 1
        return not lacked
