"""The Python client, against a real service and through a relay that loses and refuses requests."""

import ast
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, zip_longest
from types import SimpleNamespace

import psutil
import pytest
import standardwebhooks

from service import client as module
from service.client import Client, Conflict, Forged, Malformed, Refused, Unreachable, read_webhook
from tests.processes import eventually
from tests.records import match_of, matches_of, overpaid, report_of
from tests.workers.webhook.receiver import SECRET

STARTED = {"type": "match_started", "game": "guandan", "room": "r1", "players": list("abcd")}


def note(what="timeout"):
    return {"type": "noted", "what": what}


def add_all(client, events):
    for event in events:
        body = {name: value for name, value in event.items() if name not in ("match", "seq")}
        assert client.add(event["match"], body) == event["seq"]


def stored(service, match):
    return [
        json.loads(line) for line in service.http.get("/v1/export", params={"match": match}).iter_lines()
    ][:-1]


def server_key(service, **limits):
    return service.http.post("/v1/keys", json={"role": "server", **limits}).json()["key"]


@pytest.fixture(scope="module")
def key(service):
    return server_key(service)


@pytest.fixture
def client(service, key):
    return Client(service.url, key)


@pytest.fixture
def relay(service):
    """Passes requests on, after each of `mishaps`: "hang", "lose the answer", or an answer of its own."""
    state, over = SimpleNamespace(mishaps=[], bodies=[]), threading.Event()

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            state.bodies.append(body)
            mishap = state.mishaps.pop(0) if state.mishaps else None
            if mishap == "hang":
                over.wait()
                return
            if not isinstance(mishap, tuple):
                headers = {name: self.headers[name] for name in ("Authorization", "Content-Type")}
                answer = service.http.post(self.path, data=body, headers=headers)
                if mishap == "lose the answer":
                    return
                mishap = answer.status_code, {}, answer.content
            status, headers, content = mishap
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        yield state
        over.set()
        server.shutdown()


def test_the_printed_file_stands_alone_in_the_grammar_of_python_3_9(paipu, service, key, tmp_path):
    source = paipu("client").stdout
    ast.parse(source, feature_version=(3, 9))
    (tmp_path / "copied.py").write_text(source)
    code = f"import copied; c = copied.Client({service.url!r}, {key!r}); c.add('copy', {STARTED}); c.flush()"
    subprocess.run([sys.executable, "-S", "-E", "-c", code], cwd=tmp_path, check=True)
    assert len(stored(service, "copy")) == 1


def test_interleaved_matches_are_numbered_apart_and_sent_in_order_in_batches(service, relay, key):
    matches, client = matches_of(3, deals=1), Client(relay.url, key, batch_size=50)
    events = list(filter(None, chain(*zip_longest(*matches))))
    add_all(client, events)
    assert client.pending == len(events) and relay.bodies == []
    client.flush()
    assert [json.loads(line) for body in relay.bodies for line in body.splitlines()] == events
    assert len(relay.bodies) == -(-len(events) // 50) and client.pending == 0
    assert [stored(service, events[0]["match"]) for events in matches] == matches


def test_a_batch_is_bounded_in_bytes_too(relay, key):
    client = Client(relay.url, key)
    client.add("heavy", STARTED)
    for _ in range(40):
        client.add("heavy", note() | {"meta": {"padding": "x" * 50_000}})
    client.flush()
    assert len(relay.bodies) == 3 and max(map(len, relay.bodies)) <= module.MAX_BATCH_BYTES


def test_the_same_bytes_are_sent_again_after_each_passing_failure(service, relay, key, monkeypatch):
    pauses = []
    monkeypatch.setattr(module, "time", SimpleNamespace(sleep=pauses.append, monotonic=lambda: sum(pauses)))
    relay.mishaps += ["hang", "lose the answer", (429, {"Retry-After": "7"}, b"{}")]
    relay.mishaps += [(503, {"Retry-After": "11"}, b"{}"), (502, {}, b"<html>"), (200, {}, b"<html>")]
    client = Client(relay.url, key, timeout=2, patience=600)
    client.add("unlucky", STARTED)
    client.add("unlucky", note())
    client.flush()
    assert len(relay.bodies) >= 7 and len(set(relay.bodies)) == 1
    assert pauses[2] >= 7 and pauses[3] >= 11
    assert [event["seq"] for event in stored(service, "unlucky")] == [1, 2]


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ((503, {}, b"{}"), Unreachable),
        ((200, {}, b"{}"), Unreachable),
        ((307, {"Location": "/"}, b""), Refused),
    ],
)
def test_what_is_not_confirmed_stays_queued_in_its_place(service, relay, key, answer, error):
    client, match = Client(relay.url, key, batch_size=1, patience=0), f"kept-{answer[0]}"
    relay.mishaps += [None, answer]
    for event in STARTED, note("first"):
        client.add(match, event)
    with pytest.raises(error):
        client.flush()
    client.add(match, note("second"))
    assert client.pending == 2
    client.flush()
    assert [event.get("what") for event in stored(service, match)] == [None, "first", "second"]


