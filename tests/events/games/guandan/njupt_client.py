"""Simulated matches, written out as a client of the NJUPT contest's server would have printed them."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache

from events.model.decode import decode_lines
from projections.games.game import Plan
from projections.games.simulator import simulate
from projections.replay.verifier import verify

OPTIONS = {"preset": "competition", "double_tribute": "by_seat"}
KINDS = {
    "single": "Single",
    "pair": "Pair",
    "triple": "Trips",
    "full_house": "ThreeWithTwo",
    "straight": "Straight",
    "tube": "ThreePair",
    "plate": "TwoTrips",
    "bomb": "Bomb",
    "straight_flush": "StraightFlush",
}
RUN_LENGTHS = {"straight": 5, "straight_flush": 5, "tube": 3, "plate": 2}
ACE_TO_ACE = "A23456789TJQKA"


@dataclass(frozen=True)
class SimulatedDeal:
    hands: list
    level: str
    # Both teams' levels before the deal.
    levels: list
    moves: list
    # What the rules give for the deal, in the match that it came from.
    settlement: dict
    ends_game: bool

    def has(self, type):
        return sum(move["type"] == type for move in self.moves)


@cache
def simulated_deals(number, deals=30):
    """The deals of one legal game. The protocol names every play, so the bots must have, too."""
    for seed in range(number * 1000, (number + 1) * 1000):
        probe = simulate("guandan", seed, Plan(1, OPTIONS, interruptions=False)).events
        if all("as" in event for event in probe if event["type"] == "played"):
            events = simulate("guandan", seed, Plan(deals, OPTIONS, interruptions=False)).events
            if all("as" in event for event in events if event["type"] == "played") and all(
                None not in event["hands"] for event in events if event["type"] == "dealt"
            ):
                return _cut_into_deals(events)
    raise AssertionError("the bots never name all their plays")


def _cut_into_deals(events):
    (report,) = verify([decode_lines([json.dumps(event).encode() for event in events], None, 1)])
    assert report["verdict"] == "clean"
    starts = [event for event in events if event["type"] == "dealt"]
    deals, levels, owner = [], ["2", "2"], 0
    for dealt, settlement in zip(starts, report["settlements"], strict=True):
        moves = [event for event in events[dealt["seq"] : settlement["seq"]] if event["type"] != "noted"]
        passed_ace = 10 in settlement["points"]
        deals.append(SimulatedDeal(dealt["hands"], levels[owner], levels, moves, settlement, passed_ace))
        levels, owner = list(settlement["levels"]), settlement["order"][0] % 2
    return deals


def _action(move):
    if move["type"] == "passed":
        return ["PASS", "PASS", "PASS"]
    kind, rank = move["as"]["kind"], move["as"].get("rank")
    if kind == "joker_bomb":
        return ["Bomb", "JOKER", move["cards"]]
    if kind in RUN_LENGTHS:
        rank = ACE_TO_ACE[ACE_TO_ACE.rindex(rank) - RUN_LENGTHS[kind] + 1]
    return [KINDS[kind], rank, move["cards"]]


def messages(deal, seat, quote=repr):
    """What the server sends one seat in one deal."""
    hands = [Counter(hand) for hand in deal.hands]
    ranks = {"selfRank": deal.levels[seat % 2], "oppoRank": deal.levels[1 - seat % 2], "curRank": deal.level}
    yield {"type": "notify", "handCards": deal.hands[seat], "stage": "beginning", "myPos": seat}
    for stage, type in (("tribute", "tribute_paid"), ("back", "tribute_returned")):
        result = [[move["seat"], move["to"], move["card"]] for move in deal.moves if move["type"] == type]
        for giver, taker, card in result:
            hands[giver][card] -= 1
            hands[taker][card] += 1
            if giver == seat:
                yield {"type": "act", **ranks, "stage": stage, "curPos": -1, "curAction": None}
        if result:
            yield {"type": "notify", "stage": stage, "result": result}
    if deal.levels != ["2", "2"] and not deal.has("tribute_paid"):
        holders = [holder for holder in range(4) if "HR" in deal.hands[holder]]
        yield {"type": "notify", "stage": "anti-tribute", "antiNum": len(holders), "antiPos": holders}
    last = {"curPos": -1, "curAction": quote([None, None, None])}
    for move in deal.moves:
        if move["type"] in ("played", "passed"):
            if move["seat"] == seat:
                held = list(hands[seat].elements())
                yield {"type": "act", "handCards": held, **ranks, "stage": "play", **last, "actionList": []}
            last = {"curPos": move["seat"], "curAction": quote(_action(move))}
            hands[move["seat"]].subtract(move.get("cards", []))
            yield {"type": "notify", "stage": "play", **last}
    losers = [loser for loser in range(4) if loser not in deal.settlement["order"]]
    yield {
        "type": "notify",
        "stage": "episodeOver",
        "curRank": deal.level,
        "order": [*deal.settlement["order"], *losers],
        "restCards": [[loser, list(hands[loser].elements())] for loser in losers],
    }
    if deal.ends_game:
        yield {"type": "notify", "stage": "gameOver", "curTimes": 1, "settingTimes": 2}


def printed(messages, indent=2):
    return "".join(
        f"[玩家] 收到 {{消息}}: {json.dumps(message, indent=indent)}\n"
        + '[玩家] Sent response: {"actIndex": 0}\n' * (message["type"] == "act")
        for message in messages
    )


def capture(deals, seat, quote=repr, indent=2):
    return printed((message for deal in deals for message in messages(deal, seat, quote)), indent)
