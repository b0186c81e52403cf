"""A replay that begins at a bookmark misses no late payment, and reads no more for a long tail."""

import psycopg
import pytest

from events.games import GAME_NAMES
from events.store.matches import find_match
from projections.replay.closed_deals import closed_through
from projections.replay.frames import Viewpoint, deal_frames
from projections.replay.stored import stretch_at
from tests.records import audit_of, match_of, overpaid, report_of, send_and_score
from tests.service.api.calling import seqs_of
from workers.jobs.check import check_projections


def numbered(events):
    return [event | {"seq": seq} for seq, event in enumerate(events, 1)]


def always_late(events):
    """Each `settled` but the last comes three events into the next deal."""
    events = list(events)
    for seq in seqs_of(events, "settled")[:-1]:
        events.insert(seq + 2, events.pop(seq - 1))
    return numbered(events)


def frames_at(database, seq=None):
    with database.connection() as connection:
        match = find_match(connection, "m")
        closed_through(connection, match)
        return deal_frames(connection, match, stretch_at(connection, match, seq), Viewpoint(), "en")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_late_settled_reaches_the_audit_and_the_frames_of_both_deals(database, game):
    events = always_late(overpaid(match_of(game, 3, 4, match="m"))[0])
    cuts = sorted({*seqs_of(events, "dealt"), *seqs_of(events, "settled"), len(events)})
    for sent in cuts:
        send_and_score(database, events[:sent])
        assert audit_of(database, "m") == report_of(events[:sent]) | {"verified_through": sent}
    assert list(check_projections(database)) == []
    report = report_of(events)
    assert [finding["code"] for finding in report["findings"]] == ["wrong_settlement"]
    for settlement, paid_at in zip(report["settlements"][:-1], seqs_of(events, "settled"), strict=False):
        [own] = frames_at(database, settlement["seq"])["settlements"]
        [late] = (frame for frame in frames_at(database, paid_at)["frames"] if frame["seq"] == paid_at)
        assert own == late["settles"] and own["paid"] == events[paid_at - 1]["points"]


@pytest.fixture
def bytes_read(monkeypatch):
    """How much PostgreSQL has sent back, of any table."""
    sizes, execute = [], psycopg.Cursor.execute

    def counting(cursor, *arguments, **options):
        result = execute(cursor, *arguments, **options).pgresult
        cells = ((row, column) for row in range(result.ntuples) for column in range(result.nfields))
        sizes.append(sum(len(result.get_value(*cell) or b"") for cell in cells))
        return cursor

    monkeypatch.setattr(psycopg.Cursor, "execute", counting)
    return sizes


@pytest.mark.parametrize("tail", ["behind a gap", "after the end"])
def test_an_event_and_a_request_for_frames_cost_the_same_however_long_the_tail_is(database, bytes_read, tail):
    record = match_of(match="m", deals=1)
    deal = record[1 : seqs_of(record, "settled")[0]]
    ending = {"match": "m", "type": "match_ended"}
    events = numbered([record[0], *deal, ending, *deal * 40])
    if tail == "behind a gap":
        del events[20]
    costs, sent = [], 0
    for deals in 4, 39:
        place = (deals + 1) * len(deal) + 10
        # A request for each deal, so that the ledger's decisions pile up. Scoring reads the last decision,
        # which is as large as its request, so the last request is a single event both times.
        for end in [*range(sent + len(deal), place - 1, len(deal)), place - 1, place]:
            send_and_score(database, events[sent:end])
            sent = end
        cost = []
        for step in (
            lambda place=place: send_and_score(database, [events[place]]),
            lambda: frames_at(database),
        ):
            bytes_read.clear()
            step()
            cost.append(sum(bytes_read))
        costs.append(cost)
    (event, frames), (later_event, later_frames) = costs
    assert later_event < 1.1 * event and later_frames < 1.1 * frames, costs
    assert list(check_projections(database)) == []
