"""A paipu client for a game server: one file to copy, for Python 3.9 or later, with no dependencies.

client = Client("http://127.0.0.1:8000", key)
client.add("m1", {"type": "match_started", "game": "guandan", "room": "88", "players": players})
client.add("m1", {"type": "dealt", "hands": hands})
client.flush()
"""

from __future__ import annotations

import base64
import hmac
import http.client
import itertools
import json
import random
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

# Below what proxies usually take in one request.
MAX_BATCH_BYTES = 900_000
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
# A webhook's message that was signed longer ago than this may be a recording.
WEBHOOK_SECONDS = 300


class PaipuError(Exception):
    """Whatever went wrong, the events that paipu has not confirmed are still queued."""


class Unreachable(PaipuError):
    """paipu gave no answer, or only "try again", for as long as the client's patience lasts."""


class Refused(PaipuError):
    """paipu said no, in the document `problem`. `match` and `seq` name the event, if one is to blame."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(status, problem)
        self.status, self.problem = status, problem
        self.field: str | None = problem.get("field")
        self.match: str | None = None
        self.seq: int | None = None

    def __str__(self) -> str:
        event = "" if self.match is None else f" for match {self.match!r}"
        event += "" if self.seq is None else f", seq {self.seq}"
        return f"{self.status}{event}: {self.problem.get('detail')}"


class Conflict(Refused):
    """409: another event is stored at that `seq`, the match has no `match_started`, or a cursor is lost."""


class Malformed(Refused):
    """422: the input breaks the record format. `problem["errors"]` lists each fault."""


class Forged(PaipuError):
    """A webhook's message that was not signed with the secret, or not lately."""


class FeedPage(NamedTuple):
    """Save `next` together with whatever the items made you do."""

    items: list[dict[str, Any]]
    next: str
    more: bool


def read_webhook(secret: str, headers: Mapping[str, str], body: bytes) -> FeedPage:
    """The page in a webhook's message, once its signature holds. `body` is the bytes as they came."""
    named = {name.lower(): value for name, value in headers.items()}
    message_id, sent, signatures = (
        named.get(f"webhook-{name}", "") for name in ("id", "timestamp", "signature")
    )
    key = base64.b64decode(secret.strip().removeprefix("whsec_") + "==")
    signed = f"{message_id}.{sent}.".encode(errors="replace") + body
    right = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    if not any(hmac.compare_digest(right, given) for given in signatures.encode(errors="replace").split()):
        raise Forged("the signature is not this secret's")
    if abs(time.time() - int(sent)) > WEBHOOK_SECONDS:
        raise Forged("the message is old, or one of the two clocks is wrong")
    page = json.loads(body)
    return FeedPage(page["items"], page["next"], page["more"])


class _Queued(NamedTuple):
    ticket: int
    match: str
    seq: int
    line: bytes


