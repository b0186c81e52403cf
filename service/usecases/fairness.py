"""Holding the hands that were dealt against chance."""

from typing import Any

from events.languages import Language
from events.store.selection import Selection
from projections.fair_play.deals.judging import MOST_AMONG as MOST_AMONG
from projections.fair_play.deals.judging import MOST_DEALS as MOST_DEALS
from projections.fair_play.deals.judging import fairness
from projections.fair_play.deals.wording import describe
from projections.matches.names import names_of
from service.usecases.caller import Caller
from service.usecases.selection import Chosen, select


def judge_dealing(
    caller: Caller, chosen: Chosen, language: Language, *, among: int = 1, most_deals: int = MOST_DEALS
) -> dict[str, Any]:
    """The chosen player's hands, who was picked from `among` players; without one, everybody's."""
    outside = chosen.player is not None and chosen.room is not None and not caller.key.covers(chosen.room)
    with caller.database.snapshot() as connection:
        # For a player the room is only a filter, so one that the key lacks is empty rather than refused.
        selection = Selection(rooms=[]) if outside else select(caller, connection, chosen)
        found = fairness(connection, selection, among=among, most_deals=most_deals)
        names = names_of(connection, (item.player for item in found.items if item.player is not None))
    return describe(found, names, language)
