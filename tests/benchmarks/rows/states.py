"""`state` of a packed match and of an archived one, beside the same match in rows."""

from contextlib import ExitStack, closing
from itertools import islice
from random import Random
from statistics import median

from events.model.decode import decode_lines
from events.seal.sealer import seal_next
from events.store.append import append
from events.store.database import Database
from events.store.packing import pack_matches
from tests.benchmarks.results import Result
from tests.benchmarks.rig import sql
from tests.records import score_all
from tests.s3 import S3

MATCHES_PER_ROUND = 60
MATCHES = "SELECT match, verified_through FROM matches JOIN summaries ON match_no = no ORDER BY no"


def measure(rig):
    matches = list(islice(rig.record(rig.events).by_match(), rig.rounds * MATCHES_PER_ROUND))
    with ExitStack() as held:
        rows = held.enter_context(rig.database())
        _store_as_rows(rig, rows, matches)
        packed = held.enter_context(rig.copy_of(rows))
        _pack(packed)
        archived = held.enter_context(rig.copy_of(packed))
        s3 = held.enter_context(S3()).new_archive()
        rig.archive(archived, s3)
        clients = []
        for url in rows, packed, archived:
            sql(url, "VACUUM ANALYZE")
            connect = held.enter_context(rig.api(url, settings=s3))
            clients.append(held.enter_context(connect()))
        times = _ask_each_once(clients, sql(rows, MATCHES))
    # The first tenth opens the connections.
    in_rows, in_pack, in_archive = map(median, zip(*times[len(times) // 10 :], strict=True))
    beside = "the same match in rows"
    yield Result("state.packed", "`state` of a packed match", in_pack, "ms", beside, in_rows, at_most=1.2)
    work = "`state` of an archived match, from SeaweedFS on loopback"
    yield Result("state.archived", work, in_archive, "ms", beside, in_rows, at_most=3)


def _store_as_rows(rig, url, matches):
    """With no worker, which would pack them."""
    with closing(Database(url)) as database:
        for lines in matches:
            append(database, decode_lines(lines, None, 1))
        score_all(database)
        while seal_next(database, rig.data_folder(url) / "seal"):
            pass
    assert sql(url, "SELECT count(*) FROM events") == [(sum(map(len, matches)),)]


def _pack(url):
    with closing(Database(url)) as database:
        pack_matches(database, [no for (no,) in sql(url, "SELECT no FROM matches")])
    assert sql(url, "SELECT count(*) FROM events") == [(0,)]


def _ask_each_once(clients, matches):
    """So that nothing remembered of a match can help. No store is always the first to be asked."""
    random, times = Random(0), []
    for match, last in matches:
        seq, order = random.randint(1, last), random.sample(clients, len(clients))
        taken = {client: client.time_get(f"/v1/matches/{match}/state", seq=seq) for client in order}
        times.append([taken[client] for client in clients])
    return times
