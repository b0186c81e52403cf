import gzip
import json
from dataclasses import replace

import pytest

from projections.replay.verifier import verify
from tests.events.files.readers.records import RECORD, jsonl, read, read_paths
from tests.events.games.guandan.njupt_client import capture, messages, printed, simulated_deals

each_seat = pytest.mark.parametrize("seat", range(4))


def two_games():
    return simulated_deals(1) + simulated_deals(2)


def results(settlements):
    return [[list(found[key]) for key in ("points", "levels", "order")] for found in settlements]


def assert_replayed_clean(found, deals):
    reports = list(verify(found.batches))
    assert [report["findings"] for report in reports] == [[]] * len(deals)
    assert results(report["settlements"][0] for report in reports) == results(d.settlement for d in deals)
    assert [report["ended"] for report in reports] == [deal.ends_game for deal in deals]


def codes(found):
    return [finding["code"] for report in verify(found.batches) for finding in report["findings"]]


def test_the_simulated_games_have_every_way_to_open_a_deal():
    deals = two_games()
    assert {deal.has("tribute_paid") for deal in deals if deal.levels != ["2", "2"]} == {0, 1, 2}
    assert simulated_deals(1)[-1].ends_game


@each_seat
def test_every_deal_is_a_clean_match_with_the_same_result_from_any_seat(seat):
    found = read(capture(two_games(), seat))
    assert_replayed_clean(found, two_games())
    assert found.notices == []
    assert all(batch.foreign for batch in found.batches)
    assert found.events[1].hands == tuple(
        tuple(hand) if holder == seat else None for holder, hand in enumerate(two_games()[0].hands)
    )


@each_seat
def test_a_capture_may_start_between_any_two_deals(seat):
    for deal in two_games():
        found = read(capture([deal], seat, indent=None))
        assert_replayed_clean(found, [deal])
        assert len(found.notices) == (deal.levels != ["2", "2"])


def test_a_new_game_is_told_even_without_a_game_over():
    deals = [simulated_deals(1)[-1], simulated_deals(2)[0]]
    assert_replayed_clean(read(capture([replace(deals[0], ends_game=False), deals[1]], 1)), deals)


def test_the_id_rests_on_room_players_and_moves_and_not_on_the_seat():
    def ids(deals, seat, **options):
        return [batch.events[0].match for batch in read(capture(deals, seat), **options).batches]

    deals = simulated_deals(1)[:3]
    assert ids(deals, 0) == ids(deals, 1) == ids(deals, 2) == ids(deals, 3)
    assert ids(deals[1:], 0) == ids(deals, 0)[1:]
    assert len({*ids(deals, 0), *ids(deals, 0, room="r"), *ids(deals, 0, players=tuple("abcd"))}) == 9


def test_another_seats_capture_adds_no_match():
    deals = simulated_deals(1)[:2]
    assert_replayed_clean(read(capture(deals, 0) + capture(deals, 3)), deals)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(("quote", "indent"), [(repr, 2), (list, None), (json.dumps, None)])
def test_encoding_layout_and_quoting_change_nothing(encoding, quote, indent):
    deals = simulated_deals(1)[:2]
    data = capture(deals, 1, quote, indent).replace("\n", "\r\n").encode(encoding)
    assert read(data, step=997).lines == read(capture(deals, 1)).lines


def test_bare_messages_as_json_lines_or_an_array_are_a_capture_too():
    deals = simulated_deals(1)[:1]
    for layout in (jsonl, json.dumps):
        assert_replayed_clean(read(layout(list(messages(deals[0], 0)))), deals)


def test_a_record_that_keeps_messages_in_its_meta_is_no_capture():
    found = read(jsonl([RECORD[0] | {"meta": {"type": "notify", "stage": "beginning"}}]))
    assert found.clean[0].match == RECORD[0]["match"]


