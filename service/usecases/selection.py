"""Which matches and which player a request means."""

from collections.abc import Sequence
from dataclasses import dataclass

from events.languages import COMMA, Sentence
from events.refusals import Invalid
from events.store.database import Connection
from events.store.selection import Selection, select_matches
from projections.ledger.rooms import period
from projections.matches.names import players_called
from service.usecases.caller import Caller

NAMESAKES_SHOWN = 20
NAMESAKES = Sentence(
    "{count:,} players are called {name!r}; give an id: {ids}",
    "有 {count:,} 名玩家叫 {name!r}，请改用玩家编号：{ids}",
)


@dataclass(frozen=True, slots=True)
class Chosen:
    """A selection as typed: a player may be a name, a match a replay code, and a time a bare date."""

    room: str | None = None
    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    matches: Sequence[str] = ()


def select(caller: Caller, connection: Connection, chosen: Chosen) -> Selection:
    """What was chosen, within the key's rooms."""
    if chosen.room is not None:
        caller.check_room(chosen.room)
    matches = [caller.match(connection, match, or_code=True).match for match in chosen.matches]
    player = None if chosen.player is None else player_meant(caller, connection, chosen.player)
    span = period(connection, chosen.room, chosen.since, chosen.until)
    rooms = caller.key.narrowed(chosen.room)
    return Selection(rooms, chosen.game, player, span.since, span.until, matches or None)


def player_meant(caller: Caller, connection: Connection, text: str) -> str:
    """The player with this id or, if none has played in the key's rooms, the only one there of this name."""

    def has_played(player: str) -> bool:
        return bool(select_matches(connection, Selection(caller.key.rooms, player=player), 0, 1))

    named = [player for player in players_called(connection, text) if player != text]
    if caller.key.rooms is not None:
        named = list(filter(has_played, named))
    if not named or has_played(text):
        return text
    if len(named) > 1:
        ids = COMMA.joined(named[:NAMESAKES_SHOWN])
        raise Invalid(NAMESAKES.fill(count=len(named), name=text, ids=ids), field="player")
    return named[0]
