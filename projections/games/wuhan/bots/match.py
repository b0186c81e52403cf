"""Bots playing a whole match: its options, its deals, the server's results and how it ends."""

from random import Random
from typing import Any

from msgspec import convert

from events.games.wuhan.types import WuhanOptions
from events.model.types import SEATS, PlayerQuit
from projections.games.game import Plan, Script
from projections.games.wuhan.bots.play import Play
from projections.games.wuhan.deal import NEXT_SEAT
from projections.games.wuhan.options import options_in_force
from projections.games.wuhan.table import WuhanTable

# The share of matches that set each option, and the values that they pick from.
HOUSE_RULES: dict[str, tuple[float, tuple[Any, ...]]] = {
    "scoring": (0.6, ("kaikou", "koukou", "koukou")),
    "stake": (0.2, (1, 2, 5)),
    "cap": (0.2, (100, 200, 500)),
    "golden": (0.1, (500, 600, 800)),
    "quit_penalty": (0.1, (100, 300, 600)),
    "kong_tiles": (0.4, ("red", "red_green", "skins")),
    "wild_kong": (0.2, (2, 4, 4)),
    "small_win_wilds": (0.15, (0, 1, 2, 3, 4)),
    "big_win_wilds": (0.15, (0, 1, 2, 3, 4)),
    "next_dealer": (0.3, ("rotate", "winner", "winner")),
    "dead_tiles": (0.2, (0, 6, 10, 14, 20)),
}
# The share of deals that are cut short, of results that the server logs, and of matches that a player leaves.
CUT_SHORT = 0.03
SETTLED = 0.9
LEFT = 0.1
WHOLE_DEAL = 1000


def play_match(random: Random, plan: Plan) -> Script:
    chosen = dict(plan.options) if plan.options is not None else _house_rules(random)
    options = options_in_force(convert(chosen, WuhanOptions))
    events: list[dict[str, Any]] = [{"type": "match_started", "game": "wuhan"}]
    if chosen:
        events[0]["options"] = chosen
    log_wall = random.random() < 0.5
    # Anyone may deal first, so a wrong dealer needs a second deal.
    first_faulty = 2 if plan.fault == "wrong_dealer" else 1
    deals = max(plan.deals, first_faulty)
    faulty_deal = random.randint(first_faulty, deals) if plan.fault else 0
    fault_at = None
    table = WuhanTable(options)
    for number in range(1, deals + 1):
        fault = plan.fault if number == faulty_deal else None
        cut_short = plan.interruptions and number > faulty_deal and random.random() < CUT_SHORT
        play = _play_deal(table, random, fault, log_wall, random.randrange(40) if cut_short else WHOLE_DEAL)
        table = play.table
        if play.fault_at is not None:
            fault_at = len(events) + play.fault_at
        events += play.log
        if table.in_deal:
            events += _quit(table, random) if random.random() < 0.6 else [{"type": "match_ended"}]
            return Script(events, fault_at)
        if fault == "wrong_settlement":
            fault_at = len(events)
        if fault or random.random() < SETTLED:
            events.append({"type": "settled", "points": _paid(play, fault, random)})
    leaves = plan.interruptions and random.random() < LEFT
    return Script(events + (_quit(table, random) if leaves else [{"type": "match_ended"}]), fault_at)


def _house_rules(random: Random) -> dict[str, Any]:
    return {
        name: random.choice(values)
        for name, (share, values) in HOUSE_RULES.items()
        if random.random() < share
    }


def _play_deal(table: WuhanTable, random: Random, fault: str | None, log_wall: bool, most_moves: int) -> Play:
    """Play the next deal on a copy of `table`, again if need be, until it has room for `fault`."""
    dealer = random.randrange(4) if table.next_dealer is None else table.next_dealer
    if fault == "wrong_dealer":
        dealer = NEXT_SEAT[dealer]
    while True:
        play = Play(WuhanTable(table.options, table.carry()), random, dealer, fault, log_wall=log_wall)
        play.run(most_moves)
        if play.fault is None or (fault == "wrong_settlement" and play.deal.winner is not None):
            return play


def _paid(play: Play, fault: str | None, random: Random) -> list[int]:
    """What the server pays for the deal just played."""
    points = list(play.table.settlements[-1].points)
    if fault == "wrong_settlement" and play.deal.winner is not None:
        payer = random.choice([seat for seat in SEATS if points[seat] < 0])
        points[play.deal.winner] -= points[payer]
        points[payer] *= 2
    elif fault == "false_win":
        share = 8 * play.table.options.stake
        points = [3 * share if seat == play.log[-1]["seat"] else -share for seat in SEATS]
    return points


def _quit(table: WuhanTable, random: Random) -> list[dict[str, Any]]:
    seat = random.randrange(4)
    table.apply(PlayerQuit(match="", seq=0, seat=seat))
    return [
        {"type": "player_quit", "seat": seat},
        {"type": "settled", "points": list(table.settlements[-1].points)},
    ]
