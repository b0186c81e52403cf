"""Inferring a stored room's options, as a job."""

import pytest

from events.languages import Sentence
from events.refusals import Unavailable
from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import overpaid, rows
from tests.service.api.calling import problem
from workers.jobs import infer
from workers.jobs.infer import MOST_ATTEMPTS, infer_next, inferences_due


@pytest.fixture(scope="module")
def hall(module_api):
    events, _ = overpaid(
        events_of(room_under("guandan", {"stake": 3}, 4) + room_under("guandan", {"stake": 9}, 4, 48))
    )
    assert module_api.post("/v1/events", events).status_code == 200
    return module_api


def started(api, **body):
    return api.post("/v1/inferences", {"room": "hall", **body}).json["id"]


def due(api):
    with api.database.connection() as connection:
        return inferences_due(connection)


def test_a_worker_infers_the_period_though_it_is_not_scored_yet(hall):
    auditor = hall.as_role("auditor", ["hall"])
    route = f"/v1/inferences/{started(auditor, until='2026-03-03')}"
    assert (auditor.read(route)["status"], auditor.read(route)["results"], due(hall)) == ("running", [], 1)
    assert (infer_next(hall.database), infer_next(hall.database)) == (True, False)
    [result] = auditor.read(route, lang="zh")["results"]
    assert (result["matches"], result["changes"], result["evidence"][0]["label"]) == (4, {"stake": 3}, "底分")
    assert [sorted(finding) for finding in result["findings"]] == [["code", "match", "rule", "seat", "seq"]]
    problem(hall.as_role("auditor", ["other"]).get(route), 404)


def test_it_takes_an_auditor_of_that_room_and_some_matches(hall):
    problem(hall.as_role("viewer").post("/v1/inferences", {"room": "hall"}), 403)
    problem(hall.as_role("auditor", ["other"]).post("/v1/inferences", {"room": "hall"}), 403)
    assert problem(hall.post("/v1/inferences", {"room": "hall", "game": "wuhan"}), 422)["field"] == "room"


@pytest.mark.parametrize(("deaths", "status"), [(1, "ready"), (MOST_ATTEMPTS, "failed")])
def test_another_worker_takes_over_once_the_lease_is_out_but_not_for_ever(hall, deaths, status):
    inference = started(hall, since="2026-03-03")
    lease = "UPDATE inferences SET attempts = %s, leased_until = now() + %s * interval '1 hour' WHERE id = %s"
    rows(hall.database, lease, deaths, 1, inference)
    assert (due(hall), infer_next(hall.database)) == (0, False)
    rows(hall.database, lease, deaths, -1, inference)
    assert infer_next(hall.database)
    assert hall.read(f"/v1/inferences/{inference}")["status"] == status


def test_the_databases_trouble_is_no_attempt(hall, monkeypatch):
    def stall(*_):
        raise Unavailable(Sentence("locked", "已锁定"))

    inference = started(hall, since="2026-03-03")
    with monkeypatch.context() as patch:
        patch.setattr(infer, "read_spans", stall)
        for _ in range(MOST_ATTEMPTS + 1):
            with pytest.raises(Unavailable):
                infer_next(hall.database, inference)
    assert infer_next(hall.database, inference)
    assert hall.read(f"/v1/inferences/{inference}")["status"] == "ready"
