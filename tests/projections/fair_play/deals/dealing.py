"""Matches that are dealt and dissolved at once, from a shuffle that is fair unless it is told to favour."""

from events.games.guandan.cards import CARDS
from events.games.wuhan.tiles import TILES

PRIZED = {"guandan": ("SB", "HR"), "wuhan": ("C",)}


def dealt(game, random, favoured=None):
    """A favoured seat gets the better of two hands."""
    if game == "guandan":
        pack = random.sample(sorted(CARDS) * 2, 108)
        hands, more = [pack[seat::4] for seat in range(4)], {}
    else:
        pack = random.sample(sorted(TILES) * 4, 53 + 1)
        hands, more = [pack[:52][seat::4] for seat in range(4)], {"indicator": pack[53]}
    if favoured is not None:
        other = favoured ^ 1
        pair = sorted((hands[favoured], hands[other]), key=lambda hand: sum(map(hand.count, PRIZED[game])))
        hands[other], hands[favoured] = pair
    if game == "wuhan":
        more["dealer"] = random.randrange(4)
        hands[more["dealer"]].append(pack[52])
    return {"type": "dealt", "hands": hands, **more}


def match_of_deals(match, game, players, deals, *, room="r1", at="2026-03-01T12:00:00Z", closed=True):
    started = {"type": "match_started", "game": game, "room": room, "players": list(players), "at": at}
    bodies = [started, *deals, *[{"type": "match_ended"}] * closed]
    return [{"match": match, "seq": seq, **body} for seq, body in enumerate(bodies, 1)]
