"""Importing an input of any size: check all of it, then commit it in lots."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import BinaryIO

from events.files.shares import MOST_SHARES, Input, Unsplittable
from events.languages import Sentence
from events.model.batch import Batch
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed, Problem
from events.scratch import scratch_file
from events.store.append import Receipt
from events.store.checks import Objections, check_rooms, object_to
from events.store.database import Database
from events.store.lots import Lot, commit_in_lots, lots_of
from events.store.matches import matches_named
from events.store.staging import Staged, stage

_OTHER_OPTIONS = Sentence(
    "{:,} of the capture's deals are stored already under other options, and keep those: "
    "a re-scoring changes them",
    "日志中有 {:,} 局此前已按其他选项保存，仍沿用原选项：如需更改请重算",
)
_EXPIRED = Sentence(
    "{:,} of the events count as repeats, and were not stored, since their match's play has expired",
    "有 {:,} 条事件所属对局的牌谱已到期清除，因此按重复处理，没有保存",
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
    batches: Iterable[Batch] | Input,
    *,
    jobs: int = 1,
    rooms: Collection[str] | None = None,
    rejects: BinaryIO | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Imported:
    """Store nothing if anything is wrong; or, given `rejects`, write the bad matches there and take the rest.

    An `Input` is decoded and packed by up to `jobs` processes. All else is done here, in the input's order,
    so the result is the same. `progress` hears how many events are committed, and of how many.
    """
    objections = Objections()
    with ExitStack() as files:
        staged = _staged_in_shares(batches, jobs, files) if isinstance(batches, Input) else None
        if staged is None:
            whole = batches.batches() if isinstance(batches, Input) else batches
            noted = _noting_problems(whole, objections, rejects)
            staged = stage(noted, files.enter_context(scratch_file()))
        repeats: dict[str, Receipt] = {}
        for lot in lots_of(staged):
            repeats |= _check(database, lot, rooms, objections, rejects)
        if not rejects:
            objections.raise_any()
        taken = [match for match in staged if match not in objections.matches]
        receipt = sum((repeats[match] for match in taken if match in repeats), Receipt())
        fresh = {match: staged[match] for match in taken if match not in repeats}
        receipt += commit_in_lots(database, fresh, rooms, progress)
    problems = objections.malformed + objections.conflicts + objections.unstarted
    notices = [_OTHER_OPTIONS.fill(objections.under_other_options)] if objections.under_other_options else []
    if isinstance(receipt.expired, int):
        notices.append(_EXPIRED.fill(receipt.expired))
    return Imported(receipt.stored, receipt.repeated, taken, sorted(objections.matches), problems, notices)


def _staged_in_shares(source: Input, jobs: int, kept: ExitStack) -> dict[str, Staged] | None:
    """None if one process must read it, as it must to report a malformed line."""
    if jobs == 1:
        return None
    with suppress(Unsplittable), ExitStack() as opened:
        files = [opened.enter_context(scratch_file()) for _ in range(min(jobs, MOST_SHARES))]

        def work(share: int, batches: Iterator[Batch]) -> Iterator[dict[str, Staged]]:
            yield stage(batches, files[share])

        with source.split(jobs, work) as outputs:
            shares = list(map(next, outputs))
        kept.push(opened.pop_all())
        return {match: shares[share][match] for match, share in source.owners.items()}
    return None


def _noting_problems(
    batches: Iterable[Batch], objections: Objections, rejects: BinaryIO | None
) -> Iterator[Batch]:
    for batch in batches:
        objections.add(malformed=batch.problems)
        if rejects:
            # A missing file or a cut-off archive leaves nothing to set aside, and an unknown part unread.
            if lost := [problem for problem in batch.problems if not (problem.match or problem.text)]:
                raise Malformed(lost[:MAX_PROBLEMS])
            texts = {problem.line: problem.text for problem in batch.problems if problem.text}
            rejects.writelines(text + b"\n" for text in texts.values())
        elif objections.count > MAX_PROBLEMS:
            objections.raise_any()
        yield batch


def _check(
    database: Database,
    lot: Lot,
    rooms: Collection[str] | None,
    objections: Objections,
    rejects: BinaryIO | None,
) -> dict[str, Receipt]:
    """Gives the matches that bring nothing new, each with its count of repeats."""
    with database.connection() as connection:
        matches = matches_named(connection, lot)
        arrivals = [whole.as_it_came() for match, whole in lot.items() if match in matches or not whole.sound]
        for arrival in arrivals:
            objections.add(malformed=arrival.put_in_order())
        if rooms is not None:
            starts = [arrival.started() for arrival in arrivals]
            starts += [whole.load().started() for whole in lot.values() if whole.sound]
            check_rooms([*matches.values(), *filter(None, starts)], rooms)
        object_to(connection, arrivals, matches, objections)
    for match, whole in lot.items():
        if rejects and match in objections.matches:
            rejects.writelines(line + b"\n" for line in whole.as_it_came().lines)
    return {one.match: Receipt.of(0, one.repeated, one.expired) for one in arrivals if not one.seqs}
