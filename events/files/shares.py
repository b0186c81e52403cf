"""An input shared among processes, each of which gets all the events of its own matches, in order.

One process reads, and passes lines on undecoded. Whatever is wrong with an input ends the sharing, and it is
read again by one process alone: so no error depends on how many there were.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import Any, Self

from events.files.kept_pipes import KeptPipes
from events.files.readers.options import Notice, ReadOptions
from events.files.readers.sources import Progress, read_files
from events.files.routing import Parcel, Router, Unsplittable, decoded, unpacked
from events.model.batch import Batch

__all__ = ["Input", "Unsplittable"]

# Less than this is done before more processes would have started.
SHARED_FROM_BYTES = 2 << 20
# The one that reads can't feed more.
MOST_SHARES = 16

# Given a share's number and its batches. It takes them all before it yields anything.
Work = Callable[[int, Iterator[Batch]], Iterable[Any]]
Watch = Callable[[Iterator[Batch]], Iterator[Batch]]


class Input:
    """Files, as `read_files` takes them. As a context, it closes at the end whatever it kept of pipes."""

    def __init__(
        self, paths: Sequence[str], options: ReadOptions, notice: Notice, progress: Progress | None = None
    ) -> None:
        self._paths, self._options, self._notice = paths, options, notice
        self._progress = progress or (lambda size: None)
        self._pipes = KeptPipes()
        self._notices_given = self._bytes_read = 0
        # How many the latest split set out to make; its children can see this.
        self.shares = 1
        # After a split, each match's share, in order of first appearance.
        self.owners: dict[str, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pipes.files.close()

    def batches(self) -> Iterator[Batch]:
        """All of it, from the start, in this process. A pipe can't be read again after this."""
        self._pipes.keeping = False
        return self._read(self._tell_new())

    @contextmanager
    def split(self, jobs: int, work: Work, watch: Watch = iter) -> Iterator[list[Iterator[Any]]]:
        """What `work` yields for each share, once each has yielded its first. A small input is one share.

        Raises Unsplittable for a malformed line, and whatever `work` raises.
        `watch` sees the batches go by, many of them `undecoded`.
        """
        notices: list[str] = []
        batches = watch(_well_formed(self._read(notices.append, undecoded=True)))
        first, is_large = _first_batches(batches)
        with self._shared(chain(first, batches), min(jobs, MOST_SHARES) if is_large else 1, work) as outputs:
            begun = [_begun(output) for output in outputs]
            tell = self._tell_new()
            for notice in notices:
                tell(notice)
            yield begun

    def decoded(self, batch: Batch) -> Batch:
        """One that was watched, with its events."""
        return decoded(batch, self._options)

    @contextmanager
    def _shared(self, batches: Iterator[Batch], shares: int, work: Work) -> Iterator[Sequence[Iterable[Any]]]:
        self.shares = shares
        if shares > 1:
            from events.processes import forked

            def work_on_parcels(share: int, parcels: Iterator[list[Parcel]]) -> Iterable[Any]:
                return work(share, unpacked(chain.from_iterable(parcels), self._options))

            with forked(shares, work_on_parcels) as children:
                if children:
                    router = Router(len(children))
                    for batch in batches:
                        for share, parcels in router.parcels(batch).items():
                            children[share].send(parcels)
                    for child in children:
                        child.send_end()
                    self.owners = router.owners
                    yield children
                    return
        yield [work(0, self._unshared(batches))]

    def _unshared(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        self.owners = {}
        for batch in map(self.decoded, batches):
            self.owners |= dict.fromkeys(batch.by_match(), 0)
            yield batch

    def _read(self, notice: Notice, *, undecoded: bool = False) -> Iterator[Batch]:
        self._count_bytes(-self._bytes_read)
        return read_files(
            self._paths,
            self._options,
            notice,
            self._count_bytes,
            opened=self._pipes.from_start,
            undecoded=undecoded,
        )

    def _count_bytes(self, size: int) -> None:
        self._bytes_read += size
        self._progress(size)

    def _tell_new(self) -> Notice:
        """For one reading. Each has the same notices, and those of an earlier one are not given again."""
        numbers = count(1)

        def tell(notice: str) -> None:
            if next(numbers) > self._notices_given:
                self._notices_given += 1
                self._notice(notice)

        return tell


def _well_formed(batches: Iterator[Batch]) -> Iterator[Batch]:
    for batch in batches:
        if batch.problems:
            raise Unsplittable
        yield batch


def _first_batches(batches: Iterator[Batch]) -> tuple[list[Batch], bool]:
    """And whether they are enough to be worth sharing."""
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        size += sum(map(len, batch.lines)) + sum(len(piece.text) for piece in batch.undecoded or ())
        if size >= SHARED_FROM_BYTES:
            return first, True
    return first, False


def _begun(output: Iterable[Any]) -> Iterator[Any]:
    rest = iter(output)
    for first in rest:
        return chain([first], rest)
    return iter(())