def test_deals_that_the_capture_begins_or_stops_inside_are_named_and_left_out():
    first, second, third = (capture([deal], 2) for deal in simulated_deals(1)[:3])
    found = read(first[len(first) // 2 :] + second + third[: len(third) // 2])
    assert_replayed_clean(found, simulated_deals(1)[1:2])
    *_, begins, stops = found.notices
    assert "begins inside" in begins
    assert "cut off" in stops
    assert f"lines {(first[len(first) // 2 :] + second).count(chr(10)) + 1} to" in stops


def test_a_capture_without_a_whole_deal_says_so():
    found = read(capture(simulated_deals(1)[:1], 0)[:5000])
    assert found.clean == []
    assert "no deal" in found.notices[-1]


def first_deal(seat=0):
    sent = list(messages(simulated_deals(1)[0], seat, quote=list))
    plays = [
        at for at, message in enumerate(sent) if (message["type"], message["stage"]) == ("notify", "play")
    ]
    return sent, plays


def test_a_lost_or_damaged_message_is_never_held_against_a_player():
    sent, plays = first_deal()
    lost = printed(sent[: plays[0]] + sent[plays[0] + 1 :])
    damaged = printed(sent).replace('"PASS",', '"PA\n[another thread] tick\n', 1)
    for text, cause in ((lost, "lacks some"), (damaged, "damaged")):
        found = read(text)
        assert (found.clean, cause in found.notices[0]) == ([], True)


def test_two_clients_printing_into_one_file_are_not_taken_for_one():
    mixed = [message for pair in zip(first_deal(0)[0], first_deal(2)[0], strict=False) for message in pair]
    found = read(printed([*mixed, first_deal()[0][-1]]))
    assert (found.clean, any("several clients" in notice for notice in found.notices)) == ([], True)


@each_seat
def test_a_turn_that_the_server_skipped_is_found_from_any_seat(seat):
    sent, plays = first_deal(seat)
    del sent[next(at for at in plays if sent[at]["curAction"][0] == "PASS")]
    assert codes(read(printed(sent))) == ["out_of_turn"]


def test_a_wrong_order_and_a_missing_tribute_are_found():
    sent, _ = first_deal()
    sent[-1]["order"].reverse()
    assert codes(read(printed(sent))) == ["wrong_settlement"]

    deals = simulated_deals(1)
    paid = next(at for at, deal in enumerate(deals) if deal.has("tribute_paid") == 1)
    payer = next(move["seat"] for move in deals[paid].moves if move["type"] == "tribute_paid")
    unpaid = [m for m in messages(deals[paid], payer) if m["stage"] not in ("tribute", "back")]
    assert codes(read(capture(deals[:paid], payer) + printed(unpaid)))[0] == "wrong_tribute"


@pytest.mark.parametrize(
    ("action", "claim"),
    [
        (["Straight", "A", ["SA", "S2", "S3", "S4", "C5"]], ("straight", "5")),
        (["StraightFlush", "T", ["ST", "SJ", "SQ", "SK", "SA"]], ("straight_flush", "A")),
        (["ThreePair", "A", ["SA", "CA", "S2", "C2", "S3", "C3"]], ("tube", "3")),
        (["TwoTrips", "K", ["SK", "CK", "DK", "SA", "CA", "DA"]], ("plate", "A")),
        (["Bomb", "JOKER", ["SB", "SB", "HR", "HR"]], ("joker_bomb", None)),
        (["Pair", "B", ["SB", "SB"]], ("pair", "B")),
    ],
)
def test_a_run_is_renamed_from_its_lowest_card_to_its_top_card(action, claim):
    sent, plays = first_deal()
    sent.insert(plays[0], sent[plays[0]] | {"curAction": action})
    found = read(printed(sent)).clean[2].claim
    assert (found.kind, found.rank) == claim


@pytest.mark.parametrize(
    "change", [{"curPos": 7}, {"curAction": ["Rocket", "2", ["S2"]]}, {"curAction": ["Single", "2", ["X2"]]}]
)
def test_a_message_that_breaks_the_protocol_is_malformed_if_no_deal_is_left(change):
    sent, plays = first_deal()
    sent.insert(1, sent[plays[0]] | change)
    problem = read(printed(sent, indent=None)).problem
    assert (problem.line, problem.match[:6]) == (2, "njupt-")


@pytest.mark.parametrize("action", [["Rocket", "2", ["S2"]], ["Single", "2", ["X2"]]])
def test_an_unreadable_deal_costs_a_capture_only_itself(action):
    sent, plays = first_deal()
    spoilt = [sent[0], sent[plays[0]] | {"curAction": action}, *sent[1:]]
    found = read(printed(spoilt + sent, indent=None))
    assert found.clean == read(printed(sent)).clean
    [notice] = found.notices
    last = len(printed(spoilt, indent=None).splitlines())
    assert f"could not replay lines 1 to {last}: line 2, field " in notice
    assert f"无法回放第 1 至 {last} 行：第 2 行，字段 " in notice.zh


def test_four_kings_is_the_joker_bomb(shared):
    found = read_paths(shared / "faults/capture-four-kings.jsonl")
    assert [report["verdict"] for report in verify(found.batches)] == ["clean"]
    assert b'"as":{"kind":"joker_bomb"}' in found.lines[2]


@pytest.mark.parametrize("seat", [0, 2])
def test_the_real_captures_hold_the_last_deal_of_the_real_record(shared, seat):
    real = shared / "data/guandan/real"
    found = read_paths(real / f"captures/client-seat{seat}.log")
    (report,) = verify(found.batches)
    assert (report["verdict"], report["ended"]) == ("clean", True)
    assert results(report["settlements"]) == [[[0, 10, 0, 10], ["2", "A"], [3, 1]]]
    assert ["begins inside" in notice for notice in found.notices] == [True]

    def moves(lines):
        keys = ("type", "seat", "to", "card", "cards", "as")
        return [[json.loads(line).get(key) for key in keys] for line in lines]

    recorded = moves(gzip.decompress((real / "njupt.jsonl.gz").read_bytes()).splitlines()[-92:])
    assert moves(found.lines[2:-1]) == recorded
