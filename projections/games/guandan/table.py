"""A Guandan match as a fold over its events: deals, settlements and the levels between them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec import structs

from events.games.guandan.cards import CARDS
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
from events.model.types import Event, MatchEnded, PlayerQuit, Settled
from projections.games.guandan.deal import Deal
from projections.games.guandan.fast_path import skim
from projections.games.guandan.hands import Hands
from projections.games.guandan.options import in_force
from projections.games.guandan.scoring import (
    TEAMS,
    DealSettlement,
    QuitSettlement,
    Standing,
    score_deal,
    score_quit,
    standing_at,
    with_team,
)
from projections.games.guandan.tribute import unchecked_words
from projections.games.guandan.view import Scene, pack_scene, scene_of, scene_view, turn_in, unpack_scene
from projections.games.table import Settlement, Table


class GuandanTable(Table):
    __slots__ = ("current", "finished", "options", "playing_on", "standing")

    settlement_rule = "G16"

    def __init__(self, started: GuandanStarted, carry: Mapping[str, Any] | None = None) -> None:
        super().__init__(carry)
        self.options = in_force(started.options)
        self.standing = msgspec.convert(carry["standing"], Standing) if carry else standing_at(started.start)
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
        return {**super().carry(), "standing": msgspec.json.decode(msgspec.json.encode(self.standing))}

    def replay(self, events: Iterable[Event]) -> None:
        handlers, rest = self.handlers, iter(events)
        while event := (skim(self.current, rest) if self.current else next(rest, None)):
            handlers[type(event)](self, event)

    def on_dealt(self, event: GuandanDealt) -> None:
        self.playing_on = False
        if self.ended:
            self.find(event, "out_of_place", "G23", "match_over")
            return
        if self.in_deal:
            self.find(event, "out_of_place", "G16", "deal_inside_deal", deal=self.deal)
        self.open_deal()
        hands = Hands(event.hands)
        if hands.misdealt:
            seat = hands.misdealt[0]
            self.find(event, "bad_deal", "G1", "hand_size", holder=seat, size=hands.sizes[seat])
        elif hands.surplus:
            self.find(event, "bad_deal", "G1", "too_many_copies", cards=hands.surplus)
        standing = self.standing
        if event.level is not None and event.level != standing.level:
            self.find(event, "wrong_level", "G2", "wrong_level", named=event.level, due=standing.level)
            self.standing = structs.replace(
                standing, levels=with_team(standing.levels, standing.owner, event.level)
            )
        if None in hands.held:
            self.unchecked.append(
                unchecked_words(self.deal, hands.unknown(), "whether the cards played were held")
            )
        self.current = Deal(self, self.options, self.standing, hands, event)
        self.finished = None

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
                self.finish_deal(deal, event)
        elif not self.playing_on or event.seat in self.standing.order:
            self.outside_a_deal(event)

    def outside_a_deal(self, event: Event) -> None:
        self.find(event, "out_of_place", "G16", "match_over" if self.ended else "no_deal_open")

    def finish_deal(self, deal: Deal, event: Played) -> None:
        self.clear_table()
        score = score_deal(self.options, self.standing, deal.order)
        self.settle(
            DealSettlement(
                seq=event.seq,
                deal=self.deal,
                points=score.points,
                rule=score.rule,
                winners=TEAMS[deal.order[0] % 2],
                options=self.options,
                before=self.standing,
                order=deal.order,
                levels=score.after.levels,
            )
        )
        self.standing, self.ended, self.playing_on = score.after, score.passed, True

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
        if event.levels is not None and event.levels != settlement.levels:
            score = settlement.score()
            rule = "G23" if score.passed or score.fell else "G22" if score.streaks else "G21"
            facts = {"named": list(event.levels), "due": list(settlement.levels)}
            self.find(event, "wrong_settlement", rule, "wrong_levels", **facts)
            self.standing = structs.replace(self.standing, levels=event.levels)
        if event.order is not None and event.order[: len(settlement.order)] != settlement.order:
            self.find(
                event,
                "wrong_settlement",
                "G16",
                "wrong_order",
                named=list(event.order),
                due=list(settlement.order),
            )

    def on_quit(self, event: PlayerQuit) -> None:
        self.clear_table()
        super().on_quit(event)

    def on_ended(self, event: MatchEnded) -> None:
        self.clear_table()
        super().on_ended(event)

    def quit_settlement(self, event: PlayerQuit) -> Settlement:
        points, rule = score_quit(self.options, self.standing, event.seat, fled=self.in_deal)
        return QuitSettlement(
            seq=event.seq,
            deal=self.deal,
            points=points,
            rule=rule,
            quit=event.seat,
            options=self.options,
            before=self.standing,
            fled=self.in_deal,
        )

    def view(self, seats: Collection[int] | None = None) -> dict[str, Any]:
        deal, standing = self.current, self.standing
        if shown := deal or self.finished:
            scene = unpack_scene(shown) if isinstance(shown, bytes) else scene_of(shown)
        else:
            scene = Scene(standing.level, standing.owner, [bytes(len(CARDS))] * 4, [0] * 4)
        contested = deal is not None and deal.last is not None
        return {
            "game": "guandan",
            "deal": self.deal,
            "in_deal": self.in_deal,
            "ended": self.ended,
            "totals": self.totals,
            "turn": None if deal is None else turn_in(deal, all_open=seats is None),
            "levels": list(standing.levels),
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
