"""What tiles, melds, moves and factors are called, in English and Simplified Chinese."""

from collections.abc import Sequence

from events.languages import OR, Language, Sentence, listed
from projections.games.catalogue import CLAUSE_COMMA, Wording
from projections.games.wuhan.scoring import Factor
from projections.games.wuhan.shapes import Group
from projections.games.wuhan.wins import Meld

HONOURS: dict[str, Sentence] = {
    "E": Sentence("East", "东风"),
    "S": Sentence("South", "南风"),
    "W": Sentence("West", "西风"),
    "N": Sentence("North", "北风"),
    "C": Sentence("Red", "红中"),
    "F": Sentence("Green", "发财"),
    "P": Sentence("White", "白板"),
}
SUITS = {"m": "万", "p": "筒", "s": "条"}
NUMERALS = "一二三四五六七八九"

MOVES: dict[str, Sentence] = {
    "deal": Sentence("new deal", "发牌"),
    "draw": Sentence("draw", "摸牌"),
    "discard": Sentence("discard", "出牌"),
    "claim": Sentence("claim", "吃、碰或明杠"),
    "kong": Sentence("kong", "杠牌"),
    "win": Sentence("win", "胡牌"),
    "exhaust": Sentence("drawn deal", "荒庄"),
}
MELDS: dict[str, Sentence] = {
    "chow": Sentence("chow", "吃"),
    "pung": Sentence("pung", "碰"),
    "kong": Sentence("kong", "杠"),
    "added": Sentence("added kong", "蓄杠"),
    "concealed": Sentence("concealed kong", "暗杠"),
}
SCORINGS: dict[str, Sentence] = {
    "kaikou": Sentence("one doubling for having opened", "开口翻"),
    "koukou": Sentence("a doubling for each opening", "口口翻"),
}
# `{n}` is the factor's count, and `{s}` its plural ending.
FACTORS: dict[str, Sentence] = {
    "opened": Sentence("having opened", "开口"),
    "opening": Sentence("{n} opening{s}", "开口{n}次"),
    "claimed_kong": Sentence("{n} claimed kong{s}", "明杠{n}个"),
    "added_kong": Sentence("{n} added kong{s}", "蓄杠{n}个"),
    "concealed_kong": Sentence("{n} concealed kong{s}", "暗杠{n}个"),
    "red": Sentence("{n} red kong{s}", "红中杠{n}个"),
    "wild": Sentence("{n} wild kong{s}", "赖子杠{n}个"),
    "small_base": Sentence("small win", "屁胡"),
    "big_base": Sentence("{n} big pattern{s}", "{n}个大胡"),
    "winner": Sentence("winner's multiplier", "胡牌者倍数"),
    "payer": Sentence("own multiplier", "自己的倍数"),
    "hard": Sentence("hard win", "硬胡"),
    "self_draw": Sentence("self-draw", "自摸"),
    "discarder": Sentence("discarder", "放铳"),
    "robbed": Sentence("robbed", "被抢杠"),
    "dealer": Sentence("dealer", "庄家"),
    "unopened": Sentence("no doubling of its own", "自己没有翻番"),
}


def tile_name(tile: str, language: Language) -> str:
    if tile in HONOURS:
        return HONOURS[tile].say(language)
    return Sentence(tile, NUMERALS[int(tile[0]) - 1] + SUITS[tile[1]]).say(language)


def tile_row(tiles: Sequence[str], language: Language) -> str:
    return " ".join(tile_name(tile, language) for tile in tiles) or Sentence("no tiles", "无牌").say(language)


def aside(text: str, remark: str, language: Language) -> str:
    return Sentence("{} ({})", "{}（{}）").say(language).format(text, remark)


def meld_names(melds: Sequence[Meld], language: Language) -> str:
    names = (aside(tile_row(m.tiles, language), MELDS[m.kind].say(language), language) for m in melds)
    return CLAUSE_COMMA.say(language).join(names)


def group_names(groups: Sequence[Group], language: Language) -> str:
    """The sets, then the pair, each with what its wilds stand for."""
    names = []
    for group in sorted(groups, key=lambda group: -len(group.tiles)):
        remarks = [Sentence("the pair", "将").say(language)] if len(group.tiles) == 2 else []
        remarks += [
            Sentence("a wild as ", "赖子当").say(language) + tile_name(t, language) for t in group.stood_for
        ]
        row = tile_row(group.tiles, language)
        names.append(aside(row, CLAUSE_COMMA.say(language).join(remarks), language) if remarks else row)
    return Sentence("; ", "；").say(language).join(names)


def factor_name(factor: Factor, language: Language) -> str:
    return FACTORS[factor.name].say(language).format(n=factor.number, s="s" * (factor.number != 1))


def factor_product(factors: Sequence[Factor], language: Language) -> str:
    """`10 (1 big pattern) × 1.5 (discarder)`."""
    figures = [str(f.times) if f.per == 1 else f"{f.times / f.per:g}" for f in factors]
    names = [factor_name(factor, language) for factor in factors]
    return " × ".join(aside(figure, name, language) for figure, name in zip(figures, names, strict=True))


def doublings(factors: Sequence[Factor], language: Language) -> str:
    """`2 openings (×4), 1 red kong (×2)`."""
    names = (aside(factor_name(factor, language), f"×{factor.times}", language) for factor in factors)
    return CLAUSE_COMMA.say(language).join(names)


WORDINGS: dict[str, Wording] = {
    "tile": tile_name,
    "tiles": tile_row,
    "all_tiles": lambda tiles, language: listed([tile_name(t, language) for t in tiles]).say(language),
    "any_tile": lambda tiles, language: listed([tile_name(t, language) for t in tiles], OR).say(language),
    "tile_count": lambda count, _: f"{count} tile{'s' * (count != 1)}",
    "wild_count": lambda count, _: f"{count} wild{'s' * (count != 1)}",
    "move": lambda move, language: MOVES[move].say(language),
    "meld": lambda kind, language: MELDS[kind].say(language),
    "scoring": lambda scoring, language: SCORINGS[scoring].say(language),
    "melds": meld_names,
    "groups": group_names,
    "factors": factor_product,
    "doublings": doublings,
}
