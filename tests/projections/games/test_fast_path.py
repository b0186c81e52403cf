"""A fast path runs only under the options that it lists, and agrees with the plain way."""

import gzip
from collections import defaultdict

import pytest

from events.games import GAME_NAMES
from events.games.guandan.options import Options
from events.model.decode import decode_stored
from projections.games import game_named
from projections.games.fast_path import ANY_VALUE, runs_under
from projections.games.guandan import table as guandan_table
from tests.projections.games.guandan.seated import Seated


def test_an_option_or_a_value_that_is_not_listed_turns_the_fast_path_off():
    may_run = runs_under({"max_bomb": ANY_VALUE, "return_card": ("any", "low")})
    assert may_run(Options(max_bomb=8, return_card="low", stake=5))
    assert not may_run(Options(return_card="low_to_partner"))
    assert not may_run(Options(passes="implied"))


def test_a_table_whose_fast_path_is_off_takes_every_move_the_plain_way(monkeypatch):
    seated = Seated()
    seated.finish(0, 2)
    monkeypatch.setattr(guandan_table, "fast_path_knows", lambda options: False)
    monkeypatch.delattr(guandan_table, "take_plain_moves")
    table = game_named("guandan").table(seated.started)
    table.replay(seated.events)
    assert table.totals == [4, -4, 4, -4]


def matches_in(path):
    matches = defaultdict(dict)
    for event in decode_stored(gzip.decompress(path.read_bytes()).splitlines()):
        matches[event.match][event.seq] = event
    return [[events[seq] for seq in sorted(events)] for events in matches.values()]


def outcome(table):
    return table.findings, table.settlements, table.strays, table.unchecked, table.view()


@pytest.mark.parametrize("name", GAME_NAMES)
def test_both_ways_agree_on_every_case_set(shared, name):
    game, compared = game_named(name), 0
    for path in [*shared.glob(f"*/{name}/**/*.jsonl.gz"), *shared.glob(f"halls/unknown/{name}-*.jsonl.gz")]:
        for started, *events in matches_in(path):
            fast, plain = game.table(started), game.table(started)
            fast.replay(events)
            for event in events:
                plain.apply(event)
            assert outcome(fast) == outcome(plain), (path, started.match)
            compared += 1
    assert compared > 1000
