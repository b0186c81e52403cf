"""Whether a seat could have made a move in Wuhan Mahjong, and what would have come of it."""

from collections.abc import Iterator
from typing import Any

from events.games.wuhan.tiles import RED, TILES
from events.games.wuhan.types import Claimed, Discarded, Drew, KongDeclared, Won
from events.languages import Language, Sentence
from events.model.types import Event
from projections.games.game import Line
from projections.games.table import Table
from projections.games.what_if import Question, WhatIf, refusal_of, unclear
from projections.games.wuhan.deal import DISCARDED, LAST_ROUND, RED_DISCARDED, REPLACED, Deal
from projections.games.wuhan.explain import reading_lines
from projections.games.wuhan.settlements import DealSettlement
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.tiles import COPIES
from projections.games.wuhan.words.what_if import SUPPOSED

CLAIMS = ("chow", "pung", "kong")
KONGS = {f"{kind}_kong": kind for kind in ("concealed", "added", "red", "wild")}

NOT_A_TILE = Sentence(
    "{!r} is not a tile: write 1m to 9m, 1p to 9p, 1s to 9s, or one of ESWNCFP.",
    "{!r} 不是麻将牌：请写 1m 至 9m、1p 至 9p、1s 至 9s，或 ESWNCFP 之一。",
)
NO_MOVE = Sentence(
    "Give no tiles for a win, one for a discard, two or three for a claim, or four alike.",
    "问胡牌不用填牌；问出牌填一张，问吃、碰、明杠填两到三张，问暗杠或蓄杠填四张相同的牌。",
)
NO_TILES = Sentence(
    "A win takes no tiles: it is on the tile in play.", "问胡牌不用填牌：胡的就是当时的那张牌。"
)
ONE_TILE = Sentence("Give the one tile of this move.", "请填这步操作的那一张牌。")
OWN_TILES = Sentence("Give the two or three tiles from the hand.", "请填从手里拿出的两到三张牌。")


class WuhanWhatIf(WhatIf):
    moves = dict.fromkeys(("win", "draw", "discard", *CLAIMS, *KONGS), False)

    def move_meant(self, table: Table, question: Question) -> str:
        assert isinstance(table, WuhanTable)
        deal, seat, tiles = table.current, question.seat, question.pieces
        alike = len(set(tiles)) == 1
        if len(tiles) < 2:
            return "discard" if tiles else "win"
        if len(tiles) == 2:
            return "pung" if alike else "chow"
        if len(tiles) == 3:
            return "chow" if not alike and _last_discard(deal) in tiles else "kong"
        if len(tiles) > COPIES or not alike:
            raise unclear("cards", NO_MOVE)
        if deal and deal.pung_of(seat, tiles[0]) is not None:
            return "added_kong"
        return "kong" if _last_discard(deal) == tiles[0] else "concealed_kong"

    def event_for(self, table: Table, move: str, question: Question) -> dict[str, Any]:
        assert isinstance(table, WuhanTable)
        deal, seat, tiles = table.current, question.seat, list(question.pieces)
        for tile in tiles:
            if tile not in TILES:
                raise unclear("cards", NOT_A_TILE.fill(tile))
        if move == "win":
            if tiles:
                raise unclear("cards", NO_TILES)
            return {"type": "won", "seat": seat}
        if move in CLAIMS:
            return {"type": "claimed", "seat": seat, "meld": move, "tiles": _own(move, tiles, deal)}
        tiles = tiles or _unnamed(move, seat, deal)
        if len(set(tiles)) != 1 or len(tiles) > (COPIES if move in ("concealed_kong", "added_kong") else 1):
            raise unclear("cards", ONE_TILE)
        if move in KONGS:
            return {"type": "kong_declared", "seat": seat, "kind": KONGS[move], "tile": tiles[0]}
        return {"type": "drew" if move == "draw" else "discarded", "seat": seat, "tile": tiles[0]}

    def suppose(self, table: Table, event: Event, language: Language) -> Iterator[Line]:
        assert isinstance(table, WuhanTable)
        assert isinstance(event, Drew | Discarded | Claimed | KongDeclared | Won)
        deal, seat = table.current, event.seat
        before = deal.multipliers(table.options)[seat] if deal else None
        table.apply(event)
        if refusal := refusal_of(table, event):
            yield Line(SUPPOSED.word(refusal, language), (refusal.rule,))
            return
        assert deal is not None
        if isinstance(event, Won):
            yield from _win(table, deal, seat, language)
            return
        yield _move(deal, event, language)
        if seat in deal.unknown and not isinstance(event, Drew):
            yield SUPPOSED.line("hand_unknown", language, "W1", seat=seat)
        if (after := deal.multipliers(table.options)[seat]) != before:
            yield SUPPOSED.line("would_multiply", language, "W18", seat=seat, value=after.value)


