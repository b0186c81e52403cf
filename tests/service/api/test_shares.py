"""Share links open one match's closed deals, with no key, until they expire."""

import hmac
from base64 import urlsafe_b64encode
from contextlib import closing
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from events.games import GAME_NAMES
from events.store.database import Database
from tests.events.backup.test_backup import restored, taken
from tests.processes import eventually
from tests.records import rows
from tests.service.api.calling import Api, played, problem, seqs_of
from workers.jobs.rebuild import rebuild

both_games = pytest.mark.parametrize("game", GAME_NAMES)


def shared(api, match="m", **order):
    answer = api.post(f"/v1/matches/{match}/shares", order)
    assert answer.status_code == 201, answer.text
    assert answer.json["url"].endswith(f"/#/shared/{answer.json['token']}")
    return f"/shared/{answer.json['token']}"


@both_games
def test_a_link_gives_with_no_key_what_a_key_gets(api, game):
    api.send(played("m", game, deals=2) + played("other", game, seed=2))
    api.put("/v1/players/a/name", {"name": "阿明"})
    link, stranger = shared(api), api.with_key(None)
    deals = stranger.read(f"{link}/deals")
    assert deals["items"] == api.read("/v1/matches/m/deals")["items"]
    assert (deals["players"], deals["names"]) == (list("abcd"), ["阿明", None, None, None])
    for query in {"seq": 1}, {"seq": 2}, {"seq": 9, "seat": 1, "lang": "zh"}, {}:
        assert stranger.read(f"{link}/frames", **query) == api.read("/v1/matches/m/frames", **query)


@both_games
def test_a_link_opens_a_deal_only_once_it_is_closed(api, game):
    events = played("m", game, deals=2)
    first, second = seqs_of(events, "dealt")
    api.send(events[: first + 5])
    link, stranger = shared(api), api.with_key(None)
    assert stranger.read(f"{link}/frames")["through"] == 1
    api.send(events[: second + 5])
    assert [deal["deal"] for deal in stranger.every(f"{link}/deals", limit=1)] == [0, 1]
    latest = stranger.read(f"{link}/frames")
    assert (latest["through"], latest["last"]) == (second - 1, True)
    for query in {"seq": second}, {"seq": second + 5, "seat": 0}:
        problem(stranger.get(f"{link}/frames", **query), 403)
    api.send(events)
    assert stranger.read(f"{link}/frames", seq=second)["deal"] == 2


def test_a_link_shows_nothing_of_a_deal_made_after_the_match_ended(api):
    events = played("m")
    after = [{"type": "match_ended"}, events[1]]
    api.send(events + [event | {"match": "m", "seq": len(events) + n} for n, event in enumerate(after, 1)])
    assert api.with_key(None).read(f"{shared(api)}/frames")["through"] == len(events) + 1


@both_games
def test_with_names_hidden_nothing_says_who_played(api, game):
    players = [f"secret-{seat}" for seat in range(4)]
    events = played("secret-match", game, room="secret-room", players=players, fault="wrong_settlement")
    note = {"match": "secret-match", "seq": len(events) + 1, "type": "noted", "what": "secret-1 swore"}
    api.send([event | {"meta": {"address": "secret"}} for event in [*events, note]])
    api.put("/v1/players/secret-0/name", {"name": "secret name"})

    def everything(link):
        asked = [("deals", {}), *(("frames", {"seq": seq}) for seq in (1, 2, 99_999))]
        asked.append(("frames", {"seat": 1, "lang": "zh"}))
        answers = [api.with_key(None).get(f"{link}/{route}", **query) for route, query in asked]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 403, 200]
        return "".join(answer.text + str(answer.headers) for answer in answers)

    named = everything(shared(api, "secret-match"))
    assert "secret name" in named and "secret-1 swore" in named and "address" not in named
    assert "secret" not in everything(shared(api, "secret-match", hide_names=True))


def test_a_link_with_any_character_changed_opens_nothing(api):
    api.send(played("m"))
    stranger = api.with_key(None)
    problem(stranger.get("/shared/before-any-link-was-made/deals"), 404)
    token = shared(api, hide_names=True).removeprefix("/shared/")
    mistyped = [token[:at] + ("B" if c == "A" else "A") + token[at + 1 :] for at, c in enumerate(token)]
    for wrong in [*mistyped, token[:-1], token + "=", token + "A", "x", "牌谱"]:
        problem(stranger.get(f"/shared/{wrong}/deals"), 404)
    problem(api.with_key(token).get("/v1/matches/m/frames"), 401)


