"""What a replay adds to a match's book: units scored for the first time, and the server's payments."""

from datetime import UTC, datetime

from projections.games import game_named
from projections.games.table import NO_POINTS, Settlement
from projections.ledger.book import Book, minus
from projections.ledger.corrections import adjustment
from projections.ledger.decisions import Adjusted, Change, FirstScoring, Flag, Payment, Scored
from projections.replay.sections import Replay


def news_for(book: Book, replay: Replay) -> list[Scored | Adjusted]:
    """The decisions that a played replay calls for: none if the book has it all.

    Only events past the book's last scoring count, so newer rules never pay for old events by themselves.
    """

    def time_of(seq: int) -> datetime:
        return replay.time_of(seq).astimezone(UTC)

    units, payments = [], []
    for s in replay.table.settlements:
        first = book.units[s.seq].first if s.seq in book.units else None
        if first is None and _scored_at(s) > book.through:
            first = FirstScoring(s.seq, time_of(s.seq), s.deal, s.points, s.winners, s.quit, s.void)
            units.append(first)
        if first and s.paid not in (None, first.points) and (s.settled_seq or 0) > book.through:
            payments.append(Payment(s.seq, first.at, minus(s.paid or NO_POINTS, first.points)))
    flags = [
        Flag(f.seq, time_of(f.seq), f.code, f.rule, f.seat)
        for f in replay.table.findings
        if f.seq > book.through
    ]
    if not (units or payments or flags):
        return []
    game = game_named(book.match.game)
    scored = Scored(
        match=book.match.match,
        room=book.match.room,
        players=tuple(book.match.players),
        rules_version=game.rules_version,
        options=game.options(replay.started),
        through=replay.through,
        units=tuple(units),
        payments=tuple(payments),
        findings=tuple(flags),
    )
    return [scored, *_still_void(book, scored)]


def _scored_at(settlement: Settlement) -> int:
    """The `seq` from which a unit has its points: a win that can't be judged waits for its `settled`."""
    return settlement.seq if settlement.judged else settlement.settled_seq or 0


def _still_void(book: Book, scored: Scored) -> list[Adjusted]:
    """A voided match that is played on pays nothing: what comes late is taken back for the same reason."""
    if book.voided_by is None:
        return []
    changes: dict[int, Change] = {}
    moves: list[FirstScoring | Payment] = [*scored.units, *scored.payments]
    for move in moves:
        taken = changes[move.seq].points if move.seq in changes else NO_POINTS
        changes[move.seq] = Change(move.seq, move.at, NO_POINTS, minus(taken, move.points))
    return [adjustment(book, book.voided_by, None, changes.values(), voided=True)] if changes else []
