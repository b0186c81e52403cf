"""gzip, zstd and zip, unpacked a chunk at a time and within limits."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from events.files.readers.options import MAX_RATIO, RATIO_FREE_BYTES, Unreadable, size_in_words
from events.files.readers.text import Chunks
from events.languages import Sentence

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

# Small enough that a block's lines and events stay in the processor's cache.
CHUNK = 128 << 10
# openpyxl holds a workbook's shared texts, styles and other parts in memory; only rows are streamed.
MAX_SHARED_TEXTS = 128 << 20
MAX_WORKBOOK_PART = 16 << 20
MAX_ROW_XML = 4 << 20

_LONG_WINDOW = Sentence(
    "the zstd file needs over 128 MiB of memory to unpack: pipe it in with `zstd -dc --long=31 FILE`",
    "解压此 zstd 文件需要超过 128 MiB 的内存：请用 `zstd -dc --long=31 FILE` 解压后通过管道传入",
)


class TooLarge(Exception):
    """A file unpacks to more than the limit. Nothing more of it is read."""

    def __init__(self, message: Sentence) -> None:
        super().__init__(message)
        self.message = message


class Allowance:
    """How much one file may still unpack to, all its archives together."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._spent = 0
        # The bytes of the file itself, as far as it has been read.
        self.packed = 0

    def check(self, size: int) -> None:
        if self._spent + size > self._limit:
            message = Sentence("unpacks to more than the limit of {}", "解压后超过 {} 的上限")
            raise TooLarge(message.fill(size_in_words(self._limit)))
        if self._spent + size > max(RATIO_FREE_BYTES, MAX_RATIO * self.packed):
            raise TooLarge(
                Sentence(
                    f"unpacks to more than the limit of {MAX_RATIO} times its size, which no record does",
                    f"解压后超过原大小的 {MAX_RATIO} 倍，正常牌谱不会如此",
                )
            )

    def spend(self, chunks: Chunks) -> Chunks:
        for chunk in chunks:
            self.check(len(chunk))
            self._spent += len(chunk)
            yield chunk


def gunzipped(chunks: Chunks) -> Chunks:
    """The content of one gzip, or of several that were joined."""
    member = None
    try:
        for chunk in chunks:
            # Tape and some transfers pad the end with NULs.
            while packed := chunk if member else chunk.lstrip(b"\0"):
                member = member or zlib.decompressobj(wbits=31)
                yield member.decompress(packed, CHUNK)
                chunk = member.unused_data if member.eof else member.unconsumed_tail
                member = None if member.eof else member
        if member:
            yield member.flush()
    except zlib.error as error:
        message = Sentence("the gzip archive is damaged ({})", "gzip 压缩包已损坏（{}）")
        raise Unreadable(message.fill(str(error).rpartition(": ")[2])) from None
    if member and not member.eof:
        raise Unreadable(Sentence("the gzip archive is cut off", "gzip 压缩包不完整"))


def unzstd(chunks: Chunks) -> Chunks:
    """The content of a zstd file's frames, however many."""
    from events.zstd import zstd

    frame, content = None, bytearray()
    try:
        for chunk in chunks:
            while chunk or (frame and not frame.needs_input):
                frame = frame or zstd.ZstdDecompressor()
                content += frame.decompress(chunk, CHUNK - len(content))
                frame, chunk = (None, frame.unused_data) if frame.eof else (frame, b"")
                if len(content) == CHUNK:
                    yield bytes(content)
                    content.clear()
    except zstd.ZstdError as error:
        if "too much memory" in str(error):
            raise Unreadable(_LONG_WINDOW) from None
        message = Sentence("the zstd file is damaged ({})", "zstd 压缩文件已损坏（{}）")
        raise Unreadable(message.fill(str(error).rpartition(": ")[2])) from None
    yield bytes(content)
    if frame:
        raise Unreadable(Sentence("the zstd file is cut off", "zstd 压缩文件不完整"))


@contextmanager
def seekable(chunks: Chunks, file: IO[bytes] | None) -> Iterator[IO[bytes]]:
    """A zip's index is at its end, so one that comes as a stream goes to a temporary file first."""
    if file is not None:
        yield file
        return
    from events.scratch import scratch_file

    with scratch_file() as spool:
        spool.writelines(chunks)
        yield spool


def open_zip(file: IO[bytes]) -> "ZipFile":
    from zipfile import BadZipFile, ZipFile

    try:
        return ZipFile(file)
    except (BadZipFile, ValueError, NotImplementedError, OSError):
        raise Unreadable(
            Sentence(
                "the zip archive or workbook is cut off or damaged: its index can't be read",
                "zip 压缩包或工作簿不完整或已损坏：无法读取其目录",
            )
        ) from None


def member_name(member: "ZipInfo") -> str:
    """Windows writes names in its own code page, and some tools write UTF-8 without saying so."""
    if member.flag_bits & 0x800:
        return member.filename
    for encoding in ("utf-8", "gb18030"):
        try:
            return member.filename.encode("cp437").decode(encoding)
        except UnicodeError:
            continue
    return member.filename


def member_chunks(archive: "ZipFile", member: "ZipInfo") -> Chunks:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

    if member.flag_bits & 1:
        raise Unreadable(Sentence("is protected by a password: unpack it first", "有密码保护：请先解压"))
    # `zipfile` unpacks the other methods with no bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable(
            Sentence(
                "is packed by a method other than deflate: unpack it first", "压缩方式不是 deflate：请先解压"
            )
        )
    try:
        with archive.open(member) as content:
            while chunk := content.read(CHUNK):
                yield chunk
    except (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error):
        raise Unreadable(
            Sentence("is cut off or damaged inside its zip archive", "在 zip 压缩包中不完整或已损坏")
        ) from None


def check_workbook(archive: "ZipFile", allowance: Allowance) -> None:
    """Refuse a workbook that could not be read in bounded memory."""
    for member in archive.infolist():
        name = member.filename.lower()
        is_sheet = name.startswith("xl/worksheets/") and name.endswith(".xml")
        limit = MAX_SHARED_TEXTS if name.endswith("sharedstrings.xml") else MAX_WORKBOOK_PART
        if member.file_size > limit and not is_sheet:
            raise Unreadable(
                Sentence(
                    f"the workbook's part {name} is over {size_in_words(limit)}: save it as CSV",
                    f"工作簿的 {name} 部分超过 {size_in_words(limit)}：请另存为 CSV",
                )
            )
        since_row = 0
        for chunk in allowance.spend(member_chunks(archive, member)):
            since_row = 0 if b"row>" in chunk else since_row + len(chunk)
            if is_sheet and since_row > MAX_ROW_XML:
                raise Unreadable(
                    Sentence(
                        f"the workbook has a row of over {size_in_words(MAX_ROW_XML)}",
                        f"工作簿中有一行超过 {size_in_words(MAX_ROW_XML)}",
                    )
                )
