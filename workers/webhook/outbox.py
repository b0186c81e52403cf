"""The webhook's place in the feed, and the page that waits to be taken."""

from dataclasses import dataclass
from datetime import datetime

import msgspec

from events.store.database import Connection, Database
from projections.alerts.alert import list_alerts
from projections.alerts.showing import feed_item
from projections.ledger.feed import TYPES, feed
from workers.webhook.message import DEADLINE_SECONDS

ITEMS_IN_PAGE = 500
# Longer than a post can take, connecting included, so that two workers never post at once.
TURN_SECONDS = 2 * DEADLINE_SECONDS + 5
LONGEST_PAUSE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Turn:
    """One worker's right to post a page. `until` tells it from any later worker's."""

    page: bytes
    until: datetime


@dataclass(frozen=True, slots=True)
class Delivery:
    failures: int
    error: str | None
    delivered_at: datetime | None


def take_turn(database: Database) -> Turn | None:
    """None while there is nothing to post, another worker posts, or the receiver is being left in peace."""
    with database.snapshot() as connection:
        query = "SELECT not_before > now(), page IS NOT NULL, taken_through, told_ahead FROM webhook"
        paused, waiting, after, told = connection.execute(query).fetchone() or (False, False, None, None)
        if paused:
            return None
        page, through, telling = (None, None, told) if waiting else _next_page(connection, after, told)
    if not (waiting or page or through != after):
        return None
    take = """
        INSERT INTO webhook AS kept (page, page_through, taken_through, told_ahead, not_before)
        VALUES (%(page)s, %(through)s, %(taken)s, %(telling)s, now() + make_interval(secs => %(seconds)s))
        ON CONFLICT (only_row) DO UPDATE
        SET page = coalesce(kept.page, excluded.page), taken_through = excluded.taken_through,
            page_through = coalesce(excluded.page_through, kept.page_through),
            told_ahead = excluded.told_ahead, not_before = excluded.not_before
        WHERE kept.not_before <= now()
          AND (kept.page IS NOT NULL, kept.taken_through, kept.told_ahead)
              IS NOT DISTINCT FROM (%(waiting)s, %(after)s::text, %(told)s::text)
        RETURNING page, not_before
    """
    # A stretch of the seal with no item in it is passed without a post.
    posting = bool(waiting or page)
    values = {
        "page": page,
        "through": through,
        "telling": telling,
        "waiting": waiting,
        "after": after,
        "told": told,
    }
    values |= {"taken": after if posting else through, "seconds": TURN_SECONDS * posting}
    with database.connection() as connection:
        row = connection.execute(take, values).fetchone()
    return Turn(*row) if row and posting else None


def delivered(database: Database, turn: Turn) -> None:
    query = """
        UPDATE webhook SET taken_through = page_through, page = NULL, not_before = now(),
                           failures = 0, error = NULL, delivered_at = now()
        WHERE not_before = %s
    """
    with database.connection() as connection:
        connection.execute(query, [turn.until])


def failed(database: Database, turn: Turn, error: str) -> None:
    """Back off: a second, then twice as long each time."""
    query = """
        UPDATE webhook SET failures = failures + 1, error = %s,
                           not_before = now() + make_interval(secs => least(2 ^ least(failures, 20), %s))
        WHERE not_before = %s
    """
    with database.connection() as connection:
        connection.execute(query, [error, LONGEST_PAUSE_SECONDS, turn.until])


def delivery(connection: Connection) -> Delivery | None:
    """How posting goes; None if no worker has had anything to post."""
    row = connection.execute("SELECT failures, error, delivered_at FROM webhook").fetchone()
    return Delivery(*row) if row else None


def _next_page(
    connection: Connection, after: str | None, told: str | None
) -> tuple[bytes | None, str, str | None]:
    page = feed(connection, None, after, ITEMS_IN_PAGE, TYPES)
    if page.items:
        return msgspec.json.encode(page), page.next, told
    # The feed follows the seal, so news that the seal has stopped must go ahead of it.
    for raised, _ in list_alerts(connection, (), standing=True):
        if raised.subject.kind == "seal_lag" and raised.id != told:
            page.items.append(feed_item(raised))
            return msgspec.json.encode(page), page.next, raised.id
    return None, page.next, told
