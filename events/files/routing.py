"""Which share of an input each match goes to, and the parcels in which its lines travel."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from events.files.readers.batcher import Batcher
from events.files.readers.given_options import filled_in
from events.files.readers.options import ReadOptions
from events.model.batch import Batch
from events.model.decode import decode_stored
from events.model.undecoded import Piece, lines_of, matches_in


class Unsplittable(Exception):
    """The input has to be read by one process, as only that says what is wrong with it in the usual words."""


class Parcel(NamedTuple):
    """Some of a batch's lines, all for one share."""

    source: str | None
    # Undecoded text, or lines that a reader has checked.
    lines: bytes | list[bytes]
    numbers: Sequence[int]
    # If not empty, a byte for each of `numbers`, which is set for those of `lines`.
    picked: bytes = b""
    # The one match that all the lines seemed to be of.
    match: str | None = None
    foreign: bool = False


class Router:
    """Gives a new match to the share that has had fewest lines; interleaved ones go to each in turn."""

    def __init__(self, shares: int) -> None:
        # In order of first appearance.
        self.owners: dict[str, int] = {}
        self._loads = [0] * shares
        self._picking = [bytes(byte == share for byte in range(256)) for share in range(shares)]

    def parcels(self, batch: Batch) -> dict[int, list[Parcel]]:
        """By share."""
        found: dict[int, list[Parcel]] = {}
        for share, parcel in self._addressed(batch):
            found.setdefault(share, []).append(parcel)
        return found

    def _addressed(self, batch: Batch) -> Iterator[tuple[int, Parcel]]:
        if batch.undecoded is None:
            for share, picked in self._picks([event.match for event in batch.events]):
                lines = list(compress(batch.lines, picked))
                yield share, Parcel(batch.source, lines, batch.numbers, picked, foreign=batch.foreign)
            return
        for piece, numbers in _numbered(batch):
            if piece.is_run:
                share = self.owners.setdefault(piece.matches[0], self._loads.index(min(self._loads)))
                self._loads[share] += piece.size
                yield share, Parcel(batch.source, piece.text, numbers, match=piece.matches[0])
                continue
            lines = lines_of(piece.text)
            for share, picked in self._picks(piece.matches):
                yield share, Parcel(batch.source, b"".join(compress(lines, picked)), numbers, picked)

    def _picks(self, matches: list[str]) -> Iterator[tuple[int, bytes]]:
        """Each share that has any of these lines, and which."""
        owners, shares, rest = self.owners, bytearray(), iter(matches)
        while len(shares) < len(matches):
            known: list[int] = []
            try:
                # `extend` keeps what came before a new match, and `rest` is then past that.
                known.extend(map(owners.__getitem__, rest))
            except KeyError as new:
                known.append(owners.setdefault(new.args[0], len(owners) % len(self._loads)))
            shares.extend(known)
        for share, picking in enumerate(self._picking):
            if size := shares.count(share):
                self._loads[share] += size
                yield share, bytes(shares.translate(picking))


def unpacked(parcels: Iterable[Parcel], options: ReadOptions) -> Iterator[Batch]:
    """Raises Unsplittable if any line is not what it seemed."""
    for source, lines, numbers, picked, match, foreign in parcels:
        if picked:
            numbers = list(compress(numbers, picked))
        if isinstance(lines, list):
            yield Batch(source, decode_stored(lines), lines, numbers, foreign=foreign)
            continue
        batch = _decoded(lines, source, numbers, options)
        if match is not None and list(batch.by_match()) != [match]:
            raise Unsplittable
        yield batch


def decoded(batch: Batch, options: ReadOptions) -> Batch:
    """The whole of a batch, as a reader gives it to one process. Raises Unsplittable."""
    if batch.undecoded is None:
        return batch
    whole = _decoded(b"".join(piece.text for piece in batch.undecoded), batch.source, batch.numbers, options)
    # A name may have been taken from `meta`, and whoever watched the batch go by relies on those.
    if whole.by_match().keys() != set().union(*(piece.matches for piece in batch.undecoded)):
        raise Unsplittable
    return whole


def _numbered(batch: Batch) -> Iterator[tuple[Piece, range]]:
    first = batch.numbers[0]
    for piece in batch.undecoded or ():
        yield piece, range(first, first + piece.size)
        first += piece.size


def _decoded(text: bytes, source: str | None, numbers: Sequence[int], options: ReadOptions) -> Batch:
    batcher = Batcher(source or "", options.zone)
    batch = batcher.read_block(text, 1)
    if batch is None:
        batch = batcher.read_lines(text.splitlines(), 1)
        # Reading other spellings may change a match's id.
        if batch.problems or matches_in(text) != [event.match for event in batch.events]:
            raise Unsplittable
    if len(batch.events) != len(numbers):
        raise Unsplittable
    batch.numbers = numbers
    [batch] = filled_in(iter([batch]), options.game_options)
    if batch.problems:
        raise Unsplittable
    return batch
