"""Recording a match's decisions, and keeping the ledger's tables in step with them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from events.store.database import Connection
from events.store.decisions import Decision
from events.store.matches import StoredMatch
from events.store.recording import record_all
from events.store.rows import Row
from projections.ledger.book import Book
from projections.ledger.decisions import Adjusted, Scored, match_stream
from projections.ledger.sums import Sums, sums_of
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows
from workers.ledger.accounts import Moves, judge_top_winners, lock_sittings

Postings = Iterable[tuple[Book, Sequence[Scored | Adjusted]]]

SITTINGS_PER_STEP = 500


def post(connection: Connection, postings: Postings) -> None:
    """Append decisions to their books and to the store.

    The caller holds the matches' locks, and read the books under them. It should post once, last:
    this locks sittings and players' accounts, which other matches share, until the transaction ends.
    """
    post_in_lots(connection, [postings])


def post_in_lots(connection: Connection, lots: Iterable[Postings]) -> None:
    """As `post`, with only one lot of books in memory at a time. No shared lock is taken before the last."""
    moves = Moves()
    sittings: dict[tuple[str, str], StoredMatch] = {}
    for postings in lots:
        moved = _post_lot(connection, postings, moves)
        judge_top_winners(connection, [match.no for match in moved if not match.sitting], moves)
        sittings |= {(match.room, match.sitting): match for match in moved if match.sitting}
    lock_sittings(connection, sittings.values())
    numbers = [match.no for match in sittings.values()]
    for start in range(0, len(numbers), SITTINGS_PER_STEP):
        judge_top_winners(connection, numbers[start : start + SITTINGS_PER_STEP], moves)
    moves.write(connection)


def _post_lot(connection: Connection, postings: Postings, moves: Moves) -> list[StoredMatch]:
    """Gives the matches whose units moved."""
    recorded: list[tuple[str, int, Decision]] = []
    entries: list[Row] = []
    units: list[Row] = []
    stale: list[tuple[int, int]] = []
    matches = []
    for book, decisions in postings:
        if not decisions:
            continue
        match, count, voided_by, before = book.match, len(book.decisions), book.voided_by, sums_of(book)
        had_units = bool(book.units)
        for decision in decisions:
            book.apply(decision)
            recorded.append((match_stream(match.match), book.unread + len(book.decisions), decision))
        entries += entry_rows(book, count)
        moved = [
            seq for seq, unit in book.units.items() if unit.version > count or voided_by != book.voided_by
        ]
        if moved:
            matches.append(match)
            units += unit_rows(book, min(moved))
            if had_units:
                stale.append((match.no, min(moved)))
            for seat, (old, new) in enumerate(zip_longest(before, sums_of(book), fillvalue=Sums())):
                moves.add(match.players[seat], match.room, match.game, new.minus(old))
    record_all(connection, recorded)
    UNITS.delete_from(connection, stale)
    UNITS.insert(connection, units)
    ENTRIES.insert(connection, entries)
    return matches
