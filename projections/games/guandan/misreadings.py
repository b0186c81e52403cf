"""The options that a server may have gone by in place of the room's, so that a finding can cite the rule."""

from functools import lru_cache

from msgspec.structs import replace

from events.games.guandan.options import Options
from projections.games.guandan.scoring import score_deal
from projections.games.guandan.settlements import DealSettlement
from projections.games.table import options_ignored


@lru_cache(maxsize=64)
def mistaken_options(options: Options) -> tuple[tuple[str, Options], ...]:
    """Each with its rule. A server that ignores the room's `gains` goes by its preset's."""
    gains = Options(**Options.completed({"preset": options.preset})).gains
    return (*options_ignored(options), ("G21", replace(options, gains=gains)))


def rule_behind_levels(settlement: DealSettlement, named: tuple[str, str]) -> str:
    """The rule that a server must have got wrong to name these levels after the deal."""
    for rule, options in mistaken_options(settlement.options):
        if score_deal(options, settlement.before, settlement.order, settlement.deal).after.levels == named:
            return rule
    score = settlement.score()
    return "G23" if score.passed or score.fell else "G22" if score.streaks else "G21"
