"""The archive's troubles, which are no fault of the request or the match that meets them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from events.languages import Sentence
from events.refusals import Unavailable
from events.store.faults import Fault
from events.store.trouble import Trouble

UNSET = Trouble(
    "archive_unset",
    Sentence(
        "paipu needs its archive for this, and PAIPU_ARCHIVE_URL is not set",
        "此操作需要访问归档，但没有设置 PAIPU_ARCHIVE_URL",
    ),
)
UNREACHABLE = Trouble(
    "archive_unreachable",
    Sentence("paipu can't reach its archive just now; try again", "paipu 暂时无法访问归档，请重试"),
)
MISSING = Trouble(
    "archive_missing",
    Sentence(
        "a file of the archive is missing; check PAIPU_ARCHIVE_URL, or put the file back",
        "有归档文件缺失；请检查 PAIPU_ARCHIVE_URL，或恢复该文件",
    ),
)
CHANGED = Trouble(
    "archive_changed",
    Sentence(
        "a file of the archive has changed since it was written; put it back from a copy",
        "有归档文件在写入后被改动；请用副本恢复该文件",
    ),
)
CAUSES = tuple(trouble.cause for trouble in (UNSET, UNREACHABLE, MISSING, CHANGED))


class ArchiveTrouble(Unavailable):
    """`matches` are the numbers of those that couldn't be read.

    As a `str` it has the file's name and the storage's own words too, for a log or a command.
    """

    def __init__(self, trouble: Trouble, words: str | None = None, matches: Collection[int] = ()) -> None:
        super().__init__(trouble.message, cause=trouble.cause)
        self.trouble = trouble
        self.words = words
        self.matches = matches

    def __str__(self) -> str:
        return f"{self.message} ({self.words})" if self.words else str(self.message)

    def __reduce__(self) -> tuple[type["ArchiveTrouble"], tuple[object, ...]]:
        return type(self), (self.trouble, self.words, self.matches)

    @property
    def is_outage(self) -> bool:
        """Whether it says nothing of any one file."""
        return self.trouble in (UNSET, UNREACHABLE)

    def fault(self, match: str) -> Fault:
        return Fault(self.trouble.cause, f"its events can't be read: {self}", match)


def trouble_with(name: str, error: OSError) -> ArchiveTrouble:
    if isinstance(error, FileNotFoundError):
        return ArchiveTrouble(MISSING, name)
    return ArchiveTrouble(UNREACHABLE, f"{name}: {error.strerror or error}")


@contextmanager
def touching(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise trouble_with(name, error) from error
