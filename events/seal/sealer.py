"""Sealing what is queued, and signing the tree.

A checkpoint goes to the folder, with its batch, before the commit that publishes it. After a crash between
the two, the same batch is sealed again and gives the same checkpoint, so no size ever has two roots.
"""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from events.seal.agreement import AgreedTree, KeyElsewhere, agreed_tree
from events.seal.batches import LEAVES, Growth, grow
from events.seal.due_runs import next_batch
from events.seal.folder import Kept, SealFolder
from events.seal.formats import Checkpoint, count_text, count_time, streams_of
from events.seal.notes import SigningKey
from events.seal.stored import Broken, frontier_at, latest_checkpoint, tree_size
from events.store.database import Connection, Database
from events.store.rows import MatchRows

SEALER_LOCK = int.from_bytes(b"seal")

LEAF_COUNTS = MatchRows(
    "leaf_counts",
    {"match_no": "int8", "match": "text", "origin_no": "int4", "size": "int8", "signature": "bytea"},
)


def seal_next(database: Database, folder: Path, *, patient: bool = False) -> int:
    """Seal one batch, and say how many queued runs it held. The first call makes the key.

    While writes go on, a `patient` sealer leaves live moves to gather.
    Raises `KeyElsewhere` if another folder seals this store, and `Broken` if its history is not as signed.
    """
    seal = SealFolder(folder)
    with seal.held():
        while True:
            with database.transaction() as connection:
                _lock(connection)
                if tree := agreed_tree(connection, seal):
                    return _seal_batch(connection, seal, tree, patient)
                begin_origin(connection, seal, seal.key() or seal.make_key())


def open_seal(database: Database, folder: Path) -> None:
    """Give a new store its key and its first checkpoint. Any objection is left for `seal_next` to raise."""
    seal = SealFolder(folder)
    with seal.held(), suppress(Broken, KeyElsewhere), database.transaction() as connection:
        _lock(connection)
        if not latest_checkpoint(connection) and not agreed_tree(connection, seal):
            begin_origin(connection, seal, seal.key() or seal.make_key())


def restart(database: Database, folder: Path) -> Checkpoint:
    """Take the database as it stands under a new origin, with a new key if the folder has none."""
    seal = SealFolder(folder)
    with seal.held(), database.transaction() as connection:
        _lock(connection)
        return begin_origin(connection, seal, seal.key() or seal.make_key())


def begin_origin(connection: Connection, folder: SealFolder, key: SigningKey) -> Checkpoint:
    """Sign the tree as it is under a name never used before, which can contradict nothing signed so far."""
    frontier = frontier_at(connection, tree_size(connection))
    checkpoint = Checkpoint(f"{key.public.name}/{secrets.token_hex(8)}", frontier.size, frontier.root())
    query = "INSERT INTO origins SELECT coalesce(max(no), 0) + 1, %s FROM origins RETURNING no"
    [(origin_no,)] = connection.execute(query, [str(key.public)])
    note = key.sign(checkpoint.text())
    _publish(connection, origin_no, checkpoint.size, note, datetime.now(UTC))
    folder.retire_kept()
    folder.keep(Kept(note))
    return checkpoint


def _lock(connection: Connection) -> None:
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [SEALER_LOCK])
    # A plan made while a table was tiny would scan it once for each match, all through a first big import.
    connection.execute("SET LOCAL enable_seqscan = off")


def _seal_batch(connection: Connection, folder: SealFolder, tree: AgreedTree, patient: bool) -> int:
    batch = tree.owed or next_batch(connection, patient=patient)
    if not batch:
        return 0
    growth = grow(connection, tree.frontier, batch)
    connection.execute("DELETE FROM unsealed WHERE id = ANY(%b::bigint[])", [list(batch)])
    if growth.leaves:
        checkpoint = Checkpoint(tree.checkpoint.origin, tree.frontier.size, tree.frontier.root())
        note, now = tree.key.sign(checkpoint.text()), datetime.now(UTC)
        folder.keep(Kept(note, batch))
        LEAVES.insert(connection, growth.leaves)
        _publish(connection, tree.published.origin_no, checkpoint.size, note, now)
        _sign_counts(connection, tree, checkpoint, now, growth)
    return len(batch)


def _publish(connection: Connection, origin_no: int, size: int, note: str, now: datetime) -> None:
    query = "INSERT INTO checkpoints (origin_no, size, note, signed_at) VALUES (%s, %s, %s, %s)"
    connection.execute(query, [origin_no, size, note, now])


def _sign_counts(
    connection: Connection, tree: AgreedTree, checkpoint: Checkpoint, now: datetime, growth: Growth
) -> None:
    matches = {stream.match_no: stream.match or "" for stream in growth.heads if stream.match_no is not None}
    text, at, rows = checkpoint.text(), count_time(now), []
    for no, match in sorted(matches.items()):
        events, decisions = (growth.heads[stream] for stream in streams_of(match, no))
        signature = tree.key.signature(count_text(text, at, match, events, decisions))
        rows.append((no, match, tree.published.origin_no, checkpoint.size, signature))
    LEAF_COUNTS.upsert(connection, rows)
