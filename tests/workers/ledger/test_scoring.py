from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from itertools import chain, count, islice, pairwise
from random import Random

import pytest

from events.games import GAME_NAMES
from events.store.database import Database
from events.store.matches import lock_matches
from projections.ledger import book
from projections.ledger.accounts import balance_of
from projections.ledger.decisions import read_decision
from tests.records import (
    audit_of,
    entries,
    figures,
    match_of,
    matches_of,
    overpaid,
    paid_late,
    paid_twice,
    report_of,
    rows,
    score_all,
    send,
    send_and_score,
)
from workers.jobs.check import check_projections
from workers.ledger import scoring
from workers.queue import backlog, work


def status(database):
    with database.connection() as connection:
        return backlog.status(connection)


def first_paid(events):
    return next(event for event in events if event["type"] == "settled" and any(event.get("points", ())))


def test_the_audit_is_the_report_and_due_is_its_totals(database):
    matches = matches_of(40, faulty=0.5)
    send(database, list(chain(*matches)))
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda _: [scoring.score_next(database, 3) for _ in range(20)], range(3)))
    score_all(database)
    due = dict.fromkeys(chain(*(events[0]["players"] for events in matches)), 0)
    for events in matches:
        report = report_of(events)
        assert audit_of(database, report["match"]) == report | {"verified_through": len(events)}
        for player, points in zip(events[0]["players"], report["totals"], strict=True):
            due[player] += points
    with database.connection() as connection:
        assert {player: balance_of(connection, player)[1] for player in due} == due
    assert list(check_projections(database)) == []


@pytest.mark.parametrize("piece", [1, 37])
def test_a_match_that_comes_in_pieces_gets_the_same_entries_and_audit(database, new_database, piece):
    matches = matches_of(4, seed=piece, deals=2, faulty=1) + matches_of(2, faulty=1, fault="wrong_settlement")
    send_and_score(database, list(chain(*matches)))
    with new_database() as url, closing(Database(url)) as live:
        for start in range(0, max(map(len, matches)), piece):
            send_and_score(live, [event for events in matches for event in events[start : start + piece]])
        assert entries(live) == entries(database)
        for events in matches:
            assert audit_of(live, events[0]["match"]) == audit_of(database, events[0]["match"])
        assert list(check_projections(live)) == []


def test_events_in_any_order_get_the_same_entries(database, new_database):
    starts, rest = [], []
    for events in matches_of(6, faulty=0.5):
        starts.append(events[0])
        rest += events[1:]
    send_and_score(database, starts + rest)
    Random(1).shuffle(rest)
    with new_database() as url, closing(Database(url)) as shuffled:
        for piece in starts, *(rest[start : start + 200] for start in range(0, len(rest), 200)):
            send_and_score(shuffled, piece)
        assert entries(shuffled) == entries(database) != []


def test_replay_stops_at_a_gap_and_goes_on_when_it_is_filled(database):
    events = match_of(match="m")
    send_and_score(database, events[:9] + events[10:])
    report = audit_of(database, "m")
    assert (report["verdict"], report["verified_through"], report["missing_seq"]) == ("incomplete", 9, 10)
    with database.connection() as connection:
        assert [row["missing_seq"] for row in backlog.waiting(connection, None, 0, 10)] == [10]
    assert (status(database).waiting, entries(database)) == (1, [])
    send_and_score(database, events[9:10])
    assert (audit_of(database, "m")["verdict"], status(database).waiting) == ("clean", 0)


def test_a_late_settled_posts_the_difference_and_the_house_takes_the_rest(database):
    events = match_of(match="m", players="abcd")
    settled = first_paid(events)
    send_and_score(database, events[: settled["seq"] - 1])
    ruled = entries(database)
    assert {kind for _, _, kind, _, _ in ruled} == {"rules"}
    send_and_score(database, [settled | {"points": [settled["points"][0] - 7, *settled["points"][1:]]}])
    late = [entry[2:] for entry in entries(database) if entry not in ruled]
    assert late == [("server", "a", -7), ("server", None, 7)]
    with database.connection() as connection:
        balance, due = balance_of(connection, "a")
    assert balance == due - 7


def test_a_win_that_cannot_be_judged_waits_for_its_settled(database):
    events = next(
        events
        for events in (match_of("wuhan", seed, deals=1, match="m") for seed in range(99))
        if any(event["type"] == "settled" and any(event.get("points", ())) for event in events)
    )
    events[1] = events[1] | {"wall": ["1m"]}
    settled = first_paid(events)
    send_and_score(database, events[: settled["seq"] - 1])
    assert entries(database) == []
    send_and_score(database, [settled])
    assert sorted((kind, points) for _, _, kind, _, points in entries(database)) == sorted(
        ("rules", points) for points in settled["points"] if points
    )


