"""The support desk's commands give what the routes give, and in plain words."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from events.store.matches import find_match
from projections.matches.replay_codes import code_of
from service.cli import paipu
from service.cli.printing import command_key
from tests.projections.fair_play.deals.dealing import dealt, match_of_deals
from tests.records import overpaid
from tests.service.api.calling import Api, note, played, started

FAULTY, SEQ = overpaid(played("faulty", players=["ann", "bo", "陈/1", "dai"], room="88"))
NAME = "=老王 [b]"


@pytest.fixture(scope="module")
def store(new_database, tmp_path_factory):
    from events.seal.sealer import seal_next

    with new_database() as url:
        api = Api(url)
        api.send(FAULTY + played("clean", "wuhan") + [started("gap", "quiet"), note("gap", 3)])
        api.send(
            [*played("open", room="quiet")[:2], {"match": "open", "seq": 3, "type": "passed", "seat": 0}]
        )
        api.put("/v1/players/ann/name", {"name": NAME})
        folder = tmp_path_factory.mktemp("seal")
        while seal_next(api.database, folder):
            pass
        yield api, url
        api.database.close()


@pytest.fixture
def api(store):
    return store[0]


@pytest.fixture
def run(store, tmp_path):
    def run(*arguments, code=0):
        env = {"PAIPU_DATABASE_URL": store[1], "PAIPU_DATA": str(tmp_path)}
        done = CliRunner().invoke(paipu, list(map(str, arguments)), env=env, catch_exceptions=False)
        assert done.exit_code == code, done.output
        if code == 2:
            return done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


def code_for(api, match):
    with api.database.connection() as connection:
        return code_of(find_match(connection, match).no)


def found(run, *flags):
    return [item["match"] for item in run("find", "--json", *flags)["items"]]


def test_find_narrows_by_each_flag(api, run):
    assert found(run, "--player", NAME) == found(run, "--player", "陈/1") == ["faulty"]
    assert found(run, "--room", "r1") == found(run, "--game", "wuhan") == ["clean"]
    assert found(run, "--verdict", "clean") == found(run, "--code", code_for(api, "clean")) == ["clean"]
    assert found(run, "--since", "2026-01-02") == ["gap"] and found(run, "--until", "2026-01-01") == []
    assert run("find", "--json", "--limit", 1)["more"] and not run("find", "--json", "--limit", 4)["more"]
    assert f"ann ({NAME}), bo" in run("find", "--room", 88)
    assert "2026-01-01 20:00:00+08:00" in run("find", "--room", 88)
    assert run("find", "--room", "nowhere") == "No match was found.\n"


def timeless(value):
    """A route writes UTC as +00:00 where a command writes Z."""
    return json.loads(json.dumps(value).replace("+00:00", "Z"))


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        (["find"], "/v1/matches"),
        (["findings", "--room", 88, "--lang", "zh"], "/v1/findings?room=88&lang=zh"),
        (["findings", "--rule", "g24"], "/v1/findings?rule=G24"),
        (["findings", "--by", "player", "--code", "wrong_settlement"], None),
        (["findings", "--by", "day"], "/v1/findings/counts?by=day"),
        (["audit", "clean"], "/v1/matches/clean/audit"),
        (["explain", "faulty", SEQ, "--lang", "zh"], f"/v1/matches/faulty/explain?seq={SEQ}&lang=zh"),
        (["explain", "clean", 2, "--seat", 1], "/v1/matches/clean/what-if?seq=2&seat=1"),
        (
            ["explain", "faulty", 2, "--seat", 0, "--cards", "大王"],
            "/v1/matches/faulty/what-if?seq=2&seat=0&cards=HR",
        ),
        (["ledger", NAME], "/v1/players/ann/ledger?order=newest"),
        (["rewards", 88], "/v1/rooms/88/rewards"),
        (["fairness", "--room", 88, "--limit", 100], "/v1/rooms/88/fairness"),
        (["fairness", "--player", NAME, "--among", 3], "/v1/players/ann/fairness?among=3"),
        (["key", "list"], "/v1/keys"),
        (["status", "--list", "waiting"], "/v1/status/waiting"),
    ],
)
def test_a_commands_json_is_its_routes_and_its_plain_output_is_not_json(api, run, arguments, path):
    printed, served = (
        run(*arguments, "--json"),
        api.read(path or "/v1/findings/counts?by=player&code=wrong_settlement"),
    )
    printed.pop("more", None), served.pop("next", None)
    assert timeless(printed) == timeless(served) and served.get("items") != []
    assert run(*arguments)[0] not in "{[\n"


def test_audit_exits_1_on_a_fault_and_shows_both_payments(api, run):
    code = code_for(api, "faulty")
    printed = run("audit", f"{code[:4]} {code[4:]}", code=1)
    assert f"faulty (replay code {code}) is faulty" in printed
    assert f"seq {SEQ}: wrong_settlement" in printed and "differs" in printed
    assert "seq 2 is missing" in run("audit", "gap")


def test_a_replay_code_names_a_match_in_every_command_unless_it_is_an_id(api, run):
    code = code_for(api, "clean")
    assert run("explain", code, "--json")["match"] == run("evidence", code, "--json")["match"] == "clean"
    assert run("export", "--match", code) == run("export", "--match", "clean")
    assert run("dispute", "open", code, 2, "--text", "why?", "--json")["match"] == "clean"
    api.send([started(code, "quiet")])
    assert run("audit", code, "--json")["match"] == code


def test_the_ledger_says_who_is_owed(run):
    assert "(owed 50)" in run("ledger", "ann") and "(overpaid by 50)" in run("ledger", "bo")
    assert (
        run("ledger", "ann", "--room", "r1")
        == f"ann ({NAME}): no such player has played in room r1.\nThere are no entries.\n"
    )


def test_a_rewards_sheet_is_the_routes(api, run):
    sheet = api.get("/v1/rooms/88/rewards", format="csv").text
    assert run("rewards", 88, "--format", "csv").splitlines() == sheet.splitlines()


@pytest.mark.parametrize(
    ("arguments", "what"),
    [
        ("explain {} 2", "explain"),
        ("explain {} 2 --seat 0 --cards S2", "what-if"),
        ("audit {}", "audit"),
        ("findings --room {room}", "findings"),
        ("export --match {}", "export"),
        ("evidence {}", "evidence"),
        ("dispute open {} 2 --text why", "disputes"),
    ],
)
def test_a_look_is_recorded_at_an_open_deal_and_only_there(api, run, arguments, what):
    before, code = api.every("/v1/looks"), int(what == "audit")
    run(*arguments.format("faulty", room=88).split(), code=code)
    assert api.every("/v1/looks") == before
    run(*arguments.format("open", room="quiet").split(), code=code)
    look, *rest = api.every("/v1/looks")
    assert (look["key"], look["match"], look["what"], rest) == (command_key(), "open", what, before)


def test_an_export_records_a_deal_that_opened_since_the_match_was_found_clean(api, run):
    events = played("live", deals=2, room="live")
    second = [event["seq"] for event in events if event["type"] == "dealt"][1]
    api.send(events[: second - 1])
    api.post("/v1/events", events[second - 1])
    run("export", "--match", "live")
    assert [look["seq"] for look in api.every("/v1/looks", match="live")] == [second]


def test_a_match_that_makes_replay_fail_is_still_exported_as_a_look(api, run, monkeypatch):
    events = played("poison", room="live")
    api.post("/v1/events", events)
    monkeypatch.setattr("projections.replay.closed_deals.stretch_at", lambda *_: 1 / 0)
    assert len(run("export", "--match", "poison").splitlines()) == len(events) + 1
    assert len(api.every("/v1/looks", match="poison")) == 1
    assert api.as_role("viewer").get("/v1/matches/poison/events").status_code == 403


def test_a_key_works_from_its_making_to_its_revoking(api, run):
    client = api.with_key(run("key", "make", "viewer", "--room", 88, "--label", "前台").strip())
    me = client.read("/v1/me")
    assert (me["role"], me["rooms"], me["label"], me["created_by"]) == (
        "viewer",
        ["88"],
        "前台",
        command_key(),
    )
    run("key", "revoke", me["id"])
    assert client.get("/v1/me").status_code == 401
    assert me["id"] in run("key", "list", "--revoked") and me["id"] not in run("key", "list")


def test_a_name_finds_its_player_until_it_is_shared_or_erased(run):
    run("name", "set", "bo", "Ｂig Bo")
    assert run("ledger", "bigbo", "--json")["player"] == "bo"
    run("name", "set", "dai", "big bo")
    assert "bo, dai" in run("ledger", "bigbo", code=2)
    run("name", "set", "dai", "ann")
    assert run("ledger", "ann", "--json")["player"] == "ann"
    assert (
        run("name", "erase", "bo", "--json")["erased"] and not run("name", "erase", "bo", "--json")["erased"]
    )
    assert found(run, "--player", "bigbo") == []


def test_status_counts_what_is_held_up(run):
    assert "Waiting on a gap: 1 (see --list waiting)" in run("status")
    assert run("status", "--room", "r1", "--json")["waiting"] == 0


def test_fairness_exits_1_when_the_dealing_is_unusual(api, run):
    random = Random(1)
    deals = [dealt("guandan", random, favoured=0) for _ in range(120)]
    api.send(match_of_deals("stacked", "guandan", "wxyz", deals, room="stacked"))
    assert "Player w was dealt" in run("fairness", "--room", "stacked", code=1)
    assert run("fairness", "--room", "stacked", "--deals", 2, "--json")["truncated"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["audit", "nothing"], "there is no match 'nothing'"),
        (["audit", code_of(10**17)], "there is no match"),
        (["explain", "clean", 10**30], "has no event with seq"),
        (["explain", "gap", 3], "seq 2 of match 'gap' is missing"),
        (["explain", "clean", 2, "--cards", "1m"], "--cards needs --seat"),
        (["explain", "faulty", 2, "--seat", 0, "--cards", "X99"], "X99"),
        (["explain", "faulty", 2, "--seat", 0, "--cards", "\udcff"], "cards: must be one line"),
        (["find", "--code", "1234"], "a replay code is"),
        (["find", "--since", "yesterday"], "is not a date"),
        (["find", "--player", "\udcff"], "is not an id"),
        (["fairness", "--among", 5], "--among goes with --player"),
        (["key", "revoke", "k0"], "there is no key"),
        (["name", "set", "ann", "\x1b[2J"], "no control characters"),
        (["name", "set", "ann", " "], "not blank"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, arguments, said):
    assert said in run(*arguments, code=2)
