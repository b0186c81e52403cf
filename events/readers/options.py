"""What a reader must be told because the input doesn't say it, and the limits of reading."""

from collections.abc import Callable
from dataclasses import dataclass

# Bytes that one input may unpack to: some three billion events.
MAX_UNPACKED = 256 * 2**30
# Archives inside archives, the outermost included.
MAX_ARCHIVE_DEPTH = 3

# Takes a sentence about the input that is no error, such as a file that was skipped.
Notice = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class ReadOptions:
    # The zone of times that state none: a name such as Asia/Shanghai, or an offset such as +08:00.
    zone: str | None = None
    # The room and the players, by seat, of a foreign log.
    room: str | None = None
    players: tuple[str, ...] | None = None
    max_unpacked: int = MAX_UNPACKED
