"""What someone outside does with the public key: read it, and hold a later checkpoint against theirs."""

import json
import re

import msgspec

from events.refusals import Invalid
from events.seal.bundle import Size, read_json, read_proof
from events.seal.formats import Checkpoint
from events.seal.notes import PublicKey, Unproven
from events.seal.tree import proves_consistency


class _WithKey(msgspec.Struct):
    public_key: str


class _WithCheckpoint(msgspec.Struct):
    checkpoint: str


class _Consistency(msgspec.Struct):
    older: Size = msgspec.field(name="from")
    checkpoint: str
    proof: list[str]


def saved_key(data: bytes) -> PublicKey:
    """The key by itself, or in a saved answer of the checkpoint route."""
    text = _text(data).strip()
    if text.startswith("{"):
        return PublicKey.parse(read_json(data, _WithKey, "a public key").public_key)
    return PublicKey.parse(text.strip('"'))


def saved_note(data: bytes) -> str:
    """A checkpoint by itself, or in any JSON that has one: a route's answer, or a bundle."""
    text = _text(data).strip()
    if text.startswith("{"):
        return read_json(data, _WithCheckpoint, "a checkpoint").checkpoint
    return text.replace("\r\n", "\n") + "\n"


def claimed_size(note: str) -> int:
    found = re.match(r"[^\n]+\n([0-9]{1,18})\n", note)
    if not found:
        raise Invalid("it is not a checkpoint")
    return int(found[1])


def prove_consistent(older_note: str, answer: bytes, key: PublicKey) -> tuple[Checkpoint, Checkpoint]:
    """Both checkpoints, if the one in the consistency route's answer extends the older."""
    offered = read_json(answer, _Consistency, "a consistency proof")
    older = Checkpoint.open(older_note, key, "the older checkpoint")
    newer = Checkpoint.open(offered.checkpoint, key, "the newer checkpoint")
    if offered.older != older.size:
        raise Invalid(f"the proof is from size {offered.older}, but the older checkpoint's is {older.size}")
    if not proves_consistency(read_proof(offered.proof), older.size, older.root, newer.size, newer.root):
        cause = "history was rewritten" if older.origin == newer.origin else "a restore lost some of it"
        raise Unproven(f"the newer checkpoint doesn't extend the older: the proof is wrong, or {cause}")
    return older, newer


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")
