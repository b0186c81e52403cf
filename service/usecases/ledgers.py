"""Reading a player's ledger, as a page or a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, get_args
from zoneinfo import ZoneInfo

from events.languages import Language
from events.store.database import Connection
from projections.ledger.accounts import Position, balance_of, entries_for, is_known
from projections.ledger.decisions import Cause, Kind
from projections.ledger.rooms import period, time_zone
from projections.matches.names import names_of
from service.usecases.caller import Caller
from service.usecases.selection import player_meant
from service.usecases.sheets import Sheet, every_row

__all__ = ["CAUSES", "KINDS", "Ledger", "Position", "Wanted", "ledger_sheet", "read_ledger"]

KINDS: tuple[Kind, ...] = get_args(Kind)
CAUSES: tuple[Cause, ...] = get_args(Cause)
SHEET_COLUMNS = (
    *("player", "name", "at", "room", "game", "match", "seq"),
    *("kind", "points", "cause", "reason", "text", "posted_at"),
)


@dataclass(frozen=True, slots=True)
class Wanted:
    """Whose entries, and which, as typed. A period narrows the entries, and not the balance."""

    player: str
    room: str | None = None
    since: str | None = None
    until: str | None = None
    newest_first: bool = False
    language: Language = "en"
    # Whether `player` may be a display name.
    or_name: bool = False


@dataclass(frozen=True, slots=True)
class Ledger:
    # `player`, `name`, `known`, `balance` and `due`.
    account: dict[str, Any]
    entries: list[tuple[Position, dict[str, Any]]]
    zone: ZoneInfo


def read_ledger(caller: Caller, wanted: Wanted, after: Position | None, limit: int) -> Ledger:
    rooms = caller.key.narrowed(wanted.room)
    with caller.database.snapshot() as connection:
        player = player_meant(caller, connection, wanted.player) if wanted.or_name else wanted.player
        balance, due = balance_of(connection, player, rooms)
        entries = _entries(caller, connection, player, wanted, after, limit)
        name = names_of(connection, [player], caller.key.rooms).get(player)
        known = bool(entries) or is_known(connection, player, rooms)
        account = {"player": player, "name": name, "known": known, "balance": balance, "due": due}
        return Ledger(account, entries, time_zone(connection, wanted.room))


def ledger_sheet(caller: Caller, wanted: Wanted) -> Sheet:
    """Every entry as of one moment, with its times in the room's zone."""
    ledger = read_ledger(caller, wanted, None, 0)
    player = ledger.account["player"]

    def rows() -> Iterator[dict[str, Any]]:
        with caller.database.snapshot() as connection:

            def page(after: Position | None, limit: int) -> list[tuple[Position, dict[str, Any]]]:
                return _entries(caller, connection, player, wanted, after, limit)

            for _, entry in every_row(page, itemgetter(0)):
                yield (
                    ledger.account
                    | entry
                    | {at: entry[at].astimezone(ledger.zone) for at in ("at", "posted_at")}
                )

    return Sheet(f"ledger-{player}", SHEET_COLUMNS, rows())


def _entries(
    caller: Caller, connection: Connection, player: str, wanted: Wanted, after: Position | None, limit: int
) -> list[tuple[Position, dict[str, Any]]]:
    rooms, span = (
        caller.key.narrowed(wanted.room),
        period(connection, wanted.room, wanted.since, wanted.until),
    )
    return entries_for(
        connection,
        player,
        rooms,
        span,
        after,
        limit,
        newest_first=wanted.newest_first,
        language=wanted.language,
    )
