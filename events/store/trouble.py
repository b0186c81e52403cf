"""The database's own troubles, which are no fault of the request or the match that meets them."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg
from psycopg import errors

from events.languages import Sentence
from events.refusals import Unavailable

# With less than two files of its log free, PostgreSQL is about to stop, or can't start.
LEAST_FREE_BYTES = 32 << 20


@dataclass(frozen=True, slots=True)
class Trouble:
    cause: str
    # It names no host or socket, so it can be shown without a key.
    message: Sentence

    def refusal(self, error: Exception | None = None) -> "DatabaseTrouble":
        return DatabaseTrouble(self, str(error).partition("\n")[0] if error else None)


class DatabaseTrouble(Unavailable):
    """As a `str` it has the driver's own words too, for a log or a command."""

    def __init__(self, trouble: Trouble, words: str | None) -> None:
        super().__init__(trouble.message, cause=trouble.cause)
        self.trouble = trouble
        self.words = words

    def __str__(self) -> str:
        return f"{self.message} ({self.words})" if self.words else str(self.message)


UNREACHABLE = Trouble(
    "unreachable",
    Sentence("paipu can't reach its database just now; try again", "paipu 暂时连不上数据库，请重试"),
)
READ_ONLY = Trouble(
    "read_only",
    Sentence("the database is read-only just now; try again", "数据库目前是只读的，请稍后重试"),
)
DISK_FULL = Trouble(
    "disk_full",
    Sentence("the database's disk is full; free some space", "数据库所在的磁盘已满，请腾出空间"),
)
BUSY = Trouble(
    "busy",
    Sentence("the database is too busy, or locked, just now; try again", "数据库正忙或已被锁住，请稍后重试"),
)
NOT_PERMITTED = Trouble(
    "not_permitted",
    Sentence("paipu's database role lacks a privilege that it needs", "paipu 的数据库角色缺少必需的权限"),
)
CAUSES = tuple(trouble.cause for trouble in (UNREACHABLE, READ_ONLY, DISK_FULL, BUSY, NOT_PERMITTED))

_BY_ERROR: dict[type[Exception], Trouble | None] = {
    errors.ReadOnlySqlTransaction: READ_ONLY,
    errors.DiskFull: DISK_FULL,
    errors.LockNotAvailable: BUSY,
    errors.QueryCanceled: BUSY,
    errors.DeadlockDetected: BUSY,
    errors.SerializationFailure: BUSY,
    errors.OutOfMemory: BUSY,
    errors.ConfigurationLimitExceeded: BUSY,
    # A value too large for an index is the fault of whatever holds it.
    errors.ProgramLimitExceeded: None,
}
# The server ended a transaction that was idle, or open, for too long.
_ENDED = ("25P03", "25P04")
# The second is all that a server says to a newcomer once it has recovered from a crash on a full disk.
_NO_SPACE = ("No space left on device", "could not write init file")


def trouble_in(error: BaseException) -> Trouble | None:
    if isinstance(error, DatabaseTrouble):
        return error.trouble
    if not isinstance(error, psycopg.Error):
        return None
    if type(error) in _BY_ERROR:
        return _BY_ERROR[type(error)]
    # The triggers that guard history raise the same code.
    if isinstance(error, errors.InsufficientPrivilege) and error.diag.source_function == "aclcheck_error":
        return NOT_PERMITTED
    # The driver raises these itself when a server dies in the middle of an answer.
    garbled = type(error) in (psycopg.InternalError, psycopg.DatabaseError) and error.sqlstate is None
    if isinstance(error, psycopg.OperationalError) or error.sqlstate in _ENDED or garbled:
        # A failure to connect has no code.
        return DISK_FULL if any(words in str(error) for words in _NO_SPACE) else UNREACHABLE
    return None


def is_trouble(error: BaseException) -> bool:
    return trouble_in(error) is not None


def is_full(disk: Path | None) -> bool:
    with suppress(OSError):
        return disk is not None and shutil.disk_usage(disk).free < LEAST_FREE_BYTES
    return False
