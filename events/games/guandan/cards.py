"""How a record writes cards, ranks and combinations."""

from typing import TYPE_CHECKING, Literal

SUITS = tuple("SHCD")
LEVELS = tuple("23456789TJQKA")
RANKS = (*LEVELS, "B", "R")
SMALL_JOKER = "SB"
BIG_JOKER = "HR"
CARDS = (*(suit + rank for rank in LEVELS for suit in SUITS), SMALL_JOKER, BIG_JOKER)
KINDS = (
    "single",
    "pair",
    "triple",
    "full_house",
    "straight",
    "tube",
    "plate",
    "bomb",
    "straight_flush",
    "joker_bomb",
)

# msgspec checks a Literal by table look-up; mypy can't read one made from a tuple.
if TYPE_CHECKING:
    Card = str
    Level = str
    Rank = str
    Kind = str
else:
    Card = Literal[CARDS]
    Level = Literal[LEVELS]
    Rank = Literal[RANKS]
    Kind = Literal[KINDS]
