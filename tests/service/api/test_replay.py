"""The replay routes: a match's deals, their frames, and following a match by cursor."""

import gzip
import json

import pytest

from events.games import GAME_NAMES
from projections.games import game_named
from tests.projections.replay.framing import tables_of
from tests.records import overpaid
from tests.service.api.calling import ndjson, played, problem, seqs_of, started

both_games = pytest.mark.parametrize("game", GAME_NAMES)
DEALS, FRAMES = "/v1/matches/m/deals", "/v1/matches/m/frames"


def store_unscored(api, events):
    assert api.post("/v1/events", data=ndjson(events), content_type="application/x-ndjson").status_code == 200


def in_second_deal(game):
    """A match's events, and how many of them reach into the middle of its second deal."""
    events = played("m", game, deals=2)
    return events, seqs_of(events, "dealt")[1] + 20


@both_games
@pytest.mark.parametrize("seat", [None, 1])
def test_frames_give_the_table_that_the_state_route_gives(api, game, seat):
    events = played("m", game, deals=2)
    api.send(events)
    view = {} if seat is None else {"seat": seat}
    tables = {}
    for deal in api.every(DEALS):
        tables |= tables_of(api.read(FRAMES, seq=deal["through"], **view))
    assert list(tables) == [event["seq"] for event in events]
    for seq in [*range(1, len(events), 9), len(events)]:
        state = api.read("/v1/matches/m/state", seq=seq, **view)
        assert state == {"match": "m", "seq": seq, "seat": seat} | tables[seq]


@both_games
def test_a_frame_has_its_time_its_finding_and_its_explanation_in_the_asked_language(api, game):
    events = played("m", game, fault="out_of_turn")
    api.send(events)
    [finding] = api.read("/v1/matches/m/audit", lang="zh")["findings"]
    frames = api.read(FRAMES, seq=finding["seq"], lang="zh")["frames"]
    [frame] = [frame for frame in frames if "finding" in frame]
    assert frame["finding"] == finding
    assert frame["event"]["at"] == events[frame["seq"] - 1]["at"]
    assert frame["explanation"] == api.read("/v1/matches/m/explain", seq=frame["seq"], lang="zh")["lines"]


@both_games
def test_a_settlement_has_the_servers_figures_beside_the_rules(api, game):
    honest = played("m", game, deals=3)
    events, seq = overpaid(honest)
    api.send(events)
    [settlement] = api.read(FRAMES, seq=seq)["settlements"]
    assert settlement["points"] == honest[seq - 1]["points"]
    assert settlement["paid"] == events[seq - 1]["points"]
    assert "Seat 0 is owed 50 more." in [line["text"] for line in settlement["explanation"]]


def test_a_seats_view_neither_shows_nor_names_another_seats_draw(api):
    api.send(played("m", "wuhan"))
    draws = [frame for frame in api.read(FRAMES, seat=2)["frames"] if frame["event"]["type"] == "drew"]
    assert {frame["event"]["seat"] for frame in draws} == {0, 1, 2, 3}
    for frame in draws:
        own = frame["event"]["seat"] == 2
        assert (frame["event"]["tile"] is not None, "explanation" in frame) == (own, own)


@both_games
@pytest.mark.parametrize("scored", [True, False])
def test_the_list_of_deals_agrees_with_the_audit_whether_or_not_the_workers_have_run(api, game, scored):
    events = played("m", game, deals=4, fault="wrong_settlement")
    (api.send if scored else lambda events: store_unscored(api, events))(events)
    deals = api.every(DEALS, limit=2)
    assert deals == api.read(DEALS)["items"]
    api.score()
    audit = api.read("/v1/matches/m/audit")
    assert [deal["seq"] for deal in deals] == [1, *seqs_of(events, "dealt")]
    assert [each for deal in deals for each in deal["settlements"]] == audit["settlements"]
    assert [each["seq"] for deal in deals for each in deal["findings"]] == [audit["findings"][0]["seq"]]


def test_a_match_with_no_deal_yet_has_one_frame(api):
    api.send([started("m")])
    assert [(deal["deal"], deal["through"]) for deal in api.read(DEALS)["items"]] == [(0, 1)]
    assert [frame["event"]["type"] for frame in api.read(FRAMES)["frames"]] == ["match_started"]


def test_frames_are_compressed_and_not_sent_again_until_they_change(api):
    events, cut = in_second_deal("guandan")
    api.send(events[:cut])
    plain = api.get(FRAMES)
    packed = api.request("GET", FRAMES, {"Accept-Encoding": "gzip"})
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data and len(packed.data) < len(plain.data) / 3
    assert plain.headers["Cache-Control"] == "private, no-cache"

    held = {"If-None-Match": plain.headers["ETag"]}
    again = api.request("GET", FRAMES, held)
    assert (again.status_code, again.data) == (304, b"")
    assert api.request("GET", f"{FRAMES}?lang=zh", held).status_code == 200
    assert api.as_role("viewer").request("GET", FRAMES, held).status_code == 200
    api.send(events[cut : cut + 1])
    assert api.request("GET", FRAMES, held).status_code == 200


