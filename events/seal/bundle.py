"""An evidence bundle, and checking one with nothing but a public key."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Final, TypeVar

import msgspec

from events.model.batch import Batch
from events.model.decode import decode_lines
from events.model.limits import MAX_SEQ
from events.model.malformed import Malformed
from events.refusals import Invalid
from events.seal.formats import Checkpoint, Head, Stream, count_text, leaf_body, streams_of
from events.seal.notes import PublicKey, Unproven, from_base64
from events.seal.tree import proves_inclusion

FORMAT: Final = "paipu evidence 1"

Number = Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]
Size = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Shape = TypeVar("Shape")


class Leaf(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    position: Size
    first: Number
    last: Number
    proof: list[str]


class Bundle(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: str
    match: str
    checkpoint: str
    count: str
    events: list[str]
    event_leaves: list[Leaf]
    decisions: list[str]
    decision_leaves: list[Leaf]
    # Stored events that were left out because they aren't sealed yet. Nothing vouches for this figure.
    unsealed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEQ)] = 0


@dataclass(frozen=True, slots=True)
class Proven:
    """What a bundle that holds has shown."""

    match: str
    events: Batch
    decisions: int
    checkpoint: Checkpoint
    # By the signer's clock, when the match had just these events.
    sealed_at: str
    unsealed: int


def read_json(data: bytes, shape: type[Shape], what: str) -> Shape:
    """However it was re-serialised: any spacing, escapes, order of keys, or Unicode encoding."""
    try:
        return msgspec.convert(json.loads(data, object_pairs_hook=_unambiguous), shape)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Invalid(f"it is not {what}: {str(error)[:300]}") from None


def read_proof(proof: Sequence[str]) -> list[bytes]:
    try:
        return [from_base64(node) for node in proof]
    except ValueError:
        raise Unproven("a proof holds something other than base64") from None


def prove(data: bytes, key: PublicKey, source: str) -> Proven:
    """Raises Invalid unless the bundle is all that the key sealed of its match, unchanged."""
    bundle = read_json(data, Bundle, "an evidence bundle")
    if bundle.format != FORMAT:
        raise Invalid(f"its format is {bundle.format[:80]!r}, and this paipu reads {FORMAT!r}")
    try:
        return _prove(bundle, key, source)
    except UnicodeEncodeError:
        raise Unproven("the bundle doesn't hold: it has text that UTF-8 can't express") from None
    except Unproven as error:
        raise Unproven(f"the bundle doesn't hold: {error}") from None


def _prove(bundle: Bundle, key: PublicKey, source: str) -> Proven:
    checkpoint = Checkpoint.open(bundle.checkpoint, key)
    count = key.open(bundle.count, "the count of leaves")
    at = re.search(r"\nat (\S+)\n", count)
    of_events, of_decisions = streams_of(bundle.match)
    lines = [line.encode() for line in bundle.events]
    events = _head(of_events, lines, bundle.event_leaves, checkpoint)
    decided = [line.encode() for line in bundle.decisions]
    decisions = _head(of_decisions, decided, bundle.decision_leaves, checkpoint)
    if not at or count != count_text(checkpoint.text(), at[1], bundle.match, events, decisions):
        raise Unproven("something is left out: these are not all the leaves counted at this checkpoint")
    batch = decode_lines(lines, source, 1)
    if batch.problems:
        raise Malformed(batch.problems)
    seqs = sorted(seq for leaf in bundle.event_leaves for seq in range(leaf.first, leaf.last + 1))
    if not seqs or [(event.match, event.seq) for event in batch.events] != [(bundle.match, s) for s in seqs]:
        raise Unproven("its events don't have the match and the seq under which they were sealed")
    return Proven(bundle.match, batch, len(decided), checkpoint, at[1], bundle.unsealed)


def _head(stream: Stream, lines: list[bytes], leaves: list[Leaf], checkpoint: Checkpoint) -> Head:
    """Hash the lines into their leaves, and prove each. Lines go by `seq`, and leaves as they were sealed."""
    noun = "decisions" if stream.decisions else "events"
    starts, count, through = {}, 0, 0
    for leaf in sorted(leaves, key=lambda leaf: leaf.first):
        if not through < leaf.first <= leaf.last:
            raise Unproven(f"its leaves of {noun} overlap, or run backwards, at {leaf.first}")
        starts[leaf.first], through = count, leaf.last
        count += leaf.last - leaf.first + 1
    if count != len(lines):
        raise Unproven(f"it has {len(lines)} {noun}, but its leaves cover {count}")
    head = Head()
    for leaf in leaves:
        start = starts[leaf.first]
        head = head.extended(stream, leaf.first, leaf_body(lines[start : start + leaf.last - leaf.first + 1]))
        proof = read_proof(leaf.proof)
        if not proves_inclusion(proof, head.hash, leaf.position, checkpoint.size, checkpoint.root):
            raise Unproven(f"its {noun} {leaf.first} to {leaf.last} are not in the sealed tree as they stand")
    return head


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key twice, a person could read one value while the other is the one proved."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("an object has the same key twice")
    return fields
