"""The backlog, and the matches that the workers can't go on with."""

from tests.service.api.calling import note, problem, started
from workers.queue import work


def test_a_gap_is_listed_and_nothing_beyond_it_can_be_replayed(api):
    api.send([started("gap", "r9", "wxyz", at="2020-01-01T00:00:00Z"), note("gap", 3), note("gap", 7)])
    assert api.read("/v1/status")["waiting"] == 1
    assert api.every("/v1/status/waiting") == [
        {
            "match": "gap",
            "room": "r9",
            "missing_seq": 2,
            "missing": [{"first": 2, "last": 2}, {"first": 4, "last": 6}],
            "more_missing": False,
        }
    ]
    assert api.as_role("viewer", ["r1"]).every("/v1/status/waiting") == []
    assert problem(api.get("/v1/matches/gap/state", seq=3), 409)["missing_seq"] == 2


def test_a_match_set_aside_is_listed_until_it_is_retried(api):
    api.post("/v1/events", started("m"))
    assert api.read("/v1/matches/m")["verdict"] is None
    with api.database.connection() as connection:
        [claim] = work.claim_work(connection, 1)
        work.set_aside(connection, claim, "KeyError: 'HR'")
    assert api.every("/v1/status/set-aside") == [{"match": "m", "room": "r1", "error": "KeyError: 'HR'"}]
    assert api.as_role("viewer").every("/v1/status/set-aside")[0]["error"] == "KeyError"
    assert api.post("/v1/matches/m/retry").status_code == 202
    api.score()
    assert api.read("/v1/status")["set_aside"] == 0
    assert api.read("/v1/matches/m")["verdict"] == "clean"
