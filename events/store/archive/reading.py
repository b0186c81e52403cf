"""Reading archived matches: by range, neighbours together, and only as the seal has them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from events.store.archive.access import Range
from events.store.archive.sealed import leaves_of
from events.store.archive.trouble import CHANGED, UNSET, ArchiveTrouble, trouble_with
from events.store.database import Connection
from events.store.packs import PACK_COLUMNS, Pack
from events.store.stretches import numbers_in

# Reading past this much costs less than another request.
GAP_BYTES = 128 << 10
RANGE_BYTES = 1 << 20


class Placed(NamedTuple):
    """A pack's frame, from `start` up to `end` of a file."""

    name: str
    start: int
    end: int
    pack: Pack


def fetch(connection: Connection, packs: Sequence[Pack]) -> dict[int, list[bytes]]:
    """These archived packs' lines, by match. The refusal names every match that couldn't be read."""
    if troubles := prefetch(connection, packs):
        first = next(iter(troubles.values()))
        raise ArchiveTrouble(first.trouble, first.words, set(troubles))
    return {pack.no: connection.fetched[_key(pack)] for pack in packs}


def out_of_reach(connection: Connection, numbers: Iterable[int]) -> dict[int, ArchiveTrouble]:
    """Fetch those of these matches that are archived, for the reads to come. Gives those that can't be."""
    query = f"SELECT {PACK_COLUMNS} FROM packs WHERE match_no = ANY(%s::bigint[]) AND file_no IS NOT NULL"
    return prefetch(connection, [Pack.from_row(row) for row in connection.execute(query, [list(numbers)])])


def prefetch(connection: Connection, packs: Sequence[Pack]) -> dict[int, ArchiveTrouble]:
    """Keep their lines on the connection, in place of the last batch's. Gives those that can't be read."""
    wanted = [pack for pack in packs if _key(pack) not in connection.fetched]
    if not wanted:
        return {}
    if connection.archive.settings is None:
        return {pack.no: ArchiveTrouble(UNSET) for pack in wanted}
    kept = {key: connection.fetched[key] for key in map(_key, packs) if key in connection.fetched}
    connection.fetched, troubles = kept, {}
    groups = dict(_neighbours(_placed(connection, wanted)))
    leaves = leaves_of(connection, [pack.no for pack in wanted])
    for asked, answer in connection.archive.read(list(groups)).items():
        for name, start, end, pack in groups[asked]:
            if isinstance(answer, OSError):
                troubles[pack.no] = trouble_with(name, answer)
                continue
            frame = answer[start - asked.offset : end - asked.offset]
            if lines := leaves[pack.no].lines_of(frame, numbers_in(pack.stretches)):
                kept[_key(pack)] = lines
            else:
                troubles[pack.no] = ArchiveTrouble(CHANGED, name)
    return troubles


def _key(pack: Pack) -> tuple[int, int]:
    return pack.no, pack.file_no or 0


def _placed(connection: Connection, packs: Sequence[Pack]) -> Iterator[Placed]:
    query = "SELECT no, name FROM archive_files WHERE no = ANY(%s::bigint[])"
    names: dict[int, str] = dict(connection.execute(query, [[pack.file_no for pack in packs]]).fetchall())
    for pack in packs:
        no, start = pack.file_no or 0, max(pack.file_offset or 0, 0)
        yield Placed(names.get(no, f"file-number-{no}"), start, start + max(pack.file_size or 0, 1), pack)


def _neighbours(frames: Iterator[Placed]) -> Iterator[tuple[Range, list[Placed]]]:
    groups: list[list[Placed]] = []
    for frame in sorted(frames):
        near = groups and groups[-1][-1].name == frame.name and frame.start - groups[-1][-1].end <= GAP_BYTES
        if near and frame.end - groups[-1][0].start <= RANGE_BYTES:
            groups[-1].append(frame)
        else:
            groups.append([frame])
    for group in groups:
        name, start, *_ = group[0]
        yield Range(name, start, max(frame.end for frame in group) - start), group
