"""Expiry: what goes, what stays whole, what is kept back, and what comes late."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from events.refusals import Gone
from events.store.packing import pack_matches
from service.cli import paipu
from service.usecases import approvals, disputes, expiries, inferences, remedies, rescores
from service.usecases.selection import Chosen
from tests.events.seal.stores import faults_in, seal, tamper
from tests.processes import eventually
from tests.records import entries, match_of, overpaid, renumbered, rows, score_all, send
from tests.service.api.calling import ndjson, note, problem, started
from tests.service.usecases.deciding import caller_of, complain, tried, upheld
from workers.jobs import expire
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild
from workers.jobs.tally import tally_next

LONG_AGO = datetime(2024, 3, 5, 13, tzinfo=UTC)
BEFORE = "2025-01-01"
LEDGER = ("units", "entries", "accounts", "top_winners", "statements", "taken", "summaries")


class Hall:
    def __init__(self, api, folder):
        self.api, self.database, self.folder = api, api.database, folder
        self.caller = caller_of(api.database)

    def play(self, match, game="guandan", room="r1", start=LONG_AGO, **how):
        events = match_of(game, deals=1, match=match, room=room, players=list("abcd"), start=start, **how)
        return self.take(events)

    def take(self, events):
        send(self.database, events)
        self.settle()
        return events

    def settle(self):
        score_all(self.database)
        while tally_next(self.database):
            pass
        seal(self.database, self.folder)

    def dry_run(self, before=BEFORE, **how):
        return expiries.carry_on(self.caller, expiries.start_expiry(self.caller, before, **how))

    def approve(self, expiry):
        expiries.approve(self.caller, expiry["id"])
        return expiries.carry_on(self.caller, expiry["id"])

    def expire(self):
        result = self.approve(self.dry_run())["result"]
        self.settle()
        return result

    def kept(self, expiry):
        return {one["match"]: one["kept"] for one in self.api.every(f"/v1/expiries/{expiry['id']}/matches")}

    def faults(self):
        return [*faults_in(self.database, self.folder), *check_projections(self.database)]

    def tables(self, *names):
        return {name: sorted(map(repr, rows(self.database, f"SELECT * FROM {name}"))) for name in names}

    def has_play(self, match):
        return {200: True, 410: False}[self.api.get(f"/v1/matches/{match}/events").status_code]


@pytest.fixture
def hall(api, tmp_path):
    return Hall(api, tmp_path / "seal")


def test_the_play_goes_and_the_ledger_the_feed_and_the_seal_stay_whole(hall):
    api, database = hall.api, hall.database
    hall.play("rows", "wuhan")
    hall.play("faulty", fault="not_held")
    hall.take(overpaid(match_of(match="packed", room="r1", players=list("abcd"), start=LONG_AGO))[0])
    pack_matches(database, [3])
    hall.play("recent", start=datetime(2025, 1, 1, 1, tzinfo=UTC))
    upheld(database, "packed")
    assert api.post("/v1/rooms/r1/statements", {"length": "month", "day": "2024-03-05"}).json["items"]
    hall.settle()
    before, feed, found = (
        hall.tables(*LEDGER),
        api.read("/v1/feed")["items"],
        api.read("/v1/findings")["items"],
    )

    dry = hall.dry_run()
    assert (dry["status"], hall.kept(dry)) == ("ready", dict.fromkeys(["rows", "faulty", "packed"]))
    assert all(map(hall.has_play, hall.kept(dry)))
    assert hall.approve(dry)["result"] == dry["dry_run"] == hall.approve(dry)["result"]
    hall.settle()

    for table in "events", "deals", "tallies":
        assert rows(database, f"SELECT DISTINCT match_no FROM {table}") == [(4,)]
    assert rows(database, "SELECT count(*), count(frame) FROM packs") == [(3, 0)]
    assert all(
        json.loads(facts).keys() <= {"next_deal"} for (facts,) in rows(database, "SELECT facts FROM findings")
    )
    remaining = api.read("/v1/findings")["items"]
    assert found and [one | {"message": "", "expired": True} for one in found] == [
        one | {"message": ""} for one in remaining
    ]
    assert (hall.tables(*LEDGER), api.read("/v1/feed")["items"], hall.faults()) == (before, feed, [])
    [(line,)] = rows(database, "SELECT line FROM decisions WHERE starts_with(stream, 'dropped:')")
    decided = json.loads(line)
    assert (decided["key"], [one["match"] for one in decided["matches"]]) == ("key", list(hall.kept(dry)))

    whole = hall.tables(*LEDGER, "findings", "deals", "tallies")
    rows(database, "WITH lost AS (DELETE FROM findings) DELETE FROM summaries RETURNING 1")
    assert {fault.match for fault in hall.faults()} == {"rows", "faulty", "packed", "recent"}
    assert rebuild(database, lambda count: None) == []
    assert (hall.tables(*whole), hall.faults()) == (whole, [])


def test_a_later_deals_correction_answers_no_finding_of_a_deal_that_was_never_settled(hall):
    events = match_of(match="old", deals=1, room="r1", players=list("abcd"), start=LONG_AGO)
    start, dealt = events[:2]
    out_of_turn = {"match": "old", "type": "passed", "seat": (events[2]["seat"] + 1) % 4}
    events, wrong = overpaid(renumbered([start, dealt, out_of_turn, *events[1:]]))
    hall.take(events)
    case = upheld(hall.database, "old", wrong, points=[0, 0, 0, 0])
    hall.settle()

    def put_right():
        return {one["seq"]: one.get("put_right", {}).get("by") for one in hall.api.every("/v1/findings")}

    before = put_right()
    assert (before[3], before[wrong]) == (None, f"case:{case}")
    assert hall.expire()["matches"] == 1
    for _ in range(2):
        assert put_right() == before and "put_right" not in hall.api.every("/v1/matches")[0]
        assert hall.faults() == rebuild(hall.database, lambda count: None) == []


def test_every_reader_of_an_expired_match_says_so(hall):
    api = hall.api
    events, seq = overpaid(match_of(match="old", room="r1", players=list("abcd"), start=LONG_AGO))
    hall.take(events)
    recent = hall.play("recent", start=None)
    case = upheld(hall.database, "old", seq, player="a")
    token = api.post("/v1/matches/old/shares", {}).json["token"]
    hall.settle()
    assert hall.expire()["matches"] == 1

    asked = ["", "/events", "/state", "/state?seq=9999", "/audit", "/explain?seq=3", "/evidence", "/deals"]
    for client in api, api.as_role("viewer"):
        for route in [*asked, "/frames", f"/frames?after={len(events)}"]:
            assert problem(client.get(f"/v1/matches/old{route}"), 410)["match"] == "old"
    assert (
        "到期清除"
        in problem(api.request("GET", "/v1/matches/old/state", {"Accept-Language": "zh"}), 410)["detail"]
    )
    for route in "/v1/matches/old/retry", "/v1/matches/old/shares":
        problem(api.post(route, {}), 410)
    for complaint in {}, {"void": True}, {"seq": 3}:
        problem(api.post("/v1/disputes", {"match": "old", "text": "why"} | complaint), 410)
    problem(api.get("/v1/export", match="old"), 410)
    assert "old" not in problem(api.with_key(None).get(f"/shared/{token}/deals"), 410)["detail"]
    problem(api.as_role("viewer", ["r2"]).get("/v1/matches/old/state"), 404)

    assert {one["match"]: one.get("expired") for one in api.every("/v1/matches")} == {
        "old": True,
        "recent": None,
    }
    for route, marks in (
        ("/v1/matches", {"old": "true", "recent": "false"}),
        ("/v1/findings", {"old": "true"}),
    ):
        sheet = csv.DictReader(api.get(route, format="csv").data.decode("utf-8-sig").splitlines())
        assert {row["match"]: row["expired"].lower() for row in sheet} == marks
    exported = api.get("/v1/export")
    assert (exported.headers["Paipu-Expired"], len(exported.text.splitlines())) == ("1", len(recent) + 1)
    for route in "/v1/rooms/r1/fairness", "/v1/players/a/fairness", "/v1/rooms/r1/collusion":
        answer = api.read(route)
        assert (answer["expired"], answer["deals"]) == (1, 1) and "has expired: 1" in answer["text"]
    left_alone = api.every(f"/v1/rescores/{tried(hall.caller)}/left-alone")
    assert [(one["match"], one["reason"]) for one in left_alone] == [("old", "expired")]
    inferring = inferences.start_inference(hall.caller, "r1", None, None, None)
    inferred = inferences.finish_inference(hall.caller, inferring, "en")
    assert (inferred["status"], inferred["expired"]) == ("ready", 1)

    reply = api.read(f"/v1/disputes/{case}/reply")
    assert reply["points"] == 50 and "has expired" in reply["text"] and "upheld" in reply["text"]
    assert api.as_role("viewer").read(f"/v1/disputes/{case}")["expired"]
    assert remedies.reverse(hall.caller, case)["status"] == "reversed"
    assert api.read(f"/v1/disputes/{case}/reply")["points"] == 0
    assert hall.faults() == []


def test_a_late_or_repeated_event_brings_nothing_back_and_holds_up_no_other(hall):
    api, events = hall.api, hall.play("old")
    hall.expire()
    paid, late = entries(hall.database), note("old", len(events) + 1)

    def posted(route, body):
        return api.post(route, data=ndjson(body), content_type="application/x-ndjson").json

    for one in late, events[2], events[0], note("old", 2):
        assert posted("/v1/events", [one]) == {"stored": 0, "repeated": 1, "expired": 1}
    count = len(events) + 1
    mixed = [*events, late, started("new")]
    assert posted("/v1/events", mixed) == {"stored": 1, "repeated": count, "expired": count}
    imported = posted("/v1/imports", [*mixed, started("newer")])
    assert (imported["stored"], imported["repeated"]) == (1, count + 1) and "expired" in imported["notices"][
        0
    ]
    another = api.post("/v1/events", events[0] | {"players": list("wxyz")})
    assert problem(another, 409)["field"] == "players"
    assert api.read("/v1/matches/old/last-seq")["last_seq"] == len(events)
    # As a later version's migration may queue it.
    rows(hall.database, "INSERT INTO work (match_no) VALUES (1) RETURNING 1")
    hall.settle()
    assert (hall.has_play("old"), entries(hall.database), hall.faults()) == (False, paid, [])


def test_a_match_is_kept_while_anything_about_it_is_undecided(hall):
    database = hall.database
    for match in "free", "dispute", "set_aside", "unsealed", "unscored":
        last = len(hall.play(match))
    hall.take(overpaid(match_of(match="rescoring", room="r1", start=LONG_AGO))[0])
    hall.take([started("gap", at=LONG_AGO.isoformat()), note("gap", 3)])
    hall.take([started("in_play")])
    hall.play("running", room="r2")
    case, rescoring = complain(hall.caller, "dispute"), tried(hall.caller, matches=["rescoring"])
    running = rescores.start_rescoring(hall.caller, Chosen("r2"), {})["id"]
    rows(database, "UPDATE progress SET error = 'bug' WHERE match_no = 3 RETURNING 1")
    hall.settle()
    send(database, [note("unsealed", last + 1)])
    score_all(database)
    send(database, [note("unscored", last + 1)])

    dry = hall.dry_run("2999-01-01")
    assert hall.kept(dry) == {
        name: name for name in ("dispute", "set_aside", "rescoring", "gap", "in_play")
    } | {
        "free": None,
        "unsealed": "unfinished",
        "unscored": "unfinished",
        "running": "rescoring",
    }
    remedies.reject(hall.caller, case)
    for one in rescoring, running:
        approvals.cancel(hall.caller, one)
    hall.settle()
    assert hall.approve(dry)["result"]["matches"] == 1, "no more than the dry run showed"
    assert hall.expire()["matches"] == 5


def test_approval_spares_what_has_changed_since_the_dry_run(hall):
    for match in "free", "dispute", "changed":
        last = len(hall.play(match))
    dry, twin = hall.dry_run(), hall.dry_run()
    complain(hall.caller, "dispute")
    hall.take([note("changed", last + 1)])
    hall.play("later")
    assert hall.approve(dry)["result"]["kept"] == {"dispute": 1, "changed": 1}
    assert hall.approve(twin)["result"]["kept"] == {"dispute": 1, "changed": 1, "expired": 1}
    assert [hall.has_play(match) for match in ("free", "dispute", "changed", "later")] == [
        False,
        True,
        True,
        True,
    ]


def waits_for_a_lock(database):
    return rows(
        database,
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    )


def test_a_dispute_that_is_being_opened_is_waited_for(hall, monkeypatch):
    hall.play("old")
    dry, take_step, dropping = hall.dry_run(), disputes.take_step, []

    def slowly(*step):
        dropping.append(other.submit(hall.approve, dry))
        eventually(lambda: dropping[0].done() or waits_for_a_lock(hall.database))
        return take_step(*step)

    monkeypatch.setattr(disputes, "take_step", slowly)
    with ThreadPoolExecutor() as other:
        complain(hall.caller, "old")
    assert dropping[0].result()["result"]["kept"] == {"dispute": 1}


def test_a_dispute_and_an_event_that_come_during_the_dropping_find_the_match_gone(hall, monkeypatch):
    last = len(hall.play("old"))
    dry, write_audits, coming = hall.dry_run(), expire.write_audits, []

    def slowly(*audits):
        coming.append(other.submit(complain, hall.caller, "old"))
        coming.append(other.submit(send, hall.database, [note("old", last + 1)]))
        eventually(lambda: len(waits_for_a_lock(hall.database)) + sum(one.done() for one in coming) == 2)
        write_audits(*audits)

    monkeypatch.setattr(expire, "write_audits", slowly)
    with ThreadPoolExecutor() as other:
        hall.approve(dry)
    assert isinstance(coming[0].exception(), Gone) and coming[1].result().stored == 0
    assert hall.tables("cases", "events") == {"cases": [], "events": []}


def test_a_lot_that_dies_drops_nothing_and_cancelling_stops_the_rest(hall, monkeypatch):
    names = [f"m{count}" for count in range(5)]
    hall.take([started(name, at=LONG_AGO.isoformat()) for name in names])
    monkeypatch.setattr(expire, "MATCHES_PER_LOT", 2)
    dry = hall.dry_run()
    expiries.approve(hall.caller, dry["id"])
    assert expire.expire_next(hall.database)
    with monkeypatch.context() as dying, pytest.raises(ZeroDivisionError):
        dying.setattr(expire, "write_audits", lambda *_: 1 / 0)
        expire.expire_next(hall.database)
    assert list(map(hall.has_play, names)).count(False) == 2 and hall.faults() == []
    assert expire.expire_next(hall.database)
    assert expiries.cancel(hall.caller, dry["id"])["result"]["matches"] == 4
    assert not expire.expire_next(hall.database) and hall.has_play("m4")
    problem(hall.api.post(f"/v1/expiries/{dry['id']}/approve"), 409)


def test_the_command_fails_if_its_expiry_is_cancelled_before_the_end(hall, monkeypatch, tmp_path):
    hall.play("old")
    dry = hall.dry_run()
    monkeypatch.setattr(expiries, "expire_next", lambda *_: expiries.cancel(hall.caller, dry["id"]))
    env = {"PAIPU_DATABASE_URL": hall.database.url, "PAIPU_DATA": str(tmp_path)}
    done = CliRunner().invoke(paipu, ["expire", "approve", dry["id"]], env=env, catch_exceptions=False)
    assert (done.exit_code, hall.has_play("old")) == (1, True) and "is cancelled" in done.stdout


def test_a_period_closes_alike_with_its_play_or_without(hall):
    def closed(room):
        hall.api.post(f"/v1/rooms/{room}/statements", {"length": "month", "day": "2024-03-05"})
        return hall.api.read(f"/v1/rooms/{room}/rewards", since="2024-03-01", until="2024-04-01")["items"]

    hall.play("old")
    hall.expire()
    hall.play("kept", room="r2")
    assert closed("r1") == closed("r2") != []
    assert (
        len(hall.api.every("/v1/rooms/r1/statements")) == len(hall.api.every("/v1/rooms/r2/statements")) > 0
    )
    hall.settle()
    assert hall.faults() == []


def test_a_key_expires_only_its_own_rooms_by_their_midnight(hall):
    api = hall.api
    for match, room, at in ("in", "r1", "15:59"), ("after", "r1", "16:00"), ("other", "r2", "01:00"):
        hall.take(
            [started(match, room, at="2024-01-01T00:00:00Z"), note(match, 2) | {"at": f"2024-12-31T{at}:00Z"}]
        )
    limited, asked = api.as_role("operator", ["r1"]), {"before": BEFORE}
    everywhere = api.post("/v1/expiries", asked).json
    problem(limited.post(f"/v1/expiries/{everywhere['id']}/approve"), 404)
    problem(limited.post("/v1/expiries", asked | {"room": "r2"}), 403)
    problem(limited.post("/v1/expiries", asked | {"delete_inherited": True}), 403)
    for wrong in {"before": "last year"}, {"room": "r3"}:
        assert problem(api.post("/v1/expiries", asked | wrong), 422)["field"] in wrong
    own = limited.post("/v1/expiries", asked).json
    assert [one["id"] for one in limited.every("/v1/expiries")] == [own["id"]]
    of_all_files = api.post("/v1/expiries", asked | {"room": "r1", "delete_inherited": True}).json
    problem(limited.post(f"/v1/expiries/{of_all_files['id']}/approve"), 403)
    limited.post(f"/v1/expiries/{own['id']}/approve")
    expiries.carry_on(hall.caller, own["id"])
    assert list(map(hall.has_play, ("in", "after", "other"))) == [False, True, True]


def test_check_finds_play_that_went_with_no_decision_and_a_changed_row_of_an_expired_match(hall):
    hall.play("old")
    hall.play("recent", start=datetime(2025, 6, 1, tzinfo=UTC))
    hall.expire()
    pack_matches(hall.database, [2])
    tamper(
        hall.database,
        "UPDATE packs SET frame = NULL, expired_by = (SELECT max(expired_by) FROM packs) WHERE match_no = 2",
        "UPDATE matches SET game = 'wuhan' WHERE no = 1",
    )
    found = {(fault.match, fault.kind) for fault in faults_in(hall.database, hall.folder)}
    assert found == {("recent", "removed"), ("old", "match_row")}
