"""Guandan's choices that could be favours: letting an opponent's play stand, and leading to a partner."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from events.games.guandan.types import Passed, Played
from events.languages import Sentence
from events.model.types import SEATS, Event
from projections.games.fair_play import Choice, Favour
from projections.games.guandan.beats import Cost, holding
from projections.games.guandan.combinations import RUNS, SETS, TRUMP_POWER, Reading, Readings
from projections.games.guandan.deal import Deal
from projections.games.guandan.table import GuandanTable

OPPONENTS, PARTNERS = (1, 3), (2,)
LET_STAND, SPARED_BOMB, LED_TO_HAND, LED_TO_SET, LED_TO_KIND = range(5)
FAVOURS = (
    Favour(
        "soft_play",
        "let_stand",
        OPPONENTS,
        Sentence(
            "{giver} could have beaten a play of {taker}'s without a bomb {chances:,} times, "
            "and let it stand {favours:,} times",
            "{giver} 有 {chances:,} 次不用炸弹就能压过 {taker} 的牌，其中 {favours:,} 次选择不出",
        ),
    ),
    Favour(
        "soft_play",
        "spared_bomb",
        OPPONENTS,
        Sentence(
            "{giver} could have beaten a play of {taker}'s only with a bomb {chances:,} times, "
            "and let it stand {favours:,} times",
            "{giver} 有 {chances:,} 次用炸弹才能压过 {taker} 的牌，其中 {favours:,} 次选择不出",
        ),
    ),
    Favour(
        "shared_hands",
        "led_to_hand",
        PARTNERS,
        Sentence(
            "{giver} led {chances:,} times as {taker}'s partner, "
            "and {favours:,} times {taker} held a higher play of the same kind",
            "{giver} 与 {taker} 搭档时首出 {chances:,} 次，"
            "其中 {favours:,} 次 {taker} 手里正好有更大的同型牌",
        ),
    ),
    Favour(
        "shared_hands",
        "led_to_set",
        PARTNERS,
        Sentence(
            "At {chances:,} leads {giver}'s lowest set would not have suited {taker}, though another would; "
            "{favours:,} times the lead was one that {taker} could follow with a whole set",
            "有 {chances:,} 次首出时，{giver} 最小的一手牌不合 {taker} 的牌而另有一手合适，"
            "其中 {favours:,} 次出的正是 {taker} 不用拆牌就能接上的",
        ),
    ),
    Favour(
        "shared_hands",
        "led_to_kind",
        PARTNERS,
        Sentence(
            "{giver} led a single, pair or triple {chances:,} times as {taker}'s partner, "
            "and {favours:,} times it was the kind that {taker} held most of",
            "{giver} 与 {taker} 搭档时首出单张、对子或三张 {chances:,} 次，"
            "其中 {favours:,} 次正是 {taker} 手里最多的牌型",
        ),
    ),
)

# What everyone can see, in bands: the play's kind and height, and the cards that a seat has left.
KIND_BANDS = {"single": 0, "pair": 1, "triple": 2, "full_house": 3} | dict.fromkeys(RUNS, 4)
HEIGHT_BANDS = (3, 8)
SIZE_BANDS = (1, 2, 4, 6, 10, 15, 21)
NEARLY_OUT = 10


def choices_in(table: GuandanTable, events: Sequence[Event]) -> Iterator[Choice]:
    for event in events:
        deal = table.current
        if deal is None or not (type(event) is Played or type(event) is Passed):
            table.apply(event)
            continue
        answering, leads = _answering(deal, event)
        for seat in answering:
            yield from _answer(
                deal, event.seq, seat, passes=leads or seat != event.seat or type(event) is Passed
            )
        hand = deal.held[event.seat]
        table.apply(event)
        # A lead of the last cards is no choice.
        if leads and type(event) is Played and deal.sizes[event.seat] and deal.to_beat:
            yield from _lead(deal, event, _lowest(deal.to_beat), hand)


def _answering(deal: Deal, event: Played | Passed) -> tuple[list[int], bool]:
    """The seats that answer the table at this move, with passes left out (G14), and whether it is a lead."""
    if deal.last is None:
        return [], True
    if not deal.implied:
        return [event.seat] * (event.seat == deal.turn), False
    waiting = deal.yet_to_move()
    if type(event) is Played and event.seat == deal.heir(deal.last):
        # After a seat has gone out, the record doesn't show whether its heir leads or follows.
        return (waiting, True) if event.seat == deal.last else ([], False)
    return waiting[: waiting.index(event.seat) + 1] if event.seat in waiting else [], False


def _answer(deal: Deal, seq: int, seat: int, *, passes: bool) -> Iterator[Choice]:
    hand, last = deal.held[seat], deal.last
    if hand is None or last is None or last % 2 == seat % 2 or not deal.to_beat:
        return
    held = holding(hand, deal.ranking.level)
    play, cost = _lowest(deal.to_beat), max(map(held.follows, deal.to_beat))
    # Whether the giver's partner is still to answer, and whether the taker is a threat.
    seen = 2 * (seat == (last + 1) % 4 and deal.sizes[seat ^ 2] > 0) + (deal.sizes[last] <= NEARLY_OUT)
    if cost:
        situation = ((cost - 1) * 3 + _height(play)) * 3 + min(KIND_BANDS[play.kind], 2)
        yield Choice(seq, LET_STAND, seat, last, passes, 4 * situation + seen)
    elif any(held.bombs(play, deal.options.max_bomb) for play in deal.to_beat):
        height = 3 if play.power >= TRUMP_POWER else _height(play)
        situation = 2 * height + (deal.sizes[seat] <= NEARLY_OUT)
        yield Choice(seq, SPARED_BOMB, seat, last, passes, 4 * situation + seen)


def _lead(deal: Deal, event: Played, play: Reading, own: int | None) -> Iterator[Choice]:
    """How a lead fits each other hand. The opponents' show how well this player's leads fit by chance."""
    if play.power >= TRUMP_POWER:
        return
    cheapest = [] if own is None else holding(own, deal.ranking.level).lowest_sets()
    for seat in SEATS:
        hand, size = deal.held[seat], deal.sizes[seat]
        if seat == event.seat or hand is None or not size:
            continue
        held = holding(hand, deal.ranking.level)
        cost, fits = held.follows(play), []
        if size >= play.size:
            fits.append((LED_TO_HAND, cost != Cost.CANNOT, play))
        if size >= play.size and play.kind not in RUNS:
            # A full house is led for its triple.
            sets = [held.counts.count(cards) for cards in SETS]
            fits.append((LED_TO_KIND, 0 < sets[min(play.size, len(SETS)) - 1] == max(sets), play))
        # Most players lead their lowest set anyway, so a lead that goes out of its way tells most.
        suits = (held.follows(lead) == Cost.NOTHING for lead in cheapest)
        if not next(suits, True) and any(suits):
            fits.append((LED_TO_SET, cost == Cost.NOTHING, cheapest[0]))
        for favour, done, seen in fits:
            band = (KIND_BANDS[seen.kind] * 3 + _height(seen)) * (len(SIZE_BANDS) + 1)
            situation = band + bisect_left(SIZE_BANDS, size)
            yield Choice(event.seq, favour, event.seat, seat, done, situation, seat != event.seat ^ 2)


def _lowest(readings: Readings) -> Reading:
    """Wilds may make one play both a bomb and something less."""
    return min(readings, key=attrgetter("power"))


def _height(play: Reading) -> int:
    return bisect_left(HEIGHT_BANDS, play.power)
