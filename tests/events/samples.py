"""One well-formed event of every shape, and a seeded way to spoil them."""

import copy
import json

PLAYERS = ["ann", "bo", "陈", "a/b"]


def event(type, seq=2, match="m", **fields):
    return {"match": match, "seq": seq, "type": type, **fields}


def started(game="guandan", match="m", **fields):
    return event("match_started", 1, match, **{"game": game, "room": "r", "players": PLAYERS, **fields})


def line(fields):
    return json.dumps(fields).encode()


GUANDAN_OPTIONS = {
    "preset": "competition",
    "lead_after_out": "next",
    "gains": [3, 2, 1],
    "streaks": True,
    "goal": "T",
    "pass_needs": "any_win",
    "return_card": "low",
    "double_tribute": "by_seat",
    "tribute": False,
    "passes": "implied",
    "goal_tries": 3,
    "max_bomb": 8,
    "room_kind": "whole_match",
    "pack": 10,
}
HALL_OPTIONS = {"stake": 10, "tax": 50, "tax_from": 5, "table_fee": 3, "deals": 8}
WUHAN_OPTIONS = {
    "scoring": "koukou",
    "stake": 2,
    "cap": 20,
    "golden": 21,
    "quit_penalty": 5,
    "kong_tiles": "skins",
    "wild_kong": 4,
    "small_win_wilds": 0,
    "big_win_wilds": 4,
    "next_dealer": "winner",
    "dead_tiles": 20,
}
START = {
    "levels": ["5", "9"],
    "order": [2, 1, 0],
    "firsts": [0, 0, 2, 0],
    "lasts": [0, 0, 0, 1],
    "failures": [0, 1],
}
SAMPLES = [
    started(),
    started(options=GUANDAN_OPTIONS),
    started(options={"deal_points": [3, 2, 0], "rising": False, **HALL_OPTIONS}),
    started(start=START, sitting="evening/1", server="2.4"),
    started("wuhan", options=WUHAN_OPTIONS),
    event("dealt", hands=[["S2", "HR"], None, [], ["DT"]], level="2", shown="SB", funds=[0, 1, 2, 3]),
    event("dealt", dealer=1, hands=[["1m"], ["E", "C"], [], ["9s"]], indicator="P", wall=["5p"]),
    event("settled", points=[1, -1, 1, -1]),
    event("settled", levels=["4", "2"], order=[0, 1, 3]),
    event("player_quit", seat=3, at="2026-12-24T21:05:00+08:00"),
    event("match_ended", expired=True, meta={"节点": [1, 2.5, None, {"deep": True}]}),
    event("noted", what="timeout", seat=0),
    event("tribute_paid", seat=3, to=0, card="HR"),
    event("tribute_returned", seat=0, to=3, card="C2"),
    event("tribute_refused", seats=[1, 3]),
    event("played", seat=0, cards=["S5", "H5"], **{"as": {"kind": "pair", "rank": "5"}}),
    event("played", seat=0, cards=["SB"], **{"as": {"kind": "joker_bomb"}}),
    event("passed", seat=1),
    event("drew", seat=2, tile="3p"),
    event("discarded", seat=2, tile="N"),
    event("claimed", seat=3, meld="chow", tiles=["1s", "2s"]),
    event("kong_declared", seat=0, kind="red", tile="C"),
    event("won", seat=1),
    event("exhausted"),
]


def nested(depth):
    return json.loads('{"a":' * depth + "1" + "}" * depth)


def _places(value):
    """Every (container, key) inside a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


_NUMBERS = [-1, 0, 1, 2, 3, 4, 5, 7, 8, 10, 11, 20, 21, 299, 300, 2**64, 1.0, 2.0, 0.5, True, False]
_BOUNDS = [sign * (n + over) for n in (10**6, 2 * 10**6, 10**15) for over in (0, 1) for sign in (1, -1)]
_TEXTS = ["", ".", "..", "1", "s2", "B", "a\x00", "a\n", "\x85", "\ud800", "😀" * 128, "x" * 129]
_TIMES = ["2026-12-24T21:05:00", "2026-02-30T00:00:00Z", "1899-12-31T00:00:00Z", "9999-01-01T00:00:00Z"]
_LISTS = [[], [0], [0, 1], [0, 2], [1, 1], [0, 2, 1], [3, 0, 1, 2], [0] * 1000, [0] * 1001, ["S2"] * 1001]
_OBJECTS = [{}, nested(64), nested(65), {"a": float("nan")}, {"\udc00": 1}, {"a": "x" * 70_000}]
_ODD = [None, None, None, "x" * 10_001, *_NUMBERS, *_BOUNDS, *_TEXTS, *_TIMES, *_LISTS, *_OBJECTS]
_KNOWN = [(key, holder[key]) for sample in SAMPLES for holder, key in _places(sample)]
_FIELDS = [(key, value) for key, value in _KNOWN if isinstance(key, str)]


def spoiled(random):
    """A sample with one or two changes, which may or may not leave it well formed."""
    fields = copy.deepcopy(random.choice(SAMPLES))
    for _ in range(random.choice([1, 1, 1, 2])):
        holder, key = random.choice(list(_places(fields)))
        change = random.randrange(8)
        if change == 0:
            del holder[key]
        elif change == 1 and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif change == 1:
            name, value = random.choice(_FIELDS)
            holder[name] = copy.deepcopy(random.choice([value, None]))
        elif change == 2:
            alike = [value for _, value in _KNOWN if type(value) is type(holder[key])]
            holder[key] = copy.deepcopy(random.choice(alike or _ODD))
        elif change == 3 and type(holder[key]) is int:
            holder[key] = random.choice(_NUMBERS + _BOUNDS)
        elif change == 4:
            name, values = random.choice([("at", _TIMES + _TEXTS), ("meta", _OBJECTS)])
            fields[name] = copy.deepcopy(random.choice(values))
        else:
            holder[key] = copy.deepcopy(random.choice(_ODD))
    return fields
