"""Tampering as the database's superuser is found, and the match is named."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from events.seal import check_matches, check_streams, check_tree
from events.seal.check_tree import check_kept, check_seal
from events.seal.formats import Head, Stream, leaf_body
from events.seal.tree import Frontier
from tests.events.seal.stores import decide, faults_in, rows, seal, tamper, write

M2 = "match_no = 2"
CASE = "stream = 'case:2'"


@pytest.fixture
def folder(database, tmp_path, monkeypatch):
    """Three sealed matches and three cases, checked in steps small enough to need several."""
    monkeypatch.setattr(check_tree, "LEAVES_PER_STEP", 4)
    monkeypatch.setattr(check_matches, "MATCHES_PER_STEP", 2)
    monkeypatch.setattr(check_streams, "STREAMS_PER_STEP", 2)
    for seqs in (1, 2, 3), (5, 6):
        for n in 1, 2, 3:
            write(database, f"m{n}", *seqs)
            decide(database, f"match:m{n}")
            decide(database, f"case:{n}")
        seal(database, tmp_path / "seal")
    return tmp_path / "seal"


def test_an_untouched_store_has_no_fault_even_with_rows_waiting(database, folder):
    write(database, "m2", 4, 7)
    write(database, "m4", 1)
    decide(database, "case:9")
    assert faults_in(database, folder) == []


@pytest.mark.parametrize(
    ("statement", "kind", "words"),
    [
        (f"UPDATE events SET line = line || ' ' WHERE {M2} AND seq = 2", "changed", "seq 1 to 3"),
        (f"UPDATE events SET seq = 4 WHERE {M2} AND seq = 3", "added", "seq 4"),
        (f"DELETE FROM events WHERE {M2} AND seq = 6", "removed", "seq 6"),
        (f"DELETE FROM events WHERE {M2}", "removed", "seq 1 to 3, 5 to 6"),
        ("INSERT INTO events VALUES (2, 4, '{}')", "added", "seq 4"),
        ("INSERT INTO events VALUES (2, 7, '{}'), (2, -1, '{}')", "added", "seq -1, 7"),
        ("UPDATE decisions SET line = '{}' WHERE stream = 'match:m2'", "changed", "decision 1, 2"),
        ("DELETE FROM decisions WHERE stream = 'match:m2' AND number = 2", "removed", "decision 2"),
        ("INSERT INTO decisions VALUES (3, 'match:m2', '{}')", "added", "decision 3"),
        ("UPDATE matches SET room = '99' WHERE no = 2", "match_row", "room"),
        ("UPDATE matches SET players[1] = 'x', game = 'wuhan' WHERE no = 2", "match_row", "game, players"),
        ("UPDATE matches SET match = 'x' WHERE no = 2", "match_row", "on match"),
        ("DELETE FROM matches WHERE no = 2", "match_row", "no row"),
        (f"DELETE FROM seats WHERE {M2} AND player = 'a'", "match_row", "seats"),
        ("INSERT INTO seats VALUES (now(), 2, 'x')", "match_row", "'x'"),
        (f"DELETE FROM leaf_counts WHERE {M2}", "count", "counted"),
        (f"UPDATE leaf_counts SET size = 9 WHERE {M2}", "count", "counted"),
        (f"UPDATE leaves SET number = -1 WHERE {M2} AND first = 1", "changed", "changed"),
    ],
)
def test_one_tampered_row_names_its_match_and_no_other(database, folder, statement, kind, words):
    tamper(database, statement)
    faults = faults_in(database, folder)
    assert {fault.match for fault in faults} - {None} == {"m2"}
    assert any(fault.kind == kind and words in fault.message for fault in faults), faults


@pytest.mark.parametrize(
    ("statement", "kind", "words"),
    [
        (f"UPDATE decisions SET line = '{{}}' WHERE {CASE}", "changed", "case:2"),
        (f"DELETE FROM decisions WHERE {CASE}", "removed", "case:2"),
        ("INSERT INTO decisions VALUES (1, 'job:7', '{}')", "added", "job:7"),
        ("INSERT INTO events VALUES (77, 1, '{}')", "added", "seq 1"),
        (f"DELETE FROM leaves WHERE {CASE} AND number = 1", "tree", "removed"),
        ("UPDATE checkpoints SET note = 'x' WHERE size = 9", "tree", "size 9"),
        (
            "UPDATE leaves SET hashes = substr(hashes, 1, 32) || sha256('') WHERE position = 1",
            "tree",
            "leaf 1",
        ),
    ],
)
def test_tampering_outside_any_match_is_found(database, folder, statement, kind, words):
    tamper(database, statement)
    assert any(fault.kind == kind and words in fault.message for fault in faults_in(database, folder))


def test_a_match_removed_whole_is_still_named(database, folder):
    tables = [f"DELETE FROM {table} WHERE {M2}" for table in ("events", "seats", "leaves")]
    tamper(
        database,
        *tables,
        "DELETE FROM matches WHERE no = 2",
        "DELETE FROM decisions WHERE stream = 'match:m2'",
    )
    assert {fault.match for fault in faults_in(database, folder)} == {"m2", None}


def test_a_tamperer_who_recomputes_every_hash_is_caught_and_the_match_named(database, folder):
    tamper(database, f"UPDATE events SET line = line || ' ' WHERE {M2} AND seq = 6")
    lines = [
        line for (line,) in rows(database, f"SELECT line FROM events WHERE {M2} AND seq > 4 ORDER BY seq")
    ]
    frontier, before = Frontier(), None
    query = f"SELECT position, hashes, {M2} AND NOT decisions FROM leaves ORDER BY position"
    for position, hashes, ours in rows(database, query):
        leaf = hashes[:32]
        if ours and before:
            leaf = Head(1, before).extended(Stream(False, "m2"), 5, leaf_body(lines)).hash
        before = leaf if ours else before
        tamper(
            database, ("UPDATE leaves SET hashes = %s WHERE position = %s", [frontier.add(leaf), position])
        )
    found = {(fault.kind, fault.match) for fault in faults_in(database, folder)}
    assert found == {("checkpoint", None), ("tree", None), ("count", "m2")}


def test_a_tamperer_who_seals_it_all_again_with_another_key_is_caught_by_the_folder(
    database, folder, tmp_path
):
    tamper(
        database,
        f"UPDATE events SET line = line || ' ' WHERE {M2}",
        "INSERT INTO unsealed (match_no, first, last) SELECT match_no, seq, seq FROM events",
        "INSERT INTO unsealed (stream, first, last) SELECT stream, number, number FROM decisions",
        "TRUNCATE leaves, leaf_counts, checkpoints, origins",
    )
    seal(database, tmp_path / "forged")
    assert list(check_seal(database)) == []
    assert [fault.kind for fault in check_kept(database, folder)] == ["checkpoint"]


def test_a_machine_without_the_folder_says_that_it_cant_tell(database, folder, tmp_path):
    assert check_kept(database, tmp_path / "elsewhere") is None


def test_live_writes_and_sealing_raise_no_false_alarm(database, folder):
    def play():
        for seq in range(7, 60):
            write(database, "m2", seq)
            write(database, f"new {seq}", 1)
            seal(database, folder)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        while not playing.done():
            assert faults_in(database, folder) == []
        playing.result()
