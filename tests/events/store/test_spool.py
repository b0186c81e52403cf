"""Joining the batches of a log in which many tables' moves are mixed."""

from dataclasses import replace

from events.model.decode import decode_lines
from events.store.spool import BATCHES_JOINED, joined_batches


def batches(count, tables, source="log"):
    lines = [
        b'{"match":"m%d","seq":%d,"type":"match_ended"}' % (place % tables, place + 2)
        for place in range(count * 20)
    ]
    return [decode_lines(lines[start : start + 20], source, start + 1) for start in range(0, len(lines), 20)]


def flat(given):
    return [(b.source, *each) for b in given for each in zip(b.numbers, b.lines, b.events, strict=True)]


def test_mixed_tables_are_joined_and_each_line_keeps_its_place():
    given = batches(BATCHES_JOINED + 2, tables=20) + batches(3, tables=20, source="other")
    joined = list(joined_batches(given))
    assert [len(batch.lines) // 20 for batch in joined] == [BATCHES_JOINED, 2, 3]
    assert flat(joined) == flat(given)


def test_whole_matches_and_foreign_deals_stay_as_they_came():
    given = batches(3, tables=1) + [replace(batch, foreign=True) for batch in batches(3, tables=20)]
    assert list(joined_batches(given)) == given


def test_nothing_is_read_past_a_problem_before_it_is_passed_on():
    good, later = batches(2, tables=20)
    bad = decode_lines([b"{"], "log", 21)
    rest = iter([good, bad, later])
    assert next(joined_batches(rest)).problems == bad.problems != []
    assert list(rest) == [later]
