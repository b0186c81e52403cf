"""Moving packs out of the database into new files. It may die at any line, and run again."""

import secrets
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from itertools import chain
from typing import BinaryIO, NamedTuple

from events.store.archive.drafts import Draft, finish, note_draft, sole_archiver, take_up_drafts
from events.store.archive.files import Totals, probe
from events.store.archive.sealed import leaves_of
from events.store.archive.trouble import touching
from events.store.database import Database
from events.store.frames import DamagedFrame, compress, decompress
from events.store.packs import PACK_COLUMNS, Pack
from events.store.stretches import numbers_in

FILE_BYTES = 128 << 20
FILE_MATCHES = 50_000
# Level 9 is a fiftieth smaller at best, and a third slower.
LEVEL = 7


@dataclass(slots=True)
class Archived:
    moved: Totals = field(default_factory=Totals)
    # The ids of matches that stay in the database, since their packs are not as they were sealed.
    changed: list[str] = field(default_factory=list)


class Frame(NamedTuple):
    no: int
    events: int
    content: bytes


def demand_archive(database: Database) -> None:
    """Refuse to go on with one that is down, or lacks the store's files: no store has two archives."""
    database.archive.demand_settings()
    with database.connection() as connection:
        if trouble := probe(connection):
            raise trouble


def archive_packs(database: Database, lots: Iterable[Sequence[int]]) -> Archived:
    """`lots` are match numbers, in the order in which batches of matches are read."""
    with sole_archiver(database):
        demand_archive(database)
        with touching("PAIPU_ARCHIVE_URL"):
            database.archive.storage().prepare()
        result = Archived(take_up_drafts(database))
        frames = _frames(database, lots, result)
        for first in frames:
            with tempfile.TemporaryFile() as spool:
                draft = _fill(spool, chain([first], frames))
                _put(database, draft, spool)
            result.moved += finish(database, draft)
    return result


def _frames(database: Database, lots: Iterable[Sequence[int]], result: Archived) -> Iterator[Frame]:
    query = f"SELECT {PACK_COLUMNS} FROM packs WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no"
    for lot in lots:
        with database.connection() as connection:
            packs = map(Pack.from_row, connection.execute(query, [list(lot)], binary=True).fetchall())
            leaves = leaves_of(connection, lot)
        for pack in packs:
            if pack.frame is None:
                continue
            # It is the new frame that is held to the seal, since that is what will be kept.
            frame, seqs = _tightened(pack.frame), numbers_in(pack.stretches)
            if leaves[pack.no].lines_of(frame, seqs):
                yield Frame(pack.no, len(seqs), frame)
            else:
                result.changed.append(leaves[pack.no].match or f"(number {pack.no})")


def _tightened(frame: bytes) -> bytes:
    """Empty if it is no frame at all."""
    try:
        return compress(decompress(frame), LEVEL)
    except DamagedFrame:
        return b""


def _fill(spool: BinaryIO, frames: Iterator[Frame]) -> Draft:
    digest, matches, sizes, counts = sha256(), [], [], []
    for frame in frames:
        spool.write(frame.content)
        digest.update(frame.content)
        matches.append(frame.no)
        sizes.append(len(frame.content))
        counts.append(frame.events)
        if spool.tell() >= FILE_BYTES or len(matches) == FILE_MATCHES:
            break
    # No other run, of this store or of any that shares the archive, comes to the same name.
    name = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{secrets.token_hex(8)}.jsonl.zst"
    return Draft(name, spool.tell(), digest.digest(), matches, sizes, counts)


def _put(database: Database, draft: Draft, spool: BinaryIO) -> None:
    spool.seek(0)
    with database.connection() as connection:
        note_draft(connection, draft)
    with touching(draft.name):
        database.archive.storage().put(draft.name, spool)
