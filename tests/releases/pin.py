"""`python -m tests.releases.pin NAME`: store a small service's data as this version writes it.

Run it once for each release that changes a stored format, and never again for that name.
"""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.processes import eventually
from tests.records import match_of, overpaid
from tests.running import Service

PLAYERS = ["甲", "乙/2", "丙", "丁"]
START = datetime(2026, 3, 3, 4, tzinfo=UTC)


def fill(service):
    """Leave some of everything that can be stored. Gives a viewer's key, and paths that read it all back."""

    def send(method, path, body=None):
        answer = service.http.request(method, path, json=body)
        assert answer.ok, answer.text
        service.drain()
        return answer.json()

    def finished_job(**body):
        job = "/v1/rescores/" + send("POST", "/v1/rescores", body)["id"]
        eventually(lambda: send("GET", job)["status"] == "ready")
        return job

    seats = {"room": "r", "players": PLAYERS, "start": START}
    paths = []
    for game, deals in ("guandan", 1), ("wuhan", 3):
        events, seq = overpaid(match_of(game, deals=deals, match=game, **seats))
        # Out of order, so that the seal has several leaves for it.
        for piece in events[:20], events[40:], events[20:40]:
            send("POST", "/v1/events", piece)
        case = (
            "/v1/disputes/" + send("POST", "/v1/disputes", {"match": game, "seq": seq, "text": "太多"})["id"]
        )
        for step, body in ("notes", {"text": "a note"}), ("uphold", {"dry_run": True}), ("uphold", {}):
            send("POST", f"{case}/{step}", body)
        paths += [case, f"/v1/matches/{game}", f"/v1/matches/{game}/events?limit=3"]
    send("POST", f"{paths[0]}/reverse")
    send("POST", "/v1/events", match_of("wuhan", seed=2, match="live", **seats)[:12])
    send("GET", "/v1/matches/live/state")
    send("PUT", "/v1/rooms/r", {"time_zone": "Asia/Tokyo"})
    send("PUT", "/v1/players/甲/name", {"name": "模拟玩家"})
    send("POST", "/v1/rooms/r/statements", {"day": "2026-03-03"})
    approved = finished_job(options={"stake": 2})
    send("POST", f"{approved}/approve")
    ready = finished_job(game="guandan")
    paths += [approved, f"{approved}/changes", ready, "/v1/rooms/r", "/v1/rooms/r/rewards", "/v1/looks"]
    paths += ["/v1/rooms/r/statements/1", "/v1/players/甲/ledger", "/v1/players"]
    return {"viewer_key": send("POST", "/v1/keys", {"role": "viewer"})["key"], "ready_job": ready}, paths


def pin(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        service = Service(Path(scratch, "data")).start()
        try:
            known, paths = fill(service)
            known["answers"] = {path: service.http.get(path).json() for path in paths}
            known["public_key"] = service.http.get("/v1/checkpoint").json()["public_key"]
            known["feed"] = service.http.get("/v1/feed?limit=1000").json()["items"]
            (folder / "evidence.json").write_bytes(service.http.get("/v1/matches/wuhan/evidence").content)
            assert service.run("backup", folder / "store.backup").returncode == 0
        finally:
            service.stop()
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
