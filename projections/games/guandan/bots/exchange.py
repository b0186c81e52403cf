"""The bots' tribute. It is worked out apart from the fold's, so that each tests the other."""

from events.games.guandan.cards import BIG_JOKER
from events.model.types import SEATS
from projections.games.guandan.bots.draft import Draft
from projections.games.guandan.combinations import Ranking
from projections.games.guandan.scoring import last_seats
from projections.games.guandan.tribute import is_low, must_return_low


def exchange(draft: Draft, ranking: Ranking, hands: list[list[str]], order: tuple[int, ...]) -> int:
    """Pay and return the tribute, or refuse it, and give the seat that leads."""
    random, first = draft.random, order[0]
    payers = list(last_seats(order))
    if sum(hands[seat].count(BIG_JOKER) for seat in payers) == 2:
        if draft.logs_refusals:
            draft.write("tribute_refused", seats=[seat for seat in payers if BIG_JOKER in hands[seat]])
        return first

    def strength(card: str) -> int:
        return -1 if card == ranking.wild else ranking.strength[card[1]]

    cards = {seat: max(hands[seat], key=strength) for seat in payers}
    random.shuffle(payers)
    receivers, leader = pair_up(draft, first, {seat: strength(cards[seat]) for seat in payers})
    for seat in payers:
        if draft.plants("wrong_tribute"):
            cards[seat] = random.choice(
                [card for card in hands[seat] if strength(card) < strength(cards[seat])]
            )
        hand_over(draft, "tribute_paid", hands, seat, receivers[seat], cards[seat])
    for payer in payers:
        seat = receivers[payer]
        low = [card for card in hands[seat] if is_low(card, ranking.level)]
        ranks = [card[1] for card in hands[seat]]
        card = min(low or hands[seat], key=lambda card: (ranks.count(card[1]), strength(card)))
        if draft.plants("wrong_return"):
            if must_return_low(draft.options, seat, payer) and low:
                card = cards[payer] if cards[payer] not in low else card
            if card in low or not low:
                payer = random.choice([other for other in SEATS if other not in (seat, payer)])
        hand_over(draft, "tribute_returned", hands, seat, payer, card)
    return leader


def pair_up(draft: Draft, first: int, strengths: dict[int, int]) -> tuple[dict[int, int], int]:
    """Each payer's receiver, and who leads (G17, G18)."""
    payers, variant = list(strengths), draft.options.double_tribute
    if len(payers) == 1:
        return {payers[0]: first}, payers[0]
    equal = len(set(strengths.values())) == 1
    if variant != "any":
        payers.sort(key=lambda seat: -strengths[seat])
    if variant == "by_seat" or (variant == "by_size_then_seat" and equal):
        return {seat: (seat - 1) % 4 for seat in payers}, (first + 1) % 4 if equal else payers[0]
    leader = draft.random.choice(payers) if equal or variant == "any" else payers[0]
    return {payers[0]: first, payers[1]: first ^ 2}, leader


def hand_over(draft: Draft, type_: str, hands: list[list[str]], seat: int, to: int, card: str) -> None:
    hands[seat].remove(card)
    hands[to].append(card)
    draft.write(type_, seat=seat, to=to, card=card)
