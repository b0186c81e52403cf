from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import chain

import pytest

from events.refusals import Invalid
from projections.ledger.accounts import balance_of, entries_for
from projections.ledger.rewards import rewards
from projections.ledger.rooms import Period, period
from service.usecases.rooms import set_time_zone
from tests.records import match_of, matches_of, operator, report_of, send_and_score


def counted_by_hand(matches):
    players = defaultdict(Counter)
    for events in matches:
        settlements = report_of(events)["settlements"]
        paid = [sum(s.get("paid", s["points"])[seat] for s in settlements) for seat in range(4)]
        for seat, player in enumerate(events[0]["players"] if settlements else ()):
            players[player].update(
                points=paid[seat],
                due=sum(s["points"][seat] for s in settlements),
                matches=1,
                deals=sum("quit" not in s and "void" not in s for s in settlements),
                wins=sum(
                    s.get("winner") == seat or ("order" in s and s["order"][0] % 2 == seat % 2)
                    for s in settlements
                ),
                quits=sum(s.get("quit") == seat for s in settlements),
                top_winner=int(0 < paid[seat] == max(paid)),
                tax=sum(s.get("tax", [0] * 4)[seat] for s in settlements),
                fee=sum(s.get("fee", [0] * 4)[seat] for s in settlements),
                prizes=0,
                grants=0,
            )
    return [{"player": player, **players[player]} for player in sorted(players)]


def test_rewards_are_the_sums_of_the_reports_and_balance_the_house(database):
    matches = matches_of(80, rooms=["a", "b"], faulty=0.3, fault="wrong_settlement")
    send_and_score(database, list(chain(*matches)))
    with database.connection() as connection:
        whole = rewards(connection, "a", Period())
        page = rewards(connection, "a", Period(), after=whole.items[2]["player"], limit=4)
        summed = rewards(connection, "a", Period(datetime(2000, 1, 1, tzinfo=UTC)))
        nowhere = rewards(connection, "nowhere", Period())
    assert whole.items == counted_by_hand(events for events in matches if events[0]["room"] == "a")
    assert summed == whole
    assert any(item["quits"] for item in whole.items)
    assert whole.share.house == -sum(item["points"] for item in whole.items) != 0
    assert (page.share.house, page.items) == (whole.share.house, whole.items[3:7])
    assert (nowhere.share.house, nowhere.items) == (0, [])


def test_a_day_is_counted_in_the_rooms_zone(database):
    # In Shanghai this is half past midnight on the 25th.
    send_and_score(database, match_of(room="r", deals=1, start=datetime(2026, 12, 24, 16, 30, tzinfo=UTC)))
    with database.connection() as connection:

        def players_on(day):
            span = period(connection, "r", f"2026-12-{day}", f"2026-12-{day + 1}")
            return len(rewards(connection, "r", span).items)

        assert (players_on(24), players_on(25)) == (0, 4)
        set_time_zone(operator(database), "r", "Europe/London")
        assert (players_on(24), players_on(25)) == (4, 0)


@pytest.mark.parametrize(
    "text", ["2026-12-24T21:00:00+08:00", "2026-12-24T21:00:00 08:00", "2026-12-24 21:00"]
)
def test_a_time_is_read_with_its_offset_or_in_the_rooms_zone(database, text):
    with database.connection() as connection:
        assert period(connection, "r", text, None).since == datetime(2026, 12, 24, 13, tzinfo=UTC)


@pytest.mark.parametrize("bounds", [("yesterday", None), (None, "2026-02-30"), ("2026-12-25", "2026-12-24")])
def test_a_bad_period_is_refused(database, bounds):
    with database.connection() as connection, pytest.raises(Invalid):
        period(connection, "r", *bounds)


def test_an_unknown_zone_is_refused_with_the_nearest_one(database):
    with pytest.raises(Invalid, match="Asia/Shanghai"):
        set_time_zone(operator(database), "r", "Asia/Shangai")


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("rooms", [None, ["room-1"]])
def test_the_pages_of_a_ledger_add_up_to_its_balance(database, newest_first, rooms):
    matches = matches_of(15, players=5, faulty=0.5, fault="wrong_settlement")
    # With no times, all of a request's units have the same one.
    send_and_score(database, [{k: v for k, v in event.items() if k != "at"} for event in chain(*matches)])
    seen = []
    with database.connection() as connection:
        after = None
        while page := entries_for(
            connection, "player-1", rooms, Period(), after, 3, newest_first=newest_first
        ):
            seen += page
            after = page[-1][0]
        assert sum(entry["points"] for _, entry in seen) == balance_of(connection, "player-1", rooms)[0]
    positions = [position for position, _ in seen]
    assert len(positions) > 3
    assert positions == sorted(set(positions), reverse=newest_first)
