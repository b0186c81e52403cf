"""The matches of an input, by room and game, to be read as often as inferring needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from events.model.batch import Batch
from events.model.decode import decode_stored
from events.model.types import MatchStarted
from events.scratch import scratch_file
from events.store.spool import Spool
from projections.games.fitting import Record
from projections.replay.inference.room import Records
from projections.replay.verifier import verify


def record_of(lines: list[bytes]) -> Record:
    """A match from its lines in order of `seq`, as far as the first gap."""
    started, *later = decode_stored(lines)
    assert isinstance(started, MatchStarted)
    if later and later[-1].seq != len(lines):
        later = [event for _, event in takewhile(lambda pair: pair[0] == pair[1].seq, enumerate(later, 2))]
    return Record(started, later)


@contextmanager
def rooms_in(batches: Iterable[Batch]) -> Iterator[list[Records]]:
    """Each room and game, in order of first appearance. Raises Malformed. The input waits on disk."""
    rooms: dict[tuple[str, str], set[str]] = defaultdict(set)

    def spooled() -> Iterator[Batch]:
        for batch in batches:
            spool.add(batch)
            for event in batch.events:
                if isinstance(event, MatchStarted):
                    rooms[event.room, event.game].add(event.match)
            yield batch

    with scratch_file() as file:
        spool = Spool(file)
        verify(spooled())
        place = {match: place for place, match in enumerate(spool.matches())}
        yield [partial(_spooled_records, spool, sorted(own, key=place.__getitem__)) for own in rooms.values()]


def _spooled_records(spool: Spool, matches: list[str]) -> Iterator[Record]:
    for arrival in map(spool.load, matches):
        arrival.put_in_order()
        yield record_of(arrival.lines)
