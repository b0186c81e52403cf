"""Archiving moves just what is due and ready, and loses nothing whatever interrupts it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import BytesIO

import psycopg
import pytest

from events.seal.sealer import restart
from events.store.archive import writing
from events.store.archive.deleting import delete_spent_files
from events.store.archive.folder import Folder
from events.store.archive.trouble import ArchiveTrouble
from events.store.frames import compress, decompress
from tests.events.store.archive.archived import LATER, PLAY, late, new_store
from tests.records import lines_of, match_of, payments, rows, send
from workers.jobs.pack import pack_before


def is_whole(store):
    return (
        all(store.lines(match) == lines_of(events) for match, events in PLAY.items()) and not store.faults()
    )


def after_put(monkeypatch, act):
    put = Folder.put
    monkeypatch.setattr(Folder, "put", lambda *arguments: (put(*arguments), monkeypatch.undo(), act()))


def test_a_file_is_its_matches_lines_and_a_second_run_adds_none(store):
    moved = store.archive().moved
    [file] = store.files
    assert sorted(decompress(file.read_bytes())) == sorted(lines_of(e for m in PLAY.values() for e in m))
    assert (moved.matches, moved.events, moved.bytes) == (
        3,
        sum(map(len, PLAY.values())),
        file.stat().st_size,
    )
    assert (
        rows(store.database, "SELECT 1 FROM events UNION SELECT 1 FROM packs WHERE frame IS NOT NULL") == []
    )
    assert store.archive().moved.files == 0 and store.files == [file] and is_whole(store)


def test_a_full_file_is_followed_by_another(store, monkeypatch):
    monkeypatch.setattr(writing, "FILE_MATCHES", 2)
    assert store.archive().moved.files == len(store.files) == 2 and is_whole(store)


def test_only_matches_that_were_over_or_idle_by_their_own_times_go(new_database, tmp_path):
    def paid(match, *times):
        return payments(match, "abcd", {f"2020-01-{time}": [1, -1, 0, 0] for time in times})

    with new_store(new_database, tmp_path) as store:
        store.add(paid("over", "01T23:50") + paid("across", "01T23:50", "02T00:00"))
        store.add(paid("idle", "01T20:00")[:-1] + paid("paused", "01T23:50")[:-1])
        assert store.archive(datetime(2020, 1, 2, tzinfo=UTC) - timedelta(hours=8)).left == 0
        assert store.archived() == {"over", "idle"}


def test_a_date_still_to_come_takes_no_match_that_is_in_play(new_database, tmp_path):
    def begun(match, minutes_ago):
        return match_of(match=match, deals=1, start=datetime.now(UTC) - timedelta(minutes=minutes_ago))[:5]

    with new_store(new_database, tmp_path) as store:
        store.add(begun("live", 5) + begun("idle", 90))
        assert store.archive().left == 0 and store.archived() == {"idle"}


def test_a_match_that_a_worker_still_needs_stays(store):
    send(store.database, [late("m2")])
    rows(store.database, "UPDATE progress SET error = 'x' FROM matches WHERE no = match_no AND match = 'm3'")
    outcome = store.archive()
    assert (outcome.unready, outcome.set_aside, store.archived()) == (1, 1, {"m/一"})


def test_a_pack_that_is_not_as_sealed_stays(store):
    pack_before(store.database, LATER)
    forged = compress([line.replace(b'"seq": 2,', b'"seq":  2,') for line in lines_of(PLAY["m2"])])
    with store.database.transaction() as connection:
        connection.execute("SET LOCAL session_replication_role = replica")
        connection.execute(
            "UPDATE packs SET frame = %s FROM matches WHERE no = match_no AND match = 'm2'", [forged]
        )
    assert store.archive().changed == ["m2"] and store.archived() == {"m/一", "m3"}


def test_a_file_that_reads_back_wrong_takes_no_frame(store, monkeypatch):
    put = Folder.put
    with monkeypatch.context() as patch, pytest.raises(ArchiveTrouble, match="changed"):
        patch.setattr(
            Folder, "put", lambda self, name, content: put(self, name, BytesIO(content.read()[:-1]))
        )
        store.archive()
    assert store.files == [] and store.archived() == set() and is_whole(store)
    assert store.archive().moved.matches == 3


@pytest.mark.parametrize("repacked", [False, True])
def test_an_event_that_comes_during_the_upload_is_kept(store, monkeypatch, repacked):
    after_put(monkeypatch, lambda: (store.add([late("m2")]), repacked and pack_before(store.database, LATER)))
    assert store.archive().moved.matches == 3 - repacked
    for _ in range(2):
        assert store.lines("m2") == lines_of([*PLAY["m2"], late("m2")]) and not store.faults()
        store.archive()
    assert store.archived() == PLAY.keys() and len(store.files) == 2


def test_two_runs_at_once_write_each_match_once(store):
    with ThreadPoolExecutor(2) as threads:
        moved = sorted(threads.map(lambda _: store.archive().moved.matches, range(2)))
    assert moved == [0, 3] and len(store.files) == 1 and is_whole(store)


def test_a_file_that_was_left_whole_is_taken_up_and_half_of_one_is_cleared(store, monkeypatch):
    def dies_halfway(self, name, content):
        (store.folder / "archive" / f".{name}.partial").write_bytes(b"half")
        raise KeyboardInterrupt

    def dies():
        raise KeyboardInterrupt

    monkeypatch.setattr(Folder, "put", dies_halfway)
    with pytest.raises(KeyboardInterrupt):
        store.archive()
    monkeypatch.undo()
    rows(store.database, "UPDATE archive_drafts SET noted_at = now() - interval '2 days'")
    after_put(monkeypatch, dies)
    with pytest.raises(KeyboardInterrupt):
        store.archive()
    [left] = store.files
    assert left.name.endswith(".jsonl.zst") and store.archived() == set()
    assert store.archive().moved.matches == 3 and store.files == [left] and is_whole(store)
    assert rows(store.database, "SELECT 1 FROM archive_drafts") == []


def test_a_first_try_that_failed_hinders_no_other_archive(store, monkeypatch, tmp_path):
    monkeypatch.setattr(Folder, "put", lambda *_: (tmp_path / "no" / "room").touch())
    with pytest.raises(ArchiveTrouble):
        store.archive()
    monkeypatch.undo()
    (tmp_path / "archive").rmdir()
    assert store.archive().moved.matches == 3


def test_nothing_is_added_to_an_archive_that_lacks_the_stores_files(store):
    store.archive()
    store.add(payments("new", "abcd", {"2020-01-01T10:00": [1, -1, 0, 0]}))
    store.files[0].unlink()
    with pytest.raises(ArchiveTrouble, match="missing"):
        store.archive()
    assert store.files == []


def test_the_database_lets_no_frame_go_to_a_file_that_lacks_it(store):
    store.archive()
    store.add(payments("new", "abcd", {"2020-01-01T10:00": [1, -1, 0, 0]}))
    pack_before(store.database, LATER)
    for statement in (
        "UPDATE packs SET frame = NULL, file_no = 1, file_offset = 0, file_size = 9 WHERE frame IS NOT NULL",
        "UPDATE archive_files SET name = 'other'",
        "DELETE FROM archive_files",
        "TRUNCATE archive_files",
    ):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            rows(store.database, statement)


def test_stores_that_share_an_archive_delete_only_their_own_spent_files(store, new_database, tmp_path):
    def expire(*matches):
        query = """
            UPDATE packs SET file_no = NULL, file_offset = NULL, file_size = NULL, expired_by = 'match:m2'
            FROM matches WHERE no = match_no AND match = ANY(%s)
        """
        with store.database.transaction() as connection:
            connection.execute("SET LOCAL session_replication_role = replica")
            connection.execute(query, [list(matches)])

    store.archive()
    [own] = store.files
    with new_store(new_database, tmp_path / "other", tmp_path / "archive") as other:
        other.fill().archive()
        expire("m2", "m3")
        assert delete_spent_files(store.database).files == []
        expire("m/一")
        # As a restore does.
        restart(store.database, tmp_path / "seal")
        assert delete_spent_files(store.database).inherited == [own.name] and own.exists()
        assert delete_spent_files(store.database, inherited=True).files == [own.name]
        assert not own.exists() and is_whole(other)
