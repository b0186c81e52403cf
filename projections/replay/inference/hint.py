"""The one option, if there is one, under which most of some matches' findings would go away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, dropwhile, takewhile
from typing import Any, NamedTuple

from events.model.batch import Batch
from events.model.options import given_in
from events.model.types import Event, MatchStarted
from projections.games.fitting import Record, fitting_of
from projections.replay.inference.charges import fit_charges
from projections.replay.inference.trials import Trials, listed_values

# Every option is tried on this many events of faulty matches, and only the best few on all.
PROBE_EVENTS = 1000
FINALISTS = 3
# No option of play is behind these.
OF_SCORING = ("wrong_settlement", "wrong_level")
# Other scoring first shows as one of these. Then a level may be off, and with it any move.
FIRST_OF_SCORING = (*OF_SCORING, "out_of_place")

# The `seq` and the code of each finding, by match.
Found = Mapping[str, Sequence[tuple[int, str]]]


class Hint(NamedTuple):
    option: str
    value: Any
    # Of the findings in so many matches, how many fewer there would be.
    matches: int
    findings: int
    spared: int
    # Whether a faulty match gives another value itself, so that filling the option in would not do.
    contradicted: bool


def option_hint(batches: Sequence[Batch], found: Found) -> Hint | None:
    """`batches` are well formed, and may stop anywhere. `found` is what verifying them found."""
    records = list(_records(batches))
    codes = {
        started.match: [code for seq, code in found.get(started.match, ()) if seq <= len(events) + 1]
        for started, events in records
    }
    findings, games = sum(map(len, codes.values())), defaultdict(list)
    for record in records:
        games[record.started.game].append(record)
    foreign = {match for batch in batches if batch.foreign for match in batch.by_match()}
    best = None
    for of_game in games.values():
        flawed = [each for each in of_game if codes[each.started.match]]
        by_match = [codes[each.started.match] for each in flawed]
        own = sum(map(len, by_match))
        # Faulty matches first, so that a poor option is given up early.
        trials = Trials([*flawed, *(each for each in of_game if not codes[each.started.match])])
        most = own - findings // 2 - 1
        for name, value in _finalists(flawed, _bearings(by_match, findings)) if most >= 0 else ():
            if (left := trials.count({name: value}, most)) is not None:
                given = (
                    given_in(each.started.options) for each in flawed if each.started.match not in foreign
                )
                contradicted = any(name in options for options in given)
                best, most = (
                    Hint(name, value, len(records), findings, own - left, contradicted),
                    left - 1,
                )
    return best


def _bearings(by_match: list[list[str]], findings: int) -> set[str]:
    """What an option must bear on to spare most of all the findings, going by one game's codes."""
    spared = {"play": 0, "scoring": 0}
    for codes in by_match:
        spared["play"] += sum(code not in OF_SCORING for code in codes)
        spared["scoring"] += len(list(dropwhile(lambda code: code not in FIRST_OF_SCORING, codes)))
    return {"both", *(bearing for bearing, most in spared.items() if most > findings // 2)}


def _finalists(flawed: list[Record], bearings: set[str]) -> list[tuple[str, Any]]:
    size = sum(len(each.events) for each in flawed)
    probe = Trials(flawed[:: max(1, size // PROBE_EVENTS)])
    before = probe.count({}) or 0
    counts = {}
    for name, value in _candidates(probe, Trials(flawed), bearings):
        if (left := probe.count({name: value}, before - 1)) is not None:
            counts[name, value] = left
    return sorted(counts, key=counts.__getitem__)[:FINALISTS]


def _candidates(probe: Trials, flawed: Trials, bearings: set[str]) -> Iterator[tuple[str, Any]]:
    kind = fitting_of(probe.game)
    # A preset comes last, so that a single option of it wins a tie.
    for option in sorted(probe.declared.values(), key=lambda each: each.name in kind.unsearched):
        if option.bears_on in bearings:
            yield from ((option.name, value) for value in listed_values(option))
    if "scoring" in bearings and (options := flawed.in_force({})):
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
