"""The schemas of all games as one definition: which of them reads an object, and what it makes of it."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from marshmallow import ValidationError, missing

from events.games import GAME_NAMES, of_each_game
from events.languages import Sentence
from events.model.fields import Choice, Inside
from events.model.hints import clipped, shown, unknown
from events.model.limits import MAX_PROBLEMS_IN_EVENT
from events.model.malformed import Malformed, Problem
from events.model.schemas import EVENT_SCHEMAS, EventSchema, StartedSchema
from events.model.types import Event

_OF_GAME: dict[str, list[EventSchema]] = {
    game: [kind() for kind in kinds] for game, kinds in of_each_game("schemas", "EVENT_SCHEMAS").items()
}
_STARTED = {game: s for game, schemas in _OF_GAME.items() for s in schemas if isinstance(s, StartedSchema)}
SCHEMAS = [*(schema for schemas in _OF_GAME.values() for schema in schemas), *(k() for k in EVENT_SCHEMAS)]

_TYPE = Choice(dict.fromkeys(schema.tag for schema in SCHEMAS), "type", required=True)
_GAME = Choice(GAME_NAMES, "game", required=True)
_COMMON = EventSchema(exclude=["type"])


def load_by_schema(value: object) -> Event:
    """The event that a parsed JSON value is. Raises Malformed, with all that is wrong with it."""
    if not isinstance(value, dict):
        why = Sentence(
            "expected an event, which is a JSON object, got {}", "应为一个事件（JSON 对象），实际是 {}"
        )
        raise Malformed([Problem(why.fill(shown(value)))])
    refusals = []
    for schema in _candidates(value):
        try:
            event: Event = schema.load(value)
        except ValidationError as error:
            refusals.append(list(_flatten(error.messages)))
        else:
            return event
    # The game whose schema finds the least to refuse is the one that was meant.
    problems = min(refusals, key=len)
    raise Malformed(problems[:MAX_PROBLEMS_IN_EVENT], more=max(0, len(problems) - MAX_PROBLEMS_IN_EVENT))


def option_problems(game: str, options: Mapping[str, Any]) -> list[Problem]:
    """What is wrong with each option by itself; whether they go together depends on a match's others."""
    known = cast(Inside, _STARTED[game].fields["options"]).shape.by_key()
    messages: dict[str, Any] = {}
    for name, value in options.items():
        try:
            known[name].deserialize(value)
        except KeyError:
            messages[name] = [unknown("option", name, tuple(known))]
        except ValidationError as error:
            messages[name] = error.messages
    return list(_flatten(messages, "options"))


def _candidates(value: dict[str, Any]) -> list[EventSchema]:
    """The schemas that could read `value`."""
    tag = _choose(_TYPE, "type", value)
    schemas = [schema for schema in SCHEMAS if schema.tag == tag]
    if isinstance(schemas[0], StartedSchema):
        return [_STARTED[_choose(_GAME, "game", value)]]
    # A game's schema that extends a shared one reads all that the shared one does.
    return [s for s in schemas if not any(other is not s and isinstance(other, type(s)) for other in schemas)]


def _choose(choice: Choice, key: str, value: dict[str, Any]) -> str:
    """A field that picks the schema. Without it, only the fields that every event has can be judged."""
    try:
        chosen: str = choice.deserialize(value.get(key, missing))
    except ValidationError as error:
        common = _COMMON.validate({name: value[name] for name in _COMMON.fields if name in value})
        raise Malformed(_flatten({**common, key: error.messages})) from None
    return chosen


def _flatten(messages: Any, path: str = "") -> Iterator[Problem]:
    if not isinstance(messages, dict):
        yield from (Problem(message, field=path or None) for message in messages)
        return
    for key, inner in messages.items():
        if isinstance(key, int):
            yield from _flatten(inner, f"{path}[{key}]")
        else:
            yield from _flatten(inner, f"{path}.{clipped(key)}" if path else clipped(key))
