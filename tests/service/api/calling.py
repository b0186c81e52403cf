"""A client for the API in this process, and records to send to it."""

import copy
import json
from urllib.parse import quote

from projections.games.game import Plan
from projections.games.simulator import simulate
from service.access import keys
from service.api import backend, create_app
from workers.ledger.scoring import score_next


class Api:
    """Calls with an operator's key; `as_role` gives a client with another."""

    def __init__(self, database_url):
        self.app = create_app(database_url, None)
        self.database = self.app.extensions[backend.NAME].database
        self.key_id, self.key = self._new_key("operator", None)

    def as_role(self, role, rooms=None):
        other = copy.copy(self)
        other.key_id, other.key = self._new_key(role, rooms)
        return other

    def with_key(self, key):
        other = copy.copy(self)
        other.key_id, other.key = None, key
        return other

    def request(self, method, path, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        client = self.app.test_client()
        return client.open(path, method=method, headers=bearer | (headers or {}), buffered=True, **options)

    def get(self, path, **query):
        return self.request("GET", path, query_string=query or None)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json=json, **options)

    def put(self, path, json):
        return self.request("PUT", path, json=json)

    def delete(self, path):
        return self.request("DELETE", path)

    def read(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status_code == 200, answer.text
        return answer.json

    def every(self, path, **query):
        """The items of every page."""
        page = self.read(path, **query)
        items = page["items"]
        while page["next"]:
            page = self.read(path, **query, after=page["next"])
            assert page["items"]
            items += page["items"]
        return items

    def send(self, events):
        """Store events, and score them as a worker would."""
        answer = self.post("/v1/events", data=ndjson(events), content_type="application/x-ndjson")
        assert answer.status_code == 200, answer.text
        self.score()

    def score(self):
        while score_next(self.database):
            pass

    def _new_key(self, role, rooms):
        with self.database.connection() as connection:
            key, secret = keys.make_key(connection, role, rooms)
        return key.id, secret


def ndjson(events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events).encode()


def played(match, game="guandan", *, seed=1, deals=1, fault=None, room="r1", players="abcd", start=None):
    """The events of a simulated match whose deals are all played out."""
    plan = Plan(deals, {}, fault, interruptions=False)
    return simulate(game, seed, plan, match=match, room=room, players=list(players), start=start).events


def started(match, room="r1", players="abcd", game="guandan", **more):
    return {"match": match, "seq": 1, "type": "match_started", "game": game, "room": room} | {
        "players": list(players),
        **more,
    }


def note(match, seq, what="timeout"):
    return {"match": match, "seq": seq, "type": "noted", "what": what}


def seqs_of(events, kind):
    return [event["seq"] for event in events if event["type"] == kind]


def segment(name):
    return quote(name, safe="")


def problem(answer, status):
    """The problem document of an answer that must have this status."""
    assert answer.status_code == status, answer.text
    assert answer.content_type == "application/problem+json"
    assert answer.json["status"] == status and answer.json["detail"]
    return answer.json
