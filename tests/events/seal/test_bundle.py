"""A bundle holds only while it is all that was sealed of its match, unchanged."""

import copy
import json
from base64 import b64decode
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from events.refusals import Conflict, Invalid
from events.seal.bundle import prove
from events.seal.notes import SigningKey
from tests.events.seal.stores import bundle_of, decide, key_of, rows, seal, write

MATCH = "局 a/b"


@pytest.fixture
def bundles(database, tmp_path):
    """The match's bundle after each of its three batches."""
    found = []
    for seqs in (1, 2, 5), (3, 4), (6, 7):
        write(database, "other", 1, *seqs)
        write(database, MATCH, *seqs)
        decide(database, f"match:{MATCH}")
        seal(database, tmp_path)
        found.append(bundle_of(database, MATCH))
    return found


def proven(bundle, key):
    return prove(json.dumps(bundle).encode(), key, "bundle")


def spoiled(value):
    """Every way to change one thing in a JSON value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {name: kept for name, kept in value.items() if name != key}
            yield from (value | {key: other} for other in spoiled(inner))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield value[: index + 1] + value[index:]
            yield from ([*value[:index], other, *value[index + 1 :]] for other in spoiled(inner))
            if index:
                yield [*value[: index - 1], inner, value[index - 1], *value[index + 1 :]]
    elif isinstance(value, str):
        yield from (value + " ", value + "\ud800", "\ud800" + value, value[:-1], None)
        for index in range(0, len(value), 7):
            yield value[:index] + ("A" if value[index] != "A" else "B") + value[index + 1 :]
    else:
        yield from (value + 1, value - 1, 10**30, str(value))


def test_a_bundle_has_the_stored_lines_in_order_however_they_came(database, bundles):
    stored = rows(database, "SELECT line FROM events WHERE match_no = 2 ORDER BY seq")
    assert [(line.encode(),) for line in bundles[-1]["events"]] == stored
    shown = [proven(bundle, key_of(database)) for bundle in bundles]
    assert [(len(each.events.events), each.decisions) for each in shown] == [(3, 1), (5, 2), (7, 3)]


def test_any_one_change_breaks_it(database, bundles):
    key, tried = key_of(database), 0
    for bad in spoiled(bundles[-1]):
        tried += 1
        with pytest.raises(Invalid):
            proven(bad, key)
    assert tried > 500


def test_the_last_leaf_cant_be_dropped_even_with_an_earlier_count(database, bundles):
    _, earlier, latest = bundles
    cut = copy.deepcopy(latest)
    del cut["events"][-2:], cut["event_leaves"][-1], cut["decisions"][-1], cut["decision_leaves"][-1]
    for count in latest["count"], earlier["count"]:
        with pytest.raises(Invalid, match="left out"):
            proven(cut | {"count": count}, key_of(database))


def test_another_key_proves_nothing(bundles):
    with pytest.raises(Invalid, match="signed by another key"):
        proven(bundles[0], SigningKey(Ed25519PrivateKey.generate()).public)


def test_a_key_given_twice_is_refused(database, bundles):
    text = '{"events": ["what a person would read"], ' + json.dumps(bundles[0])[1:]
    with pytest.raises(Invalid, match="same key twice"):
        prove(text.encode(), key_of(database), "bundle")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_holds_however_it_is_serialised(database, bundles, encoding):
    text = json.dumps(bundles[-1], indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert prove(text.encode(encoding), key_of(database), "bundle").match == MATCH


def test_events_not_sealed_yet_are_left_out_and_counted(database, bundles):
    write(database, MATCH, 8, 9)
    assert bundle_of(database, MATCH) == bundles[-1] | {"unsealed": 2}
    write(database, "new", 1)
    with pytest.raises(Conflict, match="not sealed yet"):
        bundle_of(database, "new")


def test_the_documented_formats_are_enough_to_write_a_checker(database, bundles):
    bundle = bundles[-1]
    name, key_id, encoded = str(key_of(database)).split("+", 2)
    assert sha256(f"{name}\n".encode() + b64decode(encoded)).hexdigest()[:8] == key_id

    def opened(note):
        text, signature = note.split(f"\n— {name} ")
        assert b64decode(signature)[:4].hex() == key_id
        Ed25519PublicKey.from_public_bytes(b64decode(encoded)[1:]).verify(
            b64decode(signature)[4:], text.encode()
        )
        return text.split("\n")[:-1]

    def sized(text):
        return len(text.encode()).to_bytes(4) + text.encode()

    _, size, root = checkpoint = opened(bundle["checkpoint"])
    previous = bytes(32)
    for number, leaf in enumerate(bundle["event_leaves"], 1):
        data = sized(f"events:{MATCH}") + number.to_bytes(4) + previous + leaf["first"].to_bytes(4)
        data += b"".join(map(sized, bundle["events"][leaf["first"] - 1 : leaf["last"]]))
        node = previous = sha256(b"\0" + data).digest()
        index, last = leaf["position"], int(size) - 1
        for other in map(b64decode, leaf["proof"]):
            while index == last and index % 2 == 0:
                index, last = index // 2, last // 2
            node = sha256(b"\1" + (other + node if index % 2 else node + other)).digest()
            index, last = index // 2, last // 2
        assert node == b64decode(root)
    count = opened(bundle["count"])
    assert (count[:4], count[5]) == (["paipu leaf count 1", *checkpoint], f"match {MATCH}")
    word, leaves, head = count[6].split()
    assert (word, leaves, b64decode(head)) == ("events", "4", previous)
