"""Replaying some matches under changed options, by the games' own tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from events.model.option_forms import options_of
from events.model.options import HallOptions, Option, declared, given_in
from events.model.types import MatchStarted
from projections.games import game_named
from projections.games.fitting import Changes, Record
from projections.games.table import Finding

Started = TypeVar("Started", bound=MatchStarted)
# Called between steps of long work.
Pause = Callable[[], None]

# A number with no more values than this is tried at each.
SHORT_RANGE = 21


def started_under(started: Started, changes: Mapping[str, Any]) -> Started | None:
    """`started` with these changes to its options, or None if no record could have the result."""
    fields = msgspec.to_builtins(started) | {"options": given_in(started.options) | dict(changes)}
    try:
        return msgspec.convert(fields, type(started))
    except msgspec.ValidationError:
        return None


def findings_under(record: Record, changes: Changes, *, cited: bool = True) -> list[Finding]:
    """A match keeps its own options if the changes don't go with them.

    Without `cited` it is quicker, and a wrong result's finding may not name the rule that explains it.
    """
    started = (started_under(record.started, changes) if changes else None) or record.started
    table = game_named(started.game).table(started)
    table.cites_misreadings = cited
    table.replay(record.events)
    return table.findings


def listed_values(option: Option) -> Sequence[Any]:
    """All of an option's values, if they are few."""
    if option.kind == "number" and option.most - option.least < SHORT_RANGE:
        return range(option.least, option.most + 1)
    return (False, True) if option.kind == "flag" else tuple(option.values)


def other_values(option: Option, value: Any) -> Iterator[Any]:
    """Values to hold this one against, the default first: all of a few, or a number's neighbours."""
    yield None
    if few := listed_values(option):
        yield from few
    elif isinstance(value, int):
        yield from (value - 1, value + 1)
    elif isinstance(value, tuple):
        for place, figure in enumerate(value):
            yield from ((*value[:place], figure + step, *value[place + 1 :]) for step in (-1, 1))


class Trials:
    """Matches of one game that were recorded with the same options."""

    def __init__(self, records: Sequence[Record], pause: Pause = lambda: None) -> None:
        self.records, self.pause = records, pause
        self.game = records[0].started.game
        self.declared = declared(options_of(self.game))
        self._counts: dict[tuple[HallOptions, bool], list[int]] = {}

    def in_force(self, changes: Changes) -> HallOptions | None:
        started = started_under(self.records[0].started, changes)
        return None if started is None else options_of(self.game).in_force(started.options)

    def shortest(self, changes: Changes) -> Changes:
        """The same options, without the changes that change nothing."""
        options = self.in_force(changes)
        for name in list(changes):
            if self.in_force(fewer := without(changes, name)) == options:
                changes = fewer
        return changes

    def under(self, changes: Changes) -> list[Record]:
        return [
            Record(started_under(each.started, changes) or each.started, each.events) for each in self.records
        ]

    def count(self, changes: Changes, most: int | None = None, *, moves_only: bool = False) -> int | None:
        """The findings under these changes; None if they are over `most`, or the options can't be."""
        options = self.in_force(changes)
        if options is None:
            return None
        self.pause()
        counts = self._counts.setdefault((options, moves_only), [])
        total = sum(counts)
        for record in self.records[len(counts) :]:
            if most is not None and total > most:
                break
            found = findings_under(record, changes, cited=False)
            counts.append(sum(not moves_only or each.code != "wrong_settlement" for each in found))
            total += counts[-1]
        return total if most is None or total <= most else None


def without(changes: Changes, *names: str) -> Changes:
    return {name: value for name, value in changes.items() if name not in names}
