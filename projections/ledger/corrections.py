"""The adjustments that put a match right, void it, or take either back. Each posts `due - balance`."""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from typing import Any

from msgspec.structs import replace

from events.languages import Sentence
from events.refusals import Conflict
from projections.games import game_named
from projections.games.table import NO_POINTS
from projections.ledger.book import Book, Unit
from projections.ledger.decisions import Adjusted, Change, Figures, Scored, minus

IN_THE_WAY = {
    "case": Sentence(
        "seq {} of match {!r} has since been corrected by case {}: reverse that first",
        "对局 {1!r} 第 {0} 步此后又经申诉 {2} 更正过，请先撤销该申诉",
    ),
    "job": Sentence(
        "seq {} of match {!r} has since been corrected by re-scoring {}: reverse that first",
        "对局 {1!r} 第 {0} 步此后又经重算 {2} 更正过，请先撤销该重算",
    ),
}


def with_missed(book: Book, missed: Scored | None) -> Book:
    """The book as it will be once the payments that it lacks are posted."""
    if missed is None:
        return book
    whole = book.copy()
    whole.apply(missed)
    return whole


def part_of(missed: Scored | None, seqs: Collection[int]) -> Scored | None:
    """A correction posts the missed payments of its own units alone."""
    if missed is None:
        return None
    units = tuple(unit for unit in missed.units if unit.seq in seqs)
    payments = tuple(payment for payment in missed.payments if payment.seq in seqs)
    return replace(missed, units=units, payments=payments) if units or payments else None


def scored_anew(unit: Unit, due: Figures, overrides: Mapping[str, Any], *, by_hand: bool = False) -> Change:
    return Change(unit.first.seq, unit.first.at, due, minus(due, unit.balance), by_hand, dict(overrides))


def changes_nothing(unit: Unit, change: Change) -> bool:
    return not any(change.points) and change == replace(unit.scoring, points=change.points)


def adjustment(
    book: Book,
    reason: str,
    key: str | None,
    changes: Iterable[Change],
    *,
    options: dict[str, Any] | None = None,
    voided: bool = False,
    reversal: bool = False,
) -> Adjusted:
    match = book.match
    return Adjusted(
        key=key,
        match=match.match,
        room=match.room,
        players=tuple(match.players),
        rules_version=game_named(match.game).rules_version,
        options=options,
        reason=reason,
        changes=tuple(changes),
        voided=voided,
        reversal=reversal,
    )


def void(book: Book, reason: str, key: str | None) -> Adjusted:
    changes = (scored_anew(unit, NO_POINTS, {}) for unit in book.units.values())
    return adjustment(book, reason, key, changes, voided=True)


def reverse(book: Book, reason: str, key: str | None) -> list[Adjusted]:
    """What gives back all that `reason` moved in this book, and restores each unit's earlier scoring."""
    changes = [
        _undone(book, unit, reason)
        for unit in book.units.values()
        if any(correction.reason == reason for correction in unit.corrections)
    ]
    if not (changes or book.voided_by == reason or reason in book.onward):
        return []
    return [adjustment(book, reason, key, changes, reversal=True)]


def _undone(book: Book, unit: Unit, reason: str) -> Change:
    later = unit.corrections[-1].reason
    if later != reason:
        kind, _, name = later.partition(":")
        raise Conflict(IN_THE_WAY[kind].fill(unit.first.seq, book.match.match, name), reason=later)
    points = reduce(minus, (c.change.points for c in unit.corrections if c.reason == reason), NO_POINTS)
    earlier = [c.change for c in unit.corrections if c.reason != reason]
    restored = earlier[-1] if earlier else unit.as_first_scored()
    return replace(restored, points=points)
