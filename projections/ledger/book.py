"""One match's part of the ledger, as a fold of its decisions alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from events.store.database import Connection
from events.store.decisions import read_streams
from events.store.matches import StoredMatch
from projections.ledger.decisions import (
    Adjusted,
    Change,
    Figures,
    FirstScoring,
    Scored,
    match_stream,
    read_decision,
)


def plus(left: Sequence[int], right: Sequence[int]) -> Figures:
    return (left[0] + right[0], left[1] + right[1], left[2] + right[2], left[3] + right[3])


def minus(left: Sequence[int], right: Sequence[int]) -> Figures:
    return (left[0] - right[0], left[1] - right[1], left[2] - right[2], left[3] - right[3])


@dataclass(frozen=True, slots=True)
class Correction:
    reason: str
    change: Change


@dataclass(frozen=True, slots=True)
class Unit:
    """One settlement. `balance` and `due` differ where somebody was paid wrongly."""

    first: FirstScoring
    balance: Figures
    due: Figures
    # The number of the last decision that moved it.
    version: int
    # Those not reversed, oldest first.
    corrections: tuple[Correction, ...] = ()

    @property
    def scoring(self) -> Change:
        """Its latest scoring."""
        return self.corrections[-1].change if self.corrections else self.as_first_scored()

    def as_first_scored(self) -> Change:
        return Change(self.first.seq, self.first.at, self.first.points, self.first.points)


@dataclass(slots=True)
class Book:
    match: StoredMatch
    decisions: list[Scored | Adjusted] = field(default_factory=list)
    units: dict[int, Unit] = field(default_factory=dict)
    # The last `seq` that a scoring covered.
    through: int = 0
    # The reason for which the whole match is void, if it is.
    voided_by: str | None = None

    def apply(self, decision: Scored | Adjusted) -> None:
        self.decisions.append(decision)
        number, units = len(self.decisions), self.units
        if isinstance(decision, Scored):
            self.through = decision.through
            for first in decision.units:
                units[first.seq] = Unit(first, first.points, first.points, number)
            for payment in decision.payments:
                unit = units[payment.seq]
                units[payment.seq] = replace(unit, balance=plus(unit.balance, payment.points), version=number)
        else:
            self.voided_by = decision.reason if decision.voided else None
            for change in decision.changes:
                unit = units[change.seq]
                if decision.reversal:
                    standing = tuple(c for c in unit.corrections if c.reason != decision.reason)
                else:
                    standing = (*unit.corrections, Correction(decision.reason, change))
                balance = plus(unit.balance, change.points)
                units[change.seq] = Unit(unit.first, balance, change.due, number, standing)


def read_books(connection: Connection, matches: Iterable[StoredMatch]) -> dict[int, Book]:
    """Each match's book, by the match's number."""
    books = {match_stream(match.match): Book(match) for match in matches}
    for stream, lines in read_streams(connection, books).items():
        for line in lines:
            books[stream].apply(read_decision(line))
    return {book.match.no: book for book in books.values()}
