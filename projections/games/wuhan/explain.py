"""Why an event is legal or not, line by line."""

from msgspec.structs import asdict

from events.games.wuhan.types import Claimed, Discarded, Drew, KongDeclared, Won, WuhanDealt, WuhanMove
from events.languages import Language
from events.model.types import Event, MatchStarted
from projections.games.catalogue import Catalogue
from projections.games.game import Line
from projections.games.wuhan.checks import moment_fault
from projections.games.wuhan.deal import LAST_ROUND, RED_DISCARDED, REPLACED, Deal
from projections.games.wuhan.explain_score import debt_lines
from projections.games.wuhan.scoring import OPENINGS, Win, price
from projections.games.wuhan.settlements import DealSettlement
from projections.games.wuhan.showdown import winning_hand
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.tiles import in_order
from projections.games.wuhan.view import seat_waits
from projections.games.wuhan.wins import as_read
from projections.games.wuhan.words import WORDS

# The rules whose options the first line of a match doesn't give.
VARIANTS = ("W3", "W10", "W14", "W26", "W27", "W28", "W29", "W30", "W31", "W32", "H3", "H4", "H5")


def explain(table: WuhanTable, event: Event, language: Language) -> list[Line]:
    """Apply `event`, and say what it was and what, if anything, was wrong with it."""
    if isinstance(event, MatchStarted):
        variants = [line for rule in VARIANTS for line in WORDS.option_lines(table.options, rule, language)]
        return [WORDS.line("started", language, "W18", "W22", "W24", **asdict(table.options)), *variants]
    if not isinstance(event, WuhanDealt | WuhanMove):
        return WORDS.explain_shared(table, event, language)
    deal = table.current
    # What the event is about to change.
    hands = (
        [in_order(hand) if s not in deal.unknown else None for s, hand in enumerate(deal.hands)]
        if deal
        else []
    )
    wall = list(deal.wall or ()) if deal else []
    wild_kong = deal is not None and isinstance(event, Drew) and deal.may_replace_wild(event.seat)
    before = deal.multipliers(table.options) if deal else []

    table.apply(event)
    found = WORDS.finding_lines(table, event, language)
    finding = table.findings[-1] if found else None
    if isinstance(event, WuhanDealt):
        return found + (_dealt(table.current, table.deal, language) if table.current else [])
    if deal is None or (finding and finding.code == "out_of_place"):
        return found
    if isinstance(event, Won):
        told = _false_win(deal, event.seat, table, language) if found else _won(table, event, language)
        return found + told + WORDS.last_deal_lines(table, language)
    if not isinstance(event, Drew | Discarded | Claimed | KongDeclared):
        return [WORDS.line("exhausted", language, "W10", "W3"), *WORDS.last_deal_lines(table, language)]

    seat, code = event.seat, finding and finding.code
    lines = found if code in ("illegal_claim", "illegal_kong") else [*found, _move(deal, event, language)]
    if wild_kong:
        lines.append(WORDS.line("wild_kong_read", language, "W8"))
    if code == "wrong_draw" and wall:
        lines.append(WORDS.line("wall_had", language, *found[0].rules, tile=wall[-(deal.phase == REPLACED)]))
    if code == "not_held" and hands[seat] is not None:
        lines.append(WORDS.line("held", language, *found[0].rules, seat=seat, tiles=hands[seat]))
    now = deal.multipliers(table.options)[seat].value
    if now != before[seat].value:
        lines.append(WORDS.line("multiplier_now", language, "W18", seat=seat, value=now))
    return lines


def _dealt(deal: Deal, number: int, language: Language) -> list[Line]:
    lines = [
        WORDS.line("dealt", language, "W1", "W3", "W4", deal=number, dealer=deal.dealer),
        WORDS.line("wild_is", language, "W2", indicator=deal.indicator, wild=deal.wild),
    ]
    if deal.reds[1:]:
        lines.append(WORDS.line("reds_are", language, "W26", reds=deal.reds[1:]))
    return lines


