"""`python -m tests.releases.pin NAME`: store a small service's data as this version writes it.

Run it once for each release that changes a stored format, and never again for that name.
No answer that it keeps may depend on the day on which it is asked for.
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.processes import eventually
from tests.records import match_of, overpaid, written
from tests.running import Service

PLAYERS = ["甲", "乙/2", "丙", "丁"]
START = datetime(2026, 3, 3, 4, tzinfo=UTC)


class Filling:
    """Leaves some of everything that can be stored, and notes the paths that read it all back."""

    def __init__(self, service):
        self.service = service
        self.paths = []

    def send(self, method, path, body=None):
        answer = self.service.http.request(method, path, json=body)
        assert answer.ok, answer.text
        self.service.drain()
        return answer.json() if answer.content else None

    def run(self, *args):
        done = self.service.run(*args)
        assert done.returncode == 0, done.stdout + done.stderr
        self.service.drain()

    def finished(self, kind, status, **body):
        path = f"/v1/{kind}/" + self.send("POST", f"/v1/{kind}", body)["id"]
        eventually(lambda: self.send("GET", path)["status"] == status)
        return path

    def corrected_play(self):
        """Matches in rows, with disputes and re-scorings. Gives a re-scoring that awaits approval."""
        send, paths = self.send, self.paths
        seats = {"room": "r", "players": PLAYERS, "start": START}
        for game, deals in ("guandan", 1), ("wuhan", 3):
            events, seq = overpaid(match_of(game, deals=deals, match=game, **seats))
            # Out of order, so that the seal has several leaves for it.
            for piece in events[:20], events[40:], events[20:40]:
                send("POST", "/v1/events", piece)
            opening = {"match": game, "seq": seq, "text": "太多", "ticket": f"ticket-{game}"}
            case = "/v1/disputes/" + send("POST", "/v1/disputes", opening)["id"]
            for step, body in ("notes", {"text": "a note"}), ("uphold", {"dry_run": True}), ("uphold", {}):
                send("POST", f"{case}/{step}", body)
            if game == "guandan":
                send("POST", f"{case}/reverse")
            paths += [case, f"/v1/matches/{game}", f"/v1/matches/{game}/events?limit=3"]
        send("POST", "/v1/events", match_of("wuhan", seed=2, match="live", **seats)[:12])
        send("GET", "/v1/matches/live/state")
        send("PUT", "/v1/rooms/r", {"time_zone": "Asia/Tokyo"})
        send("PUT", "/v1/players/甲/name", {"name": "模拟玩家"})
        send("POST", "/v1/rooms/r/statements", {"day": "2026-03-03"})
        approved = self.finished("rescores", "ready", room="r", options={"stake": 2})
        send("POST", f"{approved}/approve")
        ready = self.finished("rescores", "ready", room="r", game="guandan")
        paths += [approved, f"{approved}/changes", ready, "/v1/rooms/r", "/v1/rooms/r/rewards", "/v1/looks"]
        paths += ["/v1/rooms/r/statements/1", "/v1/players/甲/ledger", "/v1/players"]
        return ready

    def old_play(self, scratch):
        """A hall's matches, one each expired, archived, packed, and packed with a late event beside it."""
        options = {"stake": 10, "tax": 100, "table_fee": 3}
        days_ago = {"expired": 40, "archived": 30, "packed": 2, "late": 1}
        imported = []
        for seed, (match, days) in enumerate(days_ago.items()):
            seats = {"room": "hall", "players": PLAYERS, "start": START - timedelta(days=days)}
            game = ("guandan", "wuhan")[seed % 2]
            started, *rest = overpaid(match_of(game, seed, 2, options, match=match, **seats))[0]
            imported += [started | {"sitting": f"evening-{seed // 2}", "server": "v2"}, *rest]
            self.paths += [f"/v1/matches?match={match}"]
        self.run("import", written(scratch / "hall.jsonl", imported[:-1]))
        self.run("archive", "--before", "2026-02-20")
        expiry = self.finished("expiries", "ready", before="2026-01-25", room="hall")
        assert self.send("POST", f"{expiry}/approve")["result"]["matches"] == 1
        self.send("POST", "/v1/events", imported[-1:])
        for match in "archived", "packed", "late":
            self.paths += [f"/v1/matches/{match}/{what}" for what in ("events?limit=3", "audit", "state")]
        self.paths += [expiry, f"{expiry}/matches", "/v1/matches/expired/state", "/v1/findings?room=hall"]

    def hall_business(self):
        send, room = self.send, "/v1/rooms/hall"
        send("PUT", f"{room}/prizes", {"by": "points", "prizes": [100, 50]})
        for grant in "kept", "taken back":
            send("POST", f"{room}/grants", {"id": grant, "player": "丙", "points": 7, "text": "补偿"})
        send("POST", f"{room}/grants/taken back/reverse")
        send("POST", f"{room}/statements", {"length": "week", "day": "2026-03-03"})
        shares = "/v1/matches/archived/shares"
        send("DELETE", f"{shares}/" + send("POST", shares, {"hide_names": True})["id"])
        self.paths += [self.finished("inferences", "ready", room="hall")]
        self.paths += [f"{room}/{what}" for what in ("prizes", "grants", "statements/1", "rewards?by=points")]


def pin(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        archive = {"PAIPU_ARCHIVE_URL": (folder / "archive").resolve().as_uri()}
        service = Service(Path(scratch, "data"), env=archive).start()
        try:
            filling = Filling(service)
            filling.old_play(Path(scratch))
            filling.hall_business()
            known = {"ready_job": filling.corrected_play()}
            known["viewer_key"] = filling.send("POST", "/v1/keys", {"role": "viewer"})["key"]
            known["answers"] = {path: service.http.get(path).json() for path in filling.paths}
            del known["answers"]["/v1/matches/expired/state"]["request_id"]
            known["public_key"] = service.http.get("/v1/checkpoint").json()["public_key"]
            known["feed"] = service.http.get("/v1/feed?limit=1000").json()["items"]
            (folder / "evidence.json").write_bytes(service.http.get("/v1/matches/wuhan/evidence").content)
            filling.run("backup", folder / "store.backup")
        finally:
            service.stop()
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