def test_a_units_time_is_its_last_known_at_else_when_the_match_was_received(database):
    timed = match_of(match="timed", deals=3)
    kept = timed[5]["at"]
    untimed = match_of(match="untimed")
    for event in timed[6:] + untimed:
        del event["at"]
    for start in range(0, len(timed), 50):
        send_and_score(database, timed[start : start + 50])
    send_and_score(database, untimed)
    query = "SELECT DISTINCT at, received_at FROM units JOIN matches ON no = match_no WHERE match = %s"
    [(at, _)] = rows(database, query, "timed")
    assert at == datetime.fromisoformat(kept)
    [(at, received_at)] = rows(database, query, "untimed")
    assert at == received_at


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_live_match_is_replayed_from_its_latest_deal(database, monkeypatch, game):
    events = match_of(game, deals=3)
    last_deal = [event["seq"] for event in events if event["type"] == "dealt"][-1]
    send_and_score(database, events[: last_deal + 3])
    replayed, replay_of = [], scoring.replay_of
    monkeypatch.setattr(
        scoring, "replay_of", lambda lines, mark: replayed.extend(lines) or replay_of(lines, mark)
    )
    send_and_score(database, [events[last_deal + 3]])
    assert last_deal > 20
    assert len(replayed) == 1 + 5


def test_a_match_that_crashes_the_verifier_is_set_aside_and_holds_up_no_other(database, monkeypatch):
    matches = matches_of(5)
    poison, play = matches[2][0]["match"], scoring.play_for_audit
    with monkeypatch.context() as patch:
        patch.setattr(
            scoring, "play_for_audit", lambda m, *a, **k: 1 / 0 if m.match == poison else play(m, *a, **k)
        )
        send_and_score(database, list(chain(*matches)))
    with database.connection() as connection:
        [aside] = backlog.set_aside(connection, None, 0, 10)
        assert (aside["match"], aside["error"]) == (poison, "ZeroDivisionError: division by zero")
        assert rows(database, "SELECT count(*) FROM summaries") == [(4,)]
        assert [(fault.kind, fault.match) for fault in check_projections(database)] == [("unscored", poison)]
        work.retry(connection, aside["no"])
    score_all(database)
    assert (status(database).set_aside, audit_of(database, poison)["verified_through"]) == (
        0,
        len(matches[2]),
    )


