"""Reading a page of the feed."""

from collections.abc import Collection

from events.languages import OR, Sentence, listed
from events.refusals import Invalid
from projections.ledger.feed import DEFAULT_TYPES, TYPES, FeedPage, feed
from service.usecases.caller import Caller

__all__ = ["DEFAULT_TYPES", "TYPES", "read_feed"]

NO_TYPE = Sentence("types: {!r} is not one of {}", "types：{!r} 不是可用的类型，应为 {}")


def read_feed(
    caller: Caller, after: str | None, limit: int, types: Collection[str] = DEFAULT_TYPES
) -> FeedPage:
    for asked in types:
        if asked not in TYPES:
            raise Invalid(NO_TYPE.fill(asked, listed(TYPES, OR)), field="types")
    with caller.database.snapshot() as connection:
        return feed(connection, caller.key.rooms, after, limit, types)
