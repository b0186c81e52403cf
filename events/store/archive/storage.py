"""What the archive needs of the place that holds its files."""

from collections.abc import Iterator
from typing import BinaryIO, Protocol

CHUNK_BYTES = 1 << 20


class Storage(Protocol):
    """Every failure is an `OSError`: a `FileNotFoundError` only if the place is there and the file not."""

    def read(self, name: str, offset: int, size: int) -> bytes:
        """Fewer bytes, or none, if the file ends sooner."""

    def chunks(self, name: str) -> Iterator[bytes]:
        """The whole file."""

    def prepare(self) -> None:
        """Make the place, if that is paipu's to do."""

    def put(self, name: str, content: BinaryIO) -> None:
        """The file appears whole or not at all, and is durable on return. The name is a new one."""

    def abandon(self, name: str) -> None:
        """Clear away what a `put` that was killed has left."""

    def delete(self, name: str) -> None:
        """A file that is gone already is no failure."""
