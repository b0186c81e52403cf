"""The findings that a play's cards can get, each beside its rule (G1, G4 to G12)."""

from collections import Counter
from collections.abc import Sequence

from events.games.guandan.types import Played
from projections.games.guandan.combinations import Readings
from projections.games.guandan.hands import HAND_SIZE, Hands
from projections.games.guandan.unchecked import CARDS_AFTER, unchecked_line
from projections.games.table import Table


def not_held(table: Table, event: Played, hands: Hands) -> None:
    hand = hands.cards(event.seat)
    if hand is None:
        table.find(
            event, "not_held", "G1", "too_many_cards", count=len(event.cards), left=hands.sizes[event.seat]
        )
    else:
        missing = list((Counter(event.cards) - Counter(hand)).elements())
        table.find(event, "not_held", "G1", "not_held", cards=missing[:HAND_SIZE])
        table.unchecked.append(unchecked_line(table.deal, [event.seat], CARDS_AFTER.fill(event.seq)))


def not_a_combination(table: Table, event: Played, wild: str, max_bomb: int) -> None:
    rule, reason = why_no_reading(event.cards, wild)
    table.find(event, "not_a_combination", rule, reason, cards=list(event.cards[:HAND_SIZE]), most=max_bomb)


def wrong_claim(table: Table, event: Played, readings: Readings, wild: str) -> Readings:
    """Gives the readings that the play keeps: all of them."""
    assert event.claim is not None
    claim = {"kind": event.claim.kind, "rank": event.claim.rank, "size": None}
    facts = {"cards": list(event.cards), "claim": claim, "readings": [r.shown() for r in readings]}
    if event.claim.rank in ("B", "R") and wild in event.cards:
        table.find(event, "wrong_claim", "G4", "wild_claimed_as_joker", **facts)
    else:
        table.find(event, "wrong_claim", "G12", "wrong_claim", **facts)
    return readings


def does_not_beat(table: Table, event: Played, readings: Readings, to_beat: Readings, last: int) -> Readings:
    """Gives the readings that replace the table's: all of them."""
    facts = {"readings": [r.shown() for r in readings], "table": [r.shown() for r in to_beat]}
    table.find(event, "does_not_beat", "G11", "does_not_beat", last=last, **facts)
    return readings


def why_no_reading(cards: Sequence[str], wild: str) -> tuple[str, str]:
    """The rule that cards with no reading come nearest to, and the sentence for it."""
    ranks = [card[1] for card in cards if card != wild]
    jokers = set(ranks) & {"B", "R"}
    if jokers and wild in cards:
        return "G4", "wild_as_joker"
    if len(cards) <= 3:
        return "G5", "mixed_jokers" if set(ranks) == {"B", "R"} else "not_a_set"
    if len(set(ranks)) <= 1 and not jokers:
        return "G10", "bomb_too_long"
    if len(cards) not in (5, 6):
        return "G8", "not_a_bomb"
    if len(cards) == 5 and len(set(ranks)) < len(ranks):
        return "G6", "not_a_full_house"
    return "G7", "not_a_run"
