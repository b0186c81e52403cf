"""The adjustments that put a match right, void it, or take either back. Each posts `due - balance`."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from events.refusals import Conflict
from projections.games import game_named
from projections.games.table import NO_POINTS
from projections.ledger.book import Book, Unit, minus
from projections.ledger.decisions import Adjusted, Change, Figures


def scored_anew(unit: Unit, due: Figures, overrides: Mapping[str, Any], *, by_hand: bool = False) -> Change:
    return Change(unit.first.seq, unit.first.at, due, minus(due, unit.balance), by_hand, dict(overrides))


def changes_nothing(unit: Unit, change: Change) -> bool:
    latest = unit.scoring
    same_scoring = (change.due, change.by_hand, change.overrides) == (
        latest.due,
        latest.by_hand,
        latest.overrides,
    )
    return same_scoring and not any(change.points)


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
    if not changes and book.voided_by != reason:
        return []
    return [adjustment(book, reason, key, changes, reversal=True)]


def _undone(book: Book, unit: Unit, reason: str) -> Change:
    later = unit.corrections[-1].reason
    if later != reason:
        kind, _, name = later.partition(":")
        place = f"seq {unit.first.seq} of match {book.match.match!r}"
        raise Conflict(f"{place} has since been corrected by {kind} {name}: reverse that first", reason=later)
    points = reduce(minus, (c.change.points for c in unit.corrections if c.reason == reason), NO_POINTS)
    earlier = [c.change for c in unit.corrections if c.reason != reason]
    restored = earlier[-1] if earlier else unit.as_first_scored()
    return Change(restored.seq, restored.at, restored.due, points, restored.by_hand, restored.overrides)
