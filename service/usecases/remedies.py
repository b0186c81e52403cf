"""Upholding, rejecting and reversing a dispute. Each first scores what is stored of its match."""

from collections.abc import Iterator
from contextlib import contextmanager

from events.languages import Sentence
from events.refusals import Conflict, Forbidden
from events.store.database import Connection
from events.store.matches import StoredMatch, find_match, lock_matches
from projections.disputes.case import Case, Previewed, Rejected, Reversed, Status, Upheld, find_case
from projections.disputes.merits import renewed_answer
from projections.disputes.remedy import reversing, upholding
from projections.disputes.scope import scope_of
from projections.disputes.showing import Shown, changes
from projections.ledger.book import read_books
from projections.ledger.decisions import Figures as Figures
from service.usecases.caller import Caller
from service.usecases.disputes import SET_ASIDE, held, shown, take_step
from workers.ledger.posting import post
from workers.ledger.up_to_date import bring_up_to_date

OPERATORS_ONLY = Sentence(
    "upholding needs the role operator; an auditor may send dry_run: true",
    "判定成立需要管理员密钥；审计员可以传 dry_run: true 预览",
)
MOVED = Sentence(
    "the ledger has moved since the dry run; nothing was posted: run it again",
    "预览之后账目已有变动，因此没有入账。请重新预览",
)


def uphold(
    caller: Caller,
    case_id: str,
    points: Figures | None = None,
    text: str | None = None,
    *,
    dry_run: bool = False,
    seen: int | None = None,
) -> Shown:
    """Score what the case covers anew, by the rules or with `points`.

    `seen` is the version of the dry run that the caller saw; without it, that of its key's latest.
    """
    if not dry_run and caller.key.role != "operator":
        raise Forbidden(OPERATORS_ONLY)
    key = caller.key.id
    with _up_to_date(caller, case_id, "open") as (connection, case, match):
        scope = scope_of(connection, match, case.opened.seq)
        remedy = upholding(case, scope, points, key)
        if dry_run:
            case = take_step(
                connection, case_id, Previewed(key=key, version=remedy.version, moves=remedy.moves)
            )
        elif (case.version_seen_by(key) if seen is None else seen) not in (None, remedy.version):
            raise Conflict(MOVED, stale=True)
        else:
            answer = renewed_answer(connection, scope, case)
            case = take_step(
                connection, case_id, Upheld(key=key, text=text, moves=remedy.moves, answer=answer)
            )
            post(connection, [(scope.stored, remedy.decisions)])
    return shown(caller, case)


def reject(caller: Caller, case_id: str, text: str | None = None) -> Shown:
    with _up_to_date(caller, case_id, "open") as (connection, case, match):
        answer = renewed_answer(connection, scope_of(connection, match, case.opened.seq), case)
        case = take_step(connection, case_id, Rejected(key=caller.key.id, text=text, answer=answer))
    return shown(caller, case)


def reverse(
    caller: Caller, case_id: str, text: str | None = None, *, dry_run: bool = False, seen: int | None = None
) -> Shown:
    """A dry run records nothing. It gives the `changes` that it would post, and their `version`."""
    with _up_to_date(caller, case_id, "upheld") as (connection, case, match):
        book = read_books(connection, [match])[match.no]
        remedy = reversing(case, book, caller.key.id)
        if not dry_run:
            if seen not in (None, remedy.version):
                raise Conflict(MOVED, stale=True)
            case = take_step(connection, case_id, Reversed(key=caller.key.id, text=text, moves=remedy.moves))
            post(connection, [(book, remedy.decisions)])
    preview = {"changes": changes(remedy.moves, match), "version": remedy.version} if dry_run else {}
    return shown(caller, case) | preview


@contextmanager
def _up_to_date(
    caller: Caller, case_id: str, status: Status
) -> Iterator[tuple[Connection, Case, StoredMatch]]:
    """Holds the case and its match's book."""
    with caller.database.connection() as connection:
        case = find_case(connection, case_id, caller.key.rooms)
        case.must_be(status)
        match = find_match(connection, case.opened.match)
    # A `settled` that no worker has reached may be what is disputed.
    if any(behind.error for behind in bring_up_to_date(caller.database, [match.no])):
        raise Conflict(SET_ASIDE.fill(match.match), match=match.match)
    with held(caller, case_id) as (connection, case):
        case.must_be(status)
        lock_matches(connection, [match.no])
        yield connection, case, match