def _move(deal: Deal, event: Drew | Discarded | Claimed | KongDeclared, language: Language) -> Line:
    """A move that `deal` has just taken."""
    seat = event.seat
    if isinstance(event, Claimed):
        meld = deal.melds[seat][-1]
        facts = {"giver": meld.giver, "tile": meld.claimed, "meld": meld.kind, "tiles": meld.tiles}
        cited = ("W5", "W7") if meld.kind == "kong" else ("W5",)
        return WORDS.line(
            "claimed", language, *cited, seat=seat, number=deal.tallies[seat][OPENINGS], **facts
        )
    if isinstance(event, KongDeclared):
        key, rules = f"kong_{event.kind}", ["W7", "W9"] if event.kind == "added" else ["W7"]
    elif isinstance(event, Drew):
        draws = {REPLACED: ("replaced", ["W7"]), LAST_ROUND: ("drew_last", ["W10"])}
        key, rules = draws.get(deal.phase, ("drew", ["W4"]))
    elif event.tile in deal.reds:
        key, rules = "discarded_red" if deal.phase == RED_DISCARDED else "discarded_red_late", ["W8"]
    else:
        key, rules = ("discarded_wild", ["W6", "W8"]) if event.tile == deal.wild else ("discarded", ["W4"])
    if event.tile in deal.reds[1:] and not isinstance(event, Drew):
        rules.append("W26")
    left = max(deal.left, 0)
    return WORDS.line(key, language, *rules, seat=seat, tile=event.tile, left=left, number=deal.last_draws)


def _false_win(deal: Deal, seat: int, table: WuhanTable, language: Language) -> list[Line]:
    """The hand that could not win, and what it could have won on."""
    if seat in deal.unknown:
        return []
    settlement = table.settlements[-1]
    if isinstance(settlement, DealSettlement) and settlement.showdown:
        win = price(settlement.showdown, table.options)
        return reading_lines(WORDS, win, language) + debt_lines(win, language)
    if moment_fault(deal, seat):
        lines = [WORDS.line("held", language, "W11", seat=seat, tiles=in_order(deal.hands[seat]))]
    else:
        tiles = in_order(winning_hand(deal, seat))
        lines = [WORDS.line("judged_hand", language, "W12", "W13", tiles=tiles, wild=deal.wild)]
    if deal.melds[seat]:
        lines.append(WORDS.line("melded", language, "W11", melds=deal.melds[seat]))
    if waiting := seat_waits(deal, seat, table.options):
        lines.append(WORDS.line("waiting", language, "W12", seat=seat, tiles=waiting))
    return lines


def _won(table: WuhanTable, event: Won, language: Language) -> list[Line]:
    settlement = table.settlements[-1]
    win = settlement.win if isinstance(settlement, DealSettlement) else None
    if win is None:
        return [WORDS.line("won_unjudged", language, "W11", seat=event.seat)]
    showdown = win.showdown
    if "robbed_kong" in win.reading.patterns:
        key, rule = "won_by_robbing", "W9"
    else:
        key, rule = "won_by_draw" if showdown.giver is None else "won_on_discard", "W4"
    facts = {"seat": showdown.seat, "giver": showdown.giver, "tile": showdown.hand.split()[-1]}
    return [WORDS.line(key, language, rule, "W11", **facts), *reading_lines(WORDS, win, language)]


def reading_lines(words: Catalogue, win: Win, language: Language) -> list[Line]:
    """The hand as it was read, and its patterns."""
    hand, melds, wild = win.showdown.hand.split(), win.showdown.melds, win.showdown.wild
    lines = [words.line("melded", language, "W11", melds=melds)]
    if groups := as_read(hand, melds, wild, win.reading):
        lines.append(words.line("read_as", language, "W12", "W17", groups=groups))
    else:
        lines.append(words.line("read_shapeless", language, "W15", "W17", tiles=in_order(hand)))
    wilds = hand.count(wild)
    key = "soft" if not win.reading.hard else "hard_face_value" if wilds else "hard_no_wild"
    lines.append(words.line(key, language, "W13", wild=wild, wilds=wilds))
    patterns = [words.line(pattern, language, "W15") for pattern in win.reading.patterns]
    return lines + (patterns or [words.line("small", language, "W14")])
