"""A backup brings back every row and key, and anything less than a whole one brings back nothing."""

import io
from contextlib import closing

import pytest

from events.backup.container import END, FrameReader
from events.backup.restore import read_contents, restore
from events.backup.writer import back_up
from events.refusals import Conflict, Invalid, Unavailable
from events.seal.sealer import seal_next
from events.store import migrations
from events.store.database import Database
from tests.events.seal.stores import bundle_of, checkpoint_of, decide, faults_in, key_of, rows, seal, write

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"


@pytest.fixture
def old(database, tmp_path):
    """The folder of a store with sealed play, and some that is still queued."""
    folder = tmp_path / "old"
    for match in "m1", "局 2":
        write(database, match, 1, 2, 4)
    decide(database, "case:1")
    seal(database, folder / "seal")
    write(database, "m1", 3)
    (folder / "operator.key").write_text("secret\n")
    return folder


@pytest.fixture
def new(tmp_path):
    (tmp_path / "new").mkdir()
    return tmp_path / "new"


@pytest.fixture
def blank(new_database):
    with new_database(migrated=False) as url, closing(Database(url)) as database:
        yield database


def taken(database, folder, progress=None):
    out = io.BytesIO()
    back_up(database, out, folder / "seal", folder / "operator.key", progress)
    return out.getvalue()


def restored(data, database, folder):
    frames = FrameReader(io.BytesIO(data), "the file")
    return restore(database, frames, read_contents(frames), folder / "seal", folder / "operator.key")


def dump(database):
    tables = [name for (name,) in rows(database, TABLES) if name not in ("origins", "checkpoints")]
    return {name: rows(database, f"SELECT t::text FROM {name} AS t ORDER BY 1") for name in tables}


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("migrated", [False, True])
def test_every_table_and_key_comes_back_and_the_store_goes_on(database, old, blank, new, migrated):
    if migrated:
        migrations.migrate(blank.url)
    restored(taken(database, old), blank, new)
    assert dump(blank) == dump(database)
    assert bundle_of(blank, "局 2") == bundle_of(database, "局 2")
    assert (new / "operator.key").read_text() == "secret\n"
    assert {path.stat().st_mode & 0o077 for path in files_in(new)} == {0}
    write(blank, "m3", 1)
    assert seal_next(blank, new / "seal") == 2
    assert rows(blank, "SELECT no FROM matches WHERE match = 'm3'")[0][0] > 2
    assert faults_in(blank, new / "seal") == []


def test_work_under_way_comes_back_and_no_floor_hides_what_is_queued_later(database, old, blank, new):
    with database.connection() as connection:
        connection.execute("""
            DELETE FROM work; SELECT setval('work_id_seq', 500);
            INSERT INTO queue_floors VALUES ('work', 501);
            INSERT INTO untallied (match_no) VALUES (1), (2);
            INSERT INTO inferences (id, room, leased_until) VALUES ('i', 'r', now());
            INSERT INTO job_postings VALUES ('j', 'approve', 'key', 9, 3);
            INSERT INTO webhook (page, page_through) VALUES ('{}', 'cursor');
        """)
    restored(taken(database, old), blank, new)
    assert dump(blank) == dump(database)
    write(blank, "m3", 1)
    assert rows(blank, "SELECT id FROM queued_work") == [(501,)]
    assert rows(blank, "INSERT INTO untallied (match_no) VALUES (3) RETURNING id") == [(3,)]


def test_a_role_that_cannot_read_the_sequences_gets_no_backup_without_them(database, old):
    with database.connection() as connection:
        connection.execute("CREATE ROLE reads_tables LOGIN")
        connection.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO reads_tables")
    limited = Database(f"{database.url}&user=reads_tables")
    with closing(limited), pytest.raises(Unavailable, match="USAGE on its sequences"):
        taken(limited, old)


def test_an_empty_machine_cant_know_what_came_later_so_it_starts_a_new_origin(database, old, blank, new):
    result = restored(taken(database, old), blank, new)
    assert result.lost_leaves is None
    assert result.checkpoint == checkpoint_of(blank)
    assert result.checkpoint.origin != checkpoint_of(database).origin
    assert result.checkpoint[1:] == checkpoint_of(database)[1:]
    assert key_of(blank) == key_of(database)


def test_a_folder_that_outlived_its_database_tells_how_much_is_lost(database, old, blank):
    data = taken(database, old)
    seal(database, old / "seal")
    assert restored(data, blank, old).lost_leaves == 1
    assert seal_next(blank, old / "seal") == 1


def test_it_is_one_moment_whatever_is_written_meanwhile(database, old, blank, new, monkeypatch):
    monkeypatch.setattr("events.backup.writer.FRAME_BYTES", 100)
    before, seqs = dump(database), iter(range(5, 1000))

    def go_on(_):
        write(database, "m1", next(seqs))
        seal(database, old / "seal")

    restored(taken(database, old, go_on), blank, new)
    assert dump(blank) == before != dump(database)


def test_no_cut_and_no_changed_byte_goes_unnoticed(database, old):
    def read_all(data):
        frames = FrameReader(io.BytesIO(data), "the file")
        while frames.read()[0] != END:
            pass

    data = taken(database, old)
    read_all(data)
    for at in range(len(data)):
        with pytest.raises(Invalid, match="cut off" if at else "not a backup"):
            read_all(data[:at])
        with pytest.raises(Invalid):
            read_all(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])


def test_a_bad_backup_leaves_nothing_behind(database, old, blank, new):
    data = taken(database, old)
    half = len(data) // 2
    for bad in data[:half], data[:-1], data + b"\n", data[:half] + b"altered" + data[half + 7 :]:
        with pytest.raises(Invalid, match="nothing was restored"):
            restored(bad, blank, new)
        assert (rows(blank, TABLES), files_in(new)) == ([], [])
    assert restored(data, blank, new).rows["events"] == 7


def test_a_store_that_is_not_empty_is_refused(database, old, new):
    with pytest.raises(Conflict, match="not empty"):
        restored(taken(database, old), database, new)
    assert files_in(new) == []


def test_another_stores_key_is_never_overwritten(database, old, blank, new):
    (new / "operator.key").write_text("another\n")
    with pytest.raises(Conflict, match="another store's key"):
        restored(taken(database, old), blank, new)
    assert (new / "operator.key").read_text() == "another\n"


def test_a_backup_without_the_seals_key_is_refused(database, old, new):
    with pytest.raises(Conflict, match="must hold it"):
        taken(database, new)


def test_someone_elses_table_in_the_schema_is_left_out(database, old, blank, new):
    with database.connection() as connection:
        connection.execute("CREATE TABLE wallets AS SELECT 1 AS balance")
    assert "wallets" not in restored(taken(database, old), blank, new).rows


def test_a_later_version_restores_and_then_migrates_but_an_earlier_refuses(
    database, old, blank, new, monkeypatch
):
    data = taken(database, old)
    later = migrations.migration_files() | {9000: "ALTER TABLE matches RENAME COLUMN room TO hall"}
    with monkeypatch.context() as patch:
        for module in "writer", "restore":
            patch.setattr(f"events.backup.{module}.migration_files", lambda: later)
        restored(data, blank, new)
        data = taken(blank, new)
    assert rows(blank, "SELECT DISTINCT hall FROM matches") == [("88",)]
    with pytest.raises(Invalid, match="migration 9000, from a newer paipu"):
        restored(data, blank, new)
