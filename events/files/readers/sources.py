"""Paths, folders and archives, opened down to the files that hold events."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from events.files.readers import archives
from events.files.readers.archives import CHUNK, Allowance, TooLarge
from events.files.readers.batcher import Gathering
from events.files.readers.formats import NotARecord, read_text
from events.files.readers.options import MAX_ARCHIVE_DEPTH, Notice, ReadOptions, Unreadable
from events.files.readers.text import Chunks, peek
from events.model.batch import Batch
from events.model.malformed import Problem, printable

Progress = Callable[[int], None]

_LITTER = re.compile(r"(?i)(?:^|/)(?:\.[^/.][^/]*|~\$[^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(?:/|$)")
# In a folder, a file with such a name is meant to be a record, so it is never just skipped.
_RECORD_NAME = re.compile(r"(?i)\.(?:json|jsonl|ndjson|csv|tsv|xlsx?|gz|zip|tgz|tar|bz2|xz|zst|7z|rar)$")
_UNSUPPORTED = {
    rb"\xd0\xcf\x11\xe0": "is an old .xls workbook, or one with a password: save it as plain xlsx or CSV",
    rb"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar(?:\0| {2})": (
        "is an archive other than gzip or zip: unpack it first"
    ),
    rb"SQLite format 3\0|PGDMP": "is a database's own file: dump the events as CSV or JSON Lines",
}


def read_files(
    paths: Sequence[str], options: ReadOptions, notice: Notice, progress: Progress | None = None
) -> Iterator[Batch]:
    """The events of files and folders; `-` is standard input. `progress` is told of bytes newly read.

    Nothing is raised for bad input: all trouble comes as the batches' problems.
    """
    if problems := options.problems():
        yield Batch(None, [], [], [], problems)
        return
    for path in paths:
        reading = _Reading(options, notice, progress)
        if path == "-":
            yield from reading.stream(sys.stdin.buffer, "standard input")
        elif os.path.isdir(path):
            yield from _or_no_records(reading.folder(path), path)
        else:
            yield from reading.path(path)


def read_stream(stream: IO[bytes], name: str, options: ReadOptions, notice: Notice) -> Iterator[Batch]:
    """The events of one open file, as `read_files` gives them. The stream is left open."""
    if problems := options.problems():
        yield Batch(None, [], [], [], problems)
    else:
        yield from _Reading(options, notice, None).stream(stream, name)


def _refusal(name: str, message: str, line: int | None = None) -> Batch:
    return Batch(name, [], [], [], [Problem(message, name, line)])


def _or_no_records(batches: Iterator[Batch], name: str) -> Iterator[Batch]:
    first = next(batches, None)
    yield _refusal(name, "is empty, or holds no records") if first is None else first
    yield from batches


class _Reading:
    def __init__(self, options: ReadOptions, notice: Notice, progress: Progress | None) -> None:
        self._options = options
        self._notice = notice
        self._progress = progress or (lambda size: None)
        self._allowance = Allowance(options.max_unpacked)

    def folder(self, folder: str) -> Iterator[Batch]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            yield _refusal(folder, error.strerror or str(error))
            return
        for entry in entries:
            if _LITTER.search(entry.name):
                self._tell(entry.path, "skipped: a hidden or system file")
            elif entry.is_dir(follow_symlinks=False):
                yield from self.folder(entry.path)
            elif os.path.isfile(entry.path) or not os.path.exists(entry.path):
                yield from self.path(entry.path, among_others=True)
            else:
                self._tell(entry.path, "skipped: a link to a folder, or no ordinary file")

    def path(self, path: str, *, among_others: bool = False) -> Iterator[Batch]:
        try:
            file = open(path, "rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            yield _refusal(path, getattr(error, "strerror", None) or str(error))
            return
        with file:
            yield from self.stream(file, path, among_others=among_others)

    def stream(self, file: IO[bytes], name: str, *, among_others: bool = False) -> Iterator[Batch]:
        self._allowance = Allowance(self._options.max_unpacked)
        try:
            whole = file if file.seekable() and file.tell() == 0 else None
            yield from self._file(self._chunks(file), name, 0, among_others, whole)
        except TooLarge as error:
            yield _refusal(name, str(error))
        except OSError as error:
            yield _refusal(name, f"can't be read: {error.strerror or error}")

    def _chunks(self, file: IO[bytes]) -> Chunks:
        while chunk := file.read(CHUNK):
            self._progress(len(chunk))
            self._allowance.packed += len(chunk)
            yield chunk

    def _tell(self, name: str, sentence: str) -> None:
        self._notice(printable(f"{name}: {sentence}"))

    def _file(
        self, chunks: Chunks, name: str, depth: int, among_others: bool, whole: IO[bytes] | None = None
    ) -> Iterator[Batch]:
        """One file's batches, and then whatever stopped it. A file that is skipped gives none."""
        gathering, given = Gathering(name, self._options.zone), False
        try:
            for batch in self._content(chunks, gathering, depth, whole):
                if batch.events or batch.problems or batch.foreign:
                    given = True
                    yield batch
            if not given and not gathering.known_empty:
                raise NotARecord("is empty: it holds no events")
            if not given:
                yield gathering.take()
        except Unreadable as error:
            meant = _RECORD_NAME.search(name) and not str(error).startswith("is empty")
            if among_others and isinstance(error, NotARecord) and not meant:
                self._tell(name, f"skipped: it {str(error).partition(':')[0]}")
            else:
                gathering.refuse([Problem(str(error))], error.line)
                yield gathering.take()

    def _content(
        self, chunks: Chunks, gathering: Gathering, depth: int, whole: IO[bytes] | None
    ) -> Iterator[Batch]:
        name = gathering.source
        head, chunks = peek(chunks, 512)
        is_gzip, is_zip = head.startswith(b"\x1f\x8b"), head.startswith((b"PK\3\4", b"PK\5\6"))
        if (is_gzip or is_zip) and depth == MAX_ARCHIVE_DEPTH:
            raise Unreadable(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep: unpack it first")
        if is_gzip:
            yield from self._content(
                self._allowance.spend(archives.gunzipped(chunks)), gathering, depth + 1, None
            )
        elif is_zip:
            with archives.seekable(chunks, whole) as file:
                unread = 0 if whole is None else file.seek(0, os.SEEK_END) - len(head)
                self._allowance.packed += unread
                yield from self._zip(file, gathering, depth + 1)
                self._progress(unread)
        else:
            for signature, why in _UNSUPPORTED.items():
                if re.match(signature, head):
                    raise NotARecord(why)
            yield from read_text(
                chunks, gathering, self._options, lambda sentence: self._tell(name, sentence)
            )

    def _zip(self, file: IO[bytes], gathering: Gathering, depth: int) -> Iterator[Batch]:
        name, archive = gathering.source, archives.open_zip(file)
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        self._allowance.check(sum(member.file_size for member in members))
        parts = {member.filename for member in members}
        if "[Content_Types].xml" in parts or {"mimetype", "content.xml"} <= parts:
            if not any(part.startswith("xl/workbook") and part.endswith(".xml") for part in parts):
                raise NotARecord("is an office document other than xlsx: save a sheet as xlsx or CSV")
            archives.check_workbook(archive, self._allowance)
            from events.files.readers.workbook import read_workbook

            yield from read_workbook(file, gathering, lambda sentence: self._tell(name, sentence))
            return
        for member in members:
            inner = archives.member_name(member).replace("\\", "/")
            if _LITTER.search(inner):
                self._tell(f"{name}/{inner}", "skipped: a hidden or system file")
                continue
            chunks = self._allowance.spend(archives.member_chunks(archive, member))
            for batch in self._file(chunks, f"{name}/{inner}", depth, among_others=True):
                gathering.known_empty = True
                yield batch
