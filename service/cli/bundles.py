"""Reading public keys and evidence bundles from a command line."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from events.model.malformed import Malformed
from events.refusals import Invalid

# Plain `paipu verify` imports this too, and has no use for the cryptography.
if TYPE_CHECKING:
    from events.seal.bundle import Proven
    from events.seal.notes import PublicKey

MAX_FILE_BYTES = 1 << 30
SNIFF_BYTES = 4096
# However a bundle's keys are sorted, one of these is near its start.
BUNDLE_SIGNS = re.compile(
    rb'"paipu evidence \d|"paipu leaf count|"checkpoint"\s*:\s*"paipu'
    rb'|"(?:event|decision)_leaves"\s*:|"(?:events|decisions)"\s*:\s*\[\s*"\{'
)


def read_whole(path: str) -> bytes:
    """A file's bytes, or those of standard input for "-"."""
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        data = bytearray()
        while chunk := file.read(1 << 20):
            data += chunk
            if len(data) > MAX_FILE_BYTES:
                raise Invalid(f"it is over {MAX_FILE_BYTES >> 20} MiB, more than any bundle or checkpoint")
    return bytes(data)


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put a file's name before whatever is refused inside."""
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{'standard input' if path == '-' else path}: {error}") from None


def public_key(given: str) -> "PublicKey":
    """What `--key` names: the key itself, or a file that holds it."""
    from events.seal.witness import saved_key

    is_file = os.path.exists(given)
    with naming(given if is_file else "--key"):
        return saved_key(read_whole(given) if is_file else os.fsencode(given))


def proven_bundles(files: Sequence[str], given_key: str) -> list["Proven"]:
    from events.seal.bundle import prove

    key, proven = public_key(given_key), []
    for path in files:
        with naming(path):
            proven.append(prove(read_whole(path), key, path))
    return proven


@contextmanager
def refusing_bundles(files: Sequence[str]) -> Iterator[None]:
    """Around reading records: when a bundle is among those refused, say that, not what its lines lack."""
    piped = sys.stdin.buffer.peek(SNIFF_BYTES) if "-" in files and sys.stdin else b""  # type: ignore[union-attr]
    try:
        yield
    except Malformed as error:
        refused = {problem.source for problem in error.problems}
        for path in files:
            if path == "-" or (path in refused and os.path.isfile(path)):
                with naming(path):
                    if BUNDLE_SIGNS.search((piped if path == "-" else _opening(path)).replace(b"\0", b"")):
                        raise Invalid(
                            "an evidence bundle proves nothing without a public key that you trust: "
                            "give --key with the `public_key` of GET /v1/checkpoint"
                        ) from None
        raise


def _opening(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(SNIFF_BYTES)
