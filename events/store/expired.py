"""Matches whose play has expired, and the decisions that say so."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from events.languages import Sentence
from events.refusals import Gone
from events.store.database import Connection
from events.store.decisions import Decision, read_numbered

# A condition on a row of `matches`.
IS_EXPIRED = "EXISTS (SELECT FROM packs WHERE packs.match_no = no AND expired_by IS NOT NULL)"

LEFT_OUT = Sentence(
    "Matches left out, since their play has expired: {:,}.", "有 {:,} 场对局的牌谱已到期清除，未计入。"
)
UNDECIDED = "its play is marked as expired, but no decision says so"
GONE = Sentence(
    "the play of match {!r} has expired and was removed; its points stay in the ledger",
    "对局 {!r} 的牌谱已到期清除；其分数仍保留在账目中",
)


class DroppedFinding(NamedTuple):
    """A finding less its facts, which may name cards."""

    seq: int
    at: datetime
    code: str
    rule: str
    seat: int | None
    # The `seq` of the next `dealt`: no correction from there on answers for this finding.
    next_deal: int | None = None


class DroppedMatch(Struct, frozen=True, omit_defaults=True):
    """What the play said of a match, for its rows to be checked against and made anew from."""

    match: str
    game: str
    room: str
    players: list[str]
    at: datetime
    # It had every `seq` from 1 to this.
    events: int
    rules_version: int
    deals: int
    ended: bool
    verdict: str
    findings: tuple[DroppedFinding, ...] = ()


class Dropped(Decision, frozen=True, kw_only=True, tag="play_dropped"):
    """One lot of an expiry. It is alone in its stream, which the matches' packs name."""

    expiry: str
    matches: list[DroppedMatch]


_read = msgspec.json.Decoder(Dropped).decode


def expired_among(connection: Connection, numbers: Iterable[int]) -> set[int]:
    query = "SELECT match_no FROM packs WHERE match_no = ANY(%s::bigint[]) AND expired_by IS NOT NULL"
    return {no for (no,) in connection.execute(query, [list(numbers)])}


def hold_play(connection: Connection, numbers: Iterable[int]) -> set[int]:
    """Keep these matches from expiring until the transaction ends, and give those that have already.

    Only an expiry takes a lock that this one conflicts with, so it never waits for scoring.
    """
    query = "SELECT FROM progress WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no FOR KEY SHARE"
    listed = list(numbers)
    connection.execute(query, [listed])
    return expired_among(connection, listed)


def read_dropped(connection: Connection, numbers: Iterable[int]) -> dict[int, DroppedMatch | None]:
    """What was recorded of each of these matches that has expired; None if no decision names it."""
    query = """
        SELECT no, match, expired_by FROM packs JOIN matches ON no = match_no
        WHERE match_no = ANY(%s::bigint[]) AND expired_by IS NOT NULL
    """
    marked = connection.execute(query, [list(numbers)]).fetchall()
    lines = read_numbered(connection, ((stream, 1) for *_, stream in marked)) if marked else {}
    named = {(stream, one.match): one for (stream, _), line in lines.items() for one in _matches_in(line)}
    return {no: named.get((stream, match)) for no, match, stream in marked}


def refuse_expired(connection: Connection, no: int) -> None:
    if expired_among(connection, [no]):
        raise gone(connection, no)


def gone(connection: Connection, no: int) -> Gone:
    """The refusal for whoever asks for an expired match's play."""
    [(match,)] = connection.execute("SELECT match FROM matches WHERE no = %s", [no])
    return Gone(GONE.fill(match), match=match)


def _matches_in(line: bytes | None) -> list[DroppedMatch]:
    try:
        return _read(line or b"").matches
    except (msgspec.DecodeError, UnicodeError):
        return []
