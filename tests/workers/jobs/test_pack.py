"""Workers pack a match once it is over or long idle, and nothing that a reader sees changes."""

from tests.events.seal.stores import faults_in, seal
from tests.events.store.test_append import passed, started
from tests.records import overpaid, rows, score_all, send
from tests.service.api.calling import played
from workers.jobs import pack
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild
from workers.queue import unpacked


def pack_all(database, quiet_for):
    rows(database, "UPDATE progress SET heard_at = now() - %s::interval", quiet_for)
    while pack.pack_next(database):
        pass
    query = "SELECT match FROM matches WHERE NOT EXISTS (SELECT FROM events WHERE match_no = no) ORDER BY 1"
    return [match for (match,) in rows(database, query)]


def test_a_match_is_packed_when_it_is_over_or_long_idle_and_its_work_is_done(database, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacked, "EVENTS_PER_LOT", 1)
    send(database, played("over") + played("idle")[:9] + played("resumed")[:9])
    assert pack_all(database, "2 hours") == []
    score_all(database)
    assert pack_all(database, "2 hours") == []
    seal(database, tmp_path / "seal")
    assert pack_all(database, "5 seconds") == []
    assert pack_all(database, "1 minute") == ["over"]
    send(database, played("resumed")[9:10])
    assert pack_all(database, "2 hours") == ["idle", "over"]


def test_a_very_long_match_stays_in_rows(database, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacked, "LONGEST_PACKED", 8)
    send(database, played("long")[:9] + played("short")[:8])
    score_all(database)
    seal(database, tmp_path / "seal")
    assert pack_all(database, "2 hours") == ["short"]


def test_every_answer_is_the_same_after_packing(api, tmp_path):
    events, seq = overpaid(played("m", deals=2))
    for piece in events[:30], events[60:], events[30:60]:
        api.send(piece)
        seal(api.database, tmp_path / "seal")
    parts = ["", "/events?limit=50", "/audit", "/evidence", f"/explain?seq={seq}"]
    paths = [f"/v1/matches/m{part}" for part in (*parts, *(f"/state?seq={n}" for n in (1, 40, seq + 5)))]

    def answers():
        return [api.read(path) for path in paths], api.every("/v1/matches/m/events", limit=70)

    before = answers()
    assert pack_all(api.database, "1 minute") == ["m"]
    assert answers() == before
    assert rebuild(api.database, lambda _: None) == list(check_projections(api.database)) == []
    assert faults_in(api.database, tmp_path / "seal") == []


def test_the_space_of_packed_rows_is_used_again_and_then_given_back(database, monkeypatch):
    monkeypatch.setattr(pack, "SPARE_INDEX_BYTES", 100_000)

    def play(evening):
        matches = [f"{evening}-{table}" for table in range(20)]
        send(database, [started(match) for match in matches])
        send(database, [passed(seq, match=match) for match in matches for seq in range(2, 500)])
        rows(database, "TRUNCATE work, unsealed")

    def size():
        return rows(database, "SELECT pg_total_relation_size('events')")[0][0]

    play(0)
    one_evening = size()
    for evening in range(1, 7):
        play(evening)
        older = rows(database, "SELECT no FROM matches WHERE NOT starts_with(match, %s)", f"{evening}-")
        pack.pack_matches(database, [no for (no,) in older])
        rows(database, "VACUUM events")
    assert size() < 2.5 * one_evening
    pack_all(database, "2 hours")
    rows(database, "VACUUM events")
    with database.connection() as connection:
        assert pack.JOB.due(connection)
    pack.pack_next(database)
    assert size() < one_evening / 10
