"""Checking records against the rules. It needs no store, and so no caller."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from events.files.kept_pipes import is_ordinary_file
from events.files.shares import Input, Unsplittable
from events.languages import Language, Sentence
from events.model.batch import Batch
from events.model.malformed import Malformed
from events.refusals import Invalid
from projections.replay.report import Report
from projections.replay.verifier import LateRepeat, verify, verify_share

if TYPE_CHECKING:
    from projections.replay.inference.hint import Hint

__all__ = ["Opening", "Report", "TooLong", "size_of_files", "verify_input", "verify_records", "verify_upload"]

# Replay holds every match's table until the input ends, and takes a thread that serves requests.
MAX_UPLOAD_MATCHES = 10_000
MAX_UPLOAD_EVENTS = 1_000_000
OPENING_EVENTS = 30_000
# Faults are rare below this share of the opening's matches.
RARE = 0.1
REPORTS_SENT_TOGETHER = 32
_TOO_LONG = Sentence(
    "one request may verify {:,} matches and {:,} events: split the record, or run `paipu verify`",
    "一次请求最多核验 {:,} 场对局、{:,} 条事件：请拆分牌谱，或改用 `paipu verify`",
).fill(MAX_UPLOAD_MATCHES, MAX_UPLOAD_EVENTS)


class TooLong(Invalid):
    """A record is over the limit of one request."""


class Opening:
    """The first events of an input, and their findings, kept in case those call for a hint."""

    def __init__(self) -> None:
        self._batches: list[Batch] = []
        self._decoded: Callable[[Batch], Batch] = lambda batch: batch
        self._found: dict[str, list[tuple[int, str]]] = {}
        self.is_whole = True
        # Whether any match of the whole input has a finding.
        self.faulty = False
        # The whole input's findings, by the code of their match's first.
        self._set_off_by: Counter[str] = Counter()

    def watch(self, source: Input, batches: Iterable[Batch]) -> Iterator[Batch]:
        self._batches, self._decoded, self.is_whole = [], source.decoded, True
        room = OPENING_EVENTS
        for batch in batches:
            size = len(batch.numbers if batch.undecoded else batch.events)
            if room > 0:
                events_alone = Batch(None, batch.events, [], (), foreign=batch.foreign, runs=batch.runs)
                self._batches.append(batch if batch.undecoded else events_alone)
                room -= size
            elif size:
                self.is_whole = False
            yield batch

    def note(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            if report["findings"]:
                self.faulty = True
                self._set_off_by[report["findings"][0]["code"]] += len(report["findings"])
                if report["match"] in self._matches:
                    self._found[report["match"]] = [
                        (each["seq"], each["code"]) for each in report["findings"]
                    ]
            yield report

    @cached_property
    def _matches(self) -> set[str]:
        named = {
            match for batch in self._batches for piece in batch.undecoded or () for match in piece.matches
        }
        return named.union(*(batch.by_match() for batch in self._batches))

    def hint(self) -> "Hint | None":
        """The one option under which most of the opening's findings would go away, if there is one."""
        if not self._found or self._are_scattered():
            return None
        from projections.replay.inference.hint import option_hint

        return option_hint(list(map(self._decoded, self._batches)), self._found)

    def _are_scattered(self) -> bool:
        """Whether a long input's faults are rare and of many kinds. Those of a wrong option are not both."""
        commonest = sum(count for _, count in self._set_off_by.most_common(2))
        are_rare = len(self._found) < RARE * len(self._matches)
        return not self.is_whole and are_rare and 2 * commonest <= self._set_off_by.total()


@contextmanager
def verify_input(
    source: Input, language: Language, jobs: int, opening: Opening, *, rereadable: bool
) -> Iterator[Iterator[Report]]:
    """`verify_records` in so many processes, which last as long as the context. The result is that of one."""
    watch = partial(opening.watch, source)
    with ExitStack() as processes:
        shares = None
        # The first try takes no fingerprints.
        for remembers in (False, True) if jobs > 1 else ():
            with suppress(LateRepeat):
                with suppress(Unsplittable, Malformed):
                    work = partial(_report_share, source, language, remembers)
                    shares = processes.enter_context(source.split(jobs, work, watch))
                break
        if shares is None:
            yield verify_records(lambda: watch(source.batches()), language, rereadable=rereadable)
        else:
            reports = [chain.from_iterable(share) for share in shares]
            yield (next(reports[share]) for share in source.owners.values())


def _report_share(
    source: Input, language: Language, remembers: bool, _: int, batches: Iterator[Batch]
) -> Iterator[list[Report]]:
    reports = verify_share(batches, language, source.shares, remembers=remembers)
    while some := list(islice(reports, REPORTS_SENT_TOGETHER)):
        yield some


def verify_records(
    read: Callable[[], Iterable[Batch]], language: Language, *, rereadable: bool = False
) -> Iterator[Report]:
    """Each match's report, once all is read. Raises Malformed. Input that can be read twice is quicker."""
    return verify(read(), language, again=read if rereadable else None)


def verify_upload(batches: Iterable[Batch], language: Language) -> Iterator[Report]:
    """`verify_records` for a request, which is refused as soon as reading passes the limit."""
    return verify(_within_limit(batches), language)


def size_of_files(paths: Sequence[str]) -> int | None:
    """Their bytes, if all are ordinary files, which can be read twice."""
    return sum(map(os.path.getsize, paths)) if all(map(is_ordinary_file, paths)) else None


def _within_limit(batches: Iterable[Batch]) -> Iterator[Batch]:
    matches: set[str] = set()
    events = 0
    for batch in batches:
        matches.update(batch.by_match())
        events += len(batch.events)
        if len(matches) > MAX_UPLOAD_MATCHES or events > MAX_UPLOAD_EVENTS:
            raise TooLong(_TOO_LONG)
        yield batch
