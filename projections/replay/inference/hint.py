"""The one option, if there is one, under which most of some matches' findings would go away."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from events.model.batch import Batch
from events.model.options import given_in
from events.model.types import Event, MatchStarted
from projections.games.fitting import Record, fitting_of
from projections.replay.inference.charges import fit_charges
from projections.replay.inference.trials import Trials, findings_under, listed_values

# Every option is tried on this many events of faulty matches, and only the best few on all.
PROBE_EVENTS = 1000
FINALISTS = 3


class Hint(NamedTuple):
    option: str
    value: Any
    # Of the findings in so many matches, how many fewer there would be.
    matches: int
    findings: int
    spared: int
    # Whether a faulty match gives another value itself, so that filling the option in would not do.
    contradicted: bool


def option_hint(batches: Sequence[Batch], faulty: Collection[str]) -> Hint | None:
    """`batches` are well formed, and may stop anywhere. `faulty` are the matches that have findings."""
    records = list(_records(batches))
    counts = {
        each.started.match: len(findings_under(each, {})) for each in records if each.started.match in faulty
    }
    findings, games = sum(counts.values()), defaultdict(list)
    for record in records:
        games[record.started.game].append(record)
    foreign = {match for batch in batches if batch.foreign for match in batch.by_match()}
    best = None
    for of_game in games.values():
        flawed = [each for each in of_game if counts.get(each.started.match)]
        own = sum(counts[each.started.match] for each in flawed)
        # Faulty matches first, so that a poor option is given up early.
        trials = Trials([*flawed, *(each for each in of_game if not counts.get(each.started.match))])
        most = own - findings // 2 - 1
        for name, value in _finalists(flawed) if most >= 0 else ():
            if (left := trials.count({name: value}, most)) is not None:
                given = (
                    given_in(each.started.options) for each in flawed if each.started.match not in foreign
                )
                contradicted = any(name in options for options in given)
                best, most = Hint(name, value, len(records), findings, own - left, contradicted), left - 1
    return best


def _finalists(flawed: list[Record]) -> list[tuple[str, Any]]:
    size = sum(len(each.events) for each in flawed)
    probe = Trials(flawed[:: max(1, size // PROBE_EVENTS)])
    before = probe.count({}) or 0
    counts = {}
    for name, value in _candidates(
        probe, Trials(flawed), of_points=probe.count({}, moves_only=True) != before
    ):
        if (left := probe.count({name: value}, before - 1)) is not None:
            counts[name, value] = left
    return sorted(counts, key=counts.__getitem__)[:FINALISTS]


def _candidates(probe: Trials, flawed: Trials, *, of_points: bool) -> Iterator[tuple[str, Any]]:
    kind = fitting_of(probe.game)
    # A preset comes last, so that a single option of it wins a tie.
    for option in sorted(probe.declared.values(), key=lambda each: each.name in kind.unsearched):
        if of_points or option.bears_on != "scoring":
            yield from ((option.name, value) for value in listed_values(option))
    if of_points and (options := flawed.in_force({})):
        fitting = kind(flawed.records)
        yield from fit_charges(fitting.score(options).payments)[1]._asdict().items()
        yield from fitting.likely_numbers(options)


def _records(batches: Iterable[Batch]) -> Iterator[Record]:
    matches: dict[str, dict[int, Event]] = defaultdict(dict)
    for batch in batches:
        for match, run in batch.by_match().items():
            if not (batch.foreign and match in matches):
                matches[match] |= {event.seq: event for event in run}
    for events in matches.values():
        if isinstance(started := events.get(1), MatchStarted):
            yield Record(started, [events[seq] for seq in takewhile(events.__contains__, count(2))])
