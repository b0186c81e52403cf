"""`python -m tests.releases.pin NAME`: store a small service's data as this version writes it.

Run it once for each release, and never again for that name.
No answer that it keeps may depend on the day on which it is asked for.
"""

import json
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from events.store.database import Database
from tests.processes import eventually
from tests.records import match_of, overpaid, paid_late, renumbered, written
from tests.running import Service
from tests.workers.webhook.receiver import SECRET, Receiver
from workers.jobs.alerts import watch_lags

PLAYERS = ["甲", "乙/2", "丙", "丁"]
START = datetime(2026, 3, 3, 4, tzinfo=UTC)
LIVE = match_of("wuhan", seed=2, match="live", room="r", players=PLAYERS, start=START)[:20]


def succeed(service, *args):
    done = service.run(*args)
    assert done.returncode == 0, done.stdout + done.stderr


class Filling:
    """Leaves some of each kind of lasting thing, and notes the paths that read it all back."""

    def __init__(self, service):
        self.service = service
        self.paths = []

    def send(self, method, path, body=None):
        answer = self.service.http.request(method, path, json=body)
        assert answer.ok, answer.text
        self.service.drain()
        return answer.json() if answer.content else None

    def run(self, *args):
        succeed(self.service, *args)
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
        send("POST", "/v1/events", LIVE[:12])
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
        self.send("POST", "/v1/archive", {"before": "2026-02-20"})
        eventually(lambda: self.send("GET", "/v1/status")["archive"]["asked"]["finished_at"])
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

    def odd_play(self):
        """A gap, a quit, a late payment and an illegal move, in a room that closes its own statements."""
        send, seats = self.send, {"room": "odd", "players": PLAYERS, "start": START}
        gap = match_of(match="gap", **seats)
        fled = [*match_of(match="fled", **seats)[:10], {"match": "fled", "type": "player_quit", "seat": 1}]
        ended = [*fled, {"match": "fled", "type": "match_ended"}]
        illegal = match_of(match="illegal", fault="out_of_turn", **seats)
        late = paid_late(match_of(match="paid late", **seats))
        send("POST", "/v1/events", [*gap[:30], *gap[31:], *renumbered(ended), *illegal, *late])
        case = send("POST", "/v1/disputes", {"match": "illegal", "player": "丁", "text": "抢出"})["id"]
        rescoring = self.finished("rescores", "ready", room="odd", options={"max_bomb": 8})
        send("POST", f"{rescoring}/cancel")
        expiry = self.finished("expiries", "ready", before="2026-03-05", room="odd")
        send("PUT", "/v1/rooms/odd/statement-schedule", {"length": "month", "automatic": True})
        self.paths += [f"/v1/matches/{match}/audit" for match in ("gap", "fled", "illegal", "paid late")]
        self.paths += [f"/v1/disputes/{case}", f"{rescoring}/left-alone", f"{expiry}/matches"]

    def alert(self):
        """One that has cleared. Their list is not kept, since old queued work raises more once restored."""
        with closing(Database(self.service.database_url, size=2)) as database:
            watch_lags(database, [], (90, 0))
        return eventually(lambda: self.send("GET", "/v1/alerts?standing=false")["items"])[0]

    def keys(self):
        viewer, of_room, revoked = (
            self.send("POST", "/v1/keys", {"role": "viewer"} | more) for more in ({}, {"rooms": ["r"]}, {})
        )
        self.send("DELETE", f"/v1/keys/{revoked['id']}")
        return {"viewer_key": viewer["key"], "room_key": of_room["key"], "revoked_key": revoked["key"]}


def pin(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch, Receiver() as receiver:
        env = {"PAIPU_ARCHIVE_URL": (folder / "archive").resolve().as_uri()}
        env |= {"PAIPU_WEBHOOK_URL": receiver.url, "PAIPU_WEBHOOK_SECRET": SECRET}
        service = Service(Path(scratch, "data"), env=env).start()
        try:
            filling = Filling(service)
            filling.old_play(Path(scratch))
            filling.hall_business()
            filling.odd_play()
            known = {"alert": filling.alert(), "ready_job": filling.corrected_play()} | filling.keys()
            known["answers"] = {path: service.http.get(path).json() for path in filling.paths}
            del known["answers"]["/v1/matches/expired/state"]["request_id"]
            known["public_key"] = service.http.get("/v1/checkpoint").json()["public_key"]
            known["feed"] = service.http.get("/v1/feed?limit=1000").json()["items"]
            (folder / "evidence.json").write_bytes(service.http.get("/v1/matches/wuhan/evidence").content)
        finally:
            service.stop()
        # With no worker running, these are backed up before they are scored or sealed.
        succeed(service, "import", "--no-wait", written(Path(scratch, "queued.jsonl"), LIVE))
        succeed(service, "backup", folder / "store.backup")
        known["queued_through"] = len(LIVE)
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
