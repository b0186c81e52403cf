"""The options of a room that the bots pick."""

from random import Random
from typing import Any

from projections.games.game import Plan
from projections.games.wallets import pick_hall_options

# The share of rooms that set each option, and the values that they pick from.
Odds = dict[str, tuple[float, tuple[Any, ...]]]
HOUSE_RULES: Odds = {
    "scoring": (0.6, ("kaikou", "koukou", "koukou")),
    "stake": (0.2, (1, 2, 5)),
    "cap": (0.2, (100, 200, 500)),
    "golden": (0.1, (500, 600, 800)),
    "quit_penalty": (0.1, (100, 300, 600)),
    "kong_tiles": (0.4, ("red", "red_green", "skins")),
    "wild_kong": (0.2, (2, 4, 4)),
    "small_win_wilds": (0.15, (0, 1, 2, 3, 4)),
    "big_win_wilds": (0.15, (0, 1, 2, 3, 4)),
    "next_dealer": (0.3, ("rotate", "winner", "winner")),
    "dead_tiles": (0.2, (0, 6, 10, 14, 20)),
}
# The same, among the rooms that have a hall's own rules. These caps can be owed exactly.
HALL_RULES: Odds = {
    "cap": (0.4, (16, 32, 64, 160)),
    "quit_penalty": (0.2, (0,)),
    "min_win": (0.3, (4, 8, 16)),
    "big_win_double": (0.4, (True,)),
    "pattern_base": (0.4, ("double",)),
    "unopened_double": (0.4, (True,)),
    "golden_at_cap": (0.4, (True,)),
    "sunshine": (0.4, (True,)),
    "wild_doubles": (0.5, ("repeat", "wind", "either")),
}


def pick_options(random: Random, odds: Odds = HOUSE_RULES) -> dict[str, Any]:
    return {name: random.choice(values) for name, (share, values) in odds.items() if random.random() < share}


def with_hall_rules(random: Random, options: dict[str, Any], plan: Plan) -> dict[str, Any]:
    options = options | pick_options(random, HALL_RULES) | pick_hall_options(random, plan)
    if plan.fault == "wrong_dealer" and options.get("deals") == 1:
        del options["deals"]
    return options
