"""Temporary files for a large input, whose errors say which disk is at fault."""

import io
import os
import tempfile
from typing import IO, Any

from events.languages import Sentence

_CANT_WRITE = Sentence(
    "a temporary file can't be written ({}): make room for it, or set TMPDIR to another folder",
    "无法写入临时文件（{}）：请腾出空间，或把 TMPDIR 设为其他文件夹",
)


class _Scratch(io.FileIO):
    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            raise OSError(error.errno, _CANT_WRITE.fill(error.strerror), tempfile.gettempdir()) from None


def scratch_file() -> IO[bytes]:
    """It has no name, and is gone once it is closed."""
    with tempfile.TemporaryFile() as file:
        return io.BufferedRandom(_Scratch(os.dup(file.fileno()), "r+"))
