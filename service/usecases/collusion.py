"""Ranking a room's pairs of players by the signs that they cheat together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from events.languages import Language, Sentence
from events.refusals import Forbidden, Unavailable
from events.store.database import Connection
from events.store.matches import StoredMatch
from events.store.selection import count_expired
from projections.fair_play.collusion.counts import TalliedDeal
from projections.fair_play.collusion.judging import LEVEL, Result, judge
from projections.fair_play.collusion.tallies import points_by_seat, read_sample
from projections.fair_play.collusion.wording import Together, describe, summary
from projections.matches.names import names_of
from service.usecases.caller import Caller
from service.usecases.selection import Chosen, select
from workers.jobs.tally import tally_selected
from workers.queue import untallied

# The most deals that a request reads, and a command unless it is told otherwise.
MOST_DEALS = 20_000
# How long a request works on tallies that the workers have not got to.
TALLY_SECONDS = 5.0


def rank_pairs(
    caller: Caller,
    chosen: Chosen,
    language: Language,
    *,
    named: bool = True,
    start: int = 0,
    limit: int | None = None,
    most_deals: int = MOST_DEALS,
    tally_seconds: float = TALLY_SECONDS,
    progress: Callable[[int], object] | None = None,
) -> dict[str, Any]:
    """A room's pairs, or one player's, the least likely first: `limit` of them from `start`.

    A text that will be kept for good should not be `named`, since names can be erased.
    """
    if not caller.key.sees_open_deals:
        raise Forbidden(Sentence("this needs an auditor's key", "此操作需要审计员密钥"))
    with caller.database.connection() as connection:
        selection = select(caller, connection, chosen)
    # A store that takes no writes can still answer, and says how far behind it is.
    with suppress(Unavailable):
        tally_selected(caller.database, selection, tally_seconds, progress)
    with caller.database.snapshot() as connection:
        behind = untallied.behind(connection, selection)
        expired = count_expired(connection, replace(selection, player=None))
        deals, truncated = read_sample(connection, selection, most_deals)
    found = judge(deals, selection.player)
    shown = found.results[start:][:limit]
    with caller.database.connection() as connection:
        players = [player for result in shown for player in (result.giver, result.taker)]
        names = names_of(connection, players) if named else {}
        together = _together(connection, deals, shown)
    return {
        "verdict": found.verdict,
        "text": summary(found, language, truncated=truncated, behind=behind, expired=expired),
        "level": LEVEL,
        "deals": found.deals,
        "comparisons": found.comparisons,
        "truncated": truncated,
        "behind": behind,
        "expired": expired,
        "items": [describe(*pair, names, language) for pair in zip(shown, together, strict=True)],
    }


def _together(
    connection: Connection, deals: Sequence[TalliedDeal], results: Sequence[Result]
) -> list[Together]:
    matches: dict[int, StoredMatch] = {deal.match.no: deal.match for deal in deals}
    deals_in = Counter(deal.match.no for deal in deals)
    sat_in = defaultdict(set)
    for match in matches.values():
        for player in match.players:
            sat_in[match.game, player].add(match.no)
    shared = [sat_in[result.game, result.giver] & sat_in[result.game, result.taker] for result in results]
    points = points_by_seat(connection, sorted(set().union(*shared)))

    def net(player: str, numbers: set[int]) -> int:
        return sum(points[no][matches[no].players.index(player)] for no in numbers if no in points)

    return [
        Together(
            len(numbers), sum(deals_in[no] for no in numbers), net(r.giver, numbers), net(r.taker, numbers)
        )
        for r, numbers in zip(results, shared, strict=True)
    ]
