"""A simulated hall's money: its options, what each seat has, and what it is paid (H1 to H5, H7)."""

from random import Random
from typing import Any

from events.model.options import HallOptions
from events.model.types import SEATS, Points
from projections.games.game import Plan
from projections.games.hall import Terms, by_seat, charged, staked

# The share of the rooms that bots pick which have a hall's own rules, and the figures that those may set.
OWN_RULES = 0.3
FIGURES = {"stake": (2, 10, 100), "tax": (30, 50, 100), "tax_from": (5, 100), "table_fee": (1, 3, 20)}


def pick_hall_options(random: Random, plan: Plan) -> dict[str, Any]:
    """`deals` cuts a match short only if the plan allows interruptions."""
    options = {name: random.choice(values) for name, values in FIGURES.items() if random.random() < 0.4}
    if plan.deals and random.random() < 0.5:
        options["deals"] = random.randint(1, plan.deals) if plan.interruptions else plan.deals
    return options


class Wallets:
    """Only a hall with rules of its own logs funds, or is slow to pay."""

    def __init__(self, random: Random, options: HallOptions, *, own_rules: bool) -> None:
        self.random, self.options = random, options
        self.funds: Points | None = None
        if own_rules and random.random() < 0.5:
            self.funds = by_seat(random.choice((1, 5, 200)) * options.stake for _ in SEATS)
        self.slow = own_rules and random.random() < 0.3

    def logged(self) -> dict[str, Any]:
        """What a `dealt` says of them."""
        return {} if self.funds is None else {"funds": list(self.funds)}

    def pay_deal(self, points: Points) -> Points:
        """Pay the game's own points, which are before the stake, and give what each player sees."""
        options = self.options
        terms = Terms(
            staked(points, options.stake), self.funds, options.tax, options.tax_from, options.table_fee
        )
        paid = charged(terms).points
        if self.funds is not None:
            self.funds = by_seat(map(sum, zip(self.funds, paid, strict=True)))
        return paid

    def misread(self, points: Points, due: Points) -> Points | None:
        """What a server pays that forgets the stake, or all of H2 to H4; None where that is right too."""
        wrong = [each for each in (points, staked(points, self.options.stake)) if each != due]
        return self.random.choice(wrong) if wrong else None
