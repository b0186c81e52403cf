"""The closed deals of stored matches, which are all that the checks on fair play may read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from events.model.limits import MAX_SEQ
from events.model.types import Event
from events.store.database import Connection
from events.store.matches import StoredMatch, matches_numbered
from events.store.selection import Selection
from projections.replay.closed_deals import closed_through
from projections.replay.sections import DEALT_TYPES

MATCHES_PER_READ = 100


def latest_matches(connection: Connection, selection: Selection) -> Iterator[list[StoredMatch]]:
    """Pages of the selected matches, the latest first. Voided and expired ones are left out."""
    condition, values = replace(selection, player=None, expired=False).where()
    values["player"] = selection.player
    tables, time, number = "matches", "started_at", "no"
    if selection.player is not None:
        # The player's own index gives the order, however long their history is.
        own = "SELECT started_at AS sat_at, match_no AS sat_in FROM seats WHERE player = %(player)s"
        tables, time, number = f"({own}) AS own JOIN matches ON no = sat_in", "sat_at", "sat_in"
    if selection.rooms is not None and len(selection.rooms) == 1:
        # Only equality lets the room's index give the order.
        condition += " AND room = (%(rooms)s::text[])[1]"
    beyond = "true"
    while True:
        query = f"""
            SELECT {time}, no FROM {tables}
            WHERE {condition} AND {beyond}
              AND (SELECT voided FROM units WHERE match_no = no ORDER BY seq LIMIT 1) IS NOT TRUE
            ORDER BY {time} DESC, {number} DESC LIMIT {MATCHES_PER_READ}
        """
        rows = connection.execute(query, values).fetchall()
        if not rows:
            return
        found = matches_numbered(connection, [no for _, no in rows])
        yield sorted(found, key=lambda match: (match.started_at, match.no), reverse=True)
        beyond = f"({time}, {number}) < (%(time)s, %(no)s)"
        values |= {"time": rows[-1][0], "no": rows[-1][1]}


def closed_seqs(connection: Connection, matches: Sequence[StoredMatch], *, for_good: bool) -> dict[int, int]:
    """For each match, the `seq` up to which its deals are closed. One that is set aside has none.

    Ask before reading the events: a deal that closes in between would otherwise be read in part.
    A server may play on in a deal after a finding ended it, and the match with it. That opens the deal
    again for a viewer, but not `for_good`: a tally that is stored stays.
    """
    query = """
        SELECT match_no, CASE WHEN error IS NOT NULL THEN 1
                              WHEN ended AND (%s OR verdict = 'clean') THEN %s
                              WHEN verdict = 'clean' THEN verified_through END
        FROM progress LEFT JOIN summaries USING (match_no) WHERE match_no = ANY(%s::bigint[])
    """
    rows = connection.execute(query, [for_good, MAX_SEQ, [match.no for match in matches]])
    known: dict[int, int | None] = dict(rows.fetchall())
    return {match.no: known.get(match.no) or closed_through(connection, match) for match in matches}


def cut_at_deals(events: Sequence[Event], closed: int) -> Iterator[tuple[Sequence[Event], bool]]:
    """The events in stretches, as far as the first open deal, and whether each begins with a `dealt`."""
    deals = {place for place, event in enumerate(events) if type(event) in DEALT_TYPES}
    for begin, end in pairwise(sorted({0, *deals, len(events)})):
        if events[begin].seq > closed:
            return
        yield events[begin:end], begin in deals
