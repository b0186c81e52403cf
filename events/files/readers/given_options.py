"""Game options that the user gives as `NAME=VALUE`, for records that leave them out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from events.languages import Sentence
from events.model.batch import Batch
from events.model.decode import decode
from events.model.hints import shown, unknown
from events.model.malformed import COLON, Malformed, Problem
from events.model.option_forms import options_of
from events.model.options import declared
from events.model.types import MatchStarted

# Each game's share of the options, by its name.
GivenOptions = Mapping[str, Mapping[str, Any]]

_NOT_A_PAIR = Sentence("expected NAME=VALUE, such as stake=10, got {}", "应为 名称=值，如 stake=10，实为 {}")
_WITH_GIVEN = Sentence("{}, with the options that were given", "{}（已填入所给选项）")
_read_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def options_typed(texts: Sequence[str]) -> GivenOptions:
    """The options in texts such as `cap=80`, or `gains=3,2,1; goal=T`. Raises Malformed."""
    if not texts:
        return {}
    from events.files.spelling import object_of

    typed: dict[str, Any] = {}
    for text in texts:
        pairs = object_of()(text)
        if not isinstance(pairs, dict):
            raise Malformed([Problem(_NOT_A_PAIR.fill(shown(text)), field="option")])
        typed |= pairs
    return options_by_game(typed)


def options_by_game(options: Mapping[str, Any]) -> GivenOptions:
    """An option goes to every game that has it. Raises Malformed for one that none has, or a bad value."""
    if not options:
        return {}
    from events.files.readers.respelling import GAMES
    from events.model.definition import option_problems

    names = {game: list(declared(options_of(game))) for game in GAMES}
    every_name = tuple(dict.fromkeys(name for known in names.values() for name in known))
    wrong = {name: unknown("option", name, every_name) for name in options if name not in every_name}
    given = {}
    for game, known in names.items():
        given[game] = GAMES[game].fields["options"](
            {name: options[name] for name in known if name in options}
        )
        for problem in option_problems(game, msgspec.json.decode(msgspec.json.encode(given[game]))):
            name = str(problem.field).removeprefix("options.")
            wrong[name] = COLON.joined([name, problem.message])
    if wrong:
        raise Malformed(Problem(message, field="option") for message in wrong.values())
    return given


def filled_in(batches: Iterator[Batch], given: GivenOptions) -> Iterator[Batch]:
    """The batches with `given` in each `match_started`. A record's own options stay; a capture's give way."""
    return (
        (batch if batch.undecoded else _filled_batch(batch, given) for batch in batches) if given else batches
    )


def _filled_batch(batch: Batch, given: GivenOptions) -> Batch:
    events, lines, problems = list(batch.events), list(batch.lines), list(batch.problems)
    for place, event in enumerate(events):
        if not isinstance(event, MatchStarted):
            continue
        own, wanted = msgspec.to_builtins(event.options) or {}, dict(given[event.game])
        merged = own | wanted if batch.foreign else wanted | own
        options = {name: value for name, value in merged.items() if value is not None}
        if options == own:
            continue
        line = msgspec.json.encode(_read_fields(lines[place]) | {"options": options})
        try:
            events[place], lines[place] = decode(line), line
        except Malformed as refusal:
            where: dict[str, Any] = {"source": batch.source, "line": batch.numbers[place]}
            problems += [replace(p, message=_WITH_GIVEN.fill(p.message), **where) for p in refusal.problems]
    return Batch(batch.source, events, lines, batch.numbers, problems, batch.foreign)
