"""Holding the database's tree against the checkpoint that is kept outside it."""

from dataclasses import dataclass

from events.refusals import Conflict
from events.seal.batches import grow
from events.seal.folder import SealFolder
from events.seal.formats import Checkpoint
from events.seal.notes import SigningKey, Unproven
from events.seal.stored import Broken, Published, consistency_proof, frontier_at, latest_checkpoint, tree_size
from events.seal.tree import Frontier, proves_consistency
from events.store.database import Connection


class KeyElsewhere(Conflict):
    """The store is sealed with a key that this folder doesn't hold."""


@dataclass(frozen=True, slots=True)
class AgreedTree:
    """A tree that may be extended."""

    key: SigningKey
    published: Published
    checkpoint: Checkpoint
    frontier: Frontier
    # A batch that was signed but never committed. It must come next, just as it was.
    owed: tuple[int, ...]


def agreed_tree(connection: Connection, folder: SealFolder) -> AgreedTree | None:
    """None if nothing was ever sealed. The caller holds the folder."""
    published, key, kept = latest_checkpoint(connection), folder.key(), folder.kept()
    if key is None:
        if published or kept:
            raise KeyElsewhere(f"the store's seal has a key, but there is none in {folder.path}")
    elif published and not kept and published.public_key != str(key.public):
        raise _other_key(folder)
    try:
        last = key and kept and Checkpoint.open(kept.checkpoint, key.public, str(folder.kept_file))
        if key and last and published and published.public_key != str(key.public):
            # Having signed nothing but an empty tree, this folder merely lost the race to be the sealer.
            raise _other_key(folder) if last.size == 0 else Broken(str(_other_key(folder)))
        current = key and published and Checkpoint.open(published.note, key.public, "the stored checkpoint")
    except Unproven as error:
        raise Broken(str(error)) from None
    if not (key and published and current):
        if last and last.size:
            raise Broken(
                f"the database has no seal, but {folder.kept_file} signed {last.size} leaves: "
                "the database was emptied, or this folder belongs to another store"
            )
        if tree_size(connection):
            raise Broken("the database has leaves, but no checkpoint")
        return None
    if not (kept and last):
        raise Broken(
            f"{folder.kept_file} is missing, so there is no telling whether the database was rewound"
        )
    if last.origin != current.origin:
        raise Broken(
            f"the database is at origin {current.origin}, but {folder.kept_file} is at {last.origin}"
        )
    frontier = frontier_at(connection, current.size)
    if (tree_size(connection), published.size, frontier.root()) != (current.size, current.size, current.root):
        raise Broken("the database's tree was rewritten: it is not the one that its checkpoint signed")
    if current.size < last.size:
        _demand_owed(connection, Frontier(frontier.size, list(frontier.subtrees)), kept.batch, last, folder)
        return AgreedTree(key, published, current, frontier, kept.batch)
    proof = consistency_proof(connection, last.size, current.size)
    if not proves_consistency(proof, last.size, last.root, current.size, current.root):
        raise Broken(f"the database's tree was rewritten: it doesn't extend {folder.kept_file}")
    return AgreedTree(key, published, current, frontier, ())


def _demand_owed(
    connection: Connection, frontier: Frontier, batch: tuple[int, ...], last: Checkpoint, folder: SealFolder
) -> None:
    size = frontier.size
    grow(connection, frontier, batch)
    if (frontier.size, frontier.root()) != (last.size, last.root):
        raise Broken(
            f"the database was rewound: it has {size} leaves, but {folder.kept_file} signed {last.size}"
        )


def _other_key(folder: SealFolder) -> KeyElsewhere:
    return KeyElsewhere(f"{folder.key_file} is not the key of this store's seal")
