"""What a void or an approved re-scoring does to the play of its match that is scored afterwards."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from events.model.malformed import Malformed
from events.model.overrides import with_options
from projections.games import game_named
from projections.games.table import Settlement, Table
from projections.ledger.book import Book
from projections.ledger.decisions import ZEROS, Adjusted, Change, Onward, Scored, minus
from projections.ledger.first_scoring import charges
from projections.replay.sections import Replay


def follow_ups(book: Book, scored: Scored, from_the_start: Callable[[], Replay]) -> list[Adjusted]:
    """The adjustments that go with `scored`, which the book doesn't have yet."""
    if not (book.onward or book.voided_by):
        return []
    ahead, record = book.copy(), cache(from_the_start)
    ahead.apply(scored)
    decisions: list[Adjusted] = []

    def take(decision: Adjusted | None) -> None:
        if decision and decision.changes:
            ahead.apply(decision)
            decisions.append(decision)

    # A `settled` that comes apart from its deal must leave the balance as if they had come together.
    for payment in scored.payments:
        standing = [c for c in ahead.units[payment.seq].corrections if c.reason != book.voided_by]
        if standing and standing[-1].follows:
            # The first re-scoring would have taken it back, and each later one must stay on top.
            for place, (reason, change) in enumerate({c.reason: c.change for c in standing}.items()):
                points = ZEROS if place else minus(ZEROS, payment.points)
                take(_following(book, reason, [replace(change, points=points)]))
    if seqs := [unit.seq for unit in scored.units]:
        for reason, onward in book.onward.items():
            take(carried_on(ahead, reason, onward, seqs, record()))
    if book.voided_by:
        units = (ahead.units[seq] for seq in sorted({*seqs, *(payment.seq for payment in scored.payments)}))
        nothing = [Change(unit.first.seq, unit.first.at, ZEROS, minus(ZEROS, unit.balance)) for unit in units]
        take(replace(_following(book, book.voided_by, nothing), voided=True))
    return decisions


def carried_on(
    book: Book, reason: str, onward: Onward, seqs: Iterable[int], replay: Replay
) -> Adjusted | None:
    """These units, scored under a re-scoring's options. `replay` holds the events from the match's start.

    A unit is left as it is if the options make play before it illegal, or end no deal there.
    """
    changes, options = [], None
    for unit in (book.units[seq] for seq in seqs):
        if unit.first.stray or not onward.covers(unit.first.at):
            continue
        overrides = unit.scoring.overrides | onward.overrides
        if found := _settlement_under(replay, overrides, unit.first.seq):
            options, settlement = found
            due, (tax, fee) = settlement.points, charges(settlement)
            moved = minus(due, unit.balance)
            changes.append(Change(unit.first.seq, unit.first.at, due, moved, False, overrides, tax, fee))
    return replace(_following(book, reason, changes), options=options) if changes else None


def _settlement_under(
    replay: Replay, overrides: dict[str, Any], seq: int
) -> tuple[dict[str, Any], Settlement] | None:
    game = game_named(replay.started.game)
    try:
        started = with_options(replay.started, overrides)
    except Malformed:
        return None
    recorded, tried = game.table(replay.started), game.table(started)
    for table in recorded, tried:
        table.replay(replay.events)
    settlement = next((s for s in tried.settlements if s.seq == seq), None)
    if settlement is None or _illegal(tried, seq) - _illegal(recorded, seq):
        return None
    return game.options(started), settlement


def _illegal(table: Table, through: int) -> set[tuple[int, str]]:
    return {(f.seq, f.code) for f in table.findings if f.seq <= through and f.code != "wrong_settlement"}


def _following(book: Book, reason: str, changes: list[Change]) -> Adjusted:
    match = book.match
    return Adjusted(
        match=match.match,
        room=match.room,
        players=tuple(match.players),
        rules_version=game_named(match.game).rules_version,
        reason=reason,
        changes=tuple(changes),
        follows=True,
    )
