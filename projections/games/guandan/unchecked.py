"""The lines of a report's `unchecked`: what an unknown hand kept from being judged."""

from collections.abc import Sequence
from functools import lru_cache

from events.languages import COMMA, Sentence

ONE_HAND = Sentence("deal {}, unknown hand of seat {}: {}", "第{}局，{}号位手牌未知：{}")
SEVERAL_HANDS = Sentence("deal {}, unknown hands of seats {}: {}", "第{}局，{}号位手牌未知：{}")

CARDS_HELD = Sentence("whether the cards played were held", "所出的牌是否在手中")
CARDS_AFTER = Sentence("the cards played after seq {}", "seq {} 之后所出的牌")
SHOWN_CARD = Sentence("whether it held the shown card", "是否持有明牌")
TRIBUTE_CARD = Sentence(
    "whether its tribute was its highest card, and not to be refused",
    "进贡的是否为最大的牌，以及是否本应抗贡",
)
LOW_CARD = Sentence("whether it had a low card to return", "是否有小牌可还")
REFUSAL = Sentence("whether the tribute could be refused", "是否可以抗贡")


def unchecked_line(deal: int, seats: Sequence[int], what: Sentence) -> Sentence:
    return _line(deal, tuple(seats), what)


# A log of one seat's view has the same few lines in every match.
@lru_cache(maxsize=1024)
def _line(deal: int, seats: tuple[int, ...], what: Sentence) -> Sentence:
    return (ONE_HAND if len(seats) == 1 else SEVERAL_HANDS).fill(deal, COMMA.joined(map(str, seats)), what)
