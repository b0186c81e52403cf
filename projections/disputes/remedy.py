"""What upholding or reversing a dispute would post."""

from dataclasses import dataclass
from functools import reduce

from events.languages import Sentence
from events.refusals import Conflict, Invalid
from projections.disputes.case import Case, Move
from projections.disputes.scope import Scope
from projections.games import game_named
from projections.ledger import corrections
from projections.ledger.book import Book, Unit
from projections.ledger.decisions import ZEROS, Adjusted, Figures, Scored, minus, plus
from projections.replay.sections import Replay
from projections.rescoring.trials import Trials

VOID_ALREADY = Sentence("match {!r} is void already", "对局 {!r} 已经作废")
VOID_TAKES_NO_POINTS = Sentence(
    "points: a void takes none, as it undoes the whole match", "points：作废会冲回整场对局，不能指定分数"
)
POINTS_FOR_ONE_DEAL = Sentence(
    "points: this dispute covers several deals; to set one's points by hand, open a dispute on that deal",
    "points：这条申诉涉及多局；要手动指定某一局的分数，请针对那一局发起申诉",
)
UNSETTLED = Sentence(
    "seq {} of match {!r} is in no settled deal, so no points can move",
    "对局 {1!r} 的第 {0} 步不属于任何已结算的一局，没有分数可以调整",
)
NONE_SETTLED = Sentence(
    "match {!r} has no settled deal, so no points can move", "对局 {!r} 还没有已结算的一局，没有分数可以调整"
)
AT_A_GAP = Sentence("{}; seq {} is missing, and scoring stops there", "{}；缺少第 {} 步，计分停在那里")
NO_DEAL_TODAY = Sentence(
    "today's rules end no deal at seq {}: give the points by hand",
    "按现行规则，第 {} 步不会结束一局，请手动指定分数",
)


@dataclass(frozen=True, slots=True)
class Remedy:
    decisions: list[Scored | Adjusted]
    moves: tuple[Move, ...]
    # That of the part of the ledger on which it rests.
    version: int


def upholding(case: Case, scope: Scope, points: Figures | None, key: str) -> Remedy:
    book, stored = scope.book, scope.stored
    if book.voided_by:
        raise Conflict(VOID_ALREADY.fill(book.match.match), reason=book.voided_by)
    if case.opened.void:
        if points is not None:
            raise Invalid(VOID_TAKES_NO_POINTS, field="points")
        return _remedy(book, scope.missed, [corrections.void(book, case.stream, key)], len(stored.decisions))
    if not scope.units:
        raise _nothing_settled(case, scope)
    units = [book.units[seq] for seq in scope.units]
    by_hand = None if points is None else _the_one_disputed(case, units)
    trials = Trials(book, Replay(scope.replay.started, scope.replay.bookmark, scope.replay.events))
    adjusted = []
    for unit in units:
        seq, options = unit.first.seq, None
        if unit is by_hand and points is not None:
            change = corrections.scored_anew(unit, points, unit.scoring.overrides, by_hand=True)
        elif unit.scoring.by_hand and not (case.opened.seq and unit is units[0]):
            continue
        else:
            trial = trials.under(unit.scoring.overrides)
            if not (unit.first.stray or seq in trial.settlements):
                raise Conflict(NO_DEAL_TODAY.fill(seq), seq=seq)
            change, options = trial.change_of(unit), game_named(book.match.game).options(trial.started)
        if not corrections.changes_nothing(unit, change):
            adjusted.append(corrections.adjustment(book, case.stream, key, [change], options=options))
    version = max((stored.units[seq].version for seq in scope.units if seq in stored.units), default=0)
    return _remedy(book, corrections.part_of(scope.missed, scope.units), adjusted, version)


def reversing(case: Case, book: Book, key: str) -> Remedy:
    adjusted = corrections.reverse(book, case.stream, key)
    versions = (book.units[change.seq].version for decision in adjusted for change in decision.changes)
    return _remedy(book, None, adjusted, max(versions, default=0))


def posted_by(case: Case, book: Book) -> tuple[Move, ...]:
    """All that stands in the ledger for this case: a void goes on taking back what its match pays."""
    moves = []
    for seq, unit in book.units.items():
        if own := [c.change for c in unit.corrections if c.reason == case.stream]:
            points = reduce(plus, (change.points for change in own), ZEROS)
            moves.append(Move(seq, minus(own[-1].due, points), points, own[-1].due))
    return tuple(moves)


def _remedy(book: Book, missed: Scored | None, adjusted: list[Adjusted], version: int) -> Remedy:
    changes = (change for decision in adjusted for change in decision.changes)
    moves = tuple(Move(c.seq, book.units[c.seq].balance, c.points, c.due) for c in changes)
    return Remedy([missed, *adjusted] if missed else [*adjusted], moves, version)


def _the_one_disputed(case: Case, units: list[Unit]) -> Unit:
    if case.opened.seq is not None:
        return units[0]
    deals = [unit for unit in units if not unit.first.stray]
    if len(deals) != 1:
        raise Invalid(POINTS_FOR_ONE_DEAL, field="points")
    return deals[0]


def _nothing_settled(case: Case, scope: Scope) -> Conflict:
    match, seq, gap = case.opened.match, case.opened.seq, scope.replay.missing_seq
    words = NONE_SETTLED.fill(match) if seq is None else UNSETTLED.fill(seq, match)
    return Conflict(AT_A_GAP.fill(words, gap) if gap else words, missing_seq=gap)
