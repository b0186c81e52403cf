"""A backup's container: compressed frames, each with a checksum that covers all before it."""

import zlib
from hashlib import sha256
from struct import Struct
from typing import BinaryIO

from events.refusals import Invalid

MAGIC = b"paipu backup 1\n"
CONTENTS, TABLE, ROWS, END = b"C", b"T", b"R", b"E"
FRAME_BYTES = 1 << 20

# A frame is its kind and its length, its payload, and the checksum.
_OPENING = Struct("!cI")
_CHECKSUM_BYTES = 32


class FrameWriter:
    def __init__(self, out: BinaryIO) -> None:
        self._out = out
        self._checksum = b""
        out.write(MAGIC)

    def write(self, kind: bytes, payload: bytes | bytearray = b"") -> None:
        assert len(payload) <= FRAME_BYTES
        packed = zlib.compress(payload, 1)
        frame = _OPENING.pack(kind, len(packed)) + packed
        self._checksum = sha256(self._checksum + frame).digest()
        self._out.write(frame + self._checksum)


class FrameReader:
    """No payload is given out before its checksum has held."""

    def __init__(self, source: BinaryIO, name: str) -> None:
        self.name = name
        self._source = source
        self._checksum = b""
        opening = source.read(len(MAGIC))
        self.offset = len(opening)
        if opening and opening != MAGIC and MAGIC.startswith(opening):
            raise self._cut_off()
        if opening != MAGIC:
            raise Invalid(f"{name} is not a backup that this paipu can read")

    def read(self) -> tuple[bytes, bytes]:
        opening = self._take(_OPENING.size)
        kind, length = _OPENING.unpack(opening)
        if length > 2 * FRAME_BYTES:
            raise self.damaged()
        packed = self._take(length)
        self._checksum = sha256(self._checksum + opening + packed).digest()
        if self._take(_CHECKSUM_BYTES) != self._checksum or (kind == END and self._source.read(1)):
            raise self.damaged()
        unpacker = zlib.decompressobj()
        try:
            payload = unpacker.decompress(packed, FRAME_BYTES + 1)
        except zlib.error:
            raise self.damaged() from None
        if not unpacker.eof:
            raise self.damaged()
        return kind, payload

    def damaged(self) -> Invalid:
        return Invalid(f"{self.name} is damaged or altered near byte {self.offset:,}; nothing was restored")

    def _cut_off(self) -> Invalid:
        return Invalid(f"{self.name} is cut off after byte {self.offset:,}; nothing was restored")

    def _take(self, count: int) -> bytes:
        data = self._source.read(count)
        self.offset += len(data)
        if len(data) < count:
            raise self._cut_off()
        return data
