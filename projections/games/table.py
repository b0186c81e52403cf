"""What the folds of all games share: findings, settlements, quits and the end of a match."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import add, sub
from typing import Any, ClassVar

from msgspec import Struct

from events.model.types import Event, MatchEnded, Noted, PlayerQuit, Points, Settled

NO_POINTS: Points = (0, 0, 0, 0)


class Finding(Struct, frozen=True):
    """A broken rule. `reason` names its sentence in a catalogue, and `facts` (JSON values) fill it in."""

    seq: int
    code: str
    rule: str
    seat: int | None
    reason: str
    facts: dict[str, Any]


class Settlement(Struct, kw_only=True, gc=False):
    """What the rules give for a deal or a quit. A game's subclass adds how they got there."""

    seq: int
    deal: int
    points: Points
    # The rule that sets the points.
    rule: str
    winners: tuple[int, ...] = ()
    quit: int | None = None
    void: bool = False
    # False where an unknown hand kept the rules from giving points: the server's stand.
    judged: bool = True
    # Where the server's `settled` came, and its points.
    settled_seq: int | None = None
    paid: Points | None = None

    def report(self) -> dict[str, Any]:
        """This settlement as the report shows it."""
        shown: dict[str, Any] = {"deal": self.deal, "seq": self.seq, "points": list(self.points)}
        if self.quit is not None:
            shown["quit"] = self.quit
        if self.void:
            shown["void"] = True
        if self.paid is not None:
            shown["paid"] = list(self.paid)
        return shown


class Table(ABC):
    """One match, as a fold over its events from `seq` 2 on, in order and with no gap."""

    __slots__ = ("awaiting", "deal", "ended", "findings", "in_deal", "settlements", "totals", "unchecked")

    # A game's handler for each class of event; it starts from `shared_handlers`.
    handlers: ClassVar[Mapping[type[Event], Callable[[Any, Any], None]]]
    # The rule that a finding cites when a `settled` has nothing to settle, and a dissolved deal's rule.
    settlement_rule: ClassVar[str]

    def __init__(self, carry: Mapping[str, Any] | None = None) -> None:
        self.deal: int = carry["deal"] if carry else 0
        self.in_deal: bool = carry["in_deal"] if carry else False
        # By seat. Replaced, never changed in place, so a view or a carry keeps its own.
        self.totals: list[int] = list(carry["totals"] if carry else NO_POINTS)
        self.ended = False
        # These hold what came since the start, or since `carry`.
        self.findings: list[Finding] = []
        self.settlements: list[Settlement] = []
        self.unchecked: list[str] = []
        # The settlement that a `settled` would now be compared with.
        self.awaiting: Settlement | None = None

    def apply(self, event: Event) -> None:
        self.handlers[type(event)](self, event)

    def replay(self, events: Iterable[Event]) -> None:
        handlers = self.handlers
        for event in events:
            handlers[type(event)](self, event)

    def carry(self) -> dict[str, Any]:
        """JSON values from which a new table can go on, if the next event is a `dealt`.

        A game adds its own. It is never asked for once the match is over.
        """
        return {"deal": self.deal, "in_deal": self.in_deal, "totals": self.totals}

    def find(self, event: Event, code: str, rule: str, reason: str, /, **facts: Any) -> None:
        """Record a finding, unless the event has one already."""
        if not self.findings or self.findings[-1].seq != event.seq:
            self.findings.append(Finding(event.seq, code, rule, getattr(event, "seat", None), reason, facts))

    def open_deal(self) -> None:
        self.deal += 1
        self.in_deal = True
        self.awaiting = None

    def settle(self, settlement: Settlement) -> None:
        self.settlements.append(settlement)
        self.totals = list(map(add, self.totals, settlement.points))
        self.awaiting = settlement
        self.in_deal = False

    def on_settled(self, event: Settled) -> None:
        settlement, self.awaiting = self.awaiting, None
        if settlement is None:
            self.find(event, "out_of_place", self.settlement_rule, "nothing_to_settle")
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
            facts = {"paid": list(event.points), "due": list(settlement.points)}
            self.find(event, "wrong_settlement", settlement.rule, "wrong_points", **facts)

    def on_quit(self, event: PlayerQuit) -> None:
        if not self.ended:
            self.settle(self.quit_settlement(event))
            self.ended = True

    def on_ended(self, event: MatchEnded) -> None:
        if self.in_deal:
            rule = self.settlement_rule
            self.settle(Settlement(seq=event.seq, deal=self.deal, points=NO_POINTS, rule=rule, void=True))
        self.ended = True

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
