"""Standard input and named pipes, kept as they are read, so that reading can start over."""

import io
import marshal
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, cast

# Past this, what has been read waits in a temporary file, compressed.
_BYTES_IN_MEMORY = 4 << 20


def is_ordinary_file(path: str) -> bool:
    """Whether opening it again starts over. On some systems, a descriptor's name shares its position."""
    return path != "-" and not path.startswith(("/dev/stdin", "/dev/fd/")) and os.path.isfile(path)


class KeptPipes:
    """Those among some paths that opening again would not start over."""

    def __init__(self) -> None:
        # Once this is off, the reading under way is the last.
        self.keeping = True
        self.files = ExitStack()
        self._opened: dict[int, tuple[IO[bytes], int] | _Pipe] = {}

    def from_start(self, place: int, path: str) -> IO[bytes] | None:
        """The stream for the path at this place among them all, or None if it is to be opened as usual."""
        if place not in self._opened:
            if not self.keeping or (file := self._open(path)) is None:
                return None
            self._opened[place] = (file, file.tell()) if file.seekable() else _Pipe(file, self)
        opened = self._opened[place]
        if isinstance(opened, _Pipe):
            return opened.rewound()
        file, start = opened
        file.seek(start)
        return file

    def _open(self, path: str) -> IO[bytes] | None:
        if path == "-":
            return sys.stdin.buffer
        if os.path.isdir(path) or is_ordinary_file(path):
            return None
        try:
            return self.files.enter_context(open(path, "rb"))
        except (OSError, ValueError):
            return None


class _Pipe(io.RawIOBase):
    """Gives the same chunks each time. If the disk fails, `read` raises, and still loses none."""

    def __init__(self, file: IO[bytes], pipes: KeptPipes) -> None:
        self._file, self._pipes = file, pipes
        self._disk: IO[bytes] | None = None
        # The sizes of the frames on disk, and the chunks that came after those.
        self._frames: list[int] = []
        self._latest: list[bytes] = []
        self._again: Iterator[bytes] = iter(())
        self._ended = False

    def rewound(self) -> IO[bytes]:
        self._again = self._kept()
        return cast(IO[bytes], self)

    def read(self, size: int = -1) -> bytes:
        if (chunk := next(self._again, None)) is not None:
            return chunk
        # A terminal has more to give after its end.
        chunk = b"" if self._ended else self._file.read(size)
        self._ended = not chunk
        if chunk and self._pipes.keeping:
            self._latest.append(chunk)
            if sum(map(len, self._latest)) > _BYTES_IN_MEMORY:
                self._put_away()
        return chunk

    def _put_away(self) -> None:
        from tempfile import TemporaryFile

        from events.zstd import zstd

        self._disk = self._disk or self._pipes.files.enter_context(TemporaryFile())  # noqa: SIM115
        frame = zstd.compress(marshal.dumps(self._latest), level=-1)
        rest, offset = memoryview(frame), sum(self._frames)
        while rest:
            rest = rest[os.pwrite(self._disk.fileno(), rest, offset + len(frame) - len(rest)) :]
        self._frames.append(len(frame))
        self._latest = []

    def _kept(self) -> Iterator[bytes]:
        if self._disk:
            from events.zstd import zstd

            offset = 0
            for size in self._frames:
                yield from marshal.loads(zstd.decompress(os.pread(self._disk.fileno(), size, offset)))
                offset += size
        yield from self._latest
