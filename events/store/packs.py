"""A row of `packs`: which of a match's events are packed, and where their frame is."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from events.store.stretches import Stretches, from_multirange

PACK_COLUMNS = "match_no, seqs::text, frame, file_no, file_offset, file_size, expired_by"


class Pack(NamedTuple):
    """It has its frame, or that frame's place in the archive, or the stream by which it expired."""

    no: int
    stretches: Stretches
    frame: bytes | None
    file_no: int | None
    file_offset: int | None
    file_size: int | None
    expired_by: str | None

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        """From `PACK_COLUMNS`."""
        return cls(row[0], from_multirange(row[1]), *row[2:])
