"""What cards, combinations and teams are called, in English and Simplified Chinese."""

from collections.abc import Mapping, Sequence
from typing import Any

from events.languages import COMMA, OR, Language, Sentence, listed, said
from projections.games.catalogue import CLAUSE_COMMA, Wording, seat_name

SUIT_NAMES = {
    "S": Sentence("♠", "黑桃"),
    "H": Sentence("♥", "红桃"),
    "C": Sentence("♣", "梅花"),
    "D": Sentence("♦", "方块"),
}
RANK_NAMES = {
    "T": Sentence("10", "10"),
    "B": Sentence("small joker", "小王"),
    "R": Sentence("big joker", "大王"),
}
# Each kind alone, and with its rank.
KIND_NAMES: dict[str, tuple[Sentence, Sentence]] = {
    "single": (Sentence("a single", "单张"), Sentence("a single {}", "单张{}")),
    "pair": (Sentence("a pair", "对子"), Sentence("a pair of {}s", "对{}")),
    "triple": (Sentence("a triple", "三同张"), Sentence("a triple of {}s", "三张{}")),
    "full_house": (Sentence("a full house", "三带二"), Sentence("a full house of {}s", "三带二（三张{}）")),
    "straight": (Sentence("a straight", "顺子"), Sentence("a straight up to {}", "顺子（到{}）")),
    "tube": (Sentence("a tube", "三连对"), Sentence("a tube up to {}", "三连对（到{}）")),
    "plate": (Sentence("a plate", "钢板"), Sentence("a plate up to {}", "钢板（到{}）")),
    "bomb": (Sentence("a bomb", "炸弹"), Sentence("a bomb of {1}{0}s", "炸弹（{1}{0}）")),
    "straight_flush": (
        Sentence("a straight flush", "同花顺"),
        Sentence("a straight flush up to {}", "同花顺（到{}）"),
    ),
    "joker_bomb": (Sentence("the joker bomb", "四王"), Sentence("a joker bomb of rank {}", "四王（点数{}）")),
}
BOMB_SIZES = {
    4: Sentence("four ", "四张"),
    5: Sentence("five ", "五张"),
    6: Sentence("six ", "六张"),
    7: Sentence("seven ", "七张"),
    8: Sentence("eight ", "八张"),
    9: Sentence("nine ", "九张"),
    10: Sentence("ten ", "十张"),
}
TEAM_NAMES = (Sentence("seats 0 and 2", "0、2号位"), Sentence("seats 1 and 3", "1、3号位"))
PLACES = (Sentence("first place", "头游"), Sentence("second place", "二游"), Sentence("third place", "三游"))
# By how many seats pay tribute.
LOSSES = {1: Sentence("came last", "是末游"), 2: Sentence("lost a double-down", "被双下")}
NEEDS = {
    "double_down": Sentence("a double-down", "双下"),
    "partner_not_last": Sentence("a win with the partner not last", "拿到头游且对家不是末游"),
    "any_win": Sentence("any win", "拿到头游"),
}


def rank_name(rank: str, language: Language) -> str:
    return said(RANK_NAMES.get(rank, rank), language)


def one_of(rank: str, language: Language) -> str:
    article = "an " if rank in "8A" else "a "
    return Sentence(article, "").say(language) + rank_name(rank, language)


def card_name(card: str, language: Language) -> str:
    suit = "" if card[1] in "BR" else SUIT_NAMES[card[0]].say(language)
    return suit + rank_name(card[1], language)


def card_names(cards: Sequence[str], language: Language) -> str:
    # "small joker" has a space of its own.
    gap = ", " if any(card[1] in "BR" for card in cards) else " "
    return Sentence(gap, "、").say(language).join(card_name(card, language) for card in cards)


def stand_in_names(stand_ins: Sequence[str], language: Language) -> str:
    return listed([(one_of if len(name) == 1 else card_name)(name, language) for name in stand_ins]).say(
        language
    )


def reading_name(reading: Mapping[str, Any], language: Language) -> str:
    bare, ranked = KIND_NAMES[reading["kind"]]
    if reading["rank"] is None:
        return bare.say(language)
    size = said(BOMB_SIZES.get(reading["size"], ""), language)
    return ranked.say(language).format(rank_name(reading["rank"], language), size)


def level_names(levels: Sequence[str], language: Language) -> str:
    each = Sentence("{1} for {0}", "{0}打{1}").say(language)
    parts = [
        each.format(TEAM_NAMES[team].say(language), rank_name(levels[team], language)) for team in (0, 1)
    ]
    return CLAUSE_COMMA.say(language).join(parts)


def order_names(order: Sequence[int], language: Language) -> str:
    names = COMMA.say(language).join(seat_name(seat, language) for seat in order)
    return names or Sentence("empty", "空的").say(language)


def counted(count: int, unit: Sentence, language: Language) -> str:
    return Sentence("{} {}" if count == 1 else "{} {}s", "{}{}").fill(count, unit).say(language)


WORDINGS: dict[str, Wording] = {
    "rank": rank_name,
    "one_of": one_of,
    "card": card_name,
    "a_card": lambda card, language: (
        one_of(card[1], language) if card[1] in "BR" else card_name(card, language)
    ),
    "cards": card_names,
    "stand_ins": stand_in_names,
    "reading": reading_name,
    "readings": lambda all_, language: listed([reading_name(r, language) for r in all_], OR).say(language),
    "levels": level_names,
    "order": order_names,
    "count": lambda count, language: counted(count, Sentence("card", "张牌"), language),
    "steps": lambda count, language: counted(count, Sentence("level", "级"), language),
    "team": lambda team, language: TEAM_NAMES[team].say(language),
    "place": lambda place, language: PLACES[place].say(language),
    "loss": lambda payers, language: LOSSES[len(payers)].say(language),
    "needs": lambda needs, language: NEEDS[needs].say(language),
}
