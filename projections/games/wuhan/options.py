"""The options in force at a Wuhan table."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict

from events.games.wuhan.types import DEFAULT_CAP, WuhanOptions

# By scoring: how far the golden cap is above the cap (W22), and what fleeing costs (W25).
GOLDEN_MARGIN = {"kaikou": 100, "koukou": 200}
QUIT_PENALTY = {"kaikou": 400, "koukou": 500}


class Options(Struct, frozen=True, kw_only=True, gc=False):
    scoring: str
    stake: int = 1
    cap: int
    golden: int
    quit_penalty: int
    kong_tiles: str = "red"
    wild_kong: int = 2
    small_win_wilds: int = 1
    big_win_wilds: int = 4
    next_dealer: str = "rotate"
    dead_tiles: int = 10


@lru_cache(maxsize=1024)
def options_in_force(recorded: WuhanOptions | None) -> Options:
    """The recorded options, with defaults for the rest."""
    given = {name: value for name, value in asdict(recorded or WuhanOptions()).items() if value is not None}
    scoring = given.setdefault("scoring", "kaikou")
    cap = given.setdefault("cap", DEFAULT_CAP)
    given.setdefault("golden", cap + GOLDEN_MARGIN[scoring])
    given.setdefault("quit_penalty", QUIT_PENALTY[scoring])
    return Options(**given)