def test_nothing_is_lost_or_doubled_when_the_api_is_killed_in_mid_stream(service, key):
    matches, client = matches_of(3, seed=2, deals=2), Client(service.url, key, batch_size=2, patience=300)
    add_all(client, chain(*matches))
    total, api = client.pending, psutil.Process(service.pid("api"))
    with ThreadPoolExecutor(1) as pool:
        flushing = pool.submit(client.flush)
        eventually(lambda: client.pending < total)
        for process in [api, *api.children(recursive=True)]:
            with suppress(ProcessLookupError):
                os.kill(process.pid, signal.SIGKILL)
        assert client.pending > 0
        flushing.result()
    assert service.pid("api") != api.pid and client.pending == 0
    assert [stored(service, events[0]["match"]) for events in matches] == matches


def test_threads_may_add_and_flush_at_once(service, client):
    client.add("busy", STARTED)

    def play(number):
        seq = client.add("busy", note(str(number)))
        client.flush()
        return seq, str(number)

    with ThreadPoolExecutor(6) as pool:
        numbered = sorted(pool.map(play, range(60)))
    assert [(event["seq"], event["what"]) for event in stored(service, "busy")[1:]] == numbered


def test_a_malformed_event_is_named_holds_up_no_other_match_and_can_be_mended(service, client):
    for match, event in [("typo", STARTED), ("fine", STARTED), ("typo", {"type": "passed", "seat": 7})]:
        client.add(match, event)
    client.add("typo", note())
    client.add("fine", note())
    with pytest.raises(Malformed, match=r"422 for match 'typo', seq 2: .*seat") as raised:
        client.flush()
    assert raised.value.field == "seat" and client.pending == 3 and len(stored(service, "fine")) == 2
    for event in client.withdraw("typo"):
        client.add("typo", event | {"seat": 3} if event["type"] == "passed" else event)
    assert client.add("typo", note()) == 4
    client.flush()
    assert len(stored(service, "typo")) == 4


def test_a_conflict_is_raised_and_not_tried_again(service, relay, key):
    first, second = Client(service.url, key), Client(relay.url, key)
    for client, what in (first, "timeout"), (second, "auto_play"):
        client.add("twice", STARTED)
        client.add("twice", note(what))
    first.flush()
    with pytest.raises(Conflict, match=r"409 for match 'twice', seq 2: .*its what differs"):
        second.flush()
    assert len(relay.bodies) <= 2 and second.pending == 2


def test_events_that_come_before_their_match_started_wait_for_it(service, relay, key, client):
    early = Client(relay.url, key, patience=0)
    early.add("early", note() | {"seq": 2})
    with pytest.raises(Conflict, match="no match_started"):
        early.flush()
    early.patience, tries = 300, len(relay.bodies)
    with ThreadPoolExecutor(1) as pool:
        flushing = pool.submit(early.flush)
        eventually(lambda: len(relay.bodies) > 2 * tries)
        client.add("early", STARTED)
        client.flush()
        flushing.result()
    assert len(stored(service, "early")) == 2


def test_a_match_started_that_was_added_late_still_gets_through(service, key):
    client = Client(service.url, key, batch_size=1)
    client.add("backwards", note() | {"seq": 2})
    client.add("backwards", STARTED | {"seq": 1})
    client.flush()
    assert len(stored(service, "backwards")) == 2


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "ftp://127.0.0.1", "http://127.0.0.1:port"])
def test_a_url_that_is_none_is_refused_at_once(url):
    with pytest.raises(ValueError):
        Client(url, "key")


@pytest.mark.parametrize("match", ["桌/1?a=%2F #", "/a", "a/../b"])
def test_a_restarted_server_numbers_on_whatever_its_ids_hold(service, key, client, match):
    assert client.resume(match) == 0
    client.add(match, STARTED | {"at": datetime(2026, 3, 1, tzinfo=UTC)})
    client.add(match, note())
    assert client.resume(match) == 2
    client.flush()
    restarted = Client(service.url + "/", key)
    with pytest.raises(ValueError, match="resume"):
        restarted.add(match, note())
    assert restarted.resume(match) == 2 and restarted.add(match, note()) == 3
    restarted.flush()
    assert len(stored(service, match)) == 3


