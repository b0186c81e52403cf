"""Guandan's settlements: a deal, a quit and an expiry, each with what it was scored from."""

from typing import Any

from events.games.guandan.options import Options
from events.model.types import MatchEnded, PlayerQuit, Points
from projections.games.guandan.scoring import Score, Scoreboard, pack_by_levels, score_deal, score_quit
from projections.games.hall import NO_POINTS, staked
from projections.games.settlement import Settlement


class GuandanSettlement(Settlement, kw_only=True, gc=False):
    options: Options
    before: Scoreboard

    def points_under(self, options: Options) -> Points:
        """The game's own points, before the stake, in a room with these options."""
        raise NotImplementedError


class DealSettlement(GuandanSettlement, kw_only=True, gc=False):
    """Keeps what `score` needs, not its steps: a long record has very many of these."""

    order: tuple[int, ...]
    levels: tuple[str, str]

    def score(self) -> Score:
        return score_deal(self.options, self.before, self.order, self.deal)

    def points_under(self, options: Options) -> Points:
        return score_deal(options, self.before, self.order, self.deal).points

    def report(self) -> dict[str, Any]:
        return {**Settlement.report(self), "levels": list(self.levels), "order": list(self.order)}


class QuitSettlement(GuandanSettlement, kw_only=True, gc=False):
    fled: bool

    def points_under(self, options: Options) -> Points:
        assert self.quit is not None
        return score_quit(options, self.before, self.quit, fled=self.fled)[0]


class ExpirySettlement(GuandanSettlement, kw_only=True, gc=False):
    def points_under(self, options: Options) -> Points:
        return pack_by_levels(options, self.before) if options.room_kind == "whole_match" else NO_POINTS


def settled_quit(
    event: PlayerQuit, deal: int, options: Options, before: Scoreboard, *, fled: bool
) -> Settlement:
    points, rule = score_quit(options, before, event.seat, fled=fled)
    return QuitSettlement(
        seq=event.seq,
        deal=deal,
        points=staked(points, options.stake),
        rule=rule,
        quit=event.seat,
        options=options,
        before=before,
        fled=fled,
    )


def settled_expiry(
    event: MatchEnded, deal: int, options: Options, before: Scoreboard, *, void: bool
) -> Settlement:
    points = staked(pack_by_levels(options, before), options.stake)
    return ExpirySettlement(
        seq=event.seq,
        deal=deal,
        points=points,
        rule="G29",
        void=void,
        expired=True,
        options=options,
        before=before,
    )