def test_a_match_that_kills_its_workers_ends_up_alone_and_then_set_aside(database, monkeypatch):
    matches = matches_of(5)
    poison, play = matches[0][0]["match"], scoring.play_for_audit

    def play_or_die(match, *args, **options):
        if match.match == poison:
            raise SystemExit
        return play(match, *args, **options)

    monkeypatch.setattr(scoring, "play_for_audit", play_or_die)
    monkeypatch.setattr(work, "CLAIM_SECONDS", 0)
    send(database, list(chain(*matches)))
    for _ in range(work.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            score_all(database)
    score_all(database)
    assert (status(database).set_aside, rows(database, "SELECT count(*) FROM summaries")) == (1, [(4,)])


def test_work_that_commits_late_is_not_skipped(database):
    early, late = match_of(match="early"), match_of(match="late")
    send_and_score(database, late)
    with database.transaction() as slow:
        slow.execute("INSERT INTO work (match_no) SELECT no FROM matches")
        slow.execute(
            "INSERT INTO events SELECT no, %s, %s FROM matches",
            [len(late) + 1, b'{"match":"late","seq":%d,"type":"noted","what":"x"}' % (len(late) + 1)],
        )
        send_and_score(database, early)
    score_all(database)
    assert audit_of(database, "late")["verified_through"] == len(late) + 1


def test_scoring_a_match_again_posts_nothing_twice(database):
    send_and_score(database, match_of(fault="wrong_settlement"))
    before = entries(database), rows(database, "SELECT * FROM decisions")
    rows(database, "UPDATE progress SET scored_through = 0")
    rows(database, "INSERT INTO work (match_no) SELECT no FROM matches")
    score_all(database)
    assert (entries(database), rows(database, "SELECT * FROM decisions")) == before


def test_a_move_in_mid_deal_rewrites_no_row_of_the_deal(database):
    events, versions = match_of(deals=1), "SELECT seq, xmin::text FROM deals ORDER BY seq"
    send_and_score(database, events[:10])
    before = rows(database, versions)
    send_and_score(database, events[10:11])
    assert rows(database, versions) == before
    send_and_score(database, events[11:])
    assert rows(database, versions)[-1] != before[-1]


def test_matches_whose_workers_died_go_alone_but_without_a_pause_between_them(database):
    send(database, list(chain(*matches_of(5, deals=1))))
    rows(database, "UPDATE progress SET attempts = %s WHERE match_no < 4", work.SHARED_ATTEMPTS)
    assert scoring.score_next(database) == 5
    assert rows(database, "SELECT (SELECT count(*) FROM work), count(*) FROM summaries") == [(0, 5)]


def test_a_locked_match_with_a_long_queue_holds_up_no_other(database):
    send(database, match_of(match="locked", deals=1))
    rows(database, "INSERT INTO work (match_no) SELECT no FROM matches, generate_series(1, 5000)")
    [(locked,)] = rows(database, "SELECT no FROM matches")
    send(database, events := match_of(match="free", deals=1))
    with database.transaction() as approval:
        lock_matches(approval, [locked])
        assert scoring.score_next(database) == 1
    assert audit_of(database, "free")["verified_through"] == len(events)


def test_work_is_overdue_only_while_it_has_waited_that_long(database):
    send(database, match_of(deals=1))
    with database.connection() as connection:
        assert work.is_overdue(connection, 0)
        assert not work.is_overdue(connection, 3600)
        score_all(database)
        assert not work.is_overdue(connection, 0)


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("slip", [paid_late, paid_twice])
def test_late_and_stray_payments_are_in_the_balance_however_the_match_arrives(database, game, slip):
    def played(match, players):
        return slip(overpaid(match_of(game, 3, deals=2, match=match, players=players))[0])

    whole, live = played("whole", "abcd"), played("live", "efgh")
    send_and_score(database, whole)
    alone = [place for place, event in enumerate(live) if event["type"] in ("dealt", "settled")]
    cuts = sorted({0, *alone, *(place + 1 for place in alone), len(live)})
    for start, end in pairwise(cuts):
        send_and_score(database, live[start:end])
    paid = [sum(event["points"][seat] for event in whole if event["type"] == "settled") for seat in range(4)]
    expected = list(zip(paid, report_of(whole)["totals"], strict=True))
    assert figures(database, "abcd") == figures(database, "efgh") == expected
    query = """
        SELECT seq, kind, seat, points, at FROM entries JOIN matches ON no = match_no
        WHERE match = %s ORDER BY 1, 2, 3
    """
    assert rows(database, query, "whole") == rows(database, query, "live")
    assert list(check_projections(database)) == []


def test_tax_and_fee_are_entries_of_their_own_and_rules_is_the_points_before_them(database):
    options = {"stake": 100, "tax": 50, "table_fee": 3, "gains": [4, 4, 4]}
    events = match_of(deals=1, options=options, players="abcd")
    send_and_score(database, events)
    winner, loser = sorted("ab", key=lambda player: -figures(database, player)[0][0])
    posted = {(player, kind): points for _, _, kind, player, points in entries(database)}
    assert [posted.get((winner, kind)) for kind in ("rules", "tax", "fee")] == [400, -20, -3]
    assert [posted.get((loser, kind)) for kind in ("rules", "tax", "fee")] == [-400, None, -3]
    assert [posted.get((None, kind)) for kind in ("rules", "tax", "fee")] == [None, 40, 12]
    assert figures(database, [winner, loser]) == [(377, 377), (-403, -403)]


def test_a_long_tail_of_findings_is_added_to_without_reading_the_book(database, monkeypatch):
    events = match_of(deals=1, match="m", players="abcd")
    tail = ({"match": "m", "seq": seq, "type": "passed", "seat": 0} for seq in count(len(events) + 1))
    send_and_score(database, events)
    for event in islice(tail, 4):
        send_and_score(database, [event])
    read = []
    monkeypatch.setattr(book, "read_decision", lambda line: read.append(line) or read_decision(line))
    send_and_score(database, [next(tail)])
    assert read == []
    [(balance, due)] = figures(database, "a")
    stray = {"match": "m", "seq": next(tail)["seq"], "type": "settled", "points": [5, -5, 0, 0]}
    send_and_score(database, [stray])
    assert figures(database, "a") == [(balance + 5, due)]
    read.clear()
    send_and_score(database, [stray | {"seq": stray["seq"] + 1}])
    assert (read, figures(database, "a")) == ([], [(balance + 10, due)])
    assert list(check_projections(database)) == []
