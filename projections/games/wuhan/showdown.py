"""A claim to have won, taken from the table to its price."""

from events.model.types import SEATS
from projections.games.wuhan.deal import ADDED_KONG, DISCARDED, LAST_ROUND, REPLACED, Deal, Fault
from projections.games.wuhan.options import Options
from projections.games.wuhan.scoring import OPENINGS, Liability, Product, Win, multiplier, owed
from projections.games.wuhan.wins import Reading, best_reading, waits, why_no_win

OCCASIONS = {REPLACED: ("after_kong",), LAST_ROUND: ("last_round",), ADDED_KONG: ("robbed_kong",)}


def occasion(deal: Deal, seat: int) -> tuple[str, ...]:
    """The pattern, if any, that the moment of a win gives (W15)."""
    if deal.phase == DISCARDED and deal.tallies[seat][OPENINGS] >= 4:
        return ("all_claimed",)
    return OCCASIONS.get(deal.phase, ())


def winning_hand(deal: Deal, seat: int) -> list[str]:
    """The seat's concealed tiles, with the one that it would win on last."""
    return deal.hands[seat] if seat == deal.mover else [*deal.hands[seat], deal.tile]


def read_hand(deal: Deal, seat: int, options: Options) -> Reading | None:
    """How a known hand wins on the tile now in play, if it does (W11 to W17)."""
    hand = winning_hand(deal, seat)
    for red in deal.reds:
        if red in hand:
            return None
    return best_reading(hand, deal.melds[seat], deal.wild, occasion(deal, seat), options)


def hand_fault(deal: Deal, seat: int, options: Options) -> Fault:
    """Why `read_hand` found no win."""
    hand = winning_hand(deal, seat)
    for red in deal.reds:
        if red in hand:
            return "false_win", "W11", "holds_red", {"tile": red}
    rule, reason = why_no_win(hand, deal.melds[seat], deal.wild, occasion(deal, seat))
    limit = options.big_win_wilds if reason == "too_many_wilds_big" else options.small_win_wilds
    return "false_win", rule, reason, {"wilds": hand.count(deal.wild), "limit": limit}


def multipliers(deal: Deal, options: Options) -> tuple[Product, ...]:
    return tuple([multiplier(tuple(tally), options.scoring, options.wild_kong) for tally in deal.tallies])


def price(deal: Deal, seat: int, reading: Reading, options: Options) -> Win | None:
    """The win with all its factors, or None if liability turns on an unknown hand."""
    giver = None if seat == deal.mover else deal.mover
    liability = None
    # W23: the first case that applies decides.
    third = _third_giver(deal, seat) if "one_suit" in reading.patterns else None
    if third is not None:
        liability = Liability(third, "one_suit")
    elif giver is not None and "all_claimed" in reading.patterns:
        if giver in deal.unknown and deal.tallies[giver][OPENINGS]:
            return None
        if not waits(deal.hands[giver], deal.melds[giver], deal.wild, deal.reds, options):
            liability = Liability(giver, "all_claimed")
    elif giver is not None and "robbed_kong" in reading.patterns:
        liability = Liability(giver, "robbed_kong")

    each = multipliers(deal, options)
    own, dealer = each[seat].value, deal.dealer
    debts = [
        None
        if payer == seat
        else owed(reading, own, each[payer].value, giver is None, payer == giver, dealer in (seat, payer))
        for payer in SEATS
    ]
    hand, melds = " ".join(winning_hand(deal, seat)), tuple(deal.melds[seat])
    return Win(seat, giver, hand, melds, deal.wild, reading, each, tuple(debts), liability, options)


def _third_giver(deal: Deal, seat: int) -> int | None:
    """Whose discard made the seat's third opening. Its own, claimed illegally, counts as nobody's."""
    givers = [meld.giver for meld in deal.melds[seat] if meld.giver is not None]
    return givers[2] if len(givers) > 2 and givers[2] != seat else None
