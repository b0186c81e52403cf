"""Keeping the running sums in step: players' accounts, and the top winners that they count."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from events.store.database import Connection
from events.store.matches import StoredMatch
from events.store.rows import add_to
from projections.ledger.accounts import ACCOUNT_COLUMNS, account_figures
from projections.ledger.awards import Award
from projections.ledger.sums import Sums
from projections.ledger.top_winners import TOP_WINNERS, read_totals, top_winner_rows, winners_in

# Sittings share this many locks, so that a re-scoring of any size can hold all of its own.
SITTING_LOCKS = 512


class Moves:
    """What a transaction adds to accounts. They are shared with other matches, so it is written last."""

    def __init__(self) -> None:
        self._sums: defaultdict[tuple[str, str, str], Sums] = defaultdict(Sums)

    def add(self, player: str, room: str, game: str, sums: Sums) -> None:
        self._sums[player, room, game] = self._sums[player, room, game].plus(sums)

    def write(self, connection: Connection) -> None:
        # In one order for all, so that two workers can't deadlock.
        moved = sorted(move for move in self._sums.items() if any(move[1]))
        rows = [(*account, *account_figures(sums)) for account, sums in moved]
        add_to(connection, "accounts", ("player", "room", "game"), ACCOUNT_COLUMNS, rows)


def pay(connection: Connection, awards: Iterable[Award]) -> None:
    """Add prizes or grants to their players' accounts, last in the transaction that records them."""
    moves = Moves()
    for award in awards:
        moves.add(award.player, award.room, award.game, award.sums)
    moves.write(connection)


def lock_sittings(connection: Connection, matches: Iterable[StoredMatch]) -> None:
    """Taken once, after the matches' locks and before accounts. The second holder sees the first's units."""
    query = """
        SELECT pg_advisory_xact_lock(hashtext('sitting'), shared) FROM (
            SELECT DISTINCT hashtext(sitting) & %s AS shared FROM unnest(%s::text[]) AS sitting ORDER BY 1
        ) AS ordered
    """
    if sittings := {f"{match.room}\n{match.sitting}" for match in matches if match.sitting}:
        connection.execute(query, [SITTING_LOCKS - 1, list(sittings)])


def judge_top_winners(connection: Connection, numbers: Collection[int], moves: Moves) -> None:
    """Judge these matches or their sittings anew, from their units. The caller holds the locks of both."""
    if not numbers:
        return
    matches = read_totals(connection, numbers)
    stored = {row[0]: row for row in TOP_WINNERS.read(connection, matches)}
    fresh = {row[0]: row for row in top_winner_rows(matches.values())}
    gone = [row for no, row in stored.items() if row != fresh.get(no)]
    new = [row for no, row in fresh.items() if row != stored.get(no)]
    if gone:
        TOP_WINNERS.delete(connection, [row[0] for row in gone])
    TOP_WINNERS.insert(connection, new)
    for rows, count in (gone, -1), (new, 1):
        for match, player, _ in winners_in(rows, matches):
            moves.add(player, match.room, match.game, Sums(top_winner=count))
