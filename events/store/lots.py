"""Committing an import's matches a few at a time, and always in the same order."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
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
SECONDS_BETWEEN_CANCELS = 0.2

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
    """A lot begins once the one before it has its numbers, which are the order of an export.

    `progress` hears how many events are committed, and of how many.
    """
    receipt, done, total = Receipt(), 0, sum(whole.events for whole in staged.values())
    begun: deque[tuple[Lot, Future[Receipt]]] = deque()

    def commit(arrivals: list[Arrival | PackedArrival], numbered: Event) -> Receipt:
        try:
            return append_arrivals(database, arrivals, rooms, numbered.set)
        finally:
            numbered.set()

    def finish_oldest() -> None:
        nonlocal receipt, done
        receipt += begun[0][1].result()
        done += sum(whole.events for whole in begun.popleft()[0].values())
        if progress:
            progress(done, total)

    numbered = None
    with ThreadPoolExecutor(WRITERS) as writers:
        try:
            for lot in lots_of(staged):
                arrivals = list(map(_ready, lot.values()))
                if numbered:
                    numbered.wait()
                if len(begun) == WRITERS:
                    finish_oldest()
                numbered = Event()
                begun.append((lot, writers.submit(commit, arrivals, numbered)))
            while begun:
                finish_oldest()
        except KeyboardInterrupt:
            # Ctrl-C reaches only this thread, and a writer may be waiting for a lock with no end.
            while wait([committing for _, committing in begun], SECONDS_BETWEEN_CANCELS).not_done:
                database.cancel_statements()
            raise
    return receipt


def _ready(whole: Staged) -> Arrival | PackedArrival:
    arrival = whole.load()
    if isinstance(arrival, PackedArrival):
        return arrival
    arrival.put_in_order()
    return packed(arrival)