def _last_discard(deal: Deal | None) -> str | None:
    return deal.tile if deal and deal.phase in (DISCARDED, RED_DISCARDED) else None


def _own(meld: str, tiles: list[str], deal: Deal | None) -> list[str]:
    """The tiles from the hand. The asker may name the whole meld, or for a pung or a kong nothing."""
    discard, size = _last_discard(deal), 3 if meld == "kong" else 2
    if not tiles and meld != "chow":
        return [discard or RED] * size
    if len(tiles) == size + 1 and discard in tiles:
        tiles.remove(discard)
    if not 2 <= len(tiles) <= COPIES:
        raise unclear("cards", OWN_TILES)
    return tiles


def _unnamed(move: str, seat: int, deal: Deal | None) -> list[str]:
    """The tile of a move that needs none named. Where the move is out of place, any will do."""
    if move not in ("draw", "red_kong", "wild_kong"):
        return []
    if deal is None:
        return [RED]
    if move == "wild_kong":
        return [deal.wild]
    if move == "red_kong":
        return [next((red for red in deal.reds if red in deal.hands[seat]), RED)]
    if deal.wall:
        ordinary = deal.phase in (DISCARDED, LAST_ROUND) and not deal.may_replace_wild(seat)
        return [deal.wall[0 if ordinary else -1]]
    return [min(deal.seen, key=deal.seen.__getitem__) if deal.seen else RED]


def _move(deal: Deal, event: Drew | Discarded | Claimed | KongDeclared, language: Language) -> Line:
    """A move that `deal` has just taken."""
    if isinstance(event, Claimed):
        meld = deal.melds[event.seat][-1]
        facts = {"giver": meld.giver, "tile": meld.claimed, "meld": meld.kind, "tiles": meld.tiles}
        rules = ("W5", "W7") if meld.kind == "kong" else ("W5",)
        return SUPPOSED.line("could_claim", language, *rules, seat=event.seat, **facts)
    if isinstance(event, KongDeclared):
        key, rule = f"could_kong_{event.kind}", "W7"
    elif isinstance(event, Drew):
        draws = {REPLACED: ("could_replace", "W7"), LAST_ROUND: ("could_draw_last", "W10")}
        key, rule = draws.get(deal.phase, ("could_draw", "W4"))
    elif deal.phase == RED_DISCARDED:
        key, rule = "could_discard_red", "W8"
    else:
        key, rule = "could_discard", "W8" if event.tile in (deal.wild, *deal.reds) else "W4"
    return SUPPOSED.line(key, language, rule, seat=event.seat, tile=event.tile)


def _win(table: WuhanTable, deal: Deal, seat: int, language: Language) -> Iterator[Line]:
    settlement = table.settlements[-1]
    assert isinstance(settlement, DealSettlement)
    facts = {"seat": seat, "giver": deal.mover, "tile": deal.tile}
    win = settlement.win
    if win is None:
        key = "could_win_unpriced" if settlement.showdown else "might_win"
        yield SUPPOSED.line(key, language, "W11", **facts)
        return
    if "robbed_kong" in win.reading.patterns:
        key, rule = "could_rob", "W9"
    else:
        key, rule = "could_win_by_draw" if seat == deal.mover else "could_win_on_discard", "W4"
    yield SUPPOSED.line(key, language, rule, "W11", **facts)
    yield from reading_lines(SUPPOSED, win, language)
    yield SUPPOSED.line("would_pay", language, settlement.rule, points=settlement.points)


WHAT_IF = WuhanWhatIf()
