"""Inferring a stored room's options, as a worker's job: asking for it, and reading the answer."""

import secrets
import time
from typing import Any

import msgspec

from events.languages import Language, Sentence
from events.refusals import Invalid, NotFound
from events.store.expired import LEFT_OUT as LEFT_OUT
from events.store.selection import select_matches
from service.usecases.caller import Caller
from service.usecases.selection import Chosen, select
from workers.jobs.infer import infer_next

STATUSES = ("running", "ready", "failed")
POLL_SECONDS = 0.2

_FIELDS = ("id", "status", "room", "game", "since", "until", "asked_at", "set_aside", "expired")
_NO_MATCHES = Sentence(
    "room {!r} has no match of that game and period", "房间 {!r} 没有符合所选游戏和时间段的对局"
)


def start_inference(caller: Caller, room: str, game: str | None, since: str | None, until: str | None) -> str:
    """Queue the job for the room's matches that began in the period, and give its id."""
    inference_id = secrets.token_hex(6)
    with caller.database.connection() as connection:
        chosen = select(caller, connection, Chosen(room, game, since=since, until=until))
        if not select_matches(connection, chosen, 0, 1):
            raise Invalid(_NO_MATCHES.fill(room), field="room")
        query = "INSERT INTO inferences (id, room, game, since, until) VALUES (%s, %s, %s, %s, %s)"
        connection.execute(query, [inference_id, room, game, chosen.since, chosen.until])
    caller.wake("infer")
    return inference_id


def read_inference(caller: Caller, inference_id: str, language: Language) -> dict[str, Any]:
    """`results` has one for each game, once the status is `ready`."""
    query = f"SELECT {', '.join(_FIELDS)}, results FROM inferences WHERE id = %s"
    with caller.database.connection() as connection:
        row = connection.execute(query, [inference_id]).fetchone()
    shown = dict(zip(_FIELDS, row or (), strict=False))
    if row is None or not caller.key.covers(shown["room"]):
        raise NotFound(Sentence("there is no inference {!r}", "没有规则推断 {!r}").fill(inference_id))
    return shown | {"results": [each[language] for each in msgspec.json.decode(row[-1] or b"[]")]}


def finish_inference(caller: Caller, inference_id: str, language: Language) -> dict[str, Any]:
    """The answer, worked out in this process unless a worker has taken the job."""
    while (inference := read_inference(caller, inference_id, language))["status"] == "running":
        if not infer_next(caller.database, inference_id):
            time.sleep(POLL_SECONDS)
    return inference
