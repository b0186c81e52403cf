"""Importing an input of any size: check all of it, then commit it in lots."""

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import BinaryIO

from events.languages import Sentence
from events.model.batch import Batch
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed, Problem
from events.store.append import Receipt, append_arrivals
from events.store.checks import Objections, check_rooms, object_to
from events.store.database import Database
from events.store.matches import matches_named
from events.store.spool import Lot, Spool, joined_batches

# While PostgreSQL takes one lot, the next is being made ready.
WRITERS = 2
_OTHER_OPTIONS = Sentence(
    "{:,} of the capture's deals are stored already under other options, and keep those: "
    "a re-scoring changes them",
    "日志中有 {:,} 局此前已按其他选项保存，仍沿用原选项：如需更改请重算",
)


@dataclass(frozen=True, slots=True)
class Imported:
    stored: int
    repeated: int
    matches: list[str]
    # The matches that were set aside, and the first of the problems that set anything aside.
    set_aside: list[str]
    rejected: list[Problem]
    notices: list[Sentence]


def import_batches(
    database: Database,
    batches: Iterable[Batch],
    *,
    rooms: Collection[str] | None = None,
    rejects: BinaryIO | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Imported:
    """Store nothing if anything is wrong; or, given `rejects`, write the bad matches there and take the rest.

    `progress` hears how many events are committed, and of how many.
    """
    with TemporaryFile() as file:
        spool, objections = Spool(file), Objections()
        for batch in joined_batches(batches):
            spool.add(batch)
            objections.add(malformed=batch.problems)
            if rejects:
                # A missing file or a cut-off archive leaves nothing to set aside, and an unknown part unread.
                if lost := [problem for problem in batch.problems if not (problem.match or problem.text)]:
                    raise Malformed(lost[:MAX_PROBLEMS])
                rejects.writelines(
                    problem.text + b"\n" for problem in _each_line_once(batch.problems) if problem.text
                )
            elif objections.count > MAX_PROBLEMS:
                objections.raise_any()
        for lot in spool.lots:
            _check(database, spool, lot, rooms, objections, rejects)
        if not rejects:
            objections.raise_any()
        receipt = _commit(database, spool, objections.matches, rooms, progress)
    taken = [match for match in spool.lot_of if match not in objections.matches]
    problems = objections.malformed + objections.conflicts + objections.unstarted
    notices = [_OTHER_OPTIONS.fill(objections.under_other_options)] if objections.under_other_options else []
    return Imported(receipt.stored, receipt.repeated, taken, sorted(objections.matches), problems, notices)


def _each_line_once(problems: list[Problem]) -> Iterable[Problem]:
    return {problem.line: problem for problem in problems if problem.text}.values()


def _check(
    database: Database,
    spool: Spool,
    lot: Lot,
    rooms: Collection[str] | None,
    objections: Objections,
    rejects: BinaryIO | None,
) -> None:
    arrivals = spool.load(lot)
    as_they_came = {arrival.match: arrival.lines for arrival in arrivals}
    for arrival in arrivals:
        objections.add(malformed=arrival.put_in_order())
    with database.connection() as connection:
        matches = matches_named(connection, as_they_came)
        if rooms is not None:
            check_rooms(
                [*matches.values(), *filter(None, (arrival.started() for arrival in arrivals))], rooms
            )
        object_to(connection, arrivals, matches, objections)
    for match, lines in as_they_came.items():
        if rejects and match in objections.matches:
            rejects.writelines(line + b"\n" for line in lines)


def _commit(
    database: Database,
    spool: Spool,
    set_aside: Collection[str],
    rooms: Collection[str] | None,
    progress: Callable[[int, int], None] | None,
) -> Receipt:
    def commit(lot: Lot) -> Receipt:
        arrivals = [arrival for arrival in spool.load(lot) if arrival.match not in set_aside]
        for arrival in arrivals:
            arrival.put_in_order()
        return append_arrivals(database, arrivals, rooms)

    receipt, done, total = Receipt(), 0, sum(lot.events for lot in spool.lots)
    with ThreadPoolExecutor(WRITERS) as writers:
        for lot, committed in zip(spool.lots, writers.map(commit, spool.lots), strict=True):
            receipt += committed
            done += lot.events
            if progress:
                progress(done, total)
    return receipt
