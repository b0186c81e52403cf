"""How often the checks on fair play name an honest player, and how many deals they need to find a cheat.

`python -m tests.benchmarks.fair_play` plays seeded rooms, tallies them with no database, and prints the
tables of docs/collusion.md and docs/fairness.md.
"""

import time
from collections import Counter
from itertools import takewhile
from types import SimpleNamespace

import click
import msgspec

from events.games import GAME_NAMES
from events.model.decode import decode_stored
from projections.fair_play.collusion import judging as collusion
from projections.fair_play.collusion.counts import TalliedDeal
from projections.fair_play.collusion.tally import tally_deals
from projections.fair_play.deals import judging as dealing
from projections.fair_play.deals.sample import SampledDeal, luck_by_deal
from projections.games import game_named
from projections.games.cast import BIASES, Cast, signals_of
from projections.games.simulator import hall

DEALS_IN_A_MATCH = 4
# Honest rooms take these in turn, as players and deals: from a closed table of four upwards.
HONEST_ROOMS = ((4, 200), (8, 150), (8, 200), (12, 250), (16, 250))
# One long-lived room in every so many, since a false alarm that comes of a wrong model grows with the deals.
LONG_EVERY, LONG_DEALS = 25, 1500
PLAYERS = 12
GIVER, TAKER = "player-1", "player-2"
SHARED_DEALS = (10, 20, 40, 60, 100, 200, 400, 800, 1200)
BIASED_DEALS = (25, 50, 100, 200)


def played(game, seed, cast, players=PLAYERS):
    """Endless matches of one room, each as its `match_started` and its other events."""
    for match in hall(seed, [game], rooms=1, players=players, deals=DEALS_IN_A_MATCH, options={}, cast=cast):
        started, *events = decode_stored(map(msgspec.json.encode, match.events))
        yield started, events


def tallies(started, events):
    match = SimpleNamespace(match=started.match, game=started.game, players=list(started.players))
    table = game_named(started.game).table(started)
    return [TalliedDeal(match, tally) for tally in tally_deals(started.game, table, events)]


def lucks(started, events):
    table = game_named(started.game).table(started)
    return [
        SampledDeal(started.game, started.players, luck) for luck in luck_by_deal(started.game, table, events)
    ]


def honest_room(game, seed, players, deals):
    """The verdicts on its pairs and on its dealing."""
    tallied, sampled, matches = [], [], played(game, seed, Cast(), players)
    while len(tallied) < deals:
        match = next(matches)
        tallied += tallies(*match)
        sampled += lucks(*match)
    return collusion.judge(tallied), dealing.judge(sampled)


def cheating_room(game, seed, signal, rate):
    """The first of `SHARED_DEALS` at which the pair is named, and whether any other pair is by then."""
    tallied, shared, matches = [], 0, played(game, seed, Cast((signal,), rate))
    for wanted in SHARED_DEALS:
        while shared < wanted:
            started, events = next(matches)
            deals = tallies(started, events)
            tallied += deals
            seats = [started.players.index(player) for player in (GIVER, TAKER) if player in started.players]
            if len(seats) == 2 and (seats[1] - seats[0]) % 4 in signals_of(game)[signal]:
                shared += len(deals)
        results = takewhile(lambda result: result.suspicious, collusion.judge(tallied).results)
        named = {(result.giver, result.taker, result.signal) for result in results}
        if (GIVER, TAKER, signal) in named:
            return wanted, any({giver, taker} != {GIVER, TAKER} for giver, taker, _ in named)
    return None, False


def biased_room(game, seed, bias):
    """The first of `BIASED_DEALS` at which the room is unusual. Its four players sit in every deal."""
    sampled, matches = [], played(game, seed, Cast(bias=bias), players=4)
    for wanted in BIASED_DEALS:
        while len(sampled) < wanted:
            sampled += lucks(*next(matches))
        if dealing.judge(sampled[:wanted]).verdict == "unusual":
            return wanted
    return None


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def found_by(firsts, steps):
    return [sum(first is not None and first <= step for first in firsts) for step in steps]


@click.command()
@click.option("--honest", default=100, show_default=True, help="Honest rooms of each game.")
@click.option("--planted", default=10, show_default=True, help="Rooms for each cheat and each bias.")
@click.option("--seed", default=1000, show_default=True, help="The first room's.")
def main(honest, planted, seed):
    print_row("game", "honest rooms", "deals", "a pair named", "least p", "dealing unusual")
    for game in GAME_NAMES:
        counts, least = Counter(deals=0, named=0, unusual=0), 1.0
        for room in range(honest):
            players, deals = HONEST_ROOMS[(room + room // LONG_EVERY) % len(HONEST_ROOMS)]
            is_long = room % LONG_EVERY == LONG_EVERY - 1
            pairs, hands = honest_room(game, seed + room, players, LONG_DEALS if is_long else deals)
            counts.update(
                deals=pairs.deals, named=pairs.verdict == "suspicious", unusual=hands.verdict == "unusual"
            )
            least = min(least, pairs.results[0].p_value)
        print_row(game, honest, f"{counts['deals']:,}", counts["named"], f"{least:.2g}", counts["unusual"])
    seeds = range(seed, seed + planted)
    print_row(f"found, of {planted}, by shared deals", "rate", *SHARED_DEALS, "another pair named")
    for game in GAME_NAMES:
        for signal in signals_of(game):
            for rate in 1.0, 0.5:
                firsts, others = zip(
                    *(cheating_room(game, room, signal, rate) for room in seeds), strict=True
                )
                print_row(signal, rate, *found_by(firsts, SHARED_DEALS), sum(others))
    print_row(f"found, of {planted}, by deals", "bias", *BIASED_DEALS)
    for game in GAME_NAMES:
        for bias in BIASES:
            print_row(game, bias, *found_by([biased_room(game, room, bias) for room in seeds], BIASED_DEALS))
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
