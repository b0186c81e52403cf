"""A Wuhan match as a fold over its events: deals, wins, settlements and who deals next."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from msgspec import msgpack

from events.games.wuhan.options import Options
from events.games.wuhan.types import Claimed, Discarded, Drew, Exhausted, KongDeclared, Won, WuhanDealt
from events.model.types import SEATS, Event, PlayerQuit, Points, Settled
from projections.games.hall import by_seat
from projections.games.table import NO_POINTS, Settlement, Table
from projections.games.wuhan import moves, unchecked
from projections.games.wuhan.checks import misplaced
from projections.games.wuhan.deal import (
    ADDED_KONG,
    DISCARDED,
    LAST_DRAWS,
    NEXT_SEAT,
    RED_DISCARDED,
    REPLACED,
    Deal,
    lay_out,
)
from projections.games.wuhan.fast_path import fast_path_knows, take_plain_moves
from projections.games.wuhan.scoring import ADDED_KONGS, liability_unknown, points, price
from projections.games.wuhan.settlements import DealSettlement, QuitSettlement
from projections.games.wuhan.showdown import judge_win
from projections.games.wuhan.view import deal_view

pack = msgpack.Encoder().encode
unpack = msgpack.Decoder(Deal).decode
WINNERS = ((0,), (1,), (2,), (3,))


class WuhanTable(Table):
    __slots__ = ("current", "finished", "last_wild", "next_dealer", "options")

    settlement_rule = "W24"

    def __init__(self, options: Options, carry: Mapping[str, Any] | None = None) -> None:
        super().__init__(carry, options)
        self.options = options
        self.current: Deal | None = None
        # The last deal as it ended, which only a view needs.
        self.finished: Deal | bytes | None = None
        # None when any seat may deal.
        self.next_dealer: int | None = carry["next_dealer"] if carry else None
        self.last_wild: str | None = carry.get("last_wild") if carry else None

    def __getstate__(self) -> object:
        """Idle tables are many, so one that is pickled packs its last deal."""
        if isinstance(self.finished, Deal):
            self.finished = pack(self.finished)
        return super().__getstate__()

    def carry(self) -> dict[str, Any]:
        return {**super().carry(), "next_dealer": self.next_dealer, "last_wild": self.last_wild}

    def view(self, seats: Collection[int] | None = None) -> dict[str, Any]:
        deal = self.current or (unpack(self.finished) if isinstance(self.finished, bytes) else self.finished)
        match = {"deal": self.deal, "in_deal": self.in_deal, "ended": self.ended, "totals": self.totals}
        return {"game": "wuhan", **match, **deal_view(deal, self.in_deal, self.options, seats)}

    def replay(self, events: Iterable[Event]) -> None:
        if not fast_path_knows(self.options):
            super().replay(events)
            return
        handlers, rest = self.handlers, iter(events)
        while event := (take_plain_moves(self.current, rest) if self.current else next(rest, None)):
            handlers[type(event)](self, event)

    def on_dealt(self, event: WuhanDealt) -> None:
        if self.ended:
            return self._misplace(event, "deal")
        if self.in_deal:
            self.find(event, "out_of_place", "W3", "deal_in_deal", deal=self.deal)
        self.open_deal(event)
        self.finished = None
        self.current, fault = lay_out(event, self.options, self.last_wild)
        self.last_wild = self.current.wild
        if fault:
            moves.report(self, event, fault)
            self.unchecked.append(unchecked.EVERY_TILE.fill(deal=self.deal))
        if self.next_dealer not in (None, event.dealer):
            self.find(event, "wrong_dealer", "W3", "wrong_dealer", dealer=event.dealer, due=self.next_dealer)
        return None

    def on_drew(self, event: Drew) -> None:
        deal = self.current
        if deal is None or deal.phase <= REPLACED or deal.last_draws == LAST_DRAWS:
            return self._misplace(event, "draw")
        return moves.draw(self, deal, event)

    def on_discarded(self, event: Discarded) -> None:
        deal = self.current
        if deal is None or deal.phase > REPLACED:
            return self._misplace(event, "discard")
        return moves.discard(self, deal, event)

    def on_claimed(self, event: Claimed) -> None:
        deal = self.current
        if deal is None or deal.phase not in (DISCARDED, RED_DISCARDED):
            return self._misplace(event, "claim")
        return moves.claim(self, deal, event)

    def on_kong(self, event: KongDeclared) -> None:
        deal = self.current
        if deal is None or deal.phase > REPLACED:
            return self._misplace(event, "kong")
        return moves.kong(self, deal, event)

    def on_won(self, event: Won) -> None:
        deal = self.current
        if deal is None:
            return self._misplace(event, "win")
        seat, options = event.seat, self.options
        settlement = DealSettlement(
            seq=event.seq, deal=self.deal, points=NO_POINTS, rule="W19", options=options
        )
        fault, win = judge_win(deal, seat, options)
        settlement.showdown = win.showdown if win else None
        if fault:
            moves.report(self, event, fault)
            settlement.false_win, settlement.rule = True, fault[1]
            return self._close(settlement, None)

        if deal.phase == ADDED_KONG:
            deal.rob_kong()
            deal.tallies[deal.mover][ADDED_KONGS] -= 1
        deal.winner, settlement.winners = seat, WINNERS[seat]
        if win and not liability_unknown(win):
            settlement.points = points(win)
        else:
            settlement.judged = False
            line = unchecked.LIABILITY if win else unchecked.SHAPE
            self.unchecked.append(line.fill(deal=self.deal, seat=seat))
        stays = seat == deal.dealer or options.next_dealer == "winner"
        return self._close(settlement, seat if stays else NEXT_SEAT[deal.dealer])

    def on_exhausted(self, event: Exhausted) -> None:
        deal = self.current
        if deal is None or deal.last_draws < LAST_DRAWS:
            return self._misplace(event, "exhaust")
        drawn = DealSettlement(
            seq=event.seq, deal=self.deal, points=NO_POINTS, rule="W10", options=self.options
        )
        return self._close(drawn, deal.dealer)

    def quit_settlement(self, event: PlayerQuit) -> Settlement:
        """Fleeing costs the penalty, which goes to the house; leaving is free (W25)."""
        penalty, stake = self.options.quit_penalty if self.in_deal else 0, self.options.stake
        return QuitSettlement(
            seq=event.seq,
            deal=self.deal,
            points=by_seat(-penalty * stake * (seat == event.seat) for seat in SEATS),
            rule="W25",
            quit=event.seat,
            fled=self.in_deal,
            penalty=penalty,
            stake=stake,
        )

    def settle(self, settlement: Settlement) -> None:
        super().settle(settlement)
        if self.current:
            self.current.seen = None
            self.finished, self.current = self.current, None

    def compare(self, settlement: Settlement, event: Settled) -> None:
        # What the server paid for a false win is the same fault, not a second one.
        if not (isinstance(settlement, DealSettlement) and settlement.false_win):
            super().compare(settlement, event)

    def rule_misread(self, settlement: Settlement, paid: Points) -> str | None:
        # However a win is misread, its winner gets what the others pay (W24).
        return super().rule_misread(settlement, paid) if settlement.terms or not sum(paid) else None

    def misreadings(self, settlement: Settlement) -> Iterator[tuple[str, Points]]:
        from projections.games.wuhan.misreadings import misreadings

        yield from super().misreadings(settlement)
        if isinstance(settlement, DealSettlement) and (win := settlement.win) and settlement.paid:
            seats = zip(settlement.paid, settlement.before_charges, settlement.points, strict=True)
            yield from misreadings(win, by_seat(paid + before - after for paid, before, after in seats))

    def points_under(self, settlement: Settlement, options: Options) -> Points | None:
        if isinstance(settlement, DealSettlement) and settlement.showdown and settlement.winners:
            return points(price(settlement.showdown, options))
        return None

    def _close(self, settlement: DealSettlement, next_dealer: int | None) -> None:
        self.next_dealer = next_dealer
        self.settle_deal(settlement)

    def _misplace(self, event: Event, move: str) -> None:
        if self.current:
            moves.report(self, event, misplaced(self.current, move))
        elif self.ended:
            self.find_after_the_end(event, "W25", move=move)
        else:
            self.find(event, "out_of_place", "W1", "no_deal", move=move)


WuhanTable.handlers = {
    **WuhanTable.shared_handlers(),
    WuhanDealt: WuhanTable.on_dealt,
    Drew: WuhanTable.on_drew,
    Discarded: WuhanTable.on_discarded,
    Claimed: WuhanTable.on_claimed,
    KongDeclared: WuhanTable.on_kong,
    Won: WuhanTable.on_won,
    Exhausted: WuhanTable.on_exhausted,
}
