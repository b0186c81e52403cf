"""Serving checkpoints, and the proof that a later one rewrote nothing of an earlier."""

from typing import Any

from events.languages import Sentence
from events.refusals import Invalid, NotFound, Unavailable
from events.seal.formats import note_text
from events.seal.notes import to_base64
from events.seal.stored import Published, consistency_proof, latest_checkpoint
from events.store.database import Connection


def latest(connection: Connection) -> dict[str, Any]:
    """The note, with its origin, size and root spelled out beside it."""
    published = _published(connection)
    origin, _, root, *_ = note_text(published.note).split("\n")
    signed = {"checkpoint": published.note, "public_key": published.public_key}
    return signed | {"origin": origin, "size": published.size, "root": root}


def consistency(connection: Connection, older: int, newer: int | None = None) -> dict[str, Any]:
    """The checkpoint of size `newer`, by default the latest, and proof that it extends size `older`."""
    published = _published(connection)
    newer = published.size if newer is None else newer
    if older > published.size:
        raise NotFound(
            Sentence(
                f"the tree has only {published.size} leaves, not {older}: "
                "that checkpoint is another store's, or of history that a restore lost",
                f"封存树只有 {published.size} 个叶子，不足 {older} 个："
                "该检查点属于别的库，或属于恢复备份时丢失的历史",
            )
        )
    if older > newer:
        raise Invalid(
            Sentence(
                f"the older size, {older}, is above the newer, {newer}", f"旧的大小 {older} 大于新的 {newer}"
            )
        )
    query = """
        SELECT note FROM checkpoints WHERE origin_no = ANY(ARRAY(SELECT no FROM origins)) AND size = %s
        ORDER BY origin_no DESC LIMIT 1
    """
    row = connection.execute(query, [newer]).fetchone()
    if row is None:
        raise NotFound(
            Sentence(f"no checkpoint was signed at size {newer}", f"没有在大小为 {newer} 时签署的检查点")
        )
    proof = [to_base64(node) for node in consistency_proof(connection, older, newer)]
    return {"from": older, "to": newer, "checkpoint": row[0], "proof": proof}


def _published(connection: Connection) -> Published:
    published = latest_checkpoint(connection)
    if published is None:
        raise Unavailable(
            Sentence(
                "there is no checkpoint yet: no worker that seals has run on this store",
                "还没有检查点：负责封存的工作进程尚未在此库上运行过",
            )
        )
    return published
