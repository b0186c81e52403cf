"""Inferring one room's options for one game, from any number of matches, in bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from msgspec import to_builtins

from events.languages import LANGUAGES, Language
from events.model.types import Part
from projections.games import game_named
from projections.games.fitting import Changes, Record
from projections.games.table import Finding
from projections.replay.inference.evidence import evidence_for, undecided
from projections.replay.inference.rule_change import FEWEST_MATCHES, best_split, rules_before_and_after
from projections.replay.inference.search import Fit, search
from projections.replay.inference.trials import Pause, Trials, findings_under
from projections.replay.report import finding_report

# Gives the room's matches, in the same order each time.
Records = Callable[[], Iterable[Record]]
# The result in each language.
Inference = dict[Language, dict[str, Any]]

# The search replays this many events again and again. Every match is then held to its answer.
SAMPLE_EVENTS = 24_000
FINDINGS_LISTED = 100
# With more than this share of its matches still faulty, a room fits badly.
FAULTY_SHARE = 0.25


class _Match(NamedTuple):
    """What is kept of every match. `place` is its place in the input."""

    at: datetime | None
    place: int
    match: str
    events: int
    recorded: Part | None


def infer_room(records: Records, pause: Pause = lambda: None) -> Inference:
    """The options with the fewest findings, and all that is said of them. There must be a match."""
    room = _Room(records, pause)
    trials = room.trials(room.sample(room.usual, SAMPLE_EVENTS))
    fit = search(trials)
    counts = room.counts(fit.changes)
    # An option that shows in few deals may have been missed by the sample.
    sampled = {record.started.match for record in trials.records}
    if missed := [each for each in room.usual if counts[each.place] and each.match not in sampled]:
        kept = [each for each in room.usual if each.match in sampled]
        wider = room.trials(kept + room.sample(missed, SAMPLE_EVENTS // 2))
        other = search(wider)
        if other.changes != fit.changes and sum(fewer := room.counts(other.changes)) < sum(counts):
            fit, counts = other, fewer
        trials = wider
    if sum(counts) >= sum(room.counts_before):
        fit, counts = Fit({}, fit.rivals), room.counts_before
    return room.result(trials, fit, counts)


class _Room:
    def __init__(self, records: Records, pause: Pause) -> None:
        self._source, self._pause = records, pause
        self.matches: list[_Match] = []
        self.counts_before: list[int] = []
        for place, record in enumerate(self._records()):
            started, at = (
                record.started,
                next((each.at for each in (record.started, *record.events) if each.at), None),
            )
            self.matches.append(_Match(at, place, started.match, len(record.events) + 1, started.options))
            self.counts_before.append(len(findings_under(record, {}, cited=False)))
        if all(each.at for each in self.matches):
            self.matches.sort()
        [(recorded, _)] = Counter(each.recorded for each in self.matches).most_common(1)
        # Options are fitted to the matches that give the commonest ones, and changed alike in the rest.
        self.usual = [each for each in self.matches if each.recorded == recorded]

    def _records(self) -> Iterable[Record]:
        for record in self._source():
            self._pause()
            yield record

    def counts(self, changes: Changes) -> list[int]:
        """Each match's findings, by its place in the input."""
        return (
            [len(findings_under(each, changes, cited=False)) for each in self._records()]
            if changes
            else self.counts_before
        )

    def sample(self, matches: list[_Match], events: int) -> list[_Match]:
        chosen = []
        for each in Random(0).sample(matches, len(matches)):
            if events > 0:
                chosen.append(each)
                events -= each.events
        return chosen

    def trials(self, matches: list[_Match]) -> Trials:
        """Those matches, in the order of play."""
        wanted = {each.place for each in matches}
        held = {place: record for place, record in enumerate(self._records()) if place in wanted}
        return Trials([held[each.place] for each in self.matches if each.place in held], self._pause)

    def result(self, trials: Trials, fit: Fit, counts: list[int]) -> Inference:
        started, options = trials.records[0].started, _whole(trials, fit.changes)
        unsure, evidence = undecided(trials, fit), evidence_for(trials, fit.changes)
        change, faulty = self._change(trials, fit.changes, sum(counts)), sum(map(bool, counts))
        badly = change or faulty >= max(FEWEST_MATCHES, FAULTY_SHARE * len(counts))
        remaining: list[tuple[str, Finding]] = []
        for record, count in zip(self._records(), counts, strict=True) if faulty else ():
            if count and len(remaining) < FINDINGS_LISTED:
                remaining += [(record.started.match, each) for each in findings_under(record, fit.changes)]
        shared = {
            "room": started.room,
            "game": started.game,
            "options": options,
            "undecided": unsure,
            "findings_before": sum(self.counts_before),
            "findings_after": sum(counts),
            "fit": "bad" if badly else "good",
            "matches": len(self.matches),
            "sampled": len(trials.records),
            "other_options": len(self.matches) - len(self.usual),
            "changes": _changed(trials, fit.changes),
            "change": change,
        }
        game = game_named(started.game)
        return {
            language: shared
            | {
                "evidence": [
                    {
                        "option": each.option,
                        "value": options[each.option],
                        "label": trials.declared[each.option].label.say(language),
                        "rule": trials.declared[each.option].rule,
                        "text": each.text.say(language),
                        "spared": each.spared,
                        "example": each.example and dict(zip(("match", "seq"), each.example, strict=True)),
                    }
                    for each in evidence
                ],
                "findings": [
                    {"match": match, **finding_report(game, finding, language)}
                    for match, finding in remaining[:FINDINGS_LISTED]
                ],
            }
            for language in LANGUAGES
        }

    def _change(self, trials: Trials, changes: Changes, findings: int) -> dict[str, Any] | None:
        sides = rules_before_and_after(trials, changes)
        if sides is None:
            return None
        before, after = ([counts[each.place] for each in self.matches] for counts in map(self.counts, sides))
        place, left = best_split(before, after)
        if left >= findings or not 0 < place < len(self.matches):
            return None
        first = self.matches[place]
        old, new = (_whole(trials, side) for side in sides)
        return {
            "at": to_builtins(first.at),
            "match": first.match,
            "differing": [name for name in old if old[name] != new[name]],
            "before": {"options": old, "changes": _changed(trials, sides[0]), "matches": place},
            "after": {
                "options": new,
                "changes": _changed(trials, sides[1]),
                "matches": len(self.matches) - place,
            },
            "findings_after": left,
        }


def _whole(trials: Trials, changes: Changes) -> dict[str, Any]:
    options = trials.in_force(changes)
    assert options is not None
    return options.as_json()


def _changed(trials: Trials, changes: Changes) -> dict[str, Any]:
    """The changes as they would be typed: a default by its value."""
    return {name: value for name, value in _whole(trials, changes).items() if name in changes}
