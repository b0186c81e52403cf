"""The record that the bots write, the habits of its server, and the fault still to be planted."""

from random import Random
from typing import Any

from events.games.guandan.options import Options
from projections.games.habits import Habits


class Draft:
    def __init__(self, random: Random, options: Options, habits: Habits | None) -> None:
        self.random, self.options, self.habits = random, options, habits
        self.events: list[dict[str, Any]] = []
        # Servers differ in how often they log `as`, a refusal, and the passes that they may leave out.
        self.claims = random.choice((0.0, 0.0, 0.5, 1.0))
        self.logs_refusals = random.random() < 0.8
        self.logged_passes = random.choice((0.0, 0.5)) if options.passes == "implied" else 1.0
        # The code of the fault to plant in this deal, until it is planted.
        self.fault: str | None = None
        self.fault_at: int | None = None

    def write(self, type_: str, **fields: Any) -> None:
        self.events.append({"type": type_, **fields})

    def plants(self, code: str) -> bool:
        """Whether the next event written is to be that fault."""
        if self.fault != code:
            return False
        self.fault, self.fault_at = None, len(self.events)
        return True
