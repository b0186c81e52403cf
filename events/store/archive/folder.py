"""An archive in a folder."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from events.seal.folder import flush_folder
from events.store.archive.storage import CHUNK_BYTES


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, name: str, offset: int, size: int) -> bytes:
        with self._open(name) as file:
            file.seek(offset)
            return file.read(size)

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    def prepare(self) -> None:
        new = [folder for folder in (self._path, *self._path.parents) if not folder.exists()]
        self._path.mkdir(parents=True, exist_ok=True)
        for folder in new:
            flush_folder(folder.parent)

    def put(self, name: str, content: BinaryIO) -> None:
        try:
            with self._partial(name).open("xb") as file:
                shutil.copyfileobj(content, file, CHUNK_BYTES)
                file.flush()
                os.fsync(file.fileno())
            self._partial(name).rename(self._path / name)
        finally:
            self._partial(name).unlink(missing_ok=True)
        flush_folder(self._path)

    def abandon(self, name: str) -> None:
        self._partial(name).unlink(missing_ok=True)
        # The kill may have come between the rename and its flush.
        if (self._path / name).exists():
            flush_folder(self._path)

    def delete(self, name: str) -> None:
        self._demand_folder()
        (self._path / name).unlink(missing_ok=True)
        flush_folder(self._path)

    def _partial(self, name: str) -> Path:
        """Hidden, so that `paipu verify` on the folder passes over it."""
        return self._path / f".{name}.partial"

    def _open(self, name: str) -> BinaryIO:
        self._demand_folder()
        return (self._path / name).open("rb")

    def _demand_folder(self) -> None:
        if not self._path.is_dir():
            raise OSError(f"there is no folder {self._path}")
