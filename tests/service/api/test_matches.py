"""Finding a match, and reading its events, table, audit and explanations."""

from datetime import UTC, datetime

import pytest

from events.games import GAME_NAMES
from tests.service.api.calling import ndjson, played, problem, seqs_of


def day(number, hour=12):
    return datetime(2026, 3, number, hour, tzinfo=UTC)


@pytest.fixture(scope="module")
def records():
    return {
        "guandan": played("guandan", deals=2, fault="wrong_settlement", start=day(1)),
        "wuhan": played("wuhan", "wuhan", deals=3, fault="wrong_settlement", players="aefg", start=day(2)),
        "clean": played("clean", room="r2", players="bchi", start=day(3, 17)),
        "twin": played("twin", "wuhan", room="r3", players="ahij", start=day(3, 17))[:5],
    }


@pytest.fixture(scope="module")
def api(module_api, records):
    module_api.send([event for record in records.values() for event in record])
    for player, name in {"e": "Big Wang", "j": "ｂｉｇ wang", "h": "小李", "i": "小李"}.items():
        module_api.put(f"/v1/players/{player}/name", {"name": name})
    return module_api


def found(api, **query):
    return [match["match"] for match in api.every("/v1/matches", limit=1, **query)]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ({}, "twin clean wuhan guandan"),
        ({"room": "r1"}, "wuhan guandan"),
        ({"player": "a"}, "twin wuhan guandan"),
        ({"player": "BIG WANG"}, "twin wuhan"),
        ({"player": "小李"}, "twin clean"),
        ({"player": "a", "room": "r1", "game": "guandan"}, "guandan"),
        ({"game": "wuhan"}, "twin wuhan"),
        ({"verdict": "faulty"}, "wuhan guandan"),
        ({"verdict": "incomplete", "player": "h"}, "twin"),
        ({"verdict": "clean", "room": "r1"}, ""),
        ({"since": "2026-03-02T12:00:00Z", "until": "2026-03-03T17:00:00Z"}, "wuhan"),
        ({"since": "2026-03-04"}, "twin clean"),
        ({"player": "nobody"}, ""),
    ],
)
def test_a_search_gives_the_matches_that_meet_every_condition_newest_first(api, query, matches):
    assert found(api, **query) == matches.split()


def test_a_key_s_rooms_filter_every_search(api):
    viewer = api.as_role("viewer", ["r2", "r3"])
    assert found(viewer) == ["twin", "clean"]
    assert found(viewer, player="a") == ["twin"]
    assert found(viewer, verdict="faulty") == found(viewer, room="r1") == []
    assert found(viewer, code=api.read("/v1/matches/wuhan")["code"]) == []
    assert found(viewer, match="wuhan") == []


def test_a_match_outside_the_key_s_rooms_is_like_one_that_is_not_there(api):
    viewer = api.as_role("viewer", ["r2"])
    for part in ("", "/events", "/state", "/audit", "/explain", "/what-if?seat=0"):
        hidden, absent = (problem(viewer.get(f"/v1/matches/{name}{part}"), 404) for name in ("wuhan", "none"))
        assert hidden["detail"].replace("wuhan", "none") == absent["detail"]


def test_a_replay_code_finds_its_match_and_a_misheard_one_is_refused(api):
    match = api.read("/v1/matches/wuhan")
    assert (match["players"], match["names"]) == (list("aefg"), [None, "Big Wang", None, None])
    code = match["code"]
    assert found(api, code=f"{code[:4]} {code[4:]}") == ["wuhan"]
    assert (found(api, match="wuhan"), found(api, match="wu")) == (["wuhan"], [])
    misheard = code[:-1] + str(9 - int(code[-1]))
    assert problem(api.get("/v1/matches", code=misheard), 422)["field"] == "code"


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_events_come_back_as_sent(api, records, game):
    assert api.every(f"/v1/matches/{game}/events", limit=50) == records[game]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_state_shows_all_hands_or_one_seat_s(api, records, game):
    dealt = records[game][seqs_of(records[game], "dealt")[1] - 1]
    whole = api.read(f"/v1/matches/{game}/state", seq=dealt["seq"])
    assert list(map(sorted, whole["hands"])) == list(map(sorted, dealt["hands"]))
    seen = api.read(f"/v1/matches/{game}/state", seq=dealt["seq"], seat=0)
    assert seen["hands"] == [whole["hands"][0], None, None, None]
    assert api.read(f"/v1/matches/{game}/state")["seq"] == len(records[game])


