import gzip
import io
import json
import os
from contextlib import closing
from itertools import chain, zip_longest

import pytest

from events.files import shares
from events.files.readers import ReadOptions
from events.model.malformed import Malformed
from events.refusals import Conflict, Forbidden, Invalid
from events.store import importing, lots, spool
from events.store.database import Database
from events.store.exporting import Cursor, export_lines
from events.store.importing import import_batches
from events.store.selection import Selection
from tests.records import batch_of, lines_of, matches_of, rows, send, written


@pytest.fixture(autouse=True)
def small_lots(monkeypatch):
    monkeypatch.setattr(lots, "MATCHES_PER_LOT", 2)
    monkeypatch.setattr(spool, "HELD_BYTES", 20_000)


@pytest.fixture(scope="module")
def matches():
    return matches_of(7, deals=1)


def batches(events, size=97):
    return [batch_of(events[start : start + size]) for start in range(0, len(events), size)]


def stored_lines(database):
    return sorted(export_lines(database, Selection()))


def test_interleaved_reversed_and_repeated_input_is_stored_once(database, matches):
    events = [event for event in chain(*zip_longest(*matches)) if event][::-1]
    first = import_batches(database, batches(events + events[:50]))
    again = import_batches(database, batches(events))
    assert (first.stored, first.repeated, again.stored, again.repeated) == (len(events), 50, 0, len(events))
    assert stored_lines(database) == sorted(lines_of(events))


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda events: [*events, events[-1] | {"seq": 0}], Malformed),
        (lambda events: [*events, events[3] | {"meta": {"other": 1}}], Malformed),
        (lambda events: [*events, events[0] | {"seq": 9999}], Malformed),
        (lambda events: [*events, events[3] | {"match": "never-started"}], Conflict),
    ],
)
def test_a_problem_at_the_very_end_keeps_all_of_it_out(database, matches, spoil, refusal):
    with pytest.raises(refusal):
        import_batches(database, batches(spoil(list(chain(*matches)))))
    assert rows(database, "SELECT count(*) FROM matches") == [(0,)]


def test_a_conflict_with_the_store_is_found_before_anything_is_committed(database, matches):
    send(database, [matches[-1][0], matches[-1][2] | {"meta": {"other": 1}}])
    with pytest.raises(Conflict, match="meta"):
        import_batches(database, batches(list(chain(*matches))))
    assert len(stored_lines(database)) == 2


def test_a_room_that_the_key_lacks_is_found_before_anything_is_committed(database, matches):
    events = [*chain(*matches), matches[0][0] | {"match": "last", "room": "private"}]
    with pytest.raises(Forbidden):
        import_batches(database, batches(events), rooms=[match[0]["room"] for match in matches])
    assert stored_lines(database) == []


def test_bad_matches_are_set_aside_whole_and_the_rest_taken(database, matches):
    bad = [*matches[2][:5], matches[2][5] | {"colour": "red"}, *matches[2][6:]]
    good = [*chain(*matches[:2], *matches[3:])]
    rejects = io.BytesIO()
    imported = import_batches(database, batches(bad + good), rejects=rejects)
    assert imported.set_aside == [bad[0]["match"]]
    assert [problem.field for problem in imported.rejected] == ["colour"]
    assert sorted(rejects.getvalue().splitlines()) == sorted(lines_of(bad))
    assert stored_lines(database) == sorted(lines_of(good))


def test_a_foreign_deal_that_is_known_is_skipped_though_its_hands_differ(database, matches):
    views = [batch_of([event | {"meta": {"seat": seat}} for event in matches[0]]) for seat in range(3)]
    for view in views:
        view.foreign = True
    assert import_batches(database, views[:2]).stored == len(matches[0])
    assert import_batches(database, views[2:]).stored == 0
    assert stored_lines(database) == sorted(views[0].lines)


def test_new_matches_get_no_rows_and_keep_what_follows_their_end_or_a_gap(database, matches):
    noted = {"match": matches[0][0]["match"], "seq": len(matches[0]) + 1, "type": "noted", "what": "late"}
    events = [*matches[0], *matches[1][:5], *matches[1][9:], *matches[2][::-1], noted]
    assert import_batches(database, batches(events)).stored == len(events)
    assert rows(database, "SELECT (SELECT count(*) FROM events), count(*) FROM packs") == [(0, 3)]
    assert rows(database, "SELECT sum(last - first + 1) FROM unsealed") == [(len(events),)]
    filled = import_batches(database, batches(matches[1]))
    assert (filled.stored, filled.repeated) == (4, len(matches[1]) - 4)
    assert stored_lines(database) == sorted(lines_of(events + matches[1][5:9]))