def test_an_event_that_is_not_json_takes_no_number_and_a_queued_one_is_a_copy(service, client):
    client.add("copies", STARTED)
    for bad in {1, 2}, float("nan"), "\udc80", datetime(2026, 1, 1):  # noqa: DTZ001
        with pytest.raises((TypeError, ValueError)):
            client.add("copies", note() | {"meta": {"bad": bad}})
    hand = ["S2"]
    assert client.add("copies", {"type": "played", "seat": 0, "cards": hand}) == 2
    hand.clear()
    client.flush()
    assert stored(service, "copies")[1]["cards"] == ["S2"]


def test_a_wrong_key_or_room_is_refused_at_once(service):
    for key, status in ("wrong", 401), (server_key(service, rooms=["other"]), 403):
        client = Client(service.url, key)
        client.add("barred", STARTED)
        with pytest.raises(Refused) as raised:
            client.flush()
        assert (raised.value.status, client.pending) == (status, 1)


def test_verify_gives_the_report_and_stores_nothing(client):
    events, _ = overpaid(match_of(match="only-checked"))
    assert client.verify(events) == [report_of(events)]
    assert client.resume("only-checked") == 0
    with pytest.raises(Malformed, match="seq"):
        client.verify([STARTED | {"match": "m"}])


def test_following_the_feed_from_a_saved_cursor_gives_each_item_once(service):
    client = Client(service.url, server_key(service, rooms=["wallet"]))
    seen, cursor = [], None
    for seed in 1, 2:
        add_all(client, overpaid(match_of(seed=seed, room="wallet"))[0])
        client.flush()
        service.drain()
        items, cursor, more = next(client.follow(cursor, pause=0.05))
        assert items and not more
        seen += items
    assert seen == client.feed().items and client.feed(cursor).items == []
    assert client.feed(limit=1).more


def test_a_player_is_served_from_the_link_to_the_reply(service, client):
    events, _ = overpaid(match_of("wuhan", deals=2, match="served/1", room="served"))
    add_all(client, events)
    client.flush()
    link = client.share("served/1", expires_in=60, hide_names=True)
    assert service.http.get(f"/shared/{link['token']}/deals").ok
    client.withdraw_share("served/1", link["id"])
    assert not service.http.get(f"/shared/{link['token']}/deals").ok

    first, again = (client.dispute("served/1", "why?", ticket="T/1") for _ in range(2))
    assert first["id"] == again["id"] and client.reply(first["id"])["status"] == "open"
    service.http.post(f"/v1/disputes/{first['id']}/uphold")
    assert client.reply(first["id"], "zh")["status"] == "upheld"
    service.drain()
    assert [item["ticket"] for item in client.feed(types=["dispute"]).items] == ["T/1"]


def test_an_operator_pays_prizes_and_grants(service):
    client = Client(service.url, service.key)
    add_all(
        client, match_of("guandan", deals=2, match="paid/1", room="paid", players=["p1", "p2", "p3", "p4"])
    )
    client.flush()
    service.drain()
    assert [row["rank"] for row in client.standings("paid", limit=1)] == [1, 1, 3, 3]
    assert client.set_prizes("paid", "wins", (30, 10), game="guandan")["prizes"] == [30, 10]
    before = client.get("players", "p1", "ledger")["balance"]
    for _ in range(2):
        client.grant("paid", "sorry/1", "p1", 25, "goodwill")
    assert client.get("players", "p1", "ledger")["balance"] == before + 25
    client.reverse_grant("paid", "sorry/1")
    assert client.get("players", "p1", "ledger")["balance"] == before


def test_a_webhooks_message_is_read_only_if_it_was_signed_with_the_secret_and_lately():
    body = '{"items": [{"id": "牌"}], "next": "n", "more": false}'

    def headers(secret=SECRET, age=0):
        at = datetime.now(UTC) - timedelta(seconds=age)
        signature = standardwebhooks.Webhook(secret).sign("msg_1", at, body)
        sent = str(int(at.timestamp()))
        return {"Webhook-Id": "msg_1", "Webhook-Timestamp": sent, "Webhook-Signature": f"v1,old {signature}"}

    assert read_webhook(SECRET, headers(), body.encode()) == ([{"id": "牌"}], "n", False)
    for given, content in (
        (headers("whsec_" + "A" * 32), body),
        (headers(age=400), body),
        (headers(), body + " "),
        (headers() | {"Webhook-Signature": "签名"}, body),
        ({}, body),
    ):
        with pytest.raises(Forged):
            read_webhook(SECRET, given, content.encode())