class Client:
    """Threads may share one. `timeout` bounds each try, and `patience` the seconds spent on trying again."""

    def __init__(
        self, url: str, key: str, *, batch_size: int = 1000, timeout: float = 30, patience: float = 60
    ) -> None:
        self._url = urlsplit(url)
        if self._url.scheme not in ("http", "https") or not self._url.hostname or self._url.port == 0:
            raise ValueError(f"{url!r} is not a URL such as http://127.0.0.1:8000")
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ValueError("the key holds characters that no key has")
        self.batch_size, self.timeout, self.patience = batch_size, timeout, patience
        self._last_seqs: dict[str, int] = {}
        self._queue: dict[int, _Queued] = {}
        self._tickets = itertools.count()
        self._queueing, self._sending = threading.Lock(), threading.Lock()

    def add(self, match: str, event: Mapping[str, Any]) -> int:
        """Queue a copy of the match's next event, and return its `seq`. It never touches the network.

        An event that has a `seq` of its own keeps it, and the numbering goes on from there.
        """
        with self._queueing:
            last = self._last_seqs.get(match, 0)
            seq: int = event.get("seq", last + 1)
            if "seq" not in event and (seq == 1) != (event.get("type") == "match_started"):
                cause = "has started already" if last else "needs its match_started first, or resume()"
                raise ValueError(f"match {match!r} {cause}")
            if event.get("match", match) != match:
                raise ValueError(f"this event is of match {event['match']!r}, not {match!r}")
            line = _line({"match": match, "seq": seq, **event})
            self._last_seqs[match] = max(last, seq)
            ticket = next(self._tickets)
            self._queue[ticket] = _Queued(ticket, match, seq, line)
            return seq

    @property
    def pending(self) -> int:
        """How many events paipu has not confirmed."""
        return len(self._queue)

    def flush(self) -> None:
        """Send what is queued, in order. Once it returns, all that was added before it is stored for good.

        A match that is refused holds up no other: the rest are sent, and then its refusal is raised.
        """
        with self._sending:
            refusals = self._send_all(self._queued())
            pauses = self._pauses()
            # The `match_started` may be further down the queue, or on its way from another process.
            while early := {match for match, refusal in refusals.items() if refusal.problem.get("retry")}:
                if (pause := next(pauses, None)) is None:
                    break
                time.sleep(pause)
                refusals = {match: refusal for match, refusal in refusals.items() if match not in early}
                waiting = (event for event in self._queued() if event.match in early)
                refusals.update(self._send_all(sorted(waiting, key=lambda event: event.seq)))
            for refusal in refusals.values():
                raise refusal

    def resume(self, match: str) -> int:
        """After a restart: go on numbering after the last stored event, and return its `seq`, or 0."""
        try:
            stored: int = self.get("matches", match, "last-seq")["last_seq"]
        except Refused as refusal:
            if refusal.status != 404 or "match" not in refusal.problem:
                raise
            stored = 0
        with self._queueing:
            self._last_seqs[match] = max(stored, self._last_seqs.get(match, 0))
            return self._last_seqs[match]

    def withdraw(self, match: str) -> list[dict[str, Any]]:
        """Take a match's unconfirmed events off the queue, with their `seq`, to mend and add again."""
        with self._sending, self._queueing:
            taken = [self._queue.pop(e.ticket) for e in list(self._queue.values()) if e.match == match]
            if taken:
                self._last_seqs[match] = min(event.seq for event in taken) - 1
        return [json.loads(event.line) for event in taken]

    def forget(self, match: str) -> None:
        """Free the counter of a match that is over. Its queued events are still sent."""
        with self._queueing:
            self._last_seqs.pop(match, None)

    def verify(self, events: Iterable[Mapping[str, Any]], lang: str = "en") -> list[dict[str, Any]]:
        """Each match's report on a whole record, whose events have `match` and `seq`. Nothing is stored."""
        body = b"".join(map(_line, events))
        reports: list[dict[str, Any]] = self._request(f"verify?{urlencode({'lang': lang})}", body)["items"]
        return reports

    def feed(self, after: str | None = None, limit: int = 1000, *, types: Iterable[str] = ()) -> FeedPage:
        """The items after a cursor, or from the start: entries and findings, unless `types` says which."""
        page = self.get("feed", after=after, limit=limit, types=",".join(types) or None)
        return FeedPage(page["items"], page["next"], page["more"])

    def follow(
        self, after: str | None = None, pause: float = 1.0, *, types: Collection[str] = ()
    ) -> Iterator[FeedPage]:
        """Every page that has items, for ever."""
        while True:
            page = self.feed(after, types=types)
            if page.items:
                yield page
            if not page.more:
                time.sleep(pause)
            after = page.next

    def share(self, match: str, *, expires_in: int | None = None, hide_names: bool = False) -> dict[str, Any]:
        """A link to the match's closed deals, with its `url` and `id`. `expires_in` is in seconds."""
        return self._ask("POST", ["matches", match, "shares"], expires_in=expires_in, hide_names=hide_names)

    def withdraw_share(self, match: str, link: str) -> None:
        """End one link, given by its `id` or its `token`."""
        self._request(_path(["matches", match, "shares", link]), method="DELETE")

    def dispute(
        self, match: str, text: str, *, ticket: str, player: str | None = None, seq: int | None = None
    ) -> dict[str, Any]:
        """Open a complaint about one move or the whole match. The same `ticket` gives the same case."""
        return self._ask("POST", ["disputes"], match=match, text=text, ticket=ticket, player=player, seq=seq)

    def reply(self, dispute: str, lang: str = "en") -> dict[str, Any]:
        """A case's `status`, and a `text` that is fit to show the player."""
        return self.get("disputes", dispute, "reply", lang=lang)

    def standings(self, room: str, by: str = "points", **query: str | int | None) -> Iterator[dict[str, Any]]:
        """A room's players in order of `rank`. `query` may have `game`, `since` and `until`."""
        after = None
        while True:
            page = self.get("rooms", room, "rewards", by=by, after=after, **query)
            yield from page["items"]
            if not (after := page["next"]):
                return

    def set_prizes(
        self,
        room: str,
        by: str,
        prizes: Iterable[int],
        *,
        game: str | None = None,
        min_matches: int | None = None,
    ) -> dict[str, Any]:
        """Set what each place wins in the statements that are closed from now on."""
        plan = {"by": by, "prizes": list(prizes), "game": game, "min_matches": min_matches}
        return self._ask("PUT", ["rooms", room, "prizes"], **plan)

    def grant(self, room: str, id: str, player: str, points: int, text: str) -> dict[str, Any]:
        """Give a player points from the house. The same `id` pays once."""
        return self._ask("POST", ["rooms", room, "grants"], id=id, player=player, points=points, text=text)

    def reverse_grant(self, room: str, id: str, text: str | None = None) -> dict[str, Any]:
        return self._ask("POST", ["rooms", room, "grants", id, "reverse"], text=text)

    def get(self, *path: str, **query: str | int | None) -> dict[str, Any]:
        """Any JSON under /v1 that the key may read: `get("matches", match, "audit", lang="zh")`."""
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return self._request(_path(path) + (given and f"?{given}"))

    def _ask(self, method: str, path: list[str], /, **fields: Any) -> dict[str, Any]:
        body = _line({name: value for name, value in fields.items() if value is not None})
        return self._request(_path(path), body, method, "application/json")

    def _queued(self) -> list[_Queued]:
        with self._queueing:
            return list(self._queue.values())

    def _send_all(self, events: list[_Queued]) -> dict[str, Refused]:
        refusals: dict[str, Refused] = {}
        for batch in self._batches(event for event in events if event.match not in refusals):
            batch = [event for event in batch if event.match not in refusals]
            if batch and self._send(batch):
                # A request is all or nothing, so each match now goes alone.
                for match in dict.fromkeys(event.match for event in batch):
                    if refusal := self._send([event for event in batch if event.match == match]):
                        refusals[match] = refusal
        return refusals

    def _batches(self, events: Iterable[_Queued]) -> Iterator[list[_Queued]]:
        batch: list[_Queued] = []
        size = 0
        for event in events:
            if batch and (len(batch) >= self.batch_size or size + len(event.line) > MAX_BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(event)
            size += len(event.line)
        yield batch

    def _send(self, batch: list[_Queued]) -> Refused | None:
        """Sending twice is safe: the bytes are the same, and paipu takes a repeat as a success."""
        try:
            receipt = self._request("events", b"".join(event.line for event in batch))
        except Refused as refusal:
            if refusal.status not in (403, 409, 413, 422):
                raise
            refusal.match = batch[0].match
            if refusal.problem.get("line") in range(1, len(batch) + 1):
                refusal.seq = batch[refusal.problem["line"] - 1].seq
            return refusal
        if "stored" not in receipt:
            raise Unreachable(f"{self._url.geturl()} answered, but not as paipu does")
        with self._queueing:
            for event in batch:
                del self._queue[event.ticket]
        return None

    def _request(
        self, path: str, body: bytes | None = None, method: str = "", kind: str = "application/x-ndjson"
    ) -> dict[str, Any]:
        method = method or ("GET" if body is None else "POST")
        pauses = self._pauses()
        while True:
            asked_for = 0.0
            try:
                status, retry_after, answer = self._exchange(method, path, body, kind)
            except (OSError, http.client.HTTPException) as error:
                cause = f"{type(error).__name__}: {error}"
            else:
                if status == 204 or (status in (200, 201) and answer is not None):
                    return answer or {}
                problem = answer or {"detail": "the answer is not paipu's; is the URL right?"}
                if 300 <= status < 500 and status not in (408, 429):
                    raise {409: Conflict, 422: Malformed}.get(status, Refused)(status, problem)
                cause = f"{status}: {problem.get('detail')}"
                asked_for = float(retry_after) if retry_after.isdecimal() else 0.0
            pause = next(pauses, None)
            if pause is None or asked_for > self.patience:
                raise Unreachable(f"no answer from {self._url.geturl()}; the last try gave {cause}")
            time.sleep(asked_for + pause)

    def _exchange(
        self, method: str, path: str, body: bytes | None, kind: str
    ) -> tuple[int, str, dict[str, Any] | None]:
        """`http.client` follows no redirect, so the key goes nowhere else."""
        connect = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        connection = connect(self._url.netloc, timeout=self.timeout)
        headers = {"Authorization": f"Bearer {self._key}"}
        if body is not None:
            headers["Content-Type"] = kind
        try:
            target = f"{self._url.path.rstrip('/')}/v1/{path}"
            connection.request(method, target, body, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        try:
            answer = json.loads(content)
        except ValueError:
            answer = None
        retry_after = response.getheader("Retry-After", "")
        return response.status, retry_after, answer if isinstance(answer, dict) else None

    def _pauses(self) -> Iterator[float]:
        """Growing pauses, uneven so that servers don't return in step, until patience runs out."""
        deadline = time.monotonic() + self.patience

        def pauses() -> Iterator[float]:
            pause = FIRST_PAUSE
            while time.monotonic() < deadline:
                yield pause * random.uniform(0.5, 1)
                pause = min(2 * pause, LONGEST_PAUSE)

        return pauses()


def _path(parts: Iterable[str]) -> str:
    return "/".join(quote(part, safe="") for part in parts)


def _line(event: Mapping[str, Any]) -> bytes:
    text = json.dumps(dict(event), ensure_ascii=False, separators=(",", ":"), allow_nan=False, default=_time)
    return text.encode() + b"\n"


def _time(value: object) -> str:
    if isinstance(value, datetime) and value.utcoffset() is not None:
        return value.isoformat()
    raise TypeError(f"{value!r} is neither a JSON value nor a datetime with a zone")
