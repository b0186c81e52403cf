"""The luck of each closed deal of the chosen matches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.model.limits import MAX_SEQ
from events.model.types import Event
from events.store.database import Connection
from events.store.selection import Selection
from projections.fair_play.closed_deals import closed_seqs, cut_at_deals, latest_matches
from projections.games.fair_play import Luck, fair_play_of
from projections.games.table import Table
from projections.replay.stored import read_records, replay_of, start_of


class SampledDeal(NamedTuple):
    game: str
    players: Sequence[str]
    # Empty for a bad deal, or one with no known hand.
    luck: list[Luck]


def sampled_deals(connection: Connection, selection: Selection) -> Iterator[SampledDeal]:
    """The latest match first, and in it the latest deal."""
    for page in latest_matches(connection, selection):
        closed = closed_seqs(connection, page, for_good=False)
        matches = [match for match in page if closed[match.no] > 1]
        records = read_records(connection, {match.no: start_of(match) for match in matches})
        for match in matches:
            replay = replay_of(records.pop(match.no), start_of(match))
            lucks = list(luck_by_deal(match.game, replay.table, replay.events, closed[match.no]))
            yield from (SampledDeal(match.game, match.players, luck) for luck in reversed(lucks))


def luck_by_deal(
    game: str, table: Table, events: Sequence[Event], closed: int = MAX_SEQ
) -> Iterator[list[Luck]]:
    for stretch, is_deal in cut_at_deals(events, closed):
        if is_deal and not table.ended:
            yield fair_play_of(game).luck(table, stretch)
        else:
            table.replay(stretch)
