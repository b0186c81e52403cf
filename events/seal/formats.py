"""What the seal hashes and signs: a leaf, a checkpoint, and a match's count. None may ever change."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from struct import Struct, pack
from typing import NamedTuple

from events.seal.notes import PublicKey, Unproven, from_base64, to_base64
from events.seal.tree import HASH_BYTES, leaf_hash

MATCH_STREAM = "match:"
_LENGTH = Struct("!I")
_CHECKPOINT = re.compile(r"([^\n]+)\n(0|[1-9][0-9]{0,17})\n([A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=)\n")


class Stream(NamedTuple):
    """A match's events, named by its id; or a stream of decisions, by its own name."""

    decisions: bool
    name: str
    match_no: int | None = None

    @property
    def match(self) -> str | None:
        if not self.decisions:
            return self.name
        return self.name.removeprefix(MATCH_STREAM) if self.name.startswith(MATCH_STREAM) else None


def streams_of(match: str, match_no: int | None = None) -> tuple[Stream, Stream]:
    """A match's events, and its decisions."""
    return Stream(False, match, match_no), Stream(True, MATCH_STREAM + match, match_no)


class Head(NamedTuple):
    """How many leaves a stream has, and the hash of the last."""

    leaves: int = 0
    hash: bytes = bytes(HASH_BYTES)

    def extended(self, stream: Stream, first: int, body: bytes) -> "Head":
        """With one more leaf, whose lines begin at `first`."""
        label = f"{'decisions' if stream.decisions else 'events'}:{stream.name}".encode()
        number = self.leaves + 1
        opening = pack("!I", len(label)), label, pack("!I", number), self.hash, pack("!i", first)
        return Head(number, leaf_hash(*opening, body))


def leaf_body(lines: Sequence[bytes]) -> bytes:
    """Each line behind its length."""
    parts = [b""] * (2 * len(lines))
    parts[::2], parts[1::2] = map(_LENGTH.pack, map(len, lines)), lines
    return b"".join(parts)


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    @classmethod
    def open(cls, note: str, key: PublicKey, what: str = "the checkpoint") -> "Checkpoint":
        found = _CHECKPOINT.fullmatch(key.open(note, what))
        if not found:
            raise Unproven(f"{what} is some other kind of note")
        return cls(found[1], int(found[2]), from_base64(found[3]))

    def text(self) -> str:
        return f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n"


def count_text(checkpoint: str, at: str, match: str, events: Head, decisions: Head) -> str:
    """The signer's word that at a checkpoint, given as its text, a match has these leaves and no more.

    Its second line is no number, so it can't pass for a checkpoint.
    """
    return (
        f"paipu leaf count 1\n{checkpoint}at {at}\nmatch {match}\n"
        f"events {events.leaves} {to_base64(events.hash)}\n"
        f"decisions {decisions.leaves} {to_base64(decisions.hash)}\n"
    )


def count_time(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def note_text(note: str) -> str:
    """What a note says, with no look at who signed it."""
    return note.rpartition("\n\n")[0] + "\n"
