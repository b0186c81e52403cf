"""Open deals: who may see their cards, and what is withheld from everyone else."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec
import psycopg

from events.languages import Sentence
from events.refusals import Forbidden, Gone, Unavailable
from events.store.database import Connection
from events.store.matches import StoredMatch
from events.store.recording import record
from projections.replay import closed_deals
from service.access.access_log import STREAM, Look
from service.access.keys import Key

Answer = TypeVar("Answer")

WITHHELD = Sentence("The details are hidden until this deal is over.", "本局结束后才能查看详情。")
UNREAD = Sentence(
    "The details are hidden while the archive can't be read.", "归档暂时无法读取，恢复后才能查看详情。"
)
IN_A_DEAL = Sentence(
    "after seq {closed}, match {match!r} is in a deal that is not over: "
    "only an auditor or an operator may see its cards",
    "对局 {match!r} 在 seq {closed} 之后的一局尚未结束，只有审计员或管理员可以查看其中的牌",
)
IN_PLAY = Sentence(
    "match {match!r} is still being played, and its events have `meta`, which may hold a shuffle's seed: "
    "only an auditor or an operator may see them whole",
    "对局 {match!r} 仍在进行，其事件带有 meta（可能含洗牌种子），只有审计员或管理员可以查看完整事件",
)

_read_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def closed_through(connection: Connection, match: StoredMatch) -> int:
    """The last `seq` whose cards any key may see."""
    return _unless_unreplayable(lambda: closed_deals.closed_through(connection, match), 1)


def admit(connection: Connection, key: Key, match: StoredMatch, seq: int, what: str, closed: int) -> None:
    """Refuse `key` the cards as of `seq`, which is later than `closed`, or else record its look."""
    if not key.sees_open_deals:
        raise refusal(match, closed)
    record(connection, STREAM, Look(key=key.id, match=match.match, room=match.room, seq=seq, what=what))


def refusal(match: StoredMatch, closed: int) -> Forbidden:
    message = IN_A_DEAL.fill(closed=closed, match=match.match)
    return Forbidden(message, match=match.match, closed_through=closed)


def withholds_meta(connection: Connection, key: Key, match: StoredMatch, lines: Iterable[bytes]) -> bool:
    """Whether these lines have a `meta` that `key` may not see: a seed there would give every later deal."""
    if key.sees_open_deals or not any("meta" in _read_fields(line) for line in lines):
        return False
    return _unless_unreplayable(lambda: closed_deals.is_in_play(connection, match), True)


def less_meta(line: bytes) -> bytes:
    fields = _read_fields(line)
    return line if fields.pop("meta", None) is None else msgspec.json.encode(fields)


def _unless_unreplayable(replay: Callable[[], Answer], otherwise: Answer) -> Answer:
    """A match that makes replay fail counts as open, so that an auditor can still take its record out."""
    try:
        return replay()
    except (psycopg.Error, Unavailable, Gone):
        raise
    except Exception:
        return otherwise
