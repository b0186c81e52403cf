"""The reply that a player may be shown: what was checked, what was found and what moved.

It is worded from the record and the ledger alone, so it holds nothing that staff wrote, and it keeps to
closed deals.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce

from events.languages import COMMA, LANGUAGES, Sentence
from projections.disputes.case import Case
from projections.disputes.remedy import posted_by
from projections.disputes.scope import Scope
from projections.games import game_named
from projections.games.catalogue import SEAT
from projections.games.table import Finding
from projections.ledger.book import Book
from projections.ledger.decisions import ZEROS, Figures, plus

MOST_FINDINGS = 10

YOUR_SEAT = Sentence("You sat in {}.", "你坐在{}。")
CHECKED_DEAL = Sentence(
    "We replayed deal {} move by move, and checked the play and the points against the room's rules.",
    "我们逐步重放了第{}局，并按本房间的规则核对了出牌和分数。",
)
CHECKED_MATCH = Sentence(
    "We replayed every finished deal of this match ({} in all) move by move, and checked the play and the "
    "points against the room's rules.",
    "我们逐步重放了这场对局已结束的各局（共{}局），并按本房间的规则核对了出牌和分数。",
)
NOT_OVER = Sentence(
    "A deal is still being played. It will be checked when it is over.", "有一局尚未结束，结束后会再核对。"
)
GAP = Sentence(
    "Part of the record has not reached us, so the play after it could not be checked yet.",
    "部分牌谱尚未送达，其后的牌局暂时无法核对。",
)
UNCHECKED = Sentence(
    "Some cards are not in the record, so not everything could be checked.",
    "牌谱缺少部分手牌，有些内容无法核对。",
)
NOTHING_FOUND = Sentence(
    "We found no broken rule and no wrong payment.", "没有发现违规，也没有发现结算错误。"
)
FOUND = Sentence("We found this in deal {}: {}", "第{}局发现问题：{}")
PAID_WRONGLY = Sentence(
    "The server gave you {:+,} points, where the rules give you {:+,}.",
    "服务器给你结算了{:+,}分，按规则应为{:+,}分。",
)
MORE_FOUND = Sentence("There are {} more findings.", "另有{}处问题。")
STRAY = Sentence(
    "The server also made a payment that no deal called for.", "服务器还多做了一次不应有的结算。"
)
NOTES = {
    "timeout": Sentence(
        "The server logged that {} ran out of time (×{}).", "服务器记录了{}操作超时（{}次）。"
    ),
    "auto_play": Sentence(
        "The server logged that its bot took over {} (×{}); the bot's moves count as that seat's.",
        "服务器记录了{}进入托管（{}次），托管期间的操作仍算本人的。",
    ),
    "disconnected": Sentence(
        "The server logged that {} lost the connection (×{}).", "服务器记录了{}掉线（{}次）。"
    ),
}
OUTCOMES = {
    "open": Sentence(
        "Your complaint is being looked into, and has moved no points so far.",
        "申诉正在处理中，尚未因此调整分数。",
    ),
    "upheld": Sentence("Your complaint is upheld.", "申诉成立。"),
    "rejected": Sentence(
        "Your complaint is not upheld, and moves no points.", "申诉未获支持，不因此调整分数。"
    ),
    "reversed": Sentence(
        "Your complaint was upheld, but that decision has been withdrawn, and any points that it moved are "
        "back where they were.",
        "申诉曾判定成立，但该决定已被撤销，因此调整过的分数已经恢复。",
    ),
}
VOID = Sentence("The match is void, and counts for nothing.", "这场对局已作废，不计输赢。")
GIVEN = Sentence("Your points went up by {:,}.", "已为你补回{:,}分。")
TAKEN = Sentence("Your points went down by {:,}.", "已从你的账户扣回{:,}分。")
YOURS_STAY = Sentence("Your own points did not change.", "你的分数没有变动。")
MOVED = Sentence("These points moved: {}.", "分数调整如下：{}。")
NOTHING_MOVED = Sentence("No points had to move.", "无需调整分数。")
CORRECTED_APART = Sentence(
    "The points of this play have also been corrected apart from this complaint.", "这些分数已另行更正过。"
)
EXPIRED = Sentence(
    "The record of this match has expired, and is no longer kept.", "这场对局的牌谱已到期清除，不再保留。"
)


def reply_to(case: Case, scope: Scope) -> tuple[Sentence, Figures]:
    """The text, and the points that stand posted for the case, by seat."""
    return _reply(case, scope.book, scope.units, _checks(case, scope, _seat(case, scope.book)))


def reply_without_play(case: Case, book: Book) -> tuple[Sentence, Figures]:
    """The same once the match has expired: the outcome alone."""
    return _reply(case, book, book.units if case.whole else (), [EXPIRED])


def _reply(
    case: Case, book: Book, units: Iterable[int], checks: Iterable[Sentence]
) -> tuple[Sentence, Figures]:
    moved = reduce(plus, (move.points for move in posted_by(case, book)), ZEROS)
    seat = _seat(case, book)
    lines = [] if seat is None else [YOUR_SEAT.fill(SEAT.fill(seat))]
    lines += [*checks, *_outcome(case, book, units, seat, moved)]
    return Sentence("\n", "\n").joined(lines), moved


def _seat(case: Case, book: Book) -> int | None:
    return None if case.player is None else book.match.players.index(case.player)


def _checks(case: Case, scope: Scope, seat: int | None) -> Iterator[Sentence]:
    whole = case.whole
    if scope.deals and (whole or not scope.open):
        yield CHECKED_MATCH.fill(len(scope.deals)) if whole else CHECKED_DEAL.fill(scope.deals[0])
        yield from _found(scope, seat)
        closed = (note for note in scope.notes if note.seq <= scope.closed_through)
        noted = Counter((note.seat, note.what) for note in closed if note.what in NOTES)
        for (whose, what), times in noted.items():
            if whose is not None and seat in (None, whose):
                yield NOTES[what].fill(SEAT.fill(whose), times)
    if scope.replay.missing_seq and (whole or scope.open):
        yield GAP
    elif scope.open:
        yield NOT_OVER


def _found(scope: Scope, seat: int | None) -> Iterator[Sentence]:
    strays = {seq for seq in scope.units if scope.book.units[seq].first.stray}
    findings = [
        found
        for found in scope.findings
        if found.seq not in strays and (found.seq <= scope.closed_through or found.code == "wrong_settlement")
    ]
    for found in findings[:MOST_FINDINGS]:
        yield _worded(scope, found, seat)
    if len(findings) > MOST_FINDINGS:
        yield MORE_FOUND.fill(len(findings) - MOST_FINDINGS)
    if strays:
        yield STRAY
    elif not findings:
        yield NOTHING_FOUND
    if scope.unchecked:
        yield UNCHECKED


def _worded(scope: Scope, found: Finding, seat: int | None) -> Sentence:
    """A wrong payment is told in the player's own figures, where those were wrong."""
    game = game_named(scope.book.match.game)
    words = Sentence(*(game.word(found, language) for language in LANGUAGES))
    for settlement in scope.settlements:
        if settlement.settled_seq == found.seq:
            if seat is not None and settlement.paid and settlement.paid[seat] != settlement.points[seat]:
                words = PAID_WRONGLY.fill(settlement.paid[seat], settlement.points[seat])
            return FOUND.fill(settlement.deal, words)
    return FOUND.fill(max([1, *(deal for seq, deal in scope.deal_from.items() if seq <= found.seq)]), words)


def _outcome(
    case: Case, book: Book, units: Iterable[int], seat: int | None, moved: Figures
) -> Iterator[Sentence]:
    yield OUTCOMES[case.status]
    if book.voided_by:
        yield VOID
    if case.status == "upheld" and not any(moved):
        yield NOTHING_MOVED
    elif any(moved) and seat is None:
        each = Sentence("{} {:+,}", "{} {:+,}")
        yield MOVED.fill(COMMA.joined(each.fill(SEAT.fill(at), by) for at, by in enumerate(moved) if by))
    elif any(moved) and seat is not None:
        yield (GIVEN if moved[seat] > 0 else TAKEN).fill(abs(moved[seat])) if moved[seat] else YOURS_STAY
    others = (c for seq in units for c in book.units[seq].corrections)
    if any(any(c.change.points) and c.reason not in (case.stream, book.voided_by) for c in others):
        yield CORRECTED_APART
