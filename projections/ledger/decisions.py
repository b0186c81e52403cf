"""What a match's stream of decisions holds. Each says in full what it moves, so its meaning never changes."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from events.store.decisions import Decision

Figures = tuple[int, int, int, int]
Kind = Literal["rules", "tax", "fee", "server", "adjustment", "prize", "grant"]
Cause = Literal["refund", "rescoring", "void", "reversal"]
HOUSE = 4
ZEROS: Figures = (0, 0, 0, 0)


def plus(left: Sequence[int], right: Sequence[int]) -> Figures:
    return (left[0] + right[0], left[1] + right[1], left[2] + right[2], left[3] + right[3])


def minus(left: Sequence[int], right: Sequence[int]) -> Figures:
    return (left[0] - right[0], left[1] - right[1], left[2] - right[2], left[3] - right[3])


class FirstScoring(Struct, frozen=True, omit_defaults=True):
    """What the rules give for one unit. `points` are what is left after `tax` and `fee`."""

    seq: int
    at: datetime
    deal: int
    points: Figures
    winners: tuple[int, ...] = ()
    quit: int | None = None
    # A dissolved deal, or an expiry.
    void: bool = False
    tax: Figures = ZEROS
    fee: Figures = ZEROS
    # A `settled` that settles nothing (H8): nothing is due, and its points are a payment.
    stray: bool = False

    @property
    def played(self) -> bool:
        """Whether it is a deal that was played to its end."""
        return self.quit is None and not (self.void or self.stray)


class Payment(Struct, frozen=True):
    """A `settled` with other points than the rules gave; `points` is the difference."""

    seq: int
    at: datetime
    points: Figures


class Flag(Struct, frozen=True):
    """A finding, as it was when first made."""

    seq: int
    at: datetime
    code: str
    rule: str
    seat: int | None


class Change(Struct, frozen=True, omit_defaults=True):
    """A unit's new scoring, and the `points` that move."""

    seq: int
    at: datetime
    due: Figures
    points: Figures
    by_hand: bool = False
    # What this scoring put in place of the recorded options.
    overrides: dict[str, Any] = msgspec.field(default_factory=dict)
    # What `due` is net of.
    tax: Figures = ZEROS
    fee: Figures = ZEROS


class Onward(Struct, frozen=True, omit_defaults=True):
    """A re-scoring's options, for the units of its period that are scored after its approval."""

    overrides: dict[str, Any]
    since: datetime | None = None
    until: datetime | None = None

    def covers(self, at: datetime) -> bool:
        return (self.since is None or self.since <= at) and (self.until is None or at < self.until)


class MatchDecision(Decision, frozen=True, kw_only=True):
    match: str
    room: str
    players: tuple[str, ...]
    rules_version: int
    # Every option in force; None where the rules were not asked, as in a reversal.
    options: dict[str, Any] | None = None


class Scored(MatchDecision, frozen=True, kw_only=True, tag="scored"):
    """What a worker found in the events up to `through` that no earlier scoring had covered."""

    through: int
    units: tuple[FirstScoring, ...] = ()
    payments: tuple[Payment, ...] = ()
    findings: tuple[Flag, ...] = ()


class Adjusted(MatchDecision, frozen=True, kw_only=True, tag="adjusted"):
    """An operator's correction, or its reversal."""

    # The stream that gives the reason: "case:ID" or "job:ID".
    reason: str
    changes: tuple[Change, ...] = ()
    reversal: bool = False
    # Whether the match is void from here on.
    voided: bool = False
    onward: Onward | None = None
    # Made by a worker, for play that came after the void or the re-scoring that `reason` names.
    follows: bool = False

    @property
    def cause(self) -> Cause:
        if self.reversal or self.voided:
            return "reversal" if self.reversal else "void"
        return "refund" if self.reason.startswith("case:") else "rescoring"


class Entry(NamedTuple):
    seq: int
    kind: Kind
    # HOUSE, with no player, for the room's house.
    seat: int
    player: str | None
    points: int
    at: datetime
    reason: str | None


read_decision = msgspec.json.Decoder(Scored | Adjusted).decode


def match_stream(match: str) -> str:
    return f"match:{match}"


def entries_of(decision: Scored | Adjusted) -> Iterator[Entry]:
    """The entries that a decision posts. The house takes what makes each transaction sum to zero."""
    reason = decision.reason if isinstance(decision, Adjusted) else None
    accounts = (*decision.players, None)
    for kind, move, figures in _transactions(decision):
        for seat, points in enumerate((*figures, -sum(figures))):
            if points:
                yield Entry(move.seq, kind, seat, accounts[seat], points, move.at, reason)


def _transactions(
    decision: Scored | Adjusted,
) -> Iterator[tuple[Kind, FirstScoring | Payment | Change, Figures]]:
    if isinstance(decision, Adjusted):
        yield from (("adjustment", change, change.points) for change in decision.changes)
        return
    for unit in decision.units:
        if unit.tax == unit.fee == ZEROS:
            yield "rules", unit, unit.points
        else:
            yield "rules", unit, plus(unit.points, plus(unit.tax, unit.fee))
            yield "tax", unit, minus(ZEROS, unit.tax)
            yield "fee", unit, minus(ZEROS, unit.fee)
    yield from (("server", payment, payment.points) for payment in decision.payments)
