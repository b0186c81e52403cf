"""Opening a dispute, adding to it, and reading it, its reply and the list of them."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any

from events.languages import LANGUAGES, Language, Sentence
from events.refusals import Conflict, Forbidden, Gone, Invalid, NotFound
from events.seal.due_runs import hurry
from events.store.database import Connection
from events.store.decisions import lock_stream
from events.store.expired import expired_among, gone, hold_play
from events.store.matches import StoredMatch, find_match
from events.store.recording import record
from projections.disputes import showing
from projections.disputes.case import CASES, Case, Noted, Opened, Reassigned, Step, find_case, list_cases
from projections.disputes.case import STATUSES as STATUSES
from projections.disputes.merits import Answer, answer_to, last_seq_shown, no_answer_yet, renewed_answer
from projections.disputes.reply import reply_to, reply_without_play
from projections.disputes.scope import scope_of
from projections.disputes.showing import STEP_NAMES as STEP_NAMES
from projections.disputes.showing import Shown as Shown
from projections.ledger.book import read_books
from projections.matches.names import players_called, with_names
from projections.matches.replay_codes import match_meant
from service.usecases.caller import Caller
from service.usecases.collusion import rank_pairs
from service.usecases.hidden_cards import showing_cards
from service.usecases.histories import with_key_labels
from service.usecases.selection import Chosen, player_meant
from service.usecases.sheets import Sheet, every_row
from workers.ledger.up_to_date import bring_up_to_date, held_up

COLUMNS = ("id", "status", "opened_at", "room", "match", "seq", "void", "player", "name", "ticket", "text")

BLANK = Sentence("text: must not be blank", "text：不能为空")
NOT_SEATED = Sentence("{}: {!r} did not sit at match {!r}", "{}：{!r} 没有参加对局 {!r}")
STAFF_ONLY = Sentence("{}: this needs the role auditor or operator", "{}：需要审计员或管理员密钥")
TICKET_TAKEN = Sentence(
    "ticket {!r} belongs to dispute {}, whose `{}` is another",
    "工单号 {!r} 已属于申诉 {}，而两者的 `{}` 不同",
)
NO_SUCH_RESULT = Sentence(
    "collusion: room {room!r} has no result {signal!r} from {giver!r} to {taker!r} in that period",
    "collusion：该时间段内，房间 {room!r} 没有 {giver!r} 对 {taker!r} 的 {signal!r} 结果",
)
SET_ASIDE = Sentence(
    "match {!r} is set aside, so its play can't be checked; retry it from the status page first",
    "对局 {!r} 已被搁置，无法核对；请先在状态页重试",
)


@dataclass(frozen=True, slots=True)
class Complaint:
    # An id or a replay code.
    match: str
    text: str
    # Any event of the disputed deal; None is the whole match.
    seq: int | None = None
    player: str | None = None
    void: bool = False
    ticket: str | None = None
    # A collusion result's `giver`, `taker` and `signal`, and the `since` and `until` that it was found over.
    collusion: Mapping[str, str] | None = None


def open_dispute(caller: Caller, complaint: Complaint) -> tuple[Shown, bool]:
    """The case, and whether it is new: the same complaint under the same ticket is opened once."""
    if not complaint.text.strip():
        raise Invalid(BLANK, field="text")
    for name in "void", "collusion":
        if getattr(complaint, name) and not caller.key.sees_open_deals:
            raise Forbidden(STAFF_ONLY.fill(name), field=name)
    with caller.database.connection() as connection:
        match = caller.match(connection, complaint.match, or_code=True)
        asked: dict[str, Any] = {
            "match": match.match,
            "seq": 1 if complaint.void and complaint.seq is None else complaint.seq,
            "text": complaint.text,
            "player": _seated(connection, match, complaint.player),
            "void": complaint.void,
        }
        case = _under_ticket(caller, connection, complaint.ticket, match, asked)
        hurry(connection, match.no)
    new = False
    if case is None:
        bring_up_to_date(caller.database, [match.no])
        lead = _collusion_result(caller, match, complaint.collusion) if complaint.collusion else None
        with caller.database.transaction() as connection:
            if complaint.ticket is not None:
                lock_stream(connection, f"ticket:{complaint.ticket}")
            case = _under_ticket(caller, connection, complaint.ticket, match, asked)
            if new := case is None:
                if hold_play(connection, [match.no]):
                    raise gone(connection, match.no)
                opened = Opened(
                    key=caller.key.id,
                    room=match.room,
                    answer=_first_answer(connection, match, asked["seq"]),
                    ticket=complaint.ticket,
                    collusion=lead,
                    **asked,
                )
                case = take_step(connection, secrets.token_hex(6), opened)
        caller.wake("seal")
    assert case
    return showing.receipt(case) if caller.key.role == "server" else shown(caller, case), new


def note(caller: Caller, case_id: str, text: str) -> Shown:
    with held(caller, case_id) as (connection, _):
        case = take_step(connection, case_id, Noted(key=caller.key.id, text=text))
    return shown(caller, case)


def reassign(caller: Caller, case_id: str, player: str | None) -> Shown:
    """Correct who complains."""
    with held(caller, case_id) as (connection, case):
        player = _seated(connection, find_match(connection, case.opened.match), player)
        if player != case.player:
            case = take_step(connection, case_id, Reassigned(key=caller.key.id, player=player))
    return shown(caller, case)


def read_dispute(caller: Caller, case_id: str) -> Shown:
    with caller.database.connection() as connection:
        case = find_case(connection, case_id, caller.key.rooms)
    return shown(caller, case)


def read_reply(caller: Caller, case_id: str, language: Language) -> Shown:
    """What the player may be told. `points` is what the case has moved for the one who complains."""
    with caller.database.snapshot() as connection:
        case = find_case(connection, case_id, caller.key.rooms)
        match = find_match(connection, case.opened.match)
        if _is_set_aside(connection, match):
            raise Conflict(SET_ASIDE.fill(match.match), match=match.match)
        if expired_among(connection, [match.no]):
            text, moved = reply_without_play(case, read_books(connection, [match])[match.no])
        else:
            text, moved = reply_to(case, scope_of(connection, match, None if case.whole else case.opened.seq))
    points = None if case.player is None else moved[match.players.index(case.player)]
    return showing.receipt(case) | {"text": text.say(language), "points": points}


def list_disputes(
    caller: Caller, filters: Mapping[str, Any], before: tuple[datetime, str] | None, limit: int
) -> list[Shown]:
    """Newest first, by `status`, `room`, `ticket`, `match` or its replay code, and `player` or their name."""
    equal = dict(filters)
    with caller.database.connection() as connection:
        if equal.get("player"):
            equal["player"] = player_meant(caller, connection, equal["player"])
        if equal.get("match"):
            try:
                equal["match"] = match_meant(connection, equal["match"]).match
            except NotFound:
                return []
        cases = list_cases(connection, equal, caller.key.rooms, before, limit)
        return with_names(connection, [showing.heading(c, staff=caller.key.sees_open_deals) for c in cases])


def disputes_sheet(caller: Caller, filters: Mapping[str, Any]) -> Sheet:
    rows = every_row(
        lambda before, limit: list_disputes(caller, filters, before, limit), itemgetter("opened_at", "id")
    )
    return Sheet("disputes", COLUMNS, rows)


def shown(caller: Caller, case: Case) -> Shown:
    """A case with its answer renewed, and with how the disputed play stands now."""
    try:
        return _with_play(caller, case)
    except Gone:
        with caller.database.connection() as connection:
            match = find_match(connection, case.opened.match)
            return _described(caller, connection, case, match) | {"expired": True}


def _with_play(caller: Caller, case: Case) -> Shown:
    with showing_cards(caller, case.opened.match, "disputes") as cards:
        connection, match = cards.connection, cards.match
        told = _described(caller, connection, case, match)
        if not _is_set_aside(connection, match):
            scope = scope_of(connection, match, case.opened.seq)
            told["standing"] = showing.standing(case, scope)
            if answer := renewed_answer(connection, scope, case):
                told |= {"answer": answer, "renewed": True}
        cards.through = last_seq_shown(told["answer"], case.opened.seq)
        return told


def _described(caller: Caller, connection: Connection, case: Case, match: StoredMatch) -> Shown:
    told = showing.describe(case, match, staff=caller.key.sees_open_deals)
    told |= {"standing": None, "steps": with_key_labels(connection, told["steps"])}
    return with_names(connection, [told])[0]


@contextmanager
def held(caller: Caller, case_id: str) -> Iterator[tuple[Connection, Case]]:
    """A transaction in which no one else takes a step in this case."""
    with caller.database.transaction() as connection:
        lock_stream(connection, find_case(connection, case_id, caller.key.rooms).stream)
        yield connection, find_case(connection, case_id)
    caller.wake("seal")


def take_step(connection: Connection, case_id: str, step: Opened | Step) -> Case:
    record(connection, f"case:{case_id}", step)
    CASES.refresh(connection, f"case:{case_id}")
    return find_case(connection, case_id)


def _first_answer(connection: Connection, match: StoredMatch, seq: int | None) -> Answer:
    """A complaint is taken even on a match that is set aside, which is not replayed."""
    if _is_set_aside(connection, match):
        return no_answer_yet(connection, match, seq)
    return answer_to(connection, scope_of(connection, match, seq), seq)


def _is_set_aside(connection: Connection, match: StoredMatch) -> bool:
    return any(behind.error for behind in held_up(connection, [match.no]))


def _seated(connection: Connection, match: StoredMatch, text: str | None) -> str | None:
    """The player at this table with this id or name."""
    if text is None or text in match.players:
        return text
    named = set(players_called(connection, text)) & set(match.players)
    if len(named) != 1:
        raise Invalid(NOT_SEATED.fill("player", text, match.match), field="player")
    return named.pop()


def _collusion_result(caller: Caller, match: StoredMatch, named: Mapping[str, str]) -> Shown:
    """The result as it stands now, with its `text` in each language."""
    pair = {name: named[name] for name in ("giver", "taker", "signal")}
    for player in pair["giver"], pair["taker"]:
        if player not in match.players:
            raise Invalid(NOT_SEATED.fill("collusion", player, match.match), field="collusion")
    chosen = Chosen(match.room, None, pair["giver"], named.get("since"), named.get("until"))
    found = {
        language: result
        for language in LANGUAGES
        for result in rank_pairs(caller, chosen, language, named=False)["items"]
        if pair.items() <= result.items()
    }
    if len(found) < len(LANGUAGES):
        raise Invalid(NO_SUCH_RESULT.fill(room=match.room, **pair), field="collusion")
    kept = {name: found["en"][name] for name in ("suspicious", "p_value", "examples")}
    return {**named, **kept, "text": {language: result["text"] for language, result in found.items()}}


def _under_ticket(
    caller: Caller, connection: Connection, ticket: str | None, match: StoredMatch, asked: dict[str, Any]
) -> Case | None:
    """A ticket is unique in a room, so a retry may come with a new key, and unique among one key's cases."""
    for case in list_cases(connection, {"ticket": ticket}, caller.key.rooms, None, None) if ticket else ():
        if case.opened.room == match.room or case.opened.key == caller.key.id:
            for name, value in asked.items():
                if getattr(case.opened, name) != value:
                    raise Conflict(TICKET_TAKEN.fill(ticket, case.id, name), field=name, dispute=case.id)
            return case
    return None