def test_a_link_expires(api):
    api.send(played("m"))
    link = shared(api, expires_in=1)
    eventually(lambda: api.get(f"{link}/deals").status_code != 200)
    assert "expired" in problem(api.get(f"{link}/frames"), 403)["detail"]
    assert problem(api.post("/v1/matches/m/shares", {"expires_in": 10**9}), 422)["field"] == "expires_in"


def test_revoking_a_key_withdraws_its_links_and_no_others(api):
    api.send(played("m"))
    auditor = api.as_role("auditor")
    theirs, ours = shared(auditor), shared(api)
    api.delete(f"/v1/keys/{auditor.key_id}")
    assert "withdrawn" in problem(api.get(f"{theirs}/deals"), 403)["detail"]
    assert api.get(f"{ours}/deals").status_code == 200


def test_any_process_on_the_store_honours_a_link_and_another_store_does_not(api, new_database):
    api.send(played("m"))
    link = shared(api)
    with new_database() as url:
        neighbour, foreign = Api(api.database.url), Api(url)
        foreign.send(played("m"))
        shared(foreign)
        statuses = [each.get(f"{link}/deals").status_code for each in (neighbour, foreign)]
        neighbour.database.close()
        foreign.database.close()
    assert statuses == [200, 404]


def test_a_server_makes_and_withdraws_links_in_its_own_rooms_one_at_a_time(api):
    api.send(played("m") + played("other", room="r2"))
    server, route = api.as_role("server", ["r1"]), "/v1/matches/m/shares"
    first, second = (server.post(route).json for _ in range(2))
    problem(server.post("/v1/matches/other/shares"), 404)
    problem(server.post(f"/v1/matches/{api.read('/v1/matches/m')['code']}/shares"), 404)
    problem(api.delete(f"/v1/matches/other/shares/{first['id']}"), 404)
    problem(api.as_role("viewer").delete(f"{route}/{first['id']}"), 403)
    for _ in range(2):
        assert server.delete(f"{route}/{first['id']}").status_code == 204
    assert problem(api.get(f"/shared/{first['token']}/frames"), 403)["link"] == "withdrawn"
    assert api.get(f"/shared/{second['token']}/frames").status_code == 200
    listed = {link["id"]: bool(link["withdrawn_at"]) for link in server.every(route, limit=1)}
    assert listed == {first["id"]: True, second["id"]: False}


def test_a_withdrawal_outlasts_a_rebuild_and_a_restore(api, new_database, tmp_path):
    api.send(played("m"))
    links = shared(api), shared(api)
    api.delete(f"/v1/matches/m/shares/{links[0].removeprefix('/shared/')}")
    assert rebuild(api.database, lambda _: None) == []
    with new_database(migrated=False) as url, closing(Database(url)) as blank:
        restored(taken(api.database, tmp_path), blank, tmp_path / "restored")
        copy = Api(url)
        with closing(copy.database):
            assert [copy.get(f"{link}/deals").status_code for link in links] == [403, 200]


def test_deals_after_the_end_are_part_of_the_last_deal_unless_asked_for_apart(api):
    record = played("m", deals=2)
    deal = record[1 : seqs_of(record, "settled")[0]]
    events = [*record[: seqs_of(record, "settled")[1]], {"match": "m", "type": "match_ended"}, *deal * 2]
    events = [event | {"seq": seq} for seq, event in enumerate(events, 1)]
    api.send(events)
    starts = [1, *seqs_of(events, "dealt")]
    for route in "/v1/matches/m/deals", f"{shared(api)}/deals":
        for limit in 1, 50:
            whole, apart = api.every(route, limit=limit), api.every(route, limit=limit, after_end="true")
            assert [deal["seq"] for deal in whole] == starts[:3] and whole[-1]["through"] == len(events)
            assert [deal["seq"] for deal in apart] == starts
            assert [deal["after_end"] for deal in apart] == [False] * 3 + [True] * 2
            assert whole[-1]["findings"] == [found for deal in apart[2:] for found in deal["findings"]] != []


def test_a_link_as_version_1_0_0_made_it_opens_and_is_withdrawn_by_its_token(api):
    api.send(played("m"))
    shared(api)
    [(secret, no)] = rows(api.database, "SELECT secret, no FROM share_secret, matches")
    claims = msgspec.msgpack.encode([no, datetime.now(UTC) + timedelta(1), False, api.key_id])
    token = urlsafe_b64encode(claims + hmac.digest(secret, claims, "sha256")[:16]).decode().rstrip("=")
    assert api.read(f"/shared/{token}/frames")["deal"] == 1
    assert api.delete(f"/v1/matches/m/shares/{token}").status_code == 204
    problem(api.get(f"/shared/{token}/frames"), 403)
