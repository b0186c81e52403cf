from concurrent.futures import ThreadPoolExecutor

from projections.ledger.rewards import rewards
from projections.ledger.rooms import period
from tests.records import payments, send, send_and_score
from workers.jobs.check import check_projections
from workers.ledger.scoring import score_next


def top_winners(database, room="r", since=None, until=None):
    with database.connection() as connection:
        items = rewards(connection, room, period(connection, room, since, until)).items
    return {item["player"]: item["top_winner"] for item in items if item["top_winner"]}


def test_a_sitting_has_one_top_winner_counted_at_its_last_unit_though_they_had_left(database):
    send_and_score(database, payments("1", "abcd", {"2025-03-03T23:00": [30, -10, -10, -10]}, sitting="s"))
    send_and_score(database, payments("2", "bade", {"2025-03-03T23:30": [50, -10, -20, -20]}, sitting="s"))
    assert top_winners(database) == {"b": 1}
    send_and_score(database, payments("3", "ebcd", {"2025-03-04T00:30": [15, -25, 5, 5]}, sitting="s"))
    assert top_winners(database) == top_winners(database, since="2025-03-04") == {"a": 1}
    assert top_winners(database, until="2025-03-04") == {}
    assert list(check_projections(database)) == []


def test_ties_count_nobody_at_zero_does_and_a_sitting_is_its_rooms_own(database):
    at = "2025-03-03T20:00"
    send_and_score(
        database,
        payments("tie", "abcd", {at: [5, 5, -5, -5]}, sitting="s")
        + payments("none", "abcd", {at: [0, -1, -1, -1]})
        + payments("elsewhere", "abcd", {at: [-9, 0, 9, 0]}, room="other", sitting="s"),
    )
    assert (top_winners(database), top_winners(database, "other")) == ({"a": 1, "b": 1}, {"c": 1})


def test_workers_that_share_a_sitting_count_it_once(database):
    for number in range(24):
        paid = {f"2025-03-03T20:{number:02}": [1, -1, 0, 0]}
        send(database, payments(str(number), "abcd", paid, sitting=f"s{number // 8}"))
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda _: [score_next(database, 1) for _ in range(24)], range(4)))
    assert top_winners(database) == top_winners(database, since="2025-03-03") == {"a": 3}
    assert list(check_projections(database)) == []