@both_games
def test_a_follower_gets_every_event_once_from_wherever_it_left_off(api, game):
    events = played("m", game, deals=3)
    cursor, tables = 0, {}
    for start in range(0, len(events), 70):
        store_unscored(api, events[start : start + 70])
        while (answer := api.get(FRAMES, after=cursor)).status_code == 200:
            assert answer.json["frames"][0]["seq"] == cursor + 1
            tables |= tables_of(answer.json)
            cursor = answer.json["through"]
        assert (answer.status_code, cursor) == (204, min(start + 70, len(events)))
    for deal in api.every(DEALS):
        assert tables_of(api.read(FRAMES, seq=deal["seq"])).items() <= tables.items()


def test_a_follower_waits_at_a_gap_and_goes_on_when_it_is_filled(api):
    events = played("m")
    api.send(events[:20] + events[21:30])
    deal = api.read(FRAMES)
    assert (deal["through"], deal["missing_seq"]) == (20, 21)
    assert api.get(FRAMES, after=20).status_code == 204
    assert problem(api.get(FRAMES, seq=25), 409)["missing_seq"] == 21
    api.send(events[20:21])
    assert [frame["seq"] for frame in api.read(FRAMES, after=20)["frames"]] == list(range(21, 31))


@both_games
def test_a_viewer_gets_only_a_spectators_view_of_an_open_deal(api, game):
    events = played("m", game, fault="not_held")
    events = [event | {"meta": {"seed": "the shuffle"}} for event in events]
    api.send([event | {"match": "whole"} for event in events])
    [finding] = api.read("/v1/matches/whole/audit")["findings"]
    api.send(events[: finding["seq"]])
    viewer = api.as_role("viewer")
    for query in {}, {"seq": 2}, {"after": 1}:
        deal = viewer.read(FRAMES, **query)
        assert (deal["sight"], deal["open"]) == ("spectator", True)
        for table in tables_of(deal).values():
            assert table["hands"] == [None] * 4 and table.get("wall") is None
        for frame in deal["frames"]:
            public = game_named(game).redact(events[frame["seq"] - 1], ())
            assert frame["event"].items() <= public.items()
        assert deal["frames"][-1]["finding"]["code"] == "not_held"
        assert not any(word in json.dumps(deal) for word in ("explanation", "message", "the shuffle"))
    problem(viewer.get(FRAMES, seat=0), 403)
    assert api.read("/v1/looks", match="m")["items"] == []


@both_games
def test_a_viewer_sees_the_hands_of_a_deal_once_it_is_closed(api, game):
    events, cut = in_second_deal(game)
    api.send(events[:cut])
    viewer = api.as_role("viewer")
    assert [deal["open"] for deal in viewer.read(DEALS)["items"]] == [False, False, True]
    assert viewer.read(FRAMES, seq=2)["sight"] == "all"
    api.send(events[cut:])
    assert all(tables_of(viewer.read(FRAMES, seq=cut))[cut]["hands"])


def test_an_auditors_look_is_recorded_once_for_each_open_deal_and_not_for_each_poll(api):
    events = played("m", deals=2)
    second = seqs_of(events, "dealt")[1]
    auditor, other = api.as_role("auditor"), api.as_role("auditor")
    api.send(events[:9])
    for seq in range(10, 15):
        api.send(events[seq - 1 : seq])
        assert auditor.read(FRAMES, after=seq - 1)["sight"] == "all"
    other.read(FRAMES, seat=3)
    api.send(events[14 : second + 5])
    auditor.read(FRAMES, seq=2)
    auditor.read(FRAMES, after=second)
    looks = [(look["key"], look["seq"], look["what"]) for look in reversed(api.every("/v1/looks"))]
    assert looks == [
        (auditor.key_id, 10, "frames"),
        (other.key_id, 14, "frames"),
        (auditor.key_id, second + 5, "frames"),
    ]


def test_a_bad_place_is_refused_by_name(api):
    api.send(played("m"))
    problem(api.get(FRAMES, seq=99_999), 404)
    problem(api.get("/v1/matches/other/frames", after=3), 404)
    problem(api.as_role("viewer", ["elsewhere"]).get(FRAMES, after=99_999), 404)
    assert problem(api.get(FRAMES, seq=2, after=2), 422)["field"] == "after"
    assert problem(api.get(FRAMES, seat=4), 422)["field"] == "seat"
