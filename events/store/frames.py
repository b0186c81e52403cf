"""A match's lines as one zstd frame. Frames laid end to end are a `.jsonl.zst` file."""

from collections.abc import Sequence

from events.zstd import zstd

# An import is waited for, and a worker is not. Level 6 is a tenth smaller, and takes five times as long.
QUICK, TIGHT = 1, 6


class DamagedFrame(ValueError):
    """These bytes are not a frame of whole lines."""


def compress(lines: Sequence[bytes], level: int = QUICK) -> bytes:
    options: dict[int, int] = {
        zstd.CompressionParameter.compression_level: level,
        zstd.CompressionParameter.checksum_flag: 1,
    }
    return zstd.compress(b"\n".join([*lines, b""]), options=options)


def decompress(frame: bytes) -> list[bytes]:
    try:
        lines = zstd.decompress(frame).split(b"\n")
    except zstd.ZstdError as error:
        raise DamagedFrame(str(error)) from None
    if lines.pop():
        raise DamagedFrame("its last line has no end")
    return lines
