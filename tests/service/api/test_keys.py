"""Making, listing and revoking keys."""

import json

import pytest

from events.store.decisions import read_streams
from tests.service.api.calling import Api, note, problem, started


def test_a_key_is_shown_once_and_stored_only_as_a_hash(api):
    made = api.post("/v1/keys", {"role": "viewer", "rooms": ["r2", "r1"], "label": "support"}).json
    secret = made.pop("key")
    assert (made["role"], made["rooms"], made["created_by"]) == ("viewer", ["r1", "r2"], api.key_id)
    assert api.with_key(secret).read("/v1/me") == made == api.every("/v1/keys", limit=1)[-1]
    with api.database.connection() as connection:
        rows = connection.execute(
            "SELECT keys::text FROM keys UNION ALL SELECT encode(line, 'escape') FROM decisions"
        )
        assert not any(secret in text or secret.encode().hex() in text for (text,) in rows)


def test_making_and_revoking_are_decisions_that_name_their_key(api):
    made = api.post("/v1/keys", {"role": "server"}).json
    assert [api.delete(f"/v1/keys/{made['id']}").status_code for _ in "12"] == [204, 204]
    with api.database.connection() as connection:
        decisions = list(map(json.loads, read_streams(connection, ["keys"])["keys"][1:]))
    steps = [(decision["type"], decision["id"], decision["key"]) for decision in decisions]
    assert steps == [("key_made", made["id"], api.key_id), ("key_revoked", made["id"], api.key_id)]
    assert [key["id"] for key in api.every("/v1/keys")] == [api.key_id]
    assert [key["id"] for key in api.every("/v1/keys", revoked="true")] == [made["id"]]
    problem(api.delete("/v1/keys/unknown"), 404)


@pytest.mark.parametrize("body", [note("m", 3), note("m", 2), [note("m", 3), note("m", 4)], started("n"), {}])
def test_a_revoked_key_is_refused_at_once_by_a_process_that_remembers_it(api, body):
    other_process = Api(api.database.url)
    server = other_process.as_role("server")
    assert server.post("/v1/events", [started("m"), note("m", 2)]).status_code == 200
    api.delete(f"/v1/keys/{server.key_id}")
    problem(server.post("/v1/events", body), 401)
    problem(server.get("/v1/me"), 401)
    other_process.database.close()
    assert [api.read("/v1/matches/m")["last_seq"], len(api.every("/v1/matches"))] == [2, 1]


def test_an_operator_limited_to_rooms_makes_sees_and_revokes_only_keys_within_them(api):
    limited, wider = api.as_role("operator", ["r1", "r2"]), api.as_role("viewer", ["r2", "r3"])
    for rooms in ({}, {"rooms": None}, {"rooms": ["r2", "r3"]}):
        problem(limited.post("/v1/keys", {"role": "viewer", **rooms}), 403)
    made = limited.post("/v1/keys", {"role": "operator", "rooms": ["r1"]}).json
    assert [key["id"] for key in limited.every("/v1/keys")] == [limited.key_id, made["id"]]
    for other in (api, wider):
        problem(limited.delete(f"/v1/keys/{other.key_id}"), 404)
        assert other.get("/v1/me").status_code == 200
    assert limited.delete(f"/v1/keys/{made['id']}").status_code == 204


def test_an_empty_list_of_rooms_is_not_taken_for_all_of_them(api):
    assert problem(api.post("/v1/keys", {"role": "viewer", "rooms": []}), 422)["field"] == "rooms"
