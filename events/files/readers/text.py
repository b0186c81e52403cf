"""Bytes in any of the usual encodings, turned into UTF-8 and cut into lines."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, islice

from events.files.readers.options import Notice, Unreadable, size_in_words
from events.languages import Sentence
from events.model.limits import MAX_LINE_BYTES

Chunks = Iterator[bytes]

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
# How much is weighed before an encoding is chosen: runs of bytes that aren't ASCII, or failing that, text.
_ENOUGH_RUNS = 200
_ENOUGH_TEXT = 4 << 20
_RUNS = re.compile(rb"(?:[\x81-\xfe][0-9][\x81-\xfe][0-9]|[\x80-\xff])+")
# A line over the limit is skipped, so that later errors are found too, but not for ever.
_ENDLESS = 64 * MAX_LINE_BYTES

# Bytes that a codec can't read become 0xFF, which is never UTF-8, so their line alone is refused.
codecs.register_error("paipu_unreadable", lambda error: ("\udcff", getattr(error, "end", 0)))


def peek(chunks: Chunks, size: int) -> tuple[bytes, Chunks]:
    """At least the first `size` bytes, if there are so many, and the whole input again."""
    held, total = [], 0
    while total < size and (chunk := next(chunks, None)) is not None:
        held.append(chunk)
        total += len(chunk)
    head = b"".join(held)
    return head, chain([head], chunks)


def as_utf8(chunks: Chunks, notice: Notice) -> Chunks:
    """The same text in UTF-8, without its BOM."""
    head, chunks = peek(chunks, 1024)
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return _recoded(chain([next(chunks)[len(bom) :]], chunks), encoding)
    # ASCII in UTF-16 has a NUL in every other place.
    even, odd = head[0:1024:2].count(0), head[1:1024:2].count(0)
    if max(even, odd) > max(len(head[:1024]) // 8, 4 * min(even, odd)):
        return _recoded(chunks, "utf-16-be" if even > odd else "utf-16-le")
    return _unmarked(chunks, notice)


def _unmarked(chunks: Chunks, notice: Notice) -> Chunks:
    """ASCII is the same in UTF-8 and GB18030, so the choice waits for the first byte that isn't."""
    for chunk in chunks:
        if chunk.isascii():
            yield chunk
            continue
        sample, rest = peek(chain([chunk], chunks), len(chunk) + 4)
        runs = _runs(sample)
        if len(runs) < _ENOUGH_RUNS and not all(_is_wide_utf8(run[0]) for run in runs):
            sample, rest = peek(rest, _ENOUGH_TEXT)
            runs = _runs(sample)
        yield from _recoded(rest, _encoding_of(runs, sample, notice))
        return


def _runs(sample: bytes) -> list[re.Match[bytes]]:
    return list(islice(_RUNS.finditer(sample), _ENOUGH_RUNS))


def _encoding_of(runs: list[re.Match[bytes]], sample: bytes, notice: Notice) -> str:
    # A run at the very end may be half a character.
    words = [run[0] for run in runs if run.end() < len(sample)]
    others = [word for word in words if not _reads(word, "utf-8")]
    for_utf8 = sum(map(_is_wide_utf8, words))
    # A lone byte is more likely Latin-1, or damage.
    for_gb18030 = sum(len(word) > 1 for word in others)
    if for_gb18030 > for_utf8 and 3 * for_gb18030 >= len(others):
        return "gb18030"
    in_a_word = any(re.search(rb"[A-Za-z]", sample[max(run.start() - 1, 0) : run.end() + 1]) for run in runs)
    if words and not (others or for_utf8 or in_a_word) and all(_reads(word, "gb2312") for word in words):
        doubt = Sentence(
            "read as UTF-8, where it has {!r}; if that should be {!r}, "
            "save the file as UTF-8 and read it again",
            "已按 UTF-8 读取，其中有 {!r}；如果本应是 {!r}，请将文件另存为 UTF-8 后重新读取",
        )
        notice(doubt.fill(words[0].decode()[:20], words[0].decode("gb18030")[:20]))
    return "utf-8"


def _is_wide_utf8(word: bytes) -> bool:
    """Chinese takes three bytes a character in UTF-8, a pattern that GB18030 seldom makes by chance."""
    return max(word) >= 0xE0 and _reads(word, "utf-8")


def _reads(word: bytes, encoding: str) -> bool:
    try:
        word.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _recoded(chunks: Chunks, encoding: str) -> Chunks:
    if encoding == "utf-8":
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)("paipu_unreadable")
    for chunk in chunks:
        yield decoder.decode(chunk).encode(errors="surrogateescape")
    yield decoder.decode(b"", final=True).encode(errors="surrogateescape")


def line_blocks(chunks: Chunks) -> Chunks:
    """The text in blocks of whole lines; only the last may lack a line end.

    Of a line over the limit, enough is kept that it is still over the limit.
    """
    carried, dropped = b"", 0
    for chunk in chunks:
        text = carried + chunk
        # A CR at the very end may be half of a CRLF.
        cut = text.rfind(b"\n") + 1
        cut = max(cut, text.rfind(b"\r", cut, -1) + 1)
        carried = text[cut:]
        if cut:
            dropped = 0
            yield text[:cut]
        if len(carried) > MAX_LINE_BYTES + 8:
            dropped += len(carried) - MAX_LINE_BYTES
            if dropped > _ENDLESS:
                raise Unreadable(
                    Sentence(
                        f"has a line that is far over the limit of {size_in_words(MAX_LINE_BYTES)}",
                        f"有一行远超 {size_in_words(MAX_LINE_BYTES)} 的上限",
                    )
                )
            carried = carried[: MAX_LINE_BYTES + 4] + carried[-1:]
    # Windows' `copy a+b` ends its result with a Ctrl-Z.
    if carried := carried.removesuffix(b"\x1a"):
        yield carried


def with_plain_line_ends(chunks: Chunks) -> Chunks:
    """The text with LF for every line end."""
    after_cr = False
    for chunk in filter(None, chunks):
        text = chunk.removeprefix(b"\n") if after_cr else chunk
        after_cr = chunk.endswith(b"\r")
        yield text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
