"""Game servers and an operator who keep trying until the service answers."""

import threading
import time
from collections import Counter
from urllib.parse import quote

import requests

from tests.processes import eventually
from tests.records import lines_of
from tests.running import Http

SECONDS_TO_KEEP_TRYING = 300
REPEAT_CHANCE = 0.1
# A request is sent up to this many places out of its turn.
DISORDER = 12
SECONDS_AT_LEISURE = 0.5


class Tally(Counter):
    """What the requests met, and how long each took to be answered, retries included."""

    def __init__(self):
        super().__init__()
        self.waits = []


def insist(http, method, path, tally, **options):
    """The first answer that is not a call to try again. A 500 is a failure of the run."""
    began = time.monotonic()
    while time.monotonic() < began + SECONDS_TO_KEEP_TRYING:
        try:
            answer = http.request(method, path, timeout=SECONDS_TO_KEEP_TRYING, **options)
        except requests.RequestException:
            tally["no answer"] += 1
        else:
            if answer.status_code != 503:
                assert answer.status_code < 500, answer.text
                tally["answered"] += 1
                tally.waits.append((path, began, time.monotonic()))
                return answer
            assert answer.headers["Retry-After"]
            tally["503"] += 1
        time.sleep(0.05)
    raise TimeoutError(f"{method} {path} got no answer for {SECONDS_TO_KEEP_TRYING} seconds")


def requests_for(matches, random):
    """Several matches cut into requests of any size, interleaved, out of order, and some repeated."""
    timed = []
    for events in matches:
        start, turn = 0, 0
        while start < len(events):
            size = random.choice([1, 1, 2, 10, 60])
            piece = random.sample(events[start : start + size], len(events[start : start + size]))
            copies = 1 + (random.random() < REPEAT_CHANCE)
            timed += [(turn + random.uniform(0, DISORDER), piece) for _ in range(copies)]
            start, turn = start + size, turn + 1
    return [piece for _, piece in sorted(timed, key=lambda request: request[0])]


class GameServers:
    """Several threads that send one shared line of requests, so that they also meet on one match."""

    def __init__(self, service, matches, random):
        self.service = service
        self.acknowledged = {}
        self.sent = []
        self.tally = Tally()
        self._hurry_until = 0
        self.closing = threading.Event()
        self._matches, self._random = matches, random
        self._queue = []
        self._lock = threading.Lock()

    def play(self):
        """Until `closing` is set and every match that was begun is acknowledged whole."""
        with Http(self.service.url, self.service.key) as http:
            while piece := self._next_request():
                self._send(http, piece)
                if time.monotonic() > self._hurry_until:
                    self.closing.wait(SECONDS_AT_LEISURE)

    def hurry(self, seconds):
        """Send without a pause for this long, so that a fault finds requests under way."""
        self._hurry_until = time.monotonic() + seconds

    def _next_request(self):
        with self._lock:
            if not self._queue and not self.closing.is_set():
                matches = [next(self._matches).events for _ in range(4)]
                self.sent += matches
                self._queue = requests_for(matches, self._random)[::-1]
            return self._queue.pop() if self._queue else None

    def _send(self, http, piece):
        lines = {
            (event["match"], event["seq"]): line for event, line in zip(piece, lines_of(piece), strict=True)
        }
        known = sum(place in self.acknowledged for place in lines)
        body = {"data": b"\n".join(lines.values()), "headers": {"Content-Type": "application/x-ndjson"}}
        answer = insist(http, "POST", "/v1/events", self.tally, **body)
        if answer.status_code == 409 and answer.json()["retry"]:
            self.tally["before match_started"] += 1
            with self._lock:
                self._queue.insert(max(len(self._queue) - 4 * DISORDER, 0), piece)
            return
        assert answer.ok, answer.text
        assert answer.json()["repeated"] >= known, f"an acknowledged event was lost: one of {list(lines)}"
        self.tally["acknowledged"] += 1
        self.acknowledged.update(lines)


def rescore(service, options, tally, *steps):
    """Run a job, then take these steps. A step whose answer was lost is a 409 the second time."""
    with Http(service.url, service.key) as http:
        job = (
            "/v1/rescores/"
            + insist(http, "POST", "/v1/rescores", tally, json={"options": options}).json()["id"]
        )
        deadline = time.monotonic() + SECONDS_TO_KEEP_TRYING
        while insist(http, "GET", job, tally).json()["status"] == "running":
            assert time.monotonic() < deadline, f"{job} never became ready"
            time.sleep(0.1)
        for step, status in steps:
            insist(http, "POST", f"{job}/{step}", tally)
            eventually(
                lambda wanted=status: insist(http, "GET", job, tally).json()["status"] == wanted,
                SECONDS_TO_KEEP_TRYING,
            )
    tally["re-scorings"] += 1


def pay_out(service, rooms, number, tally):
    """In each room, a grant that is sent twice, every third one reversed, and one day's prizes."""
    with Http(service.url, service.key) as http:

        def call(room, method, path, body, *also):
            answer = insist(http, method, f"/v1/rooms/{quote(room, safe='')}/{path}", tally, json=body)
            assert answer.ok or answer.status_code in also, answer.text

        for room, days in rooms.items():
            grant = {"id": f"gift-{number}", "player": "guest", "points": number + 1, "text": "a gift"}
            for _ in range(2):
                call(room, "POST", "grants", grant)
            if number % 3 == 1:
                call(room, "POST", f"grants/{grant['id']}/reverse", {"text": "by mistake"}, 409)
            if number == 0:
                call(room, "PUT", "prizes", {"by": "points", "prizes": [100, 50, 20]})
            if number < len(days):
                call(room, "POST", "statements", {"length": "day", "day": days[number]}, 409)
    tally["pay-outs"] += 1
