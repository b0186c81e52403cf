"""The tree against RFC 6962's own recursive definitions, written out again here."""

from hashlib import sha256

import pytest

from events.seal import tree

LEAVES = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f"]
DATA = [bytes([n]) for n in range(34)]


def split(n):
    return max(2**power for power in range(n) if 2**power < n)


def root(data):
    if len(data) < 2:
        return sha256(b"\0" + data[0] if data else b"").digest()
    return sha256(b"\1" + root(data[: split(len(data))]) + root(data[split(len(data)) :])).digest()


def path(m, data):
    if len(data) == 1:
        return []
    k = split(len(data))
    return [*path(m, data[:k]), root(data[k:])] if m < k else [*path(m - k, data[k:]), root(data[:k])]


def subproof(m, data, whole=True):
    if m == len(data):
        return [] if whole else [root(data)]
    k = split(len(data))
    if m <= k:
        return [*subproof(m, data[:k], whole), root(data[k:])]
    return [*subproof(m - k, data[k:], False), root(data[:k])]


def spoiled(proof):
    yield [*proof, bytes(32)]
    for index in range(len(proof)):
        yield proof[:index] + proof[index + 1 :]
        yield [*proof[:index], bytes(32), *proof[index + 1 :]]


def test_the_usual_test_leaves_have_the_usual_root():
    frontier = tree.Frontier()
    for leaf in LEAVES:
        frontier.add(tree.leaf_hash(bytes.fromhex(leaf)))
    assert frontier.root().hex() == "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"


def test_a_frontier_has_the_root_at_every_size():
    frontier = tree.Frontier()
    for size, leaf in enumerate(DATA):
        assert frontier.root() == root(DATA[:size])
        frontier.add(tree.leaf_hash(leaf))


@pytest.mark.parametrize("size", [*range(1, 18), 33])
def test_only_the_true_inclusion_proof_holds(size):
    top = root(DATA[:size])
    for position in range(size):
        proof = [root(DATA[a:b]) for a, b in tree.inclusion_path(position, size)]
        leaf = tree.leaf_hash(DATA[position])
        assert proof == path(position, DATA[:size])
        assert [p for p in range(size + 2) if tree.proves_inclusion(proof, leaf, p, size, top)] == [position]
        assert not any(tree.proves_inclusion(bad, leaf, position, size, top) for bad in spoiled(proof))


@pytest.mark.parametrize("newer", [*range(18), 33])
def test_only_the_true_consistency_proof_holds(newer):
    top = root(DATA[:newer])
    for older in range(newer + 1):
        proof = [root(DATA[a:b]) for a, b in tree.consistency_path(older, newer)]
        old = root(DATA[:older])
        assert proof == (subproof(older, DATA[:newer]) if older else [])
        assert tree.proves_consistency(proof, older, old, newer, top)
        assert not tree.proves_consistency(proof, older, bytes(32), newer, top)
        assert not older or not tree.proves_consistency(proof, older, old, newer, bytes(32))
        assert not any(tree.proves_consistency(bad, older, old, newer, top) for bad in spoiled(proof))
    assert not tree.proves_consistency([], newer + 1, top, newer, top)
