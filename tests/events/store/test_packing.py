"""A packed match reads and takes events as it did in rows, and the database allows no other change."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from hashlib import sha256
from random import Random

import psycopg
import pytest

from events.refusals import Conflict
from events.store import lines, packing
from events.store.append import Receipt
from events.store.frames import compress, decompress
from events.store.lines import DamagedPack
from events.store.packing import new_pack, pack_matches, write_packs
from events.zstd import zstd
from tests.events.seal.stores import faults_in, seal, tamper
from tests.events.store.test_append import passed, started
from tests.processes import eventually
from tests.records import lines_of, rows, send

REFUSED = pytest.raises(psycopg.errors.InsufficientPrivilege, match="append-only")


def events_at(*seqs, match="m"):
    return [started(match) if seq == 1 else passed(seq, match=match) for seq in seqs]


def packed(database, *seqs):
    send(database, events_at(*seqs))
    assert pack_matches(database, [1]) == [1]
    assert rows(database, "SELECT count(*) FROM events") == [(0,)]


def stored(database):
    with database.connection() as connection:
        return [line for _, line in lines.read_lines(connection, 1)]


def test_a_pack_is_one_frame_of_the_lines_as_they_came(database):
    packed(database, 1, 2, 3)
    [(frame,)] = rows(database, "SELECT frame FROM packs")
    assert zstd.get_frame_size(frame) == len(frame)
    assert zstd.decompress(frame) == b"".join(line + b"\n" for line in lines_of(events_at(1, 2, 3)))


@pytest.mark.parametrize("huge", [2**31, 2**61, 2**70])
def test_a_seq_too_large_for_postgresql_is_past_every_event(database, huge):
    packed(database, 1, 2)
    send(database, events_at(3))
    with database.connection() as connection:
        assert lines.read_lines(connection, 1, first=huge) == []
        assert [seq for seq, _ in lines.read_lines(connection, 1, -huge, huge)] == [1, 2, 3]
        assert lines.seqs_past_gaps(connection, {1: (huge, huge)}) == {}


def test_every_reading_is_the_same_wherever_the_events_lie(database):
    """Match 1 is packed now and then as its events come in any order; match 2 never is."""
    random = Random(1)
    seqs = [1, *random.sample(range(2, 30), 24)]

    def readings(connection, no, first, last, limit):
        numbered = lines.read_lines(connection, no, first, last, limit)
        return (
            [(seq, line.replace(b'"n"', b'"m"')) for seq, line in numbered],
            len(lines.read_spans(connection, {no: (first, last)})[no]),
            lines.last_seq(connection, no),
            lines.stored_seqs(connection, [no])[no],
            lines.missing_seqs(connection, no, first, 3),
            lines.seqs_past_gaps(connection, {no: (first, last)}).get(no),
        )

    for place, seq in enumerate(seqs):
        send(database, events_at(seq) + events_at(seq, match="n"))
        if place % 4 == 2:
            assert pack_matches(database, [1]) == [1]
        with database.connection() as connection:
            for _ in range(10):
                span = random.randint(1, 20), random.randint(5, 35), random.choice([None, 1, 4])
                assert readings(connection, 1, *span) == readings(connection, 2, *span), span


@pytest.mark.parametrize("beside", [[], [passed(9)]], ids=["alone", "in a batch"])
def test_a_repeat_a_conflict_and_a_late_event_are_what_they_were(database, beside):
    packed(database, 1, 2, 4)
    with pytest.raises(Conflict) as refusal:
        send(database, [passed(2, seat=3), *beside])
    assert refusal.value.facts["field"] == "seat"
    assert send(database, [dict(reversed(passed(4).items())), *beside]) == Receipt(len(beside), 1)
    assert send(database, [passed(3), *beside]) == Receipt(1, len(beside))
    whole = lines_of(events_at(1, 2, 3, 4) + beside)
    assert stored(database) == whole
    assert pack_matches(database, [1]) == [1]
    assert [decompress(frame) for (frame,) in rows(database, "SELECT frame FROM packs")] == [whole]
    assert pack_matches(database, [1]) == []


def test_a_writer_that_waited_for_the_packer_sees_the_pack(database, monkeypatch):
    send(database, events_at(1, 2))
    drop_rows, answers = packing._drop_rows, []
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"

    def with_a_writer_waiting(*arguments):
        drop_rows(*arguments)
        answers.append(writer.submit(send, database, [passed(2, seat=3)]))
        eventually(lambda: rows(database, waiting))

    monkeypatch.setattr(packing, "_drop_rows", with_a_writer_waiting)
    with ThreadPoolExecutor() as writer:
        pack_matches(database, [1])
        with pytest.raises(Conflict, match="its seat differs"):
            answers[0].result()
    assert stored(database) == lines_of(events_at(1, 2))


def test_no_row_goes_for_a_pack_that_reads_back_otherwise(database, monkeypatch):
    send(database, events_at(1, 2))
    monkeypatch.setattr(packing, "compress", lambda lines, level: compress([lines[0], lines[0]]))
    with pytest.raises(RuntimeError, match="read back"):
        pack_matches(database, [1])
    assert rows(database, "SELECT (SELECT count(*) FROM events), count(*) FROM packs") == [(2, 0)]


@pytest.mark.parametrize(("in_pack", "read_back"), [((), (1, 2)), ((1,), (1, 2)), ((1, 2), (1, 3))])
def test_the_database_lets_a_row_go_only_into_its_pack(database, in_pack, read_back):
    send(database, events_at(1, 2))
    digest = sha256(b"".join(sha256(line).digest() for line in lines_of(events_at(*read_back))))
    with REFUSED, database.transaction() as connection:
        write_packs(connection, {1: new_pack(in_pack, lines_of(events_at(*in_pack)))} if in_pack else {})
        connection.execute("SELECT set_config('paipu.read_back', %s, true)", [digest.hexdigest()])
        connection.execute("DELETE FROM events")


def test_the_database_refuses_every_other_change_to_a_pack(database):
    packed(database, 1, 2)
    for statement in (
        "DELETE FROM packs",
        "TRUNCATE packs",
        "DELETE FROM events",
        "UPDATE packs SET frame = ''",
        "UPDATE packs SET seqs = '{[1,1]}'",
        "UPDATE packs SET seqs = '{[1,3]}'",
        "UPDATE packs SET match_no = 2",
        "UPDATE packs SET last_at = '2001-01-01'",
        "UPDATE packs SET frame = NULL, expired_by = 'no such decision'",
    ):
        with REFUSED:
            rows(database, statement)
    with pytest.raises(psycopg.errors.UniqueViolation):
        rows(database, "INSERT INTO events VALUES (1, 2, '{}')")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("UPDATE packs SET frame = substr(frame, 1, 40)", "changed"),
        (f"UPDATE packs SET frame = '\\x{compress(lines_of([started(), passed(2, 3)])).hex()}'", "changed"),
        ("UPDATE packs SET seqs = '{[1,1],[3,3]}'", "added"),
        ("INSERT INTO events VALUES (1, 2, '{}')", "changed"),
        ("DELETE FROM packs", "removed"),
    ],
    ids=["cut short", "another event", "renumbered", "shadowed", "removed"],
)
def test_a_check_finds_a_pack_that_was_tampered_with(database, tmp_path, change, fault):
    packed(database, 1, 2)
    seal(database, tmp_path / "seal")
    assert faults_in(database, tmp_path / "seal") == []
    tamper(database, change)
    assert (fault, "m") in [(found.kind, found.match) for found in faults_in(database, tmp_path / "seal")]


def test_a_damaged_pack_is_named_and_holds_up_no_other(database):
    packed(database, 1, 2)
    tamper(database, "UPDATE packs SET frame = substr(frame, 1, 40)")
    send(database, events_at(3))
    send(database, events_at(1, 2, match="n"))
    with pytest.raises(DamagedPack, match="'m'"):
        stored(database)
    assert pack_matches(database, [1, 2]) == [2]


def test_a_pack_has_the_last_time_that_its_events_give(database):
    at = datetime(2025, 3, 3, tzinfo=UTC)
    send(database, [started(), passed(2, at=at.isoformat()), passed(3, meta={"at": "no time"})])
    send(database, events_at(1, 2, match="n"))
    assert pack_matches(database, [1], before=at) == []
    assert pack_matches(database, [1, 2]) == [1, 2]
    query = "SELECT last_at, received_at FROM packs JOIN matches ON no = match_no ORDER BY no"
    [(timed, _), (untimed, received_at)] = rows(database, query)
    assert (timed, untimed) == (at, received_at)
