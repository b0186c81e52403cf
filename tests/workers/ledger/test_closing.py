import contextlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from events.refusals import Conflict, NotFound
from events.store.database import Database
from events.store.recording import record
from projections.ledger.rewards import rewards
from projections.ledger.rooms import Period
from projections.ledger.statements.periods import first_day, next_first_day
from projections.ledger.statements.series import find_statement, list_headings
from projections.ledger.statements.showing import days_of
from projections.ledger.statements.tables import STATEMENTS
from service.usecases.rooms import set_time_zone
from service.usecases.statements import set_schedule
from tests.records import figures, match_of, operator, overpaid, payments, send, send_and_score
from tests.service.usecases.deciding import upheld
from workers.jobs.check import check_projections
from workers.jobs.close_statements import close_next_due, rooms_due
from workers.ledger import closing, up_to_date
from workers.ledger.closing import close

COUNTS = ("points", "matches", "deals", "wins", "quits", "top_winner")


def played_on(day, seed=1, **how):
    return match_of(seed=seed, room="r", players="abcd", start=datetime(2025, 3, day, 4, tzinfo=UTC), **how)


def points(statement, name="points"):
    return [getattr(share, name) for share in statement.items]


def closed(database):
    with database.connection() as connection:
        headings = list_headings(connection, "r", None, None)
        return [find_statement(connection, "r", heading.number) for heading in reversed(headings)]


def close_day(database, day):
    return close(database, "r", None, date(2025, 3, day), "key")


def top_winners(statement):
    return {share.player: share.top_winner for share in statement.items if share.top_winner}


def assert_all_is_taken_once(database):
    with database.connection() as connection:
        ever = rewards(connection, "r", Period()).items
    shares = [share for statement in closed(database) for share in statement.items]
    for item in ever:
        own = [share for share in shares if share.player == item["player"]]
        assert [sum(getattr(share, name) for share in own) for name in COUNTS] == [
            item[name] for name in COUNTS
        ]
    assert ever
    assert list(check_projections(database)) == []


def test_late_play_and_corrections_go_in_the_next_statement_and_the_closed_one_stands(database):
    events, seq = overpaid(played_on(3, match="m"))
    send_and_score(database, events + played_on(4, seed=2))
    first = close(database, "r", "day", date(2025, 3, 3), "key")
    assert points(first, "carried") == [0] * 4

    before = figures(database, "abcd")
    send_and_score(database, played_on(3, seed=3))
    upheld(database, "m", seq)
    after = figures(database, "abcd")
    second = close(database, "r", None, date(2025, 3, 4), "key")

    assert close(database, "r", "day", date(2025, 3, 3), "key") == first
    assert points(second, "carried") == [new[0] - old[0] for old, new in zip(before, after, strict=True)]
    assert points(second, "matches") == [2] * 4
    assert [a + b for a, b in zip(points(first), points(second), strict=True)] == [b for b, _ in after]
    assert [sum(points(statement)) + statement.house for statement in (first, second)] == [0, 0]
    assert_all_is_taken_once(database)


def test_a_voided_match_is_taken_back_in_the_next_statement(database):
    send_and_score(database, overpaid(played_on(3, match="m"))[0])
    first = close(database, "r", "week", date(2025, 3, 5), "key")
    upheld(database, "m", void=True)
    second = close(database, "r", "week", date(2025, 3, 10), "key")
    assert points(second) == [-figure for figure in points(first)] != []
    assert points(second, "matches") == [-1] * 4


def test_a_period_is_closed_once_in_the_rooms_zone(database):
    set_time_zone(operator(database), "r", "America/New_York")
    with ThreadPoolExecutor(4) as operators:
        given = list(operators.map(lambda _: close(database, "r", "day", date(2025, 3, 9), "key"), range(4)))
    assert closed(database) == given[:1] == given[3:]
    # The clocks went forward that night.
    assert given[0].until - given[0].since == timedelta(hours=23)


@pytest.mark.parametrize(
    ("length", "day", "words"),
    [
        ("week", date(2025, 4, 1), "each day"),
        ("day", date(2025, 3, 2), "past"),
        ("day", date.max, "not ended"),
    ],
)
def test_another_length_an_earlier_period_and_an_open_one_are_refused(database, length, day, words):
    send(database, played_on(3, deals=1))
    close(database, "r", "day", date(2025, 3, 3), "key")
    with pytest.raises(Conflict, match=words):
        close(database, "r", length, day, "key")


def test_a_schedule_catches_up_one_period_after_another_and_then_waits(database):
    today = datetime.now(ZoneInfo("Asia/Shanghai")).date()
    send(database, played_on(3, deals=1))
    close(database, "r", "day", today - timedelta(days=5), "key")
    assert close_next_due(database) == 0
    set_schedule(operator(database), "r", "day", True)
    while close_next_due(database):
        pass
    days = [(today - statement.first_day).days for statement in closed(database)]
    # Just after midnight, yesterday is still within its grace.
    assert days in ([5, 4, 3, 2, 1], [5, 4, 3, 2])
    assert list(check_projections(database)) == []


def test_rooms_that_stay_due_keep_no_later_room_from_its_turn(database):
    rooms = {f"r{number}" for number in range(20)}
    for room in rooms:
        set_schedule(operator(database), room, "day", True)
    with database.connection() as connection:
        assert {rooms_due(connection)[0] for _ in range(1000)} == rooms


