"""An event as somebody wrote it, turned into the event that the record format means."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from events.files.columns import COLUMNS
from events.files.readers.times import instant
from events.files.spelling import Ambiguous, Speller, Spellings, embedded, flag, folded, list_of, number
from events.games import of_each_game
from events.model.decode import load
from events.model.ids import is_id
from events.model.malformed import Malformed
from events.model.types import Event

GAMES: dict[str, Spellings] = of_each_game("spellings", "SPELLINGS")

_SHARED_TYPES = {
    "match_started": ["开局", "对局开始"],
    "dealt": ["发牌"],
    "settled": ["结算"],
    "player_quit": ["退出"],
    "match_ended": ["结束", "对局结束"],
    "noted": ["备注"],
}
_TYPE_NAMED = {
    folded(name): kind
    for types in (_SHARED_TYPES, *(game.types for game in GAMES.values()))
    for kind, names in types.items()
    for name in (kind, *names)
}
_GAME_NAMED = {folded(name): game for game, spellings in GAMES.items() for name in (game, *spellings.names)}


def respelt(fields: Mapping[str, Any], zone: str | None) -> Event:
    """The event that these fields stand for. Raises Malformed, with every problem."""
    # A table that is dumped as JSON has every column in every row.
    fields = {name: value for name, value in fields.items() if value is not None or name not in COLUMNS}
    spellers = _spellers(_game_of(fields))
    match = fields.get("match")
    match = match if isinstance(match, str) and is_id(match) else None
    spelt, problems = {}, []
    for name, value in fields.items():
        try:
            if name == "at":
                spelt[name] = instant(value, zone)
            else:
                spelt[name] = spellers[name](value) if name in spellers else value
        except Ambiguous as doubt:
            problems.append(doubt.problem(name))
    try:
        event = load(spelt)
        if not problems:
            return event
    except Malformed as refusal:
        doubted = {problem.field for problem in problems}
        problems += [problem for problem in refusal.problems if problem.field not in doubted]
    raise Malformed(replace(problem, match=match) for problem in problems)


def is_type(text: str) -> bool:
    return folded(text) in _TYPE_NAMED


def _game_of(fields: Mapping[str, Any]) -> str:
    """The game that the event names, or else the one that has most of its fields."""
    named = fields.get("game")
    if isinstance(named, str) and folded(named) in _GAME_NAMED:
        return _GAME_NAMED[folded(named)]
    return max(GAMES, key=lambda game: len(fields.keys() & GAMES[game].fields.keys()))


def _looked_up(names: Mapping[str, str]) -> Speller:
    def spell(value: Any) -> Any:
        return (names.get(value) or names.get(folded(value), value)) if isinstance(value, str) else value

    return spell


def _players(value: Any) -> Any:
    """Ids may hold spaces and full-width forms, so only the first kind of separator found splits them."""
    value = embedded(value)
    if not isinstance(value, str) or value.startswith("["):
        return value
    mark = next((mark for mark in "\n|;；、,，" if mark in value), None)
    return [player.strip() for player in value.split(mark)]


@cache
def _spellers(game: str) -> dict[str, Speller]:
    return {
        "seq": number,
        "type": _looked_up(_TYPE_NAMED),
        "game": _looked_up(_GAME_NAMED),
        "players": _players,
        "seat": number,
        "points": list_of(number),
        "funds": list_of(number),
        "expired": flag,
        "meta": embedded,
        **GAMES[game].fields,
    }
