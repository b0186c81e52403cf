"""A Guandan match as a fold over its events: deals, settlements and the levels between them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import structs

from events.games.guandan.cards import CARDS
from events.games.guandan.options import Options
from events.games.guandan.types import (
    GuandanDealt,
    GuandanSettled,
    GuandanStarted,
    Passed,
    Played,
    TributePaid,
    TributeRefused,
    TributeReturned,
)
from events.model.types import Event, MatchEnded, PlayerQuit, Points, Settled
from projections.games.guandan.deal import Deal
from projections.games.guandan.fast_path import fast_path_knows, take_plain_moves
from projections.games.guandan.hands import Hands
from projections.games.guandan.misreadings import mistaken_options, rule_behind_levels
from projections.games.guandan.scoring import TEAMS, Scoreboard, score_deal, scoreboard_at, with_team
from projections.games.guandan.settlements import (
    DealSettlement,
    GuandanSettlement,
    settled_expiry,
    settled_quit,
)
from projections.games.guandan.unchecked import CARDS_HELD, unchecked_line
from projections.games.guandan.view import Scene, pack_scene, scene_of, scene_view, turn_in, unpack_scene
from projections.games.hall import staked
from projections.games.table import Settlement, Table

# Its key in a carry, as stored bookmarks have it.
SCOREBOARD = "standing"


class GuandanTable(Table):
    __slots__ = ("current", "finished", "options", "playing_on", "scoreboard")

    settlement_rule = "G16"

    def __init__(self, started: GuandanStarted, carry: Mapping[str, Any] | None = None) -> None:
        self.options = options = Options.in_force(started.options)
        super().__init__(carry, options)
        self.scoreboard = (
            msgspec.convert(carry[SCOREBOARD], Scoreboard) if carry else scoreboard_at(started.start, options)
        )
        self.current: Deal | None = None
        # The last deal as it ended, which only a view needs.
        self.finished: Deal | bytes | None = None
        # From a deal's end to the next event that is no move, the losers may play on (G16).
        self.playing_on = False

    def __getstate__(self) -> object:
        """Idle tables are many, so one that is pickled keeps only the scene of its last deal."""
        if isinstance(self.finished, Deal):
            self.finished = pack_scene(scene_of(self.finished))
        return super().__getstate__()

    def carry(self) -> dict[str, Any]:
        return {**super().carry(), SCOREBOARD: msgspec.json.decode(msgspec.json.encode(self.scoreboard))}

    def replay(self, events: Iterable[Event]) -> None:
        if not fast_path_knows(self.options):
            super().replay(events)
            return
        handlers, rest = self.handlers, iter(events)
        while event := (take_plain_moves(self.current, rest) if self.current else next(rest, None)):
            handlers[type(event)](self, event)

    def on_dealt(self, event: GuandanDealt) -> None:
        self.playing_on = False
        if self.ended:
            self.find_after_the_end(event, "G23")
            return
        if self.in_deal:
            self.find(event, "out_of_place", "G16", "deal_inside_deal", deal=self.deal)
        self.open_deal(event)
        hands = Hands(event.hands)
        if hands.misdealt:
            seat = hands.misdealt[0]
            self.find(event, "bad_deal", "G1", "hand_size", holder=seat, size=hands.sizes[seat])
        elif hands.surplus:
            self.find(event, "bad_deal", "G1", "too_many_copies", cards=hands.surplus)
        if event.level is not None and event.level != self.scoreboard.level:
            self.take_level(event, event.level)
        if None in hands.held:
            self.unchecked.append(unchecked_line(self.deal, hands.unknown(), CARDS_HELD))
        self.current = Deal(self, self.options, self.scoreboard, hands, event)
        self.finished = None

    def take_level(self, event: GuandanDealt, level: str) -> None:
        """Go on at the level that the server named. Where nobody rises, any level is right (G31)."""
        scoreboard, levels = self.scoreboard, (level, level)
        if self.options.rising:
            self.find(event, "wrong_level", "G2", "wrong_level", named=level, due=scoreboard.level)
            levels = with_team(scoreboard.levels, scoreboard.owner, level)
        self.scoreboard = structs.replace(scoreboard, levels=levels)

    def on_tribute(self, event: TributePaid | TributeReturned | TributeRefused) -> None:
        self.playing_on = False
        deal = self.current
        if deal is None:
            self.outside_a_deal(event)
        elif deal.tribute is None:
            self.find(event, "out_of_place", "G17", "no_tribute_due")
        elif deal.turn is not None:
            self.find(event, "out_of_place", "G17", "tribute_after_play")
        elif isinstance(event, TributePaid):
            deal.tribute.on_paid(event)
        elif isinstance(event, TributeReturned):
            deal.tribute.on_returned(event)
        else:
            deal.tribute.on_refused(event)

    def on_passed(self, event: Passed) -> None:
        if self.current is not None:
            self.current.on_pass(event)
        elif not self.playing_on:
            self.outside_a_deal(event)

    def on_played(self, event: Played) -> None:
        deal = self.current
        if deal is not None:
            if deal.on_play(event):
                self.finish_deal(deal.order, event.seq)
        elif not self.playing_on or event.seat in self.scoreboard.order:
            self.outside_a_deal(event)

    def outside_a_deal(self, event: Event) -> None:
        if self.ended:
            self.find_after_the_end(event, "G16")
        else:
            self.find(event, "out_of_place", "G16", "no_deal_open")

    def finish_deal(self, order: tuple[int, ...], seq: int) -> None:
        """Score the open deal, which ended at `seq` with these seats out."""
        self.clear_table()
        before, score = self.scoreboard, score_deal(self.options, self.scoreboard, order, self.deal)
        self.scoreboard, self.ended, self.playing_on = score.after, score.passed, True
        self.settle_deal(
            DealSettlement(
                seq=seq,
                deal=self.deal,
                points=staked(score.points, self.options.stake),
                rule=score.rule,
                winners=TEAMS[order[0] % 2],
                options=self.options,
                before=before,
                order=order,
                levels=score.after.levels,
            )
        )

    def clear_table(self) -> None:
        self.playing_on = False
        if self.current is not None:
            self.finished, self.current = self.current, None

    def on_settled(self, event: Settled) -> None:
        self.playing_on = False
        super().on_settled(event)

    def compare(self, settlement: Settlement, event: Settled) -> None:
        super().compare(settlement, event)
        if not (isinstance(settlement, DealSettlement) and isinstance(event, GuandanSettled)):
            return
        if event.levels is not None and event.levels != settlement.levels and self.options.rising:
            rule = rule_behind_levels(settlement, event.levels) if self.cites_misreadings else "G21"
            facts = {"named": list(event.levels), "due": list(settlement.levels)}
            self.find(event, "wrong_settlement", rule, "wrong_levels", **facts)
            if not self.in_deal:  # H7
                self.scoreboard = structs.replace(self.scoreboard, levels=event.levels)
        if event.order is not None and event.order[: len(settlement.order)] != settlement.order:
            self.find(
                event,
                "wrong_settlement",
                "G16",
                "wrong_order",
                named=list(event.order),
                due=list(settlement.order),
            )

    def misreadings(self, settlement: Settlement) -> Iterator[tuple[str, Points]]:
        return self.points_under_each(settlement, mistaken_options(self.options))

    def points_under(self, settlement: Settlement, options: Options) -> Points | None:
        if isinstance(settlement, GuandanSettlement):
            return staked(settlement.points_under(options), options.stake)
        return None

    def on_quit(self, event: PlayerQuit) -> None:
        self.clear_table()
        super().on_quit(event)

    def on_ended(self, event: MatchEnded) -> None:
        self.clear_table()
        super().on_ended(event)

    def quit_settlement(self, event: PlayerQuit) -> Settlement:
        return settled_quit(event, self.deal, self.options, self.scoreboard, fled=self.in_deal)

    def expiry_settlement(self, event: MatchEnded) -> Settlement | None:
        if self.options.room_kind != "whole_match":
            return None
        return settled_expiry(event, self.deal, self.options, self.scoreboard, void=self.in_deal)

    def view(self, seats: Collection[int] | None = None) -> dict[str, Any]:
        deal, scoreboard = self.current, self.scoreboard
        if shown := deal or self.finished:
            scene = unpack_scene(shown) if isinstance(shown, bytes) else scene_of(shown)
        else:
            scene = Scene(scoreboard.level, scoreboard.owner, [bytes(len(CARDS))] * 4, [0] * 4)
        contested = deal is not None and deal.last is not None
        return {
            "game": "guandan",
            "deal": self.deal,
            "in_deal": self.in_deal,
            "ended": self.ended,
            "totals": self.totals,
            "turn": None if deal is None else turn_in(deal, all_open=seats is None),
            "levels": list(scoreboard.levels),
            "goal": self.options.goal,
            **scene_view(scene, seats, self.options.max_bomb, contested=contested),
        }


GuandanTable.handlers = {
    **GuandanTable.shared_handlers(),
    GuandanSettled: GuandanTable.on_settled,
    GuandanDealt: GuandanTable.on_dealt,
    TributePaid: GuandanTable.on_tribute,
    TributeReturned: GuandanTable.on_tribute,
    TributeRefused: GuandanTable.on_tribute,
    Played: GuandanTable.on_played,
    Passed: GuandanTable.on_passed,
}
