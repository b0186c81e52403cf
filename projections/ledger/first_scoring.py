"""What a replay adds to a match's book: units scored for the first time, and the server's payments."""

from datetime import UTC, datetime

from projections.games import game_named
from projections.games.table import Settlement
from projections.ledger.book import Book
from projections.ledger.decisions import ZEROS, Figures, FirstScoring, Flag, Payment, Scored, minus
from projections.replay.sections import Replay


def news_for(book: Book, replay: Replay) -> Scored | None:
    """The scoring that a played replay calls for: none if the book has it all.

    Only events past the book's last scoring count, so newer rules never pay for old events by themselves.
    """
    units, payments = _lacking(book, replay, range(book.through + 1, replay.through + 1))
    flags = [
        Flag(f.seq, _time_of(replay, f.seq), f.code, f.rule, f.seat)
        for f in replay.table.findings
        if f.seq > book.through
    ]
    return _scored(book, replay, replay.through, units, payments, flags)


def missed(book: Book, replay: Replay) -> Scored | None:
    """The late and stray payments (H7, H8) that version 1.0.0 passed over, for a correction to post.

    `replay` was played from the match's start.
    """
    return _scored(book, replay, book.through, *_lacking(book, replay, range(1, book.through + 1)), [])


def needs_earlier_pages(book: Book, replay: Replay) -> bool:
    """Whether what a played replay adds to a book depends on the decisions that were left unread."""
    seqs = [s.settled_seq or s.seq for s in replay.table.settlements]
    if not book.counted:
        seqs += [stray.seq for stray in replay.table.strays]
    return book.unread > 0 and max(seqs, default=0) > book.through


def charges(settlement: Settlement) -> tuple[Figures, Figures]:
    """The tax and the fee that a settlement's points are net of."""
    return settlement.tax or ZEROS, settlement.fee or ZEROS


def _lacking(book: Book, replay: Replay, seqs: range) -> tuple[list[FirstScoring], list[Payment]]:
    """The units and payments that the events at `seqs` give, and the book doesn't have."""
    units, payments = [], []
    for s in replay.table.settlements:
        unit = book.units.get(s.seq)
        first = unit.first if unit else None
        # A win that can't be judged waits for its `settled`.
        if first is None and (s.seq if s.judged else s.settled_seq or 0) in seqs:
            at, unplayed = _time_of(replay, s.seq), s.void or s.expired
            first = FirstScoring(s.seq, at, s.deal, s.points, s.winners, s.quit, unplayed, *charges(s))
            units.append(first)
        differs = first and s.paid not in (None, first.points) and (s.settled_seq or 0) in seqs
        if first and differs and not (unit and unit.paid):
            payments.append(Payment(s.seq, first.at, minus(s.paid or ZEROS, first.points)))
    for stray in replay.table.strays:
        if stray.seq in seqs and stray.seq not in book.units and any(stray.points):
            at = _time_of(replay, stray.seq)
            units.append(FirstScoring(stray.seq, at, stray.deal, ZEROS, stray=True))
            payments.append(Payment(stray.seq, at, stray.points))
    return units, payments


def _scored(
    book: Book,
    replay: Replay,
    through: int,
    units: list[FirstScoring],
    payments: list[Payment],
    flags: list[Flag],
) -> Scored | None:
    if not (units or payments or flags):
        return None
    game = game_named(book.match.game)
    return Scored(
        match=book.match.match,
        room=book.match.room,
        players=tuple(book.match.players),
        rules_version=game.rules_version,
        options=game.options(replay.started),
        through=through,
        units=tuple(units),
        payments=tuple(payments),
        findings=tuple(flags),
    )


def _time_of(replay: Replay, seq: int) -> datetime:
    return replay.time_of(seq).astimezone(UTC)
