"""The rows that a match's book gives the tables `units` and `entries`."""

from collections.abc import Iterator

from events.store.rows import MatchRows, Row
from projections.ledger.book import Book
from projections.ledger.decisions import entries_of

UNITS = MatchRows(
    "units",
    {
        "match_no": "int8",
        "seq": "int4",
        "at": "timestamptz",
        "room": "text",
        "balance": "int8[]",
        "due": "int8[]",
        "house": "int8",
        "played": "bool",
        "winners": "int2[]",
        "quit": "int2",
        "voided": "bool",
        "tax": "int8[]",
        "fee": "int8[]",
        "corrected_by": "text",
    },
)
ENTRIES = MatchRows(
    "entries",
    {
        "match_no": "int8",
        "decision": "int4",
        "seq": "int4",
        "kind": "text",
        "seat": "int2",
        "player": "text",
        "points": "int8",
        "at": "timestamptz",
        "reason": "text",
    },
)


def unit_rows(book: Book, first_seq: int = 1) -> Iterator[Row]:
    for seq, unit in book.units.items():
        if seq >= first_seq:
            first, scoring = unit.first, unit.scoring
            figures = list(unit.balance), list(unit.due), -sum(unit.balance)
            outcome = first.played, list(first.winners), first.quit, book.voided_by is not None
            charges = (list(charge) if any(charge) else None for charge in (scoring.tax, scoring.fee))
            corrected_by = unit.corrections[-1].reason if unit.corrections else None
            yield book.match.no, seq, first.at, book.match.room, *figures, *outcome, *charges, corrected_by


def entry_rows(book: Book, after: int = 0) -> Iterator[Row]:
    """The entries of the book's decisions past the first `after`."""
    for number, decision in enumerate(book.decisions[after:], book.unread + after + 1):
        for entry in entries_of(decision):
            yield book.match.no, number, *entry
