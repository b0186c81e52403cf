"""A match in brief: who played, where each deal begins, what it paid and what was found in it."""

from collections.abc import Iterator
from typing import Any

from events.languages import Language
from events.model.limits import MAX_SEQ
from events.model.option_forms import worded_options
from events.model.types import Noted
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games import game_named
from projections.games.sentences import NOTES
from projections.games.table import NO_POINTS, StrayPayment
from projections.ledger.rooms import time_zone
from projections.matches import put_right
from projections.matches.names import names_of
from projections.replay.closed_deals import closed_through
from projections.replay.sections import Section
from projections.replay.stored import bookmarks_before, read_records, replay_of, stretch_at


def heading(connection: Connection, match: StoredMatch, language: Language) -> dict[str, Any]:
    """Who played, when, under which options, and what has been done about the match since."""
    stretch, names = stretch_at(connection, match), names_of(connection, match.players)
    stretch.table.replay(stretch.events)
    options = game_named(match.game).options(stretch.started)
    done = put_right.of_matches(connection, [match.no])
    return ({"put_right": done[match.no]} if done else {}) | {
        "game": match.game,
        "players": match.players,
        "names": [names.get(player) for player in match.players],
        "started_at": match.started_at,
        "time_zone": time_zone(connection, match.room).key,
        "options": options,
        "worded_options": worded_options(match.game, options, language),
        "ended": stretch.table.ended,
    }


def deals_after(
    connection: Connection,
    match: StoredMatch,
    after: int,
    limit: int,
    *,
    after_end: bool,
    closed_only: bool = False,
) -> list[dict[str, Any]]:
    """Up to `limit` deals that begin later than `after`.

    They are replayed from the events, so the list is whole even where the workers are behind.
    Each `dealt` after the match's end is an item if `after_end`, and otherwise part of the last deal.
    """
    closed = closed_through(connection, match)
    through = closed if closed_only else MAX_SEQ
    query = """
        SELECT seq FROM deals WHERE match_no = %(no)s AND seq > %(after)s AND (%(apart)s OR NOT after_end)
          AND (SELECT rules_version FROM summaries WHERE match_no = %(no)s) = %(version)s
        ORDER BY seq OFFSET %(limit)s LIMIT 1
    """
    wanted = {"no": match.no, "after": after, "version": game_named(match.game).rules_version, "limit": limit}
    [beyond] = connection.execute(query, wanted | {"apart": after_end}).fetchone() or [MAX_SEQ + 1]
    bookmarks = bookmarks_before(connection, [match], {match.no: min(after, through)})
    record = read_records(connection, bookmarks, min(beyond - 1, through))[match.no]
    replay = replay_of(record, bookmarks[match.no])
    parts: list[list[Section]] = []
    # All are played first, since a deal's `settled` may come in the next.
    for section in replay.sections():
        if section.bookmark.loose.over_by is not None and not after_end:
            if parts:
                parts[-1].append(section)
        elif len(parts) == limit:
            break
        elif section.bookmark.seq > after:
            parts.append([section])
    deals = [_brief(sections, replay.table.strays, closed) for sections in parts]
    paid = (each for deal in deals for each in deal["settlements"] + deal["strays"])
    put_right.note_on_settlements(connection, match.no, paid)
    put_right.note_on_findings(connection, ((match.no, each) for deal in deals for each in deal["findings"]))
    return deals


def stray_report(stray: StrayPayment) -> dict[str, Any]:
    """A stray payment (H8) in the shape of a settlement: nothing is due, and the server paid all the same."""
    return {"deal": stray.deal, "seq": stray.seq, "points": NO_POINTS, "paid": stray.points, "stray": True}


def _brief(sections: list[Section], strays: list[StrayPayment], closed: int) -> dict[str, Any]:
    first, through = sections[0], sections[-1].end - 1
    here = (stray for stray in strays if first.bookmark.seq <= stray.seq <= through)
    return {
        "deal": first.deal,
        "seq": first.bookmark.seq,
        "through": through,
        "open": through > closed,
        "after_end": first.bookmark.loose.over_by is not None,
        "settlements": [settlement.report() for each in sections for settlement in each.settlements],
        "strays": [stray_report(stray) for stray in here if any(stray.points)],
        "findings": [{"seq": found.seq, "code": found.code} for each in sections for found in each.findings],
        "notes": [note for each in sections for note in _notes(each)],
    }


def _notes(section: Section) -> Iterator[dict[str, Any]]:
    """Timeouts, auto-play and disconnections, which outlast the deal in which they are noted."""
    for event in section.events:
        if isinstance(event, Noted) and event.what in NOTES:
            yield {"seq": event.seq, "seat": event.seat, "what": event.what}
