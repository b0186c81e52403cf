"""What a void or an approved re-scoring does to the play of its match that is scored afterwards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from events.languages import Sentence
from projections.games import game_named
from projections.ledger.book import Book
from projections.ledger.decisions import ZEROS, Adjusted, Change, Onward, Scored, minus
from projections.replay.sections import Replay
from projections.rescoring.trials import LeftAlone, Trials

AFTER_APPROVAL = Sentence(
    "this deal was scored after the approval, and does not take the options: {}",
    "这一局在批准之后才计分，未采用这些规则：{}",
)


@dataclass(slots=True)
class FollowUps:
    adjusted: list[Adjusted] = field(default_factory=list)
    # The units that a re-scoring's options can't score, each with that re-scoring's id.
    left_alone: list[tuple[str, LeftAlone]] = field(default_factory=list)


def follow_ups(book: Book, scored: Scored, from_the_start: Callable[[], Replay]) -> FollowUps:
    """What goes with `scored`, which the book doesn't have yet."""
    found = FollowUps()
    if not (book.onward or book.voided_by):
        return found
    ahead = book.copy()
    ahead.apply(scored)
    trials = cache(lambda: Trials(ahead, from_the_start()))

    def take(decision: Adjusted) -> None:
        if decision.changes:
            ahead.apply(decision)
            found.adjusted.append(decision)

    # A `settled` that comes apart from its deal must leave the balance as if they had come together.
    for payment in scored.payments:
        standing = [c for c in ahead.units[payment.seq].corrections if c.reason != book.voided_by]
        if standing and standing[-1].follows:
            # The first re-scoring would have taken it back, and each later one must stay on top.
            for place, (reason, change) in enumerate({c.reason: c.change for c in standing}.items()):
                points = ZEROS if place else minus(ZEROS, payment.points)
                take(_following(book, reason, [replace(change, points=points)]))
    if seqs := [unit.seq for unit in scored.units if not unit.stray]:
        for reason, onward in book.onward.items():
            decision, left_alone = _carried_on(ahead, reason, onward, seqs, trials())
            take(decision)
            found.left_alone += [(reason.partition(":")[2], left) for left in left_alone]
    if book.voided_by:
        units = (
            ahead.units[seq]
            for seq in sorted({*(u.seq for u in scored.units), *(p.seq for p in scored.payments)})
        )
        nothing = [Change(unit.first.seq, unit.first.at, ZEROS, minus(ZEROS, unit.balance)) for unit in units]
        take(replace(_following(book, book.voided_by, nothing), voided=True))
    return found


def _carried_on(
    book: Book, reason: str, onward: Onward, seqs: Iterable[int], trials: Trials
) -> tuple[Adjusted, list[LeftAlone]]:
    """These units, scored under a re-scoring's options, and those that they can't score."""
    changes, left_alone, options = [], [], None
    for unit in (book.units[seq] for seq in seqs):
        if not onward.covers(unit.first.at):
            continue
        try:
            trial = trials.under(unit.scoring.overrides | onward.overrides)
            trials.hold_as_far_as(trial, unit.first.seq)
        except LeftAlone as left:
            left_alone.append(LeftAlone(left.reason, AFTER_APPROVAL.fill(left.message), unit.first.seq))
        else:
            changes.append(trial.change_of(unit))
            options = game_named(book.match.game).options(trial.started)
    return replace(_following(book, reason, changes), options=options), left_alone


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