@pytest.mark.parametrize("seq", [0, 9_999, 10**17])
def test_an_unknown_seq_is_not_found(api, seq):
    for part in ("state", "explain"):
        problem(api.get(f"/v1/matches/guandan/{part}", seq=seq), 404)


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_audit_is_the_verifier_s_report(api, records, game, language):
    record = {"data": ndjson(records[game]), "content_type": "application/x-ndjson"}
    [report] = api.post(f"/v1/verify?lang={language}", **record).json["items"]
    assert report["findings"][0]["message"].isascii() == (language == "en")
    assert api.read(f"/v1/matches/{game}/audit", lang=language) == report | {
        "verified_through": len(records[game])
    }


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_type_of_event_is_explained_with_a_rule_in_both_languages(api, records, game):
    for seq in {event["type"]: event["seq"] for event in records[game]}.values():
        english, chinese = (
            api.read(f"/v1/matches/{game}/explain", seq=seq, lang=lang) for lang in ("en", "zh")
        )
        assert english["rules"] == chinese["rules"] != []
        assert english["text"] == "\n".join(line["text"] for line in english["lines"]) != chinese["text"]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_settlement_is_explained_at_its_closing_event_and_at_the_server_s_result(api, game):
    report = api.read(f"/v1/matches/{game}/audit")
    [finding] = report["findings"]
    closing = max(s["seq"] for s in report["settlements"] if s["seq"] < finding["seq"])
    at_close, at_result = (
        api.read(f"/v1/matches/{game}/explain", seq=seq) for seq in (closing, finding["seq"])
    )
    assert (at_close["code"], at_result["code"]) == (None, "wrong_settlement")
    for answer in (at_close, at_result):
        assert "The rules give" in answer["text"] and "The server paid" in answer["text"]
    assert "The rules give" not in api.read(f"/v1/matches/{game}/explain", seq=closing - 1)["text"]


def test_what_if_judges_a_play_that_was_never_made(api, records):
    play = next(event for event in records["clean"] if event["type"] == "played")
    seat, hand = play["seat"], records["clean"][1]["hands"][play["seat"]]

    def ask(cards):
        return api.read("/v1/matches/clean/what-if", seq=play["seq"] - 1, seat=seat, cards=cards)

    respelt = ask(",".join(play["cards"]).lower())
    assert (respelt["allowed"], respelt["move"]["cards"]) == (True, play["cards"])
    lacking = next(suit + "9" for suit in "SHCD" if suit + "9" not in hand)
    assert (ask(lacking)["allowed"], ask(lacking)["code"]) == (False, "not_held")
    assert ask(" ".join(hand[:13]))["code"] == "not_a_combination"
    assert api.every("/v1/matches/clean/events") == records["clean"]


def test_what_if_tells_a_lead_out_of_turn_only_who_could_lead(api, records):
    shown, hands = records["clean"][1]["shown"], records["clean"][1]["hands"]
    seat = next(seat for seat, hand in enumerate(hands) if shown not in hand)
    answer = api.read("/v1/matches/clean/what-if", seq=2, seat=seat, cards=shown)
    assert answer["code"] == "out_of_turn"
    assert "The first lead is with" not in answer["text"]


def test_what_if_judges_a_win(api, records):
    won = next(event for event in records["wuhan"] if event["type"] == "won")
    assert api.read("/v1/matches/wuhan/what-if", seq=won["seq"] - 1, seat=won["seat"])["allowed"]
    early = api.read("/v1/matches/wuhan/what-if", seq=2, seat=records["wuhan"][1]["dealer"], lang="zh")
    assert (early["allowed"], early["code"]) == (False, "false_win")


@pytest.mark.parametrize("cards", [None, "X9", "[1]", "{}", ",", "S5 " * 40])
def test_what_if_refuses_what_is_no_move(api, cards):
    assert problem(api.get("/v1/matches/clean/what-if", seq=2, seat=0, cards=cards), 422)["field"] == "cards"


def test_the_calendars_first_and_last_days_are_bounds_like_any_other(api):
    everything = api.every("/v1/matches")
    assert everything
    assert api.every("/v1/matches", since="0001-01-01", until="9999-12-31T23:59:59-08:00") == everything
    assert api.every("/v1/matches", until="0001-01-01") == []
