"""The Merkle tree of RFC 6962: its hashes, what a proof is made of, and checking one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

HASH_BYTES = 32
EMPTY_ROOT = sha256().digest()

# The leaves from one position up to, but not including, another.
Span = tuple[int, int]


def leaf_hash(*parts: bytes) -> bytes:
    digest = sha256(b"\0")
    for part in parts:
        digest.update(part)
    return digest.digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


def full_subtrees(span: Span) -> Iterator[Span]:
    """The subtrees, each a power of two wide, that make up a node of the tree; widest first."""
    start, end = span
    while start < end:
        width = 1 << (end - start).bit_length() - 1
        yield start, start + width
        start += width


def joined(subtrees: Sequence[bytes]) -> bytes:
    """A node's hash, from those of its `full_subtrees`."""
    if not subtrees:
        return EMPTY_ROOT
    node = subtrees[-1]
    for left in reversed(subtrees[:-1]):
        node = node_hash(left, node)
    return node


@dataclass(slots=True)
class Frontier:
    """All that it takes to extend a tree: the hashes of its full subtrees."""

    size: int = 0
    subtrees: list[bytes] = field(default_factory=list)

    def add(self, leaf: bytes) -> bytes:
        """Gives the leaf's hash, followed by that of each subtree that it completes."""
        node = completed = leaf
        self.size += 1
        for _ in range((self.size & -self.size).bit_length() - 1):
            node = node_hash(self.subtrees.pop(), node)
            completed += node
        self.subtrees.append(node)
        return completed

    def root(self) -> bytes:
        return joined(self.subtrees)


def inclusion_path(position: int, size: int) -> list[Span]:
    """The nodes whose hashes prove a leaf, from its neighbour up (RFC 6962, 2.1.1)."""
    path, start, end = [], 0, size
    while end - start > 1:
        middle = _middle(start, end)
        if position < middle:
            path.append((middle, end))
            end = middle
        else:
            path.append((start, middle))
            start = middle
    return path[::-1]


def consistency_path(older: int, newer: int) -> list[Span]:
    """The nodes whose hashes prove that one tree begins with another (RFC 6962, 2.1.2)."""
    path, start, end = [], 0, newer
    while 0 < older < end:
        middle = _middle(start, end)
        if older <= middle:
            path.append((middle, end))
            end = middle
        else:
            path.append((start, middle))
            start = middle
    if start:
        path.append((start, end))
    return path[::-1]


def proves_inclusion(proof: Sequence[bytes], leaf: bytes, position: int, size: int, root: bytes) -> bool:
    path = inclusion_path(position, size)
    if not 0 <= position < size or not _fits(proof, path):
        return False
    node = leaf
    for (start, _), other in zip(path, proof, strict=True):
        node = node_hash(other, node) if start < position else node_hash(node, other)
    return node == root


def proves_consistency(
    proof: Sequence[bytes], older: int, older_root: bytes, newer: int, newer_root: bytes
) -> bool:
    path = consistency_path(older, newer)
    if not 0 <= older <= newer or not _fits(proof, path):
        return False
    if older == 0:
        return older_root == EMPTY_ROOT and (newer > 0 or newer_root == EMPTY_ROOT)
    steps = list(zip(path, proof, strict=True))
    # A proof leaves out the older tree's last subtree when that is the whole of it.
    old = new = steps.pop(0)[1] if path and path[0][1] == older else older_root
    for (start, _), other in steps:
        if start < older:
            old, new = node_hash(other, old), node_hash(other, new)
        else:
            new = node_hash(new, other)
    return (old, new) == (older_root, newer_root)


def _middle(start: int, end: int) -> int:
    return start + (1 << (end - start - 1).bit_length() - 1)


def _fits(proof: Sequence[bytes], path: Sequence[Span]) -> bool:
    return len(proof) == len(path) and all(len(node) == HASH_BYTES for node in proof)
