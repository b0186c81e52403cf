"""What a reader must be told because the input doesn't say it, and the limits of reading."""

from collections.abc import Callable
from dataclasses import dataclass, field

from events.files.readers.given_options import GivenOptions
from events.languages import Sentence
from events.model.ids import is_id
from events.model.limits import MAX_ID_LENGTH
from events.model.malformed import Problem
from events.model.types import SEATS

# Bytes that one file may unpack to: over two billion events.
MAX_UNPACKED = 256 << 30
# Past its first bytes, a file may unpack to only so many times its own size. Real ones stay under 30.
MAX_RATIO = 200
RATIO_FREE_BYTES = 64 << 20
# Archives inside archives, the outermost included. A workbook counts as one.
MAX_ARCHIVE_DEPTH = 4
# The text of one pretty-printed event, or of one message in a foreign log.
MAX_OBJECT_BYTES = 4 << 20

# Takes a sentence about the input that is no error, such as a file that was skipped.
Notice = Callable[[str], None]


class Unreadable(Exception):
    """The rest of a file can't be read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


@dataclass(frozen=True, slots=True)
class ReadOptions:
    # The zone of times that state none: a name such as Asia/Shanghai, or an offset such as +08:00.
    zone: str | None = None
    # The room and the players, by seat, of a foreign log.
    room: str | None = None
    players: tuple[str, ...] | None = None
    max_unpacked: int = MAX_UNPACKED
    # For records that don't give them, and in place of those that a foreign log is assumed to have.
    game_options: GivenOptions = field(default_factory=dict)

    def problems(self) -> list[Problem]:
        """What is wrong with the options themselves, each under its own name as `field`."""
        an_id = Sentence(
            f"1 to {MAX_ID_LENGTH} characters, with no control characters, and not . or ..",
            f"1 至 {MAX_ID_LENGTH} 个字符，不含控制字符，且不能是 . 或 ..",
        )
        wrong = {}
        if self.zone is not None and not _is_zone(self.zone):
            wrong["zone"] = Sentence(
                f"{self.zone!r} is no time zone: give one like Asia/Shanghai or +08:00",
                f"{self.zone!r} 不是时区：请写成 Asia/Shanghai 或 +08:00 这样",
            )
        if self.room is not None and not is_id(self.room):
            wrong["room"] = Sentence("a room's id has {}", "房间编号须为 {}").fill(an_id)
        if self.players is not None:
            if not len(self.players) == len(set(self.players)) == len(SEATS):
                wrong["players"] = Sentence(
                    "give four different players, by seat, like a,b,c,d",
                    "请按座位顺序给出四名不同的玩家，如 a,b,c,d",
                )
            elif not all(map(is_id, self.players)):
                wrong["players"] = Sentence("a player's id has {}", "玩家编号须为 {}").fill(an_id)
        return [Problem(message, field=name) for name, message in wrong.items()]


def _is_zone(name: str) -> bool:
    from events.files.readers.times import zone_named

    return zone_named(name) is not None


def size_in_words(size: int) -> str:
    for unit, shift in (("GiB", 30), ("MiB", 20), ("KiB", 10)):
        if size and size % (1 << shift) == 0:
            return f"{size >> shift} {unit}"
    return Sentence(f"{size:,} bytes", f"{size:,} 字节")
