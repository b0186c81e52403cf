"""A dispute's outcomes as items of the feed, which game servers read."""

from collections.abc import Iterator

from events.store.database import Connection
from events.store.decisions import read_streams
from projections.disputes.case import STATUS_AFTER, Case
from projections.ledger.feed_source import FeedSource, Item, item_id


def _items(connection: Connection, stream: str, number: int, line: bytes) -> Iterator[Item]:
    """The case as it stood at that step, so that an item never changes."""
    case = Case.folded(stream, read_streams(connection, [stream])[stream][:number])
    if case.steps and type(step := case.steps[-1]) in STATUS_AFTER:
        about = {name: getattr(case.opened, name) for name in ("match", "room", "seq", "ticket")}
        outcome = {"dispute": case.id, "status": case.status, "player": case.player, "at": step.at}
        yield {"id": item_id(stream, number), "type": "dispute"} | about | outcome


FEED = FeedSource(kind="case", type="dispute", items=_items)
