"""Wuhan Mahjong's settlements, with what is needed to explain them."""

from typing import Any

from events.games.wuhan.options import Options
from projections.games.settlement import Settlement
from projections.games.wuhan.scoring import Showdown, Win, counting, liability, price


class DealSettlement(Settlement, kw_only=True, gc=False):
    """A deal that was won, drawn, or ended by a false win."""

    options: Options
    # Also kept for a win under `min_win`, and for one whose liability can't be judged.
    showdown: Showdown | None = None
    false_win: bool = False

    @property
    def win(self) -> Win | None:
        """The win that was paid, with all its factors."""
        return price(self.showdown, self.options) if self.showdown and self.winners and self.judged else None

    def report(self) -> dict[str, Any]:
        shown = Settlement.report(self)
        shown["winner"] = self.winners[0] if self.winners else None
        patterns, hard, liable = [], False, None
        if self.showdown and self.winners and self.judged:
            reading = counting(self.showdown.readings, self.options.pattern_base)
            patterns, hard = list(reading.patterns), reading.hard
            liable = liability(self.showdown, reading.patterns)
        shown["patterns"], shown["hard"], shown["liable"] = patterns, hard, liable.seat if liable else None
        return shown


class QuitSettlement(Settlement, kw_only=True, gc=False):
    """A quit: `penalty` is before the stake, and is paid only by one who `fled` a deal (W25)."""

    fled: bool
    penalty: int
    stake: int