@pytest.mark.parametrize(
    ("length", "first", "following"),
    [
        ("day", (2024, 2, 29), (2024, 3, 1)),
        ("week", (2024, 2, 26), (2024, 3, 4)),
        ("month", (2024, 2, 1), (2024, 3, 1)),
    ],
)
def test_weeks_begin_on_monday_and_months_on_the_first(length, first, following):
    day = date(2024, 2, 29)
    assert (first_day(length, day), next_first_day(length, day)) == (date(*first), date(*following))


def test_a_room_that_does_not_exist_is_closed_neither_by_hand_nor_by_its_schedule(database):
    set_schedule(operator(database), "r", "day", True)
    with pytest.raises(NotFound, match="no room 'r'"):
        close_day(database, 3)
    assert [close_next_due(database), close_next_due(database), closed(database)] == [True, False, []]


def test_closing_scores_what_is_queued_and_names_what_waits_on_a_gap(database):
    gapped, later = played_on(3, seed=2, match="gapped"), played_on(9, seed=3)
    send(database, played_on(3) + gapped[:9] + gapped[10:] + later[:5] + later[6:])
    statement = close_day(database, 3)
    assert points(statement) == [balance for balance, _ in figures(database, "abcd")] != [0] * 4
    assert [(held.match, held.missing_seq) for held in statement.held_up] == [("gapped", 10)]
    send(database, gapped)
    assert points(close_day(database, 4), "deals") == [2] * 4
    assert_all_is_taken_once(database)


def test_closing_is_refused_while_more_is_queued_than_there_is_time_to_score(database, monkeypatch):
    monkeypatch.setattr(up_to_date, "BATCH", 1)
    send(database, played_on(3, deals=1) + played_on(3, seed=2, deals=1))
    with pytest.raises(Conflict, match="not scored yet"):
        close(database, "r", "day", date(2025, 3, 3), "key", seconds=0)
    assert points(close(database, "r", "day", date(2025, 3, 3), "key", seconds=0), "matches") == [2] * 4


def test_the_periods_between_are_closed_in_order(database, monkeypatch):
    monkeypatch.setattr(closing, "PERIODS_PER_STEP", 3)
    send(database, [event for day in (1, 3, 4, 6, 7) for event in played_on(day, seed=day, deals=1)])
    assert points(close_day(database, 3), "matches") == [2] * 4
    assert close_day(database, 8).number == 6
    between = closed(database)[1:]
    assert [(s.first_day.day, len(s.items)) for s in between] == [(4, 4), (5, 0), (6, 4), (7, 4), (8, 0)]
    assert not any(share.carried for statement in between for share in statement.items)
    assert_all_is_taken_once(database)


ACROSS_MIDNIGHT = {"2025-03-03T23:57": [-8, 20, -8, -4], "2025-03-04T00:13": [-4, -16, 28, -8]}


def test_a_top_winner_is_judged_on_the_whole_match_in_the_period_of_its_last_unit(database):
    send(database, payments("m", "abcd", ACROSS_MIDNIGHT))
    first, second = close_day(database, 3), close_day(database, 4)
    assert (top_winners(first), top_winners(second)) == ({}, {"c": 1})
    assert points(first, "matches") == points(second, "matches") == [1] * 4


def test_the_leader_of_a_match_behind_a_gap_is_not_yet_its_top_winner(database):
    events = payments("m", "abcd", ACROSS_MIDNIGHT)
    send(database, events[:2] + events[3:])
    first = close_day(database, 3)
    send(database, events)
    assert (top_winners(first), top_winners(close_day(database, 4))) == ({}, {"c": 1})


def test_the_leader_of_a_sitting_whose_next_match_is_in_play_is_not_yet_its_top_winner(database):
    over = payments("1", "abcd", {"2025-03-03T23:50": [9, -3, -3, -3]}, sitting="s")
    going_on = payments("2", "acbd", {"2025-03-04T00:20": [-8, 20, -8, -4]}, sitting="s")
    send(database, over + going_on[:1] + going_on[2:])
    first = close_day(database, 3)
    send(database, going_on)
    assert (top_winners(first), top_winners(close_day(database, 4))) == ({}, {"c": 1})


def test_after_a_change_of_length_a_statement_is_headed_by_the_days_that_it_covers(database):
    send(database, played_on(7, deals=1))
    close_day(database, 6)
    set_schedule(operator(database), "r", "week", False)
    week = close_day(database, 7)
    assert days_of(week) == (date(2025, 3, 7), date(2025, 3, 9))
    assert close_day(database, 3) == week


def test_a_series_that_version_1_0_0_began_goes_on_with_nothing_taken_twice(database, new_database):
    earlier = played_on(2, deals=1) + played_on(3, seed=2, deals=1)
    with new_database() as url, contextlib.closing(Database(url)) as other:
        send(other, earlier)
        as_now = close_day(other, 3)
    send_and_score(database, earlier)
    with database.transaction() as connection:
        record(connection, "statements:r", replace(as_now, parts=None, at=datetime.now(UTC)))
        STATEMENTS.refresh(connection, "statements:r")
    send(database, played_on(3, seed=3, deals=1) + played_on(4, seed=4, deals=1))
    assert points(close_day(database, 4), "matches") == [2] * 4
    assert close_day(database, 5).items == []
    assert_all_is_taken_once(database)
