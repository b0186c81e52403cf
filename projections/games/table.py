"""What the folds of all games share: findings, payments, quits and the end of a match (H5 to H8)."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from operator import add, sub
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from events.model.options import HallOptions, given_in
from events.model.types import Dealt, Event, MatchEnded, Noted, PlayerQuit, Points, Settled
from projections.games import hall
from projections.games.hall import NO_POINTS, Terms
from projections.games.settlement import Settlement

__all__ = ["NO_POINTS", "Finding", "Settlement", "StrayPayment", "Table", "options_ignored"]


class Finding(Struct, frozen=True):
    """A broken rule. `reason` names its sentence in a catalogue, and `facts` (JSON values) fill it in."""

    seq: int
    code: str
    rule: str
    seat: int | None
    reason: str
    facts: dict[str, Any]


class StrayPayment(Struct, frozen=True, gc=False):
    """Money that moved in a `settled` with nothing to settle (H8). `deal` is the last one dealt, or 0."""

    seq: int
    deal: int
    points: Points


class Table(ABC):
    """One match, as a fold over its events from `seq` 2 on, in order and with no gap."""

    __slots__ = (
        "awaiting",
        "cites_misreadings",
        "deal",
        "dealt_out",
        "ended",
        "findings",
        "funds",
        "hall",
        "in_deal",
        "settlements",
        "strays",
        "totals",
        "unchecked",
    )

    # A game's handler for each class of event; it starts from `shared_handlers`.
    handlers: ClassVar[Mapping[type[Event], Callable[[Any, Any], None]]]
    # The rule of a dissolved deal, and of a note.
    settlement_rule: ClassVar[str]

    def __init__(self, carry: Mapping[str, Any] | None, options: HallOptions) -> None:
        self.hall = options
        self.deal: int = carry["deal"] if carry else 0
        self.in_deal: bool = carry["in_deal"] if carry else False
        # By seat. Replaced, never changed in place, so a view or a carry keeps its own.
        self.totals: list[int] = list(carry["totals"] if carry else NO_POINTS)
        self.funds: Points | None = None
        # Whether the match is over, and whether that is because its deals are all played (H5).
        self.ended: bool = carry.get("ended", False) if carry else False
        self.dealt_out: bool = carry.get("dealt_out", False) if carry else False
        # These hold what came since the start, or since `carry`.
        self.findings: list[Finding] = []
        self.settlements: list[Settlement] = []
        self.strays: list[StrayPayment] = []
        # Each is a `Sentence`.
        self.unchecked: list[str] = []
        # The settlement that a `settled` would now belong to, even inside a later deal (H7).
        self.awaiting: Settlement | None = None
        # Finding the rule behind a wrong result is slow. Whoever only counts findings turns it off.
        self.cites_misreadings = True

    def apply(self, event: Event) -> None:
        self.handlers[type(event)](self, event)

    def replay(self, events: Iterable[Event]) -> None:
        handlers = self.handlers
        for event in events:
            handlers[type(event)](self, event)

    def carry(self) -> dict[str, Any]:
        """JSON values from which a new table can go on, if the next event is a `dealt`.

        A game adds its own. `awaiting` is not among them: a `settled` that comes inside the next deal
        needs a table that has played the deal that it settles.
        """
        carry = {"deal": self.deal, "in_deal": self.in_deal, "totals": self.totals}
        return {**carry, "ended": True, "dealt_out": self.dealt_out} if self.ended else carry

    def find(self, event: Event, code: str, rule: str, reason: str, /, **facts: Any) -> None:
        """Record a finding, unless the event has one already."""
        if not self.findings or self.findings[-1].seq != event.seq:
            self.findings.append(Finding(event.seq, code, rule, getattr(event, "seat", None), reason, facts))

    def find_after_the_end(self, event: Event, rule: str, /, **facts: Any) -> None:
        """A move or a deal came once the match was over. The game's catalogue words `match_over`."""
        if self.dealt_out:
            self.find(event, "out_of_place", "H5", "deals_all_played", deals=self.hall.deals)
        else:
            self.find(event, "out_of_place", rule, "match_over", **facts)

    def open_deal(self, event: Dealt) -> None:
        self.deal += 1
        self.in_deal = True
        self.funds = event.funds

    def in_last_deal(self) -> bool:
        """Whether the match is over once this deal is played to its end (H5)."""
        return self.hall.deals is not None and self.deal >= self.hall.deals

    def settle_deal(self, settlement: Settlement) -> None:
        """Close a deal that was played to its end. Its points come with the stake, and before H2 to H4."""
        options = self.hall
        if (self.funds or options.tax or options.table_fee) and settlement.judged:
            settlement.charge(
                Terms(settlement.points, self.funds, options.tax, options.tax_from, options.table_fee)
            )
        self.settle(settlement)
        if not self.ended and self.in_last_deal():
            self.ended = self.dealt_out = True

    def settle(self, settlement: Settlement) -> None:
        self.settlements.append(settlement)
        self.totals = list(map(add, self.totals, settlement.points))
        self.awaiting = settlement
        self.in_deal = False

    def on_settled(self, event: Settled) -> None:
        """It belongs to the latest settlement, even inside the next deal (H7)."""
        settlement, self.awaiting = self.awaiting, None
        if settlement is None:
            if event.points is not None:
                self.strays.append(StrayPayment(event.seq, self.deal, event.points))
            if event.points is not None and any(event.points):
                self.find(event, "out_of_place", "H7", "stray_payment", paid=list(event.points))
            else:
                self.find(event, "out_of_place", "H7", "nothing_to_settle")
            return
        settlement.settled_seq, settlement.paid = event.seq, event.points
        if settlement.judged:
            self.compare(settlement, event)
        elif event.points is not None:
            self.totals = list(map(add, self.totals, map(sub, event.points, settlement.points)))
            settlement.points = event.points

    def compare(self, settlement: Settlement, event: Settled) -> None:
        """Hold the server's result to the rules'."""
        if event.points is not None and event.points != settlement.points:
            if self.cites_misreadings:
                settlement.misread = self.rule_misread(settlement, event.points)
            facts = {"paid": list(event.points), "due": list(settlement.points)}
            self.find(
                event, "wrong_settlement", settlement.misread or settlement.rule, "wrong_points", **facts
            )

    def rule_misread(self, settlement: Settlement, paid: Points) -> str | None:
        """The one rule that a server must have got wrong to pay this, if there is one."""
        terms = settlement.terms
        for rule, gross in self.misreadings(settlement):
            if paid == (hall.charged(replace(terms, gross=gross)).points if terms else gross):
                return rule
        charges = hall.misreadings(terms, paid) if terms else ()
        return next((rule for rule, points in charges if points == paid), None)

    def misreadings(self, settlement: Settlement) -> Iterator[tuple[str, Points]]:
        """The game's points, with the stake, that a server would reach by getting one rule wrong.

        These are for ignoring one of the room's options. A game adds its own, such as ignoring a cap.
        """
        return self.points_under_each(settlement, options_ignored(self.hall))

    def points_under_each(
        self, settlement: Settlement, mistaken: Iterable[tuple[str, HallOptions]]
    ) -> Iterator[tuple[str, Points]]:
        for rule, options in mistaken:
            if (points := self.points_under(settlement, options)) is not None:
                yield rule, points

    @abstractmethod
    def points_under(self, settlement: Settlement, options: Any) -> Points | None:
        """The game's points for this settlement, with the stake, had the room had these `Options`.

        None for one that has no points to work out, such as a dissolved deal's.
        """

    def on_quit(self, event: PlayerQuit) -> None:
        if not self.ended:
            self.settle(self.quit_settlement(event))
            self.ended = True

    def on_ended(self, event: MatchEnded) -> None:
        if event.expired and not self.ended and (expiry := self.expiry_settlement(event)):
            self.settle(expiry)
        elif self.in_deal:
            rule = self.settlement_rule
            self.settle(Settlement(seq=event.seq, deal=self.deal, points=NO_POINTS, rule=rule, void=True))
        self.ended = True

    def expiry_settlement(self, event: MatchEnded) -> Settlement | None:
        """What running out of time pays, in a room where it pays anything (H6)."""
        return None

    def on_noted(self, event: Noted) -> None:  # noqa: B027
        """A note changes nothing."""

    @classmethod
    def shared_handlers(cls) -> dict[type[Event], Callable[[Any, Any], None]]:
        return {
            Settled: cls.on_settled,
            PlayerQuit: cls.on_quit,
            MatchEnded: cls.on_ended,
            Noted: cls.on_noted,
        }

    @abstractmethod
    def quit_settlement(self, event: PlayerQuit) -> Settlement:
        """What this quit costs; `in_deal` tells fleeing from leaving."""

    @abstractmethod
    def view(self, seats: Collection[int] | None = None) -> dict[str, Any]:
        """The table as JSON values: all of it, or what `seats` could see (with none, a spectator)."""


@lru_cache(maxsize=64)
def options_ignored(options: HallOptions) -> tuple[tuple[str, Any], ...]:
    """A room's `Options` with one that it has set put back or mistaken, each with that option's rule."""
    changed = [option for option in options.changed() if option.bears_on != "play"]
    others = (
        (option.rule, replace(options, **{option.name: value}))
        # The stake first: a doubling of any other kind can look the same.
        for option in sorted(changed, key=lambda option: option.name != "stake")
        for value in dict.fromkeys([option.default, *option.values])
        if value != getattr(options, option.name)
    )
    return tuple((rule, other) for rule, other in others if not any(other.conflicts(given_in(other))))
