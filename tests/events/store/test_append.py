import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psycopg
import pytest

from events.model.decode import decode_lines
from events.model.malformed import Malformed
from events.refusals import Conflict, Forbidden
from events.store.append import Receipt, append
from tests.records import rows, send


def started(match="m", **fields):
    body = {"game": "guandan", "room": "r", "players": ["a", "b", "c", "d"]}
    return {"match": match, "seq": 1, "type": "match_started", **body, **fields}


def passed(seq, seat=0, match="m", **fields):
    return {"match": match, "seq": seq, "type": "passed", "seat": seat, **fields}


def stored_seqs(database):
    return [seq for (seq,) in rows(database, "SELECT seq FROM events ORDER BY match_no, seq")]


def test_a_line_is_stored_byte_for_byte(database):
    lines = [
        json.dumps(started("牌/1")).encode(),
        '{ "seq":2,  "match":"牌/1","type":"noted","what":"a\\u0000b", "meta":{"z":1.50,"a":1e2} }'.encode(),
    ]
    assert append(database, decode_lines(lines, None, 1)) == Receipt(stored=2)
    assert [line for (line,) in rows(database, "SELECT line FROM events ORDER BY seq")] == lines


@pytest.mark.parametrize("alone", [True, False])
def test_a_repeat_is_a_success_however_it_is_spelled(database, alone):
    send(database, [started(), passed(2, at="2026-12-24T21:00:00+08:00", meta={"a": 1, "b": 2})])
    again = passed(2, at="2026-12-24T13:00:00Z", meta={"b": 2, "a": 1})
    receipt = send(database, [again] if alone else [again, again, passed(3)])
    assert receipt == (Receipt(0, 1) if alone else Receipt(1, 2))


@pytest.mark.parametrize(
    ("other", "field"),
    [
        (passed(2, seat=1), "seat"),
        (passed(2, at="2026-12-24T13:00:00Z"), "at"),
        (passed(2, meta={"x": 1}), "meta"),
        (started(room="other"), "room"),
        (started(game="wuhan"), "game"),
    ],
)
def test_another_event_at_a_stored_seq_is_a_conflict_that_names_the_field(database, other, field):
    send(database, [started(), passed(2)])
    for request in [other], [started("new"), other]:
        with pytest.raises(Conflict) as refusal:
            send(database, request)
        assert (refusal.value.facts["field"], refusal.value.facts["retry"]) == (field, False)
    assert stored_seqs(database) == [1, 2]
    assert rows(database, "SELECT match FROM matches") == [("m",)]


def test_two_events_with_one_seq_in_a_request_are_malformed(database):
    with pytest.raises(Malformed) as refusal:
        send(database, [started(), passed(2), passed(2, seat=3)])
    assert [(problem.line, problem.field) for problem in refusal.value.problems] == [(3, "seat")]
    assert stored_seqs(database) == []


def test_a_match_with_no_start_may_be_retried_once_it_has_one(database):
    with pytest.raises(Conflict) as refusal:
        send(database, [passed(2)])
    assert refusal.value.facts["retry"]
    assert send(database, [passed(2), started()]) == Receipt(stored=2)


@pytest.mark.parametrize("company", [[], [passed(3)]])
def test_an_event_of_the_other_game_is_malformed(database, company):
    send(database, [started()])
    with pytest.raises(Malformed, match="line 1, field type"):
        send(database, [{"match": "m", "seq": 2, "type": "won", "seat": 0}, *company])
    assert stored_seqs(database) == [1]


def test_a_new_match_whose_first_event_is_not_its_start_is_malformed(database):
    with pytest.raises(Malformed, match=r"line 1, field type: seq 1 .*must be match_started"):
        send(database, [passed(1)])


def test_gaps_are_allowed_and_each_new_run_is_queued_for_the_seal(database):
    send(database, [passed(7), passed(2), started(), passed(6), passed(9)])
    send(database, [passed(2), passed(3)])
    assert stored_seqs(database) == [1, 2, 3, 6, 7, 9]
    assert rows(database, "SELECT first, last FROM unsealed ORDER BY id") == [(1, 2), (6, 7), (9, 9), (3, 3)]


def test_a_key_writes_only_to_its_rooms(database):
    send(database, [started()])
    for request in [passed(2)], [passed(2), passed(3)], [started("new")]:
        with pytest.raises(Forbidden):
            send(database, request, rooms=["elsewhere"])
    assert send(database, [passed(2)], rooms=["r"]) == Receipt(stored=1)
    assert rows(database, "SELECT match FROM matches") == [("m",)]


@pytest.mark.parametrize("table", ["events", "decisions", "matches", "seats"])
@pytest.mark.parametrize("statement", ["DELETE FROM {}", "TRUNCATE {}", "UPDATE {} SET {} = DEFAULT"])
def test_the_database_itself_refuses_to_change_history(database, table, statement):
    column = {"events": "line", "decisions": "line", "matches": "room", "seats": "player"}[table]
    with pytest.raises(psycopg.errors.InsufficientPrivilege, match="append-only"):
        rows(database, statement.format(table, column))


def test_of_many_writers_on_one_seq_exactly_one_wins(database):
    send(database, [started()])

    def write(seq, seat):
        try:
            # Two go by the single-event path and two by the bulk path.
            return send(database, [passed(seq, seat), *[started()] * (seat % 2)]).stored
        except Conflict:
            return "conflict"

    with ThreadPoolExecutor(4) as writers:
        for seq in range(2, 22):
            assert sorted(map(str, writers.map(write, [seq] * 4, range(4)))) == ["1", *["conflict"] * 3]


def test_writers_that_name_the_same_matches_in_any_order_store_each_event_once(database):
    def write(seed):
        events = [event for n in range(30) for event in (started(f"m{n}"), passed(2 + seed, match=f"m{n}"))]
        Random(seed).shuffle(events)
        return send(database, events).stored

    with ThreadPoolExecutor(8) as writers:
        assert sum(writers.map(write, range(8))) == len(stored_seqs(database)) == 30 * 9


@pytest.mark.parametrize("late", [[started(seq=2)], [passed(2), started(seq=3)], [started(), started(seq=9)]])
def test_a_match_started_after_seq_1_is_malformed(database, late):
    send(database, [started()])
    with pytest.raises(Malformed, match="match_started must be seq 1"):
        send(database, late)
    assert stored_seqs(database) == [1]
