"""Scorings and deals take little room, and come back byte for byte."""

import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.store.decisions import read_streams
from events.store.shorthand import MARK, WORDS, in_full, shortened
from tests.records import match_of, rows, send_and_score

REPORT = b'[[{"deal":1,"points":[3,-1,-1,-1],"winner":0,"patterns":[],"hard":false,"liable":null}],[]]'


def test_the_words_that_stored_values_rest_on_never_change():
    assert (MARK, zlib.crc32(WORDS)) == (b"\x01", 1819760478)


@given(st.text())
def test_any_json_comes_back_and_never_grows(text):
    value = b'{"room":"%b"}' % text.encode()
    assert in_full(shortened(value)) == value
    assert len(shortened(value)) <= len(value)


def test_damaged_bytes_are_not_taken_for_the_value():
    short = shortened(REPORT)
    assert in_full(short) == in_full(REPORT) == REPORT
    for damaged in short[:-1], short + b"x", MARK + b"\xff", MARK:
        assert in_full(damaged) == damaged


@pytest.mark.parametrize("game", ["guandan", "wuhan"])
def test_a_scoring_is_stored_in_a_third_of_its_line(database, game):
    events = match_of(game)
    send_and_score(database, events)
    [(stream, size)] = rows(database, "SELECT stream, length(line) FROM decisions")
    with database.connection() as connection:
        [line] = read_streams(connection, [stream])[stream]
    assert line.startswith(b'{"type":"scored"')
    assert size < len(line) / 3
    assert rows(database, "SELECT substr(carry, 1, 1), substr(report, 1, 1) FROM deals WHERE seq = 2") == [
        (MARK, MARK)
    ]
