"""The room that the bots play in: its options, and where its record begins."""

from random import Random
from typing import Any

from events.games.guandan.cards import LEVELS
from events.games.guandan.options import PRESETS, Options
from events.model.options import declared
from events.model.types import SEATS
from projections.games.game import Plan
from projections.games.guandan.scoring import PLACE
from projections.games.wallets import pick_hall_options

# What any room may set over its preset.
VARIANTS: dict[str, tuple[Any, ...]] = {
    "lead_after_out": ("partner", "next"),
    "gains": ([3, 2, 1], [4, 2, 1], [2, 1, 1]),
    "streaks": (True, False),
    "goal": ("T", "A"),
    "pass_needs": ("double_down", "partner_not_last", "any_win"),
    "return_card": ("any", "low"),
    "double_tribute": ("by_size", "by_size_then_seat", "by_seat", "any"),
    "tribute": (True, False),
    "passes": ("recorded", "implied"),
    "goal_tries": (1, 2, 3),
    "max_bomb": (8, 9, 10),
}
# A hall with rules of its own may also set these, and any value of any choice or flag.
FIGURES = {"deal_points": ([3, 2, 1], [4, 2, 0])}


def pick_options(random: Random) -> dict[str, Any]:
    options: dict[str, Any] = {"preset": random.choice(list(PRESETS))}
    for name, values in VARIANTS.items():
        if random.random() < 0.15:
            options[name] = random.choice(values)
    if random.random() < 0.25:
        options |= {"room_kind": "whole_match", "pack": random.choice((10, 25, 50, 100))}
    return options


def with_hall_rules(random: Random, options: dict[str, Any], plan: Plan) -> dict[str, Any]:
    """`options`, and some that a hall adds. None of them cuts a match short unless the plan allows it."""
    for name, option in declared(Options).items():
        values = FIGURES.get(name) or ((not option.default,) if option.kind == "flag" else option.values)
        if values and random.random() < (0.1 if name in VARIANTS else 0.35):
            tried = {name: random.choice(list(values)), **options}
            if not any(Options.conflicts(tried)) and (name != "goal" or plan.interruptions):
                options = tried
    return {**options, **pick_hall_options(random, plan)}


def pick_start(random: Random, goal: str, *, streaks: bool) -> dict[str, Any]:
    levels = LEVELS[: PLACE[goal] + 1]
    start: dict[str, Any] = {"levels": [random.choice((*levels, goal, goal)) for _ in range(2)]}
    if random.random() < 0.85:
        seats = random.sample(SEATS, 4)
        start["order"] = seats[:2] if seats[0] ^ 2 == seats[1] else seats[:3]
        if streaks:
            start["firsts"] = [random.randint(1, 6) if seat == seats[0] else 0 for seat in SEATS]
            start["lasts"] = [0 if seat in start["order"] else random.randint(1, 6) for seat in SEATS]
    return start
