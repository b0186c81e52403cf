"""What the sealer keeps outside the database: its key, and the last checkpoint that it signed."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from events.refusals import Conflict
from events.seal.notes import SigningKey


class Kept(msgspec.Struct, frozen=True):
    checkpoint: str
    # The rows of `unsealed` that it added. If its commit was lost, they give the same tree again.
    batch: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SealFolder:
    path: Path

    @property
    def key_file(self) -> Path:
        return self.path / "key.pem"

    @property
    def kept_file(self) -> Path:
        return self.path / "checkpoint.json"

    @contextmanager
    def held(self) -> Iterator[None]:
        """The database's lock is not enough: a sealer that has lost its connection could still write here."""
        if not self.path.is_dir():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            flush_folder(self.path.parent)
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def key(self) -> SigningKey | None:
        return read_key(self.key_file.read_bytes(), str(self.key_file)) if self.key_file.exists() else None

    def make_key(self) -> SigningKey:
        private = Ed25519PrivateKey.generate()
        pem = private.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        write_privately(self.key_file, pem)
        return SigningKey(private)

    def kept(self) -> Kept | None:
        try:
            return msgspec.json.decode(self.kept_file.read_bytes(), type=Kept)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Conflict(f"{self.kept_file} is damaged: {error}") from None

    def keep(self, kept: Kept) -> None:
        write_privately(self.kept_file, msgspec.json.encode(kept) + b"\n")

    def retire_kept(self) -> None:
        """Save an origin's last checkpoint: it may be the only sign of history that was lost."""
        if self.kept_file.exists():
            content = self.kept_file.read_bytes()
            write_privately(self.path / f"retired-{sha256(content).hexdigest()[:8]}.json", content)


def read_key(pem: bytes, source: str) -> SigningKey:
    try:
        private = serialization.load_pem_private_key(pem, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        private = None
    if not isinstance(private, Ed25519PrivateKey):
        raise Conflict(f"{source} is not an Ed25519 key in PEM")
    return SigningKey(private)


def write_privately(path: Path, content: bytes) -> None:
    """For the owner alone, and whole or not at all, even across a power cut."""
    draft = path.with_name(f"{path.name}.draft")
    draft.unlink(missing_ok=True)
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    flush_folder(path.parent)


def flush_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
