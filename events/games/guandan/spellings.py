"""Guandan's cards, words and headers as people write them."""

import re
from typing import Any

from events.files.spelling import (
    Ambiguous,
    Spellings,
    embedded,
    hands_of,
    list_of,
    number,
    object_of,
    options_in,
    pieces_of,
    plain,
    word,
)
from events.games.guandan.cards import BIG_JOKER, LEVELS, SMALL_JOKER
from events.games.guandan.options import Options
from events.languages import Sentence

_SUITS = {
    "S": "S ♠ ♤ 黑桃",
    "H": "H ♥ ♡ ❤ 红桃 红心 紅桃 紅心",
    "C": "C ♣ ♧ 梅花 草花",
    "D": "D ♦ ♢ 方块 方片 方塊",
}
_LEVELS = {level: level for level in LEVELS} | {"10": "T"}
_JOKERS = {SMALL_JOKER: "SB 小王 小鬼 SMALLJOKER BLACKJOKER", BIG_JOKER: "HR 大王 大鬼 BIGJOKER REDJOKER"}
_CARDS = {
    name: suit + level
    for suit, signs in _SUITS.items()
    for sign in signs.split()
    for figure, level in _LEVELS.items()
    for name in (sign + figure, figure + sign)
} | {name: joker for joker, names in _JOKERS.items() for name in names.split()}
_LENGTHS = sorted(set(map(len, _CARDS)), reverse=True)
# BJ is the big joker to some and the black one, which is small, to others.
_SOME_JOKER = ("JOKER", "BJ", "王", "🃏")


def _split(text: str) -> list[str] | None:
    if text in _SOME_JOKER:
        raise Ambiguous(
            Sentence(
                f"{text} may be either joker: write SB or 小王 for the small one, HR or 大王 for the big",
                f"{text} 分不清大小王：小王请写 SB 或 小王，大王请写 HR 或 大王",
            )
        )
    cards, at = [], 0
    while at < len(text):
        name = next((name for size in _LENGTHS if (name := text[at : at + size]) in _CARDS), None)
        if name is None:
            return None
        cards.append(_CARDS[name])
        at += len(name)
    return cards


_card, _listed_cards = pieces_of(_split)
_joker_rank = word(B="小王", R="大王")
_kind = word(
    single="单张",
    pair="对子",
    triple="三张 三同张",
    full_house="三带二",
    straight="顺子",
    tube="三连对",
    plate="钢板",
    bomb="炸弹",
    straight_flush="同花顺",
    joker_bomb="四王 天王炸",
)


def _cards(value: Any) -> Any:
    if isinstance(value, str):
        value = re.sub(r"(?i)\b(small|big|black|red) joker", r"\1joker", value)
        value = re.sub(r"(?<![^\s,，、])(\w[桃心花块片塊]) (?=[2-9TJQKA1])", r"\1", value)
    return _listed_cards(value)


def _level(value: Any) -> Any:
    written = number(value)
    return _LEVELS.get(plain(str(written)).upper(), value) if isinstance(written, str | int) else value


def _rank(value: Any) -> Any:
    return _joker_rank(_level(value))


_claim_object = object_of(kind=_kind, rank=_rank)


def _claim(value: Any) -> Any:
    """Also `pair 5`, or a kind alone."""
    value = embedded(value)
    if not isinstance(value, str) or "=" in value or ":" in value:
        return _claim_object(value)
    ranked = re.fullmatch(r"(.*\S)[ ,]+(\w|10|[大小]王)", plain(value)[:100])
    return _claim_object({"kind": ranked[1], "rank": ranked[2]} if ranked else {"kind": value})


_numbers = list_of(number)

SPELLINGS = Spellings(
    names=["掼蛋"],
    types={
        "tribute_paid": ["进贡"],
        "tribute_returned": ["还贡", "回贡"],
        "tribute_refused": ["抗贡"],
        "played": ["出牌"],
        "passed": ["过", "过牌", "不出", "不要"],
    },
    fields={
        "cards": _cards,
        "as": _claim,
        "to": number,
        "card": _card,
        "seats": _numbers,
        "hands": hands_of(_cards),
        "level": _level,
        "shown": _card,
        "levels": list_of(_level),
        "order": _numbers,
        "options": options_in(Options, goal=_level),
        "start": object_of(
            levels=list_of(_level), order=_numbers, firsts=_numbers, lasts=_numbers, failures=_numbers
        ),
    },
    headers={
        "cards": ["出牌", "出的牌"],
        "as": ["牌型"],
        "to": ["接收座位", "给"],
        "card": ["贡牌"],
        "seats": ["抗贡座位"],
        "hands": ["手牌"],
        "level": ["级牌", "级数"],
        "shown": ["明牌", "亮牌"],
        "levels": ["双方级数"],
        "order": ["名次", "出完顺序"],
        "start": ["起始状态"],
    },
)