def test_a_match_that_another_writer_opens_after_the_check_is_compared(database, matches):
    def meanwhile(done, total):
        if not rows(database, "SELECT seq FROM events"):
            send(database, matches[-1][:3])

    events = list(chain(*matches))
    imported = import_batches(database, batches(events), progress=meanwhile)
    assert (imported.stored, imported.repeated) == (len(events) - 3, 3)
    assert stored_lines(database) == sorted(lines_of(events))


def test_a_lot_that_fails_ends_the_import_and_leaves_only_whole_matches(database, matches):
    def meanwhile(done, total):
        if not rows(database, "SELECT seq FROM events"):
            send(database, [matches[4][0] | {"meta": {"other": 1}}])

    with pytest.raises(Conflict, match="meta"):
        import_batches(database, batches(list(chain(*matches))), progress=meanwhile)
    stored = set(stored_lines(database))
    assert all(len({line in stored for line in lines_of(match)}) == 1 for match in matches)


SPOILERS = {
    "nothing": lambda events: [],
    "a repeat": lambda events: events[:30],
    "a malformed line": lambda events: [events[20] | {"seq": 0}],
    "two events at one seq": lambda events: [event | {"meta": {"other": 1}} for event in events[15:20]],
    "no start": lambda events: [events[20] | {"match": "never-started"}],
}


@pytest.mark.parametrize("spoiler", SPOILERS)
@pytest.mark.parametrize("rejecting", [False, True])
def test_any_number_of_jobs_gives_the_same(new_database, matches, tmp_path, monkeypatch, spoiler, rejecting):
    monkeypatch.setattr(shares, "SHARED_FROM_BYTES", 0)
    log = [event for event in chain(*zip_longest(*matches[:4])) if event]
    later = lines_of([*chain(*matches[4:]), *SPOILERS[spoiler](log)])
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"\n".join([*later, b""])))
    paths = [str(written(tmp_path / "a.jsonl", log)), str(tmp_path / "b.gz")]
    stage = importing.stage
    monkeypatch.setattr(
        importing, "stage", lambda *args: (tmp_path / f"{os.getpid()}.pid").touch() or stage(*args)
    )

    def outcome(jobs):
        rejects = io.BytesIO() if rejecting else None
        with new_database() as url, closing(Database(url)) as database:
            send(database, matches[5][:7])
            try:
                with shares.Input(paths, ReadOptions(), print) as source:
                    result = import_batches(database, source, jobs=jobs, rejects=rejects)
            except (Malformed, Conflict) as refusal:
                result = str(refusal)
            numbers = rows(database, "SELECT no, match FROM matches ORDER BY no")
            return result, rejects and rejects.getvalue(), numbers, list(export_lines(database, Selection()))

    alone = outcome(1)
    assert outcome(3) == alone
    assert isinstance(alone[0], str) == (spoiler not in ("nothing", "a repeat") and not rejecting)
    assert spoiler == "a malformed line" or len(list(tmp_path.glob("*.pid"))) == 4


def test_an_export_resumes_after_any_event(database, matches):
    import_batches(database, batches(list(chain(*matches))))
    whole = list(export_lines(database, Selection()))
    for cut in 1, len(whole) // 2, len(whole):
        cursor = Cursor.parse(str(Cursor.at(whole[cut - 1])))
        assert list(export_lines(database, Selection(), cursor)) == whole[cut:]


def test_an_export_takes_only_the_selected_matches(database, matches):
    import_batches(database, batches(list(chain(*matches))))
    start = matches[0][0]
    selection = Selection(rooms=[start["room"]], game=start["game"], player=start["players"][2])
    exported = {json.loads(line)["match"] for line in export_lines(database, selection)}
    assert exported == {
        first["match"]
        for first, *_ in matches
        if (first["room"], first["game"]) == (start["room"], start["game"])
        and start["players"][2] in first["players"]
    }


@pytest.mark.parametrize("text", ["", "m", ":3", "m:", "m:x", "m:" + "9" * 30])
def test_a_bad_cursor_is_refused(text):
    with pytest.raises(Invalid, match="MATCH:SEQ"):
        Cursor.parse(text)
