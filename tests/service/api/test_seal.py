"""Checkpoints, consistency proofs and evidence, by route."""

import pytest

from events.refusals import Invalid
from events.seal.bundle import prove
from events.seal.notes import PublicKey
from events.seal.witness import prove_consistent
from tests.events.seal.stores import seal
from tests.service.api.calling import note, played, problem, segment, started


def test_there_is_a_checkpoint_as_soon_as_a_sealer_has_run(api, tmp_path):
    assert "no worker" in problem(api.get("/v1/checkpoint"), 503)["detail"]
    seal(api.database, tmp_path)
    answer = api.as_role("server", ["r1"]).read("/v1/checkpoint")
    text = PublicKey.parse(answer["public_key"]).open(answer["checkpoint"], "it")
    assert text == "{origin}\n{size}\n{root}\n".format(**answer)


def test_every_checkpoint_is_proved_to_extend_every_earlier_one(api, tmp_path):
    seen = []
    for n in range(6):
        api.send([started(f"m{n}"), note(f"m{n}", 3)])
        seal(api.database, tmp_path)
        seen.append(api.read("/v1/checkpoint"))
    key = PublicKey.parse(seen[0]["public_key"])
    for index, older in enumerate(seen):
        for newer in seen[index:]:
            proof = api.get("/v1/checkpoint/consistency", **{"from": older["size"], "to": newer["size"]})
            ends = prove_consistent(older["checkpoint"], proof.data, key)
            assert [end.size for end in ends] == [older["size"], newer["size"]]
    proof = api.get("/v1/checkpoint/consistency", **{"from": seen[0]["size"]})
    assert proof.json["checkpoint"] == seen[-1]["checkpoint"]
    with pytest.raises(Invalid, match="doesn't extend"):
        prove_consistent(seen[0]["checkpoint"], proof.data.replace(proof.json["proof"][0].encode(), b""), key)


def test_sizes_that_make_no_proof_are_refused(api, tmp_path):
    api.send([started("m"), note("m", 3)])
    seal(api.database, tmp_path)
    for query, status in ("from=99", 404), ("from=0&to=1", 404), ("from=2&to=0", 422), ("to=1", 422):
        problem(api.get(f"/v1/checkpoint/consistency?{query}"), status)


def test_a_finished_match_has_evidence_for_a_viewer_of_its_room(api, tmp_path):
    events = played("局/1")
    api.send(events)
    path = f"/v1/matches/{segment('局/1')}/evidence"
    assert problem(api.get(path), 409)["retry"]
    seal(api.database, tmp_path)
    key = PublicKey.parse(api.read("/v1/checkpoint")["public_key"])
    proven = prove(api.as_role("viewer", ["r1"]).get(path).data, key, "bundle")
    assert (len(proven.events.events), proven.decisions) == (len(events), 1)
    problem(api.as_role("viewer", ["r2"]).get(path), 404)
    assert api.read("/v1/looks")["items"] == []


def test_evidence_of_an_open_deal_needs_an_auditor_and_the_look_is_recorded(api, tmp_path):
    api.send(played("m")[:9])
    problem(api.as_role("viewer").get("/v1/matches/m/evidence"), 403)
    seal(api.database, tmp_path)
    problem(api.as_role("viewer").get("/v1/matches/m/evidence"), 403)
    auditor = api.as_role("auditor")
    assert len(auditor.read("/v1/matches/m/evidence")["events"]) == 9
    [look] = api.read("/v1/looks")["items"]
    assert (look["key"], look["seq"], look["what"]) == (auditor.key_id, 9, "evidence")
