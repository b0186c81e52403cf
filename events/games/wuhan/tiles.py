"""How a record writes tiles."""

from typing import TYPE_CHECKING, Literal

SUITS = tuple("mps")
WINDS = tuple("ESWN")
RED = "C"
GREEN = "F"
WHITE = "P"
TILES = (*(f"{number}{suit}" for suit in SUITS for number in range(1, 10)), *WINDS, RED, GREEN, WHITE)

# msgspec checks a Literal by table look-up; mypy can't read one made from a tuple.
if TYPE_CHECKING:
    Tile = str
else:
    Tile = Literal[TILES]
