"""One match's part of the ledger, as a fold of its decisions alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import msgspec

from events.store.database import Connection
from events.store.decisions import read_streams
from events.store.matches import StoredMatch
from events.store.shorthand import in_full
from projections.ledger.decisions import (
    Adjusted,
    Change,
    Figures,
    FirstScoring,
    Onward,
    Scored,
    match_stream,
    plus,
    read_decision,
)


@dataclass(frozen=True, slots=True)
class Correction:
    reason: str
    change: Change
    follows: bool = False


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
    # Whether a `server` entry has been posted for it.
    paid: bool = False

    @property
    def scoring(self) -> Change:
        """Its latest scoring."""
        return self.corrections[-1].change if self.corrections else self.as_first_scored()

    def as_first_scored(self) -> Change:
        first = self.first
        return Change(first.seq, first.at, first.points, first.points, tax=first.tax, fee=first.fee)


@dataclass(slots=True)
class Book:
    match: StoredMatch
    decisions: list[Scored | Adjusted] = field(default_factory=list)
    units: dict[int, Unit] = field(default_factory=dict)
    # The last `seq` that a scoring covered.
    through: int = 0
    # The reason for which the whole match is void, if it is.
    voided_by: str | None = None
    # The standing re-scorings whose options hold for later units too, by reason, oldest first.
    onward: dict[str, Onward] = field(default_factory=dict)
    # How many decisions come before those in `decisions`: see `last_pages`.
    unread: int = 0
    # Whether those have units that count: the match has some, and is not void.
    counted: bool = False

    def copy(self) -> "Book":
        return replace(self, decisions=list(self.decisions), units=dict(self.units), onward=dict(self.onward))

    def apply(self, decision: Scored | Adjusted) -> None:
        self.decisions.append(decision)
        number, units = len(self.decisions), self.units
        if isinstance(decision, Scored):
            self.through = max(self.through, decision.through)
            for first in decision.units:
                units[first.seq] = Unit(first, first.points, first.points, number)
            for payment in decision.payments:
                unit = units[payment.seq]
                balance = plus(unit.balance, payment.points)
                units[payment.seq] = replace(unit, balance=balance, version=number, paid=True)
        else:
            if decision.voided:
                self.voided_by = decision.reason
            elif decision.reversal and decision.reason == self.voided_by:
                self.voided_by = None
            if decision.onward:
                self.onward[decision.reason] = decision.onward
            elif decision.reversal:
                self.onward.pop(decision.reason, None)
            for change in decision.changes:
                unit = units[change.seq]
                if decision.reversal:
                    standing = tuple(c for c in unit.corrections if c.reason != decision.reason)
                else:
                    standing = (*unit.corrections, Correction(decision.reason, change, decision.follows))
                balance = plus(unit.balance, change.points)
                units[change.seq] = Unit(unit.first, balance, change.due, number, standing, unit.paid)


def read_books(connection: Connection, matches: Iterable[StoredMatch]) -> dict[int, Book]:
    """Each match's book, by the match's number."""
    books = {match_stream(match.match): Book(match) for match in matches}
    for stream, lines in read_streams(connection, books).items():
        for line in lines:
            books[stream].apply(read_decision(line))
    return {book.match.no: book for book in books.values()}


def last_pages(connection: Connection, matches: Iterable[StoredMatch]) -> dict[int, Book]:
    """For each of these matches that was last scored, a book that knows only how far it goes.

    That is enough to add findings and, if it is `counted`, stray payments. A server that plays on after
    a match's end makes a finding of every event, and a stray payment of every deal.
    """
    query = """
        SELECT name, number, line,
               (SELECT NOT voided FROM units WHERE match_no = no ORDER BY seq LIMIT 1) IS TRUE
        FROM unnest(%b::text[], %b::bigint[]) AS asked (name, no), LATERAL (
            SELECT number, line FROM decisions WHERE stream = name ORDER BY number DESC LIMIT 1
        ) AS last
    """
    named = {match_stream(match.match): match for match in matches}
    values = [list(named), [match.no for match in named.values()]]
    rows = connection.execute(query, values, binary=True) if named else ()
    return {
        named[stream].no: Book(named[stream], through=through, unread=number, counted=counted)
        for stream, number, line, counted in rows
        if (through := msgspec.json.decode(in_full(line)).get("through")) is not None
    }
