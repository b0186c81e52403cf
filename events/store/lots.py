"""Committing an import's matches a few at a time, and always in the same order."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from events.store.append import Receipt, append_arrivals
from events.store.arrivals import Arrival
from events.store.database import Database
from events.store.packed_arrivals import PackedArrival, packed
from events.store.staging import Staged

# A lot is one transaction, and is in memory at once.
MATCHES_PER_LOT = 100
EVENTS_PER_LOT = 40_000
# While PostgreSQL takes one lot's packs, the next lot's matches are being opened.
WRITERS = 2

Lot = dict[str, Staged]


def lots_of(staged: Mapping[str, Staged]) -> Iterator[Lot]:
    lot: Lot = {}
    events = 0
    for match, whole in staged.items():
        lot[match] = whole
        events += whole.events
        if len(lot) >= MATCHES_PER_LOT or events >= EVENTS_PER_LOT:
            yield lot
            lot, events = {}, 0
    if lot:
        yield lot


def commit_in_lots(
    database: Database,
    staged: Mapping[str, Staged],
    rooms: Collection[str] | None,
    progress: Callable[[int, int], None] | None,
) -> Receipt:
    """`progress` hears how many events are committed, and of how many."""
    receipt, done, total = Receipt(), 0, sum(whole.events for whole in staged.values())
    for lot, committed in _committed(database, lots_of(staged), rooms):
        receipt += committed
        done += sum(whole.events for whole in lot.values())
        if progress:
            progress(done, total)
    return receipt


def _committed(
    database: Database, lots: Iterator[Lot], rooms: Collection[str] | None
) -> Iterator[tuple[Lot, Receipt]]:
    """A lot begins once the one before it has its numbers, which are the order of an export."""

    def commit(arrivals: list[Arrival | PackedArrival], numbered: Event) -> Receipt:
        try:
            return append_arrivals(database, arrivals, rooms, numbered.set)
        finally:
            numbered.set()

    begun: deque[tuple[Lot, Future[Receipt], Event]] = deque()
    with ThreadPoolExecutor(WRITERS) as writers:
        for lot in lots:
            arrivals, numbered = list(map(_ready, lot.values())), Event()
            if begun:
                begun[-1][2].wait()
            if len(begun) == WRITERS:
                oldest, committing, _ = begun.popleft()
                yield oldest, committing.result()
            begun.append((lot, writers.submit(commit, arrivals, numbered), numbered))
        for lot, committing, _ in begun:
            yield lot, committing.result()


def _ready(whole: Staged) -> Arrival | PackedArrival:
    arrival = whole.load()
    if isinstance(arrival, PackedArrival):
        return arrival
    arrival.put_in_order()
    return packed(arrival)
