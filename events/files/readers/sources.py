"""Paths, folders and archives, opened down to the files that hold events."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from events.files.readers import archives
from events.files.readers.archives import CHUNK, Allowance, TooLarge
from events.files.readers.batcher import Batcher
from events.files.readers.formats import EMPTY, NotARecord, read_text
from events.files.readers.given_options import filled_in
from events.files.readers.options import MAX_ARCHIVE_DEPTH, Notice, ReadOptions, Unreadable
from events.files.readers.text import Chunks, peek
from events.languages import Sentence
from events.model.batch import Batch
from events.model.malformed import COLON, Problem, printable

Progress = Callable[[int], None]

_LITTER = re.compile(r"(?i)(?:^|/)(?:\.[^/.][^/]*|~\$[^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(?:/|$)")
# In a folder, a file with such a name is meant to be a record, so it is never just skipped.
_RECORD_NAME = re.compile(r"(?i)\.(?:json|jsonl|ndjson|csv|tsv|xlsx?|gz|zip|tgz|tar|bz2|xz|zst|7z|rar)$")
# A zstd file may begin with a frame to be skipped, as those of `pzstd` do.
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_UNPACK = Sentence("unpack it first", "请先解压")
_UNSUPPORTED = {
    rb"\xd0\xcf\x11\xe0": (
        Sentence("is an old .xls workbook, or one with a password", "是旧版 .xls 工作簿，或带有密码"),
        Sentence("save it as plain xlsx or CSV", "请另存为普通的 xlsx 或 CSV"),
    ),
    rb"BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar(?:\0| {2})": (
        Sentence("is an archive other than gzip, zstd or zip", "是 gzip、zstd 和 zip 以外的压缩包"),
        _UNPACK,
    ),
    rb"SQLite format 3\0|PGDMP": (
        Sentence("is a database's own file", "是数据库文件"),
        Sentence("dump the events as CSV or JSON Lines", "请把事件导出为 CSV 或 JSON Lines"),
    ),
}
_SKIPPED_LITTER = Sentence("skipped: a hidden or system file", "已跳过：隐藏文件或系统文件")


def read_files(
    paths: Sequence[str],
    options: ReadOptions,
    notice: Notice,
    progress: Progress | None = None,
    *,
    opened: Callable[[int, str], IO[bytes] | None] = lambda place, path: None,
    undecoded: bool = False,
) -> Iterator[Batch]:
    """The events of files and folders; `-` is standard input. `progress` is told of bytes newly read.

    Nothing is raised for bad input: all trouble comes as the batches' problems.
    `opened` may have a path's stream at hand. With `undecoded`, JSON Lines is only sorted by match.
    """
    if problems := options.problems():
        yield Batch(None, [], [], [], problems)
        return
    for place, path in enumerate(paths):
        reading, stream = _Reading(options, notice, progress, undecoded), opened(place, path)
        if path == "-":
            yield from reading.stream(stream or sys.stdin.buffer, "standard input")
        elif stream:
            yield from reading.stream(stream, path)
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


def _unopened(name: str, error: Exception) -> Batch:
    cause = getattr(error, "strerror", None) or str(error)
    return _refusal(name, Sentence("can't be read: {}", "无法读取：{}").fill(cause))


def _or_no_records(batches: Iterator[Batch], name: str) -> Iterator[Batch]:
    first = next(batches, None)
    yield (
        _refusal(name, Sentence("is empty, or holds no records", "是空的，或其中没有牌谱"))
        if first is None
        else first
    )
    yield from batches


class _Reading:
    def __init__(
        self, options: ReadOptions, notice: Notice, progress: Progress | None, undecoded: bool = False
    ) -> None:
        self._options = options
        self._undecoded = undecoded
        self._notice = notice
        self._progress = progress or (lambda size: None)
        self._allowance = Allowance(options.max_unpacked)

    def folder(self, folder: str) -> Iterator[Batch]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            yield _unopened(folder, error)
            return
        for entry in entries:
            if _LITTER.search(entry.name):
                self._tell(entry.path, _SKIPPED_LITTER)
            elif entry.is_dir(follow_symlinks=False):
                yield from self.folder(entry.path)
            elif os.path.isfile(entry.path) or not os.path.exists(entry.path):
                yield from self.path(entry.path, among_others=True)
            else:
                self._tell(
                    entry.path,
                    Sentence(
                        "skipped: a link to a folder, or no ordinary file",
                        "已跳过：指向文件夹的链接，或不是普通文件",
                    ),
                )

    def path(self, path: str, *, among_others: bool = False) -> Iterator[Batch]:
        try:
            file = open(path, "rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            yield _unopened(path, error)
            return
        with file:
            yield from self.stream(file, path, among_others=among_others)

    def stream(self, file: IO[bytes], name: str, *, among_others: bool = False) -> Iterator[Batch]:
        self._allowance = Allowance(self._options.max_unpacked)
        try:
            whole = file if file.seekable() and file.tell() == 0 else None
            batches = self._file(self._chunks(file), name, 0, among_others, whole)
            yield from filled_in(batches, self._options.game_options)
        except TooLarge as error:
            yield _refusal(name, error.message)
        except OSError as error:
            yield _unopened(name, error)

    def _chunks(self, file: IO[bytes]) -> Chunks:
        while chunk := file.read(CHUNK):
            self._progress(len(chunk))
            self._allowance.packed += len(chunk)
            yield chunk

    def _tell(self, name: str, sentence: str) -> None:
        self._notice(printable(COLON.joined([name, sentence])))

    def _file(
        self, chunks: Chunks, name: str, depth: int, among_others: bool, whole: IO[bytes] | None = None
    ) -> Iterator[Batch]:
        """One file's batches, and then whatever stopped it. A file that is skipped gives none."""
        batcher, given = Batcher(name, self._options.zone, undecoded=self._undecoded), False
        try:
            for batch in self._content(chunks, batcher, depth, whole):
                if batch.events or batch.undecoded or batch.problems or batch.foreign:
                    given = True
                    yield batch
            if not given and not batcher.known_empty:
                raise NotARecord(EMPTY, Sentence("it holds no events", "其中没有事件"))
            if not given:
                yield batcher.take()
        except Unreadable as error:
            if (
                among_others
                and isinstance(error, NotARecord)
                and (error.what is EMPTY or not _RECORD_NAME.search(name))
            ):
                self._tell(name, Sentence("skipped: it {}", "已跳过：它{}").fill(error.what))
            else:
                batcher.refuse([Problem(error.message)], error.line)
                yield batcher.take()

    def _content(
        self, chunks: Chunks, batcher: Batcher, depth: int, whole: IO[bytes] | None
    ) -> Iterator[Batch]:
        name = batcher.source
        head, chunks = peek(chunks, 512)
        is_gzip, is_zip = head.startswith(b"\x1f\x8b"), head.startswith((b"PK\3\4", b"PK\5\6"))
        unpack = archives.gunzipped if is_gzip else archives.unzstd if _ZSTD.match(head) else None
        if (unpack or is_zip) and depth == MAX_ARCHIVE_DEPTH:
            nested = Sentence("archives are nested more than {} deep: {}", "压缩包嵌套超过 {} 层：{}")
            raise Unreadable(nested.fill(MAX_ARCHIVE_DEPTH, _UNPACK))
        if unpack:
            yield from self._content(self._allowance.spend(unpack(chunks)), batcher, depth + 1, None)
        elif is_zip:
            with archives.seekable(chunks, whole) as file:
                unread = 0 if whole is None else file.seek(0, os.SEEK_END) - len(head)
                self._allowance.packed += unread
                yield from self._zip(file, batcher, depth + 1)
                self._progress(unread)
        else:
            for signature, why in _UNSUPPORTED.items():
                if re.match(signature, head):
                    raise NotARecord(*why)
            yield from read_text(chunks, batcher, self._options, lambda sentence: self._tell(name, sentence))

    def _zip(self, file: IO[bytes], batcher: Batcher, depth: int) -> Iterator[Batch]:
        name, archive = batcher.source, archives.open_zip(file)
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        self._allowance.check(sum(member.file_size for member in members))
        parts = {member.filename for member in members}
        if "[Content_Types].xml" in parts or {"mimetype", "content.xml"} <= parts:
            if not any(part.startswith("xl/workbook") and part.endswith(".xml") for part in parts):
                raise NotARecord(
                    Sentence("is an office document other than xlsx", "是 xlsx 以外的办公文档"),
                    Sentence("save a sheet as xlsx or CSV", "请把表格另存为 xlsx 或 CSV"),
                )
            archives.check_workbook(archive, self._allowance)
            from events.files.readers.workbook import read_workbook

            yield from read_workbook(file, batcher, lambda sentence: self._tell(name, sentence))
            return
        for member in members:
            inner = archives.member_name(member).replace("\\", "/")
            if _LITTER.search(inner):
                self._tell(f"{name}/{inner}", _SKIPPED_LITTER)
                continue
            chunks = self._allowance.spend(archives.member_chunks(archive, member))
            for batch in self._file(chunks, f"{name}/{inner}", depth, among_others=True):
                batcher.known_empty = True
                yield batch
