"""An alert as the API and the feed show it."""

from typing import Any

from msgspec.structs import asdict

from events.languages import Language
from projections.alerts.alert import STREAM_KIND, Alert, Cleared, Raised, read_step
from projections.alerts.words import sentence_of
from projections.ledger.feed_source import FeedSource


def describe(alert: Alert, language: Language) -> dict[str, Any]:
    raised, cleared = alert
    times = {"raised_at": raised.at, "cleared_at": cleared.at if cleared else None}
    text = {"text": sentence_of(raised).say(language)}
    return {"id": raised.id} | asdict(raised.subject) | times | text | _figures(raised)


def feed_item(step: Raised | Cleared) -> dict[str, Any]:
    status = "raised" if isinstance(step, Raised) else "cleared"
    item = {"id": f"{step.id}-{status}", "type": "alert", "alert": step.id, "status": status, "at": step.at}
    item |= asdict(step.subject)
    if isinstance(step, Cleared):
        return item
    sentence = sentence_of(step)
    return item | {"text": sentence.say("en"), "text_zh": sentence.zh} | _figures(step)


FEED = FeedSource(STREAM_KIND, "alert", lambda connection, stream, number, line: [feed_item(read_step(line))])


def _figures(raised: Raised) -> dict[str, Any]:
    if raised.jump:
        return {"recent": asdict(raised.jump.recent), "before": asdict(raised.jump.before)}
    return {"count": raised.count}
