"""A room's rewards and standings, as a page or a sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from projections.ledger.rewards import COLUMNS, MEASURES, Measure, rewards
from projections.ledger.rooms import period
from projections.matches.names import with_names
from service.usecases.caller import Caller
from service.usecases.sheets import Sheet

__all__ = ["MEASURES", "Counting", "Measure", "account_rows", "read_rewards", "rewards_sheet"]


@dataclass(frozen=True, slots=True)
class Counting:
    """What is counted, as typed. With `by`, the list is ranked."""

    since: str | None = None
    until: str | None = None
    game: str | None = None
    by: Measure | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return (*(["rank"] if self.by else []), "player", "name", *COLUMNS[1:])


def read_rewards(
    caller: Caller,
    room: str,
    counting: Counting,
    after: str | tuple[int, str] | None = None,
    limit: int | None = None,
) -> dict[str, Any]:
    """The house's share, and the `items` after a player or, if ranked, a figure and a player."""
    caller.check_room(room)
    with caller.database.connection() as connection:
        span = period(connection, room, counting.since, counting.until)
        found = rewards(connection, room, span, after, limit, game=counting.game, by=counting.by)
        return {"room": room, **found.share.shown(), "items": with_names(connection, found.items)}


def rewards_sheet(caller: Caller, room: str, counting: Counting) -> Sheet:
    found = read_rewards(caller, room, counting)
    name = f"{'standings' if counting.by else 'rewards'}-{room}"
    return Sheet(name, ("account", *counting.columns), account_rows(found["items"], found))


def account_rows(items: Sequence[Mapping[str, Any]], share: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The players, then the house. Its row makes points, tax, fee, prizes and grants each sum to zero."""
    yield from ({"account": "player", **item} for item in items)
    parts = {name: -share[name] for name in ("tax", "fee", "prizes", "grants")}
    yield {"account": "house", "points": share["house"] + share["prizes"] + share["grants"], **parts}
