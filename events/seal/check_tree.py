"""Proof that the stored tree is the signed one, and that the rows under it are as they were sealed."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from events.refusals import Conflict, Invalid
from events.seal.agreement import KeyElsewhere, agreed_tree
from events.seal.check_matches import check_matches
from events.seal.check_streams import check_other_streams
from events.seal.folder import SealFolder
from events.seal.formats import Checkpoint
from events.seal.notes import PublicKey
from events.seal.stored import latest_checkpoint, tree_size
from events.seal.tree import HASH_BYTES, Frontier
from events.store.database import Connection, Database
from events.store.faults import Fault

LEAVES_PER_STEP = 5_000


def check_kept(database: Database, folder: Path) -> list[Fault] | None:
    """Hold the database against the checkpoint kept outside it. None if another folder keeps that."""
    seal = SealFolder(folder)
    if not folder.is_dir():
        with database.connection() as connection:
            return None if latest_checkpoint(connection) else []
    try:
        with seal.held(), database.snapshot() as connection:
            agreed_tree(connection, seal)
    except KeyElsewhere:
        return None
    except Conflict as error:
        return [Fault("checkpoint", str(error))]
    return []


def check_seal(database: Database, progress: Callable[[int], Any] | None = None) -> Iterator[Fault]:
    """Safe beside live writes: each step reads one snapshot. `progress` hears of matches newly checked."""
    yield from _check_tree(database, progress)
    yield from check_matches(database, progress)
    yield from check_other_streams(database)


def _check_tree(database: Database, progress: Callable[[int], Any] | None) -> Iterator[Fault]:
    """Only the first fault, since every later node and checkpoint rests on it."""
    with database.snapshot() as connection:
        published, size = latest_checkpoint(connection), tree_size(connection)
    signed = published.size if published else 0
    if size != signed:
        yield Fault("tree", f"the tree has {size} leaves, but its latest checkpoint has {signed}")
    frontier = Frontier()
    for start in range(0, size + 1, LEAVES_PER_STEP):
        with database.connection() as connection:
            fault = _extend(connection, frontier, min(start + LEAVES_PER_STEP, size))
        if fault:
            yield Fault("tree", fault)
            return
        if progress:
            progress(0)


def _extend(connection: Connection, frontier: Frontier, end: int) -> str | None:
    """Hash the leaves up to `end` anew, meeting each stored node and checkpoint on the way."""
    leaves = "SELECT position, hashes FROM leaves WHERE position >= %s AND position < %s"
    checkpoints = """
        SELECT size, note, public_key FROM origins, LATERAL (
            SELECT * FROM checkpoints WHERE origin_no = no AND size BETWEEN %s AND %s OFFSET 0
        ) AS signed ORDER BY size DESC
    """
    bounds = [frontier.size, end]
    stored: dict[int, bytes] = dict(connection.execute(leaves, bounds, binary=True).fetchall())
    signed = connection.execute(checkpoints, bounds).fetchall()
    while True:
        while signed and signed[-1][0] == frontier.size:
            size, note, public_key = signed.pop()
            what = f"the checkpoint of size {size}"
            try:
                checkpoint = Checkpoint.open(note, PublicKey.parse(public_key), what)
            except Invalid as error:
                return str(error)
            if (checkpoint.size, checkpoint.root) != (size, frontier.root()):
                return f"the leaves are not those that {what} signed"
        position = frontier.size
        if position == end:
            return None
        if position not in stored:
            return f"leaf {position} was removed"
        if frontier.add(stored[position][:HASH_BYTES]) != stored[position]:
            return f"the hashes stored with leaf {position} don't follow from the leaves up to it"
