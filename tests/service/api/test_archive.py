"""What the API still answers while its archive can't be read."""

from tests.events.store.archive.archived import new_store
from tests.records import match_of, overpaid
from tests.service.api.calling import Api, problem


def test_only_what_needs_archived_events_is_refused(new_database, tmp_path, monkeypatch):
    events, seq = overpaid(match_of(match="old", room="r", players=list("abcd"), deals=1))
    monkeypatch.setenv("PAIPU_ARCHIVE_URL", (tmp_path / "archive").as_uri())
    with new_store(new_database, tmp_path) as store:
        api = Api(store.database.url)
        viewer = api.as_role("viewer")
        store.add(events)
        assert store.archive().moved.matches == 1
        case = api.post("/v1/disputes", {"match": "old", "seq": seq, "text": "Too much"}).json["id"]
        store.settle()
        lists = "findings", "feed", "matches", "disputes", "players/a/ledger", "rooms/r/rewards"
        before, [finding] = (
            [api.read(f"/v1/{route}") for route in lists],
            viewer.read("/v1/findings")["items"],
        )
        with store.unmounted():
            assert [api.read(f"/v1/{route}") for route in lists] == before
            [screened] = viewer.read("/v1/findings")["items"]
            assert "archive" in screened["message"] and screened | {"message": finding["message"]} == finding
            for answer in (
                *(api.get(f"/v1/matches/old/{part}") for part in ("events", "state", "evidence", "frames")),
                api.post("/v1/events", events[3]),
                api.post(f"/v1/disputes/{case}/uphold", {}),
            ):
                assert problem(answer, 503)["cause"] == "archive_unreachable"
                assert str(tmp_path) not in answer.text
            assert "paipu_archive_readable 0.0" in api.get("/metrics").text
            assert "archive" not in api.as_role("viewer", ["r"]).read("/v1/status")
        api.database.close()
