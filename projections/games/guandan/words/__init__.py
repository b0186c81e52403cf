"""Guandan's catalogue of sentences, and how it names cards, combinations and teams."""

from collections.abc import Mapping, Sequence
from typing import Any

from events.languages import Language
from projections.games.guandan.words.findings import FINDINGS
from projections.games.guandan.words.play import PLAY
from projections.games.guandan.words.score import SCORE
from projections.games.words import Catalogue, Sentence, listed, pick, seat_name

SUIT_NAMES = {"S": ("♠", "黑桃"), "H": ("♥", "红桃"), "C": ("♣", "梅花"), "D": ("♦", "方块")}
RANK_NAMES = {"T": ("10", "10"), "B": ("small joker", "小王"), "R": ("big joker", "大王")}
# Each kind alone, and with its rank.
KIND_NAMES: dict[str, tuple[Sentence, Sentence]] = {
    "single": (("a single", "单张"), ("a single {}", "单张{}")),
    "pair": (("a pair", "对子"), ("a pair of {}s", "对{}")),
    "triple": (("a triple", "三同张"), ("a triple of {}s", "三张{}")),
    "full_house": (("a full house", "三带二"), ("a full house of {}s", "三带二（三张{}）")),
    "straight": (("a straight", "顺子"), ("a straight up to {}", "顺子（到{}）")),
    "tube": (("a tube", "三连对"), ("a tube up to {}", "三连对（到{}）")),
    "plate": (("a plate", "钢板"), ("a plate up to {}", "钢板（到{}）")),
    "bomb": (("a bomb", "炸弹"), ("a bomb of {1}{0}s", "炸弹（{1}{0}）")),
    "straight_flush": (("a straight flush", "同花顺"), ("a straight flush up to {}", "同花顺（到{}）")),
    "joker_bomb": (("the joker bomb", "四王"), ("a joker bomb of rank {}", "四王（点数{}）")),
}
BOMB_SIZES = {
    4: ("four ", "四张"),
    5: ("five ", "五张"),
    6: ("six ", "六张"),
    7: ("seven ", "七张"),
    8: ("eight ", "八张"),
    9: ("nine ", "九张"),
    10: ("ten ", "十张"),
}
TEAM_NAMES = (("seats 0 and 2", "0、2号位"), ("seats 1 and 3", "1、3号位"))
PLACES = (("first place", "头游"), ("second place", "二游"), ("third place", "三游"))
# By how many seats pay tribute.
LOSSES = {1: ("came last", "是末游"), 2: ("lost a double-down", "被双下")}
NEEDS = {
    "double_down": ("a double-down", "双下"),
    "partner_not_last": ("a win with the partner not last", "拿到头游且对家不是末游"),
    "any_win": ("any win", "拿到头游"),
}


def rank_name(rank: str, language: Language) -> str:
    return pick(RANK_NAMES.get(rank, (rank, rank)), language)


def one_of(rank: str, language: Language) -> str:
    article = "an " if rank in "8A" else "a "
    return pick((article, ""), language) + rank_name(rank, language)


def card_name(card: str, language: Language) -> str:
    suit = "" if card[1] in "BR" else pick(SUIT_NAMES[card[0]], language)
    return suit + rank_name(card[1], language)


def card_names(cards: Sequence[str], language: Language) -> str:
    # "small joker" has a space of its own.
    gap = ", " if any(card[1] in "BR" for card in cards) else " "
    return pick((gap, "、"), language).join(card_name(card, language) for card in cards)


def stand_in_names(stand_ins: Sequence[str], language: Language) -> str:
    return listed([(one_of if len(name) == 1 else card_name)(name, language) for name in stand_ins], language)


def reading_name(reading: Mapping[str, Any], language: Language) -> str:
    bare, ranked = KIND_NAMES[reading["kind"]]
    if reading["rank"] is None:
        return pick(bare, language)
    size = pick(BOMB_SIZES.get(reading["size"], ("", "")), language)
    return pick(ranked, language).format(rank_name(reading["rank"], language), size)


def level_names(levels: Sequence[str], language: Language) -> str:
    each = pick(("{1} for {0}", "{0}打{1}"), language)
    parts = [
        each.format(pick(TEAM_NAMES[team], language), rank_name(levels[team], language)) for team in (0, 1)
    ]
    return pick((", ", "，"), language).join(parts)


def order_names(order: Sequence[int], language: Language) -> str:
    names = pick((", ", "、"), language).join(seat_name(seat, language) for seat in order)
    return names or pick(("empty", "空的"), language)


def counted(count: int, unit: Sentence, language: Language) -> str:
    return pick((f"{count} {unit[0]}{'' if count == 1 else 's'}", f"{count}{unit[1]}"), language)


WORDS = Catalogue(
    {**FINDINGS, **PLAY, **SCORE},
    {
        "rank": rank_name,
        "one_of": one_of,
        "card": card_name,
        "a_card": lambda card, language: (
            one_of(card[1], language) if card[1] in "BR" else card_name(card, language)
        ),
        "cards": card_names,
        "stand_ins": stand_in_names,
        "reading": reading_name,
        "readings": lambda all_, language: listed(
            [reading_name(r, language) for r in all_], language, either=True
        ),
        "levels": level_names,
        "order": order_names,
        "count": lambda count, language: counted(count, ("card", "张牌"), language),
        "steps": lambda count, language: counted(count, ("level", "级"), language),
        "team": lambda team, language: pick(TEAM_NAMES[team], language),
        "place": lambda place, language: pick(PLACES[place], language),
        "loss": lambda payers, language: pick(LOSSES[len(payers)], language),
        "needs": lambda needs, language: pick(NEEDS[needs], language),
    },
)
