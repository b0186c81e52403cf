"""The lines of a report's `unchecked`. They are apart from the catalogue, which verifying doesn't load."""

from events.languages import Sentence

EVERY_TILE = Sentence(
    "deal {deal}: the tiles that each seat held and drew", "第{deal}局：各家的手牌和摸到的牌"
)
ONE_HAND = Sentence(
    "deal {deal}: the tiles that seat {seat} held after seq {seq}",
    "第{deal}局：{seat}号位在 seq {seq} 之后的手牌",
)
SHAPE = Sentence(
    "deal {deal}: the shape of seat {seat}'s win, and so its points",
    "第{deal}局：{seat}号位胡牌的牌型，以及由此得出的分数",
)
LIABILITY = Sentence(
    "deal {deal}: who is liable for seat {seat}'s win, and so its points",
    "第{deal}局：{seat}号位胡牌由谁承包，以及由此得出的分数",
)
