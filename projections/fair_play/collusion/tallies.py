"""The table of tallies: making its rows from stored matches, and reading a room's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from events.store.database import Connection
from events.store.expired import expired_among
from events.store.matches import StoredMatch
from events.store.rows import MatchRows
from events.store.selection import Selection
from projections.fair_play.closed_deals import closed_seqs, latest_matches
from projections.fair_play.collusion.counts import TalliedDeal
from projections.fair_play.collusion.tally import Tally, tally_deals
from projections.replay.stored import bookmarks_before, read_records, replay_of, start_of

TALLIES = MatchRows(
    "tallies",
    {"match_no": "int8", "seq": "int4", "away": "int2", "choices": "bytea", "moves": "bytea"},
    short=("moves",),
)


class Sample(NamedTuple):
    deals: list[TalliedDeal]
    # Whether there are older deals, which were not read.
    truncated: bool


def fresh_tallies(connection: Connection, match: StoredMatch, *, resume: bool = False) -> Iterator[Tally]:
    """Of each closed deal, or with `resume` of those after the last that is stored.

    An expired match has none: a tally says who played what, and when.
    """
    if expired_among(connection, [match.no]):
        return iter(())
    closed = closed_seqs(connection, [match], for_good=True)[match.no]
    query = "SELECT seq, away FROM tallies WHERE match_no = %s ORDER BY seq DESC LIMIT 1"
    after, away = (resume and connection.execute(query, [match.no]).fetchone()) or (1, 0)
    if closed <= after:
        return iter(())
    bookmark = bookmarks_before(connection, [match], {match.no: after})[match.no] if after > 1 else None
    if bookmark is None or bookmark.seq != after:
        bookmark, away = start_of(match), 0
    replay = replay_of(read_records(connection, {match.no: bookmark})[match.no], bookmark)
    return tally_deals(match.game, replay.table, replay.events, closed=closed, after=after, away=away)


def read_sample(connection: Connection, selection: Selection, most_deals: int) -> Sample:
    """The latest deals of all the selection's players. A player that it names has their own latest too."""
    deals = list(islice(_latest_deals(connection, replace(selection, player=None)), most_deals + 1))
    if len(deals) <= most_deals:
        return Sample(deals, False)
    if selection.player is None:
        return Sample(deals[:most_deals], True)
    others = [deal for deal in deals[:most_deals] if selection.player not in deal.match.players]
    return Sample([*islice(_latest_deals(connection, selection), most_deals), *others], True)


def points_by_seat(connection: Connection, numbers: Sequence[int]) -> dict[int, list[int]]:
    """What each of these matches has moved its players' balances by."""
    query = """
        SELECT match_no, ARRAY[sum(balance[1]), sum(balance[2]), sum(balance[3]), sum(balance[4])]
        FROM units WHERE match_no = ANY(%s::bigint[]) GROUP BY match_no
    """
    return {no: list(map(int, points)) for no, points in connection.execute(query, [list(numbers)])}


def _latest_deals(connection: Connection, selection: Selection) -> Iterator[TalliedDeal]:
    for matches in latest_matches(connection, selection):
        tallies = defaultdict(list)
        for no, *tally in TALLIES.read(connection, [match.no for match in matches]):
            tallies[no].append(Tally(*tally))
        for match in matches:
            yield from (TalliedDeal(match, tally) for tally in sorted(tallies[match.no], reverse=True))
