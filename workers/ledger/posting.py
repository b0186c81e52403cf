"""Recording a match's decisions, and keeping the ledger's tables in step with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision
from events.store.recording import record_all
from events.store.rows import Row
from projections.ledger.book import Book, Unit, minus
from projections.ledger.decisions import Adjusted, Scored, match_stream
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows

Postings = Iterable[tuple[Book, Sequence[Scored | Adjusted]]]
# The change in `balance` and in `due`, by player and room.
Moves = defaultdict[tuple[str, str], list[int]]


def post(connection: Connection, postings: Postings) -> None:
    """Append decisions to their books and to the store.

    The caller holds the matches' locks, and read the books under them. It should post once, last:
    this locks players' accounts, which other matches share, until the transaction ends.
    """
    post_in_lots(connection, [postings])


def post_in_lots(connection: Connection, lots: Iterable[Postings]) -> None:
    """As `post`, with only one lot of books in memory at a time."""
    moves: Moves = defaultdict(lambda: [0, 0])
    for postings in lots:
        _post_lot(connection, postings, moves)
    _move_accounts(connection, moves)


def _post_lot(connection: Connection, postings: Postings, moves: Moves) -> None:
    recorded: list[tuple[str, int, Decision]] = []
    entries: list[Row] = []
    units: list[Row] = []
    stale: list[tuple[int, int]] = []
    for book, decisions in postings:
        count, before, voided_by = len(book.decisions), dict(book.units), book.voided_by
        for decision in decisions:
            book.apply(decision)
            recorded.append((match_stream(book.match.match), len(book.decisions), decision))
        moved = [
            seq for seq, unit in book.units.items() if unit.version > count or voided_by != book.voided_by
        ]
        if moved:
            units += unit_rows(book, min(moved))
            if before:
                stale.append((book.match.no, min(moved)))
        entries += entry_rows(book, count)
        for seq in moved:
            _add_move(moves, book, before.get(seq), book.units[seq])
    record_all(connection, recorded)
    UNITS.delete_from(connection, stale)
    UNITS.insert(connection, units)
    ENTRIES.insert(connection, entries)


def _add_move(moves: Moves, book: Book, old: Unit | None, new: Unit) -> None:
    balance = minus(new.balance, old.balance) if old else new.balance
    due = minus(new.due, old.due) if old else new.due
    for seat, player in enumerate(book.match.players):
        move = moves[player, book.match.room]
        move[0] += balance[seat]
        move[1] += due[seat]


def _move_accounts(connection: Connection, moves: Moves) -> None:
    # In one order for all, so that two workers can't deadlock.
    query = """
        INSERT INTO accounts (player, room, balance, due)
        SELECT move->>0, move->>1, (move->>2)::numeric, (move->>3)::numeric
        FROM jsonb_array_elements(%s) AS move
        ON CONFLICT (player, room)
        DO UPDATE SET balance = accounts.balance + excluded.balance, due = accounts.due + excluded.due
    """
    if rows := [(*account, *move) for account, move in sorted(moves.items()) if any(move)]:
        connection.execute(query, [msgspec.json.encode(rows).decode()])
