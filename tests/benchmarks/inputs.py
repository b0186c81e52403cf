"""Record files of simulated play: one hall, run for as long as it takes to make so many events."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, groupby, islice, takewhile
from os import cpu_count
from pathlib import Path

import msgspec

from events.games import GAME_NAMES
from projections.games.simulator import START, hall
from tests.benchmarks.server_log import interleaved

ROOMS = 20
PLAYERS = 200
FAULTY = 0.02
# The hall's day is cut into shifts, each with its own seed, so that every core can simulate some.
SHIFT = timedelta(hours=1)


@dataclass(frozen=True)
class Record:
    path: Path
    events: int
    matches: int

    @property
    def size(self):
        return self.path.stat().st_size

    def by_match(self):
        """Each match's lines. A line begins with its match."""
        with self.path.open("rb") as file:
            for _, lines in groupby(file, lambda line: line.partition(b",")[0]):
                yield [line.rstrip(b"\n") for line in lines]


def simulated_record(folder, events, games=GAME_NAMES):
    """Whole matches, up to the one that reaches `events`. A shorter record is the start of a longer one."""
    return _cached(folder / f"{'-'.join(games)}-{events}.jsonl", lambda path: _write(path, events, games))


def logged_record(folder, events):
    """The simulated record's matches as a server logs them. Its lines are not by match."""
    record = simulated_record(folder, events)

    def write(path):
        with path.open("wb") as file:
            file.writelines(line + b"\n" for line in interleaved(record.by_match()))
        return record.events, record.matches

    return _cached(folder / f"interleaved-{events}.jsonl", write)


def lines_of(match):
    return [msgspec.json.encode(event) for event in match.events]


def _cached(path, write):
    # Written last, so that a file whose making was cut short is never taken from the cache.
    counts = path.with_suffix(".counts")
    if not (counts.exists() and path.exists()):
        counts.write_text(json.dumps(write(path)))
    return Record(path, *json.loads(counts.read_text()))


def _write(path, wanted, games):
    events = matches = 0
    with path.open("wb") as file:
        for text in _matches(games):
            file.write(text)
            events += text.count(b"\n")
            matches += 1
            if events >= wanted:
                break
    return events, matches


def _matches(games):
    cores, numbers = cpu_count(), count()
    with ProcessPoolExecutor(cores) as pool:
        coming = [pool.submit(_shift, number, games) for number in islice(numbers, cores)]
        for number in numbers:
            texts = coming.pop(0).result()
            coming.append(pool.submit(_shift, number, games))
            yield from texts


def _shift(number, games):
    start = START + number * SHIFT
    end = f"{start + SHIFT:%Y-%m-%dT%H:%M:%SZ}"
    endless = hall(number, games, rooms=ROOMS, players=PLAYERS, faulty=FAULTY, start=start)
    matches = takewhile(lambda match: match.events[0]["at"] < end, endless)
    return [b"\n".join(lines_of(match)) + b"\n" for match in matches]
