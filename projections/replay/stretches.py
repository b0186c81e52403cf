"""Batches joined until each match has a run of events that is worth replaying."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from events.model.batch import Batch
from events.model.types import Event

# An event's source and line.
Place = tuple[str | None, int]

# Interleaved matches are joined over several batches, since each run of one match has a fixed cost.
LONG_RUN = 64
MOST_BATCHES = 64


class Stretch:
    """Batches that follow one another in one source, with their events by match."""

    def __init__(self) -> None:
        self.batches: list[Batch] = []
        self.runs: defaultdict[str, list[Event]] = defaultdict(list)
        self.size = 0

    def add(self, batch: Batch) -> None:
        self.batches.append(
            Batch(batch.source, batch.events, [], batch.numbers, batch.problems, batch.foreign)
        )
        self.size += len(batch.events)
        runs = self.runs
        if batch.runs is None:
            for event in batch.events:
                runs[event.match].append(event)
        else:
            for name, run in batch.runs.items():
                runs[name] += run

    @cached_property
    def places(self) -> dict[int, Place]:
        """Where each event stood, by its `id`."""
        return {
            id(event): (batch.source, line)
            for batch in self.batches
            for event, line in zip(batch.events, batch.numbers, strict=True)
        }


def stretches(batches: Iterable[Batch]) -> Iterator[Stretch]:
    stretch = Stretch()
    for batch in batches:
        if stretch.batches and (batch.foreign or batch.source != stretch.batches[0].source):
            yield stretch
            stretch = Stretch()
        stretch.add(batch)
        enough = stretch.size >= LONG_RUN * len(stretch.runs) or len(stretch.batches) == MOST_BATCHES
        if enough or batch.problems or batch.foreign:
            yield stretch
            stretch = Stretch()
    if stretch.batches:
        yield stretch
