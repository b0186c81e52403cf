import pytest

from events.games import GAME_NAMES
from events.refusals import Conflict, NotFound
from events.store.matches import find_match
from projections.games import game_named
from projections.replay.closed_deals import closed_through
from projections.replay.stored import table_at
from tests.records import batch_of, match_of, report_of, send, send_and_score


def seqs_of(events, kind):
    return [event["seq"] for event in events if event["type"] == kind]


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("scored", [0, 150, None])
def test_the_table_at_any_seq_is_that_of_an_unbroken_replay_however_far_the_workers_are(
    database, game, scored
):
    events = match_of(game, deals=3, match="m", fault="not_held")
    send_and_score(database, events[:scored])
    send(database, events)
    started, *moves = batch_of(events).events
    table = game_named(game).table(started)
    with database.connection() as connection:
        match = find_match(connection, "m")
        assert table_at(connection, match, 1)[0].view() == table.view()
        for move in moves:
            table.apply(move)
            found, seq = table_at(connection, match, move.seq)
            assert (seq, found.view()) == (move.seq, table.view())
        assert table_at(connection, match)[1] == len(events)


def test_a_seq_that_is_not_stored_is_unknown_and_one_past_a_gap_cannot_be_reached(database):
    events = match_of(match="m")
    send(database, events[:9] + events[10:20])
    with database.connection() as connection:
        match = find_match(connection, "m")
        for seq in 0, 10, 21, 10**30:
            with pytest.raises(NotFound):
                table_at(connection, match, seq)
        with pytest.raises(Conflict, match="seq 10"):
            table_at(connection, match, 11)
        assert table_at(connection, match)[1] == 9


@pytest.mark.parametrize("game", GAME_NAMES)
def test_only_closed_deals_are_closed_before_any_worker_has_looked(database, game):
    events = match_of(game, deals=2, match="m")
    second = seqs_of(events, "dealt")[1]
    for sent, closed in (
        (1, 1),
        (10, 1),
        (second - 1, second - 1),
        (second + 5, second - 1),
        (None, len(events)),
    ):
        send(database, events[:sent])
        with database.connection() as connection:
            assert closed_through(connection, find_match(connection, "m")) == closed


def test_a_deal_that_a_server_plays_after_the_match_is_over_is_open(database):
    started, dealt, *_ = match_of(match="m")
    send_and_score(database, [started, {"match": "m", "seq": 2, "type": "match_ended"}, dealt | {"seq": 3}])
    with database.connection() as connection:
        assert closed_through(connection, find_match(connection, "m")) == 2
    for event, closed in ({"type": "settled", "seq": 4}, 4), ({"type": "passed", "seat": 0, "seq": 5}, 2):
        send(database, [{"match": "m", **event}])
        with database.connection() as connection:
            assert closed_through(connection, find_match(connection, "m")) == closed


def test_totals_are_kept_as_play_goes_so_a_bookmark_does_not_sum_earlier_deals():
    events = match_of("wuhan", deals=6)
    settled = next(event for event in events if event["type"] == "settled" and any(event.get("points", ())))
    settled["points"] = [7, -7, 0, 0]
    # A wall of the wrong size leaves that deal's win unjudged: the server's points stand.
    [event for event in events[: settled["seq"]] if event["type"] == "dealt"][-1]["wall"] = ["1m"]
    started, *rest = batch_of(events).events
    table = game_named("wuhan").table(started)
    table.replay(rest)
    assert [each.points for each in table.settlements if not each.judged] == [(7, -7, 0, 0)]
    table.settlements.clear()
    assert table.carry()["totals"] == report_of(events)["totals"]
