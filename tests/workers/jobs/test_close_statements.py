from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from events.refusals import Conflict
from events.store.matches import find_match
from projections.ledger.rooms import set_time_zone
from projections.ledger.statements.series import first_day, next_first_day, read_series
from service.usecases.disputes import Desk
from tests.records import figures, match_of, overpaid, send_and_score
from workers.jobs.check import check_projections
from workers.jobs.close_statements import close, close_next_due, schedule


def played_on(day, seed=1, **how):
    return match_of(seed=seed, room="r", players="abcd", start=datetime(2025, 3, day, 4, tzinfo=UTC), **how)


def points(statement, name="points"):
    return [getattr(share, name) for share in statement.items]


def series(database):
    with database.connection() as connection:
        return read_series(connection, "r")


def test_late_play_and_corrections_go_in_the_next_statement_and_the_closed_one_stands(database):
    events, seq = overpaid(played_on(3, match="m"))
    send_and_score(database, events + played_on(4, seed=2))
    first = close(database, "r", "day", date(2025, 3, 3), "key")
    assert points(first, "carried") == [0] * 4

    before = figures(database, "abcd")
    send_and_score(database, played_on(3, seed=3))
    desk = Desk(database, "key")
    with database.connection() as connection:
        desk.uphold(desk.open(find_match(connection, "m"), seq, "too much", "a").id)
    after = figures(database, "abcd")
    second = close(database, "r", None, date(2025, 3, 4), "key")

    assert close(database, "r", "day", date(2025, 3, 3), "key") == first
    assert points(second, "carried") == [new[0] - old[0] for old, new in zip(before, after, strict=True)]
    assert points(second, "matches") == [1] * 4
    assert [a + b for a, b in zip(points(first), points(second), strict=True)] == [b for b, _ in after]
    assert [sum(points(statement)) + statement.house for statement in (first, second)] == [0, 0]


def test_a_voided_match_is_taken_back_in_the_next_statement(database):
    send_and_score(database, overpaid(played_on(3, match="m"))[0])
    first = close(database, "r", "week", date(2025, 3, 5), "key")
    desk = Desk(database, "key")
    with database.connection() as connection:
        desk.uphold(desk.open(find_match(connection, "m"), 1, "a test table", None, void=True).id)
    second = close(database, "r", "week", date(2025, 3, 10), "key")
    assert points(second) == [-figure for figure in points(first) if figure] != []


def test_a_period_is_closed_once_in_the_rooms_zone(database):
    with database.connection() as connection:
        set_time_zone(connection, "r", "America/New_York", None)
    with ThreadPoolExecutor(4) as operators:
        closed = list(operators.map(lambda _: close(database, "r", "day", date(2025, 3, 9), "key"), range(4)))
    assert series(database).statements == closed[:1] == closed[3:]
    # The clocks went forward that night.
    assert closed[0].until - closed[0].since == timedelta(hours=23)


@pytest.mark.parametrize(
    ("length", "day", "words"),
    [
        ("week", date(2025, 4, 1), "each day"),
        ("day", date(2025, 3, 2), "past"),
        ("day", date.max, "not ended"),
    ],
)
def test_another_length_an_earlier_period_and_an_open_one_are_refused(database, length, day, words):
    close(database, "r", "day", date(2025, 3, 3), "key")
    with pytest.raises(Conflict, match=words):
        close(database, "r", length, day, "key")


def test_a_schedule_catches_up_one_period_after_another_and_then_waits(database):
    today = datetime.now(ZoneInfo("Asia/Shanghai")).date()
    close(database, "r", "day", today - timedelta(days=5), "key")
    assert close_next_due(database) == 0
    schedule(database, "r", "day", True, "key")
    while close_next_due(database):
        pass
    days = [(today - statement.first_day).days for statement in series(database).statements]
    # Just after midnight, yesterday is still within its grace.
    assert days in ([5, 4, 3, 2, 1], [5, 4, 3, 2])
    assert list(check_projections(database)) == []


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
