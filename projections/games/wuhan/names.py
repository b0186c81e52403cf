"""What tiles, melds, moves and factors are called, in English and Simplified Chinese."""

from collections.abc import Sequence

from events.languages import Language
from projections.games.words import Sentence, Wording, listed, pick
from projections.games.wuhan.scoring import Factor
from projections.games.wuhan.shapes import Group
from projections.games.wuhan.wins import Meld

HONOURS: dict[str, Sentence] = {
    "E": ("East", "东风"),
    "S": ("South", "南风"),
    "W": ("West", "西风"),
    "N": ("North", "北风"),
    "C": ("Red", "红中"),
    "F": ("Green", "发财"),
    "P": ("White", "白板"),
}
SUITS = {"m": "万", "p": "筒", "s": "条"}
NUMERALS = "一二三四五六七八九"

MOVES: dict[str, Sentence] = {
    "deal": ("new deal", "发牌"),
    "draw": ("draw", "摸牌"),
    "discard": ("discard", "出牌"),
    "claim": ("claim", "吃、碰或明杠"),
    "kong": ("kong", "杠牌"),
    "win": ("win", "胡牌"),
    "exhaust": ("drawn deal", "荒庄"),
}
MELDS: dict[str, Sentence] = {
    "chow": ("chow", "吃"),
    "pung": ("pung", "碰"),
    "kong": ("kong", "杠"),
    "added": ("added kong", "蓄杠"),
    "concealed": ("concealed kong", "暗杠"),
}
SCORINGS: dict[str, Sentence] = {
    "kaikou": ("one doubling for having opened", "开口翻"),
    "koukou": ("a doubling for each opening", "口口翻"),
}
# `{n}` is the factor's count, and `{s}` its plural ending.
FACTORS: dict[str, Sentence] = {
    "opened": ("having opened", "开口"),
    "opening": ("{n} opening{s}", "开口{n}次"),
    "claimed_kong": ("{n} claimed kong{s}", "明杠{n}个"),
    "added_kong": ("{n} added kong{s}", "蓄杠{n}个"),
    "concealed_kong": ("{n} concealed kong{s}", "暗杠{n}个"),
    "red": ("{n} red kong{s}", "红中杠{n}个"),
    "wild": ("{n} wild kong{s}", "赖子杠{n}个"),
    "small_base": ("small win", "屁胡"),
    "big_base": ("{n} big pattern{s}", "{n}个大胡"),
    "winner": ("winner's multiplier", "胡牌者倍数"),
    "payer": ("own multiplier", "自己的倍数"),
    "hard": ("hard win", "硬胡"),
    "self_draw": ("self-draw", "自摸"),
    "discarder": ("discarder", "放铳"),
    "robbed": ("robbed", "被抢杠"),
    "dealer": ("dealer", "庄家"),
}


def tile_name(tile: str, language: Language) -> str:
    if tile in HONOURS:
        return pick(HONOURS[tile], language)
    return pick((tile, NUMERALS[int(tile[0]) - 1] + SUITS[tile[1]]), language)


def tile_row(tiles: Sequence[str], language: Language) -> str:
    return " ".join(tile_name(tile, language) for tile in tiles) or pick(("no tiles", "无牌"), language)


def aside(text: str, remark: str, language: Language) -> str:
    return pick(("{} ({})", "{}（{}）"), language).format(text, remark)


def meld_names(melds: Sequence[Meld], language: Language) -> str:
    names = (aside(tile_row(m.tiles, language), pick(MELDS[m.kind], language), language) for m in melds)
    return pick((", ", "，"), language).join(names)


def group_names(groups: Sequence[Group], language: Language) -> str:
    """The sets, then the pair, each with what its wilds stand for."""
    names = []
    for group in sorted(groups, key=lambda group: -len(group.tiles)):
        remarks = [pick(("the pair", "将"), language)] if len(group.tiles) == 2 else []
        remarks += [
            pick(("a wild as ", "赖子当"), language) + tile_name(t, language) for t in group.stood_for
        ]
        row = tile_row(group.tiles, language)
        names.append(aside(row, pick((", ", "，"), language).join(remarks), language) if remarks else row)
    return pick(("; ", "；"), language).join(names)


def factor_name(factor: Factor, language: Language) -> str:
    return pick(FACTORS[factor.name], language).format(n=factor.number, s="s" * (factor.number != 1))


def factor_product(factors: Sequence[Factor], language: Language) -> str:
    """`10 (1 big pattern) × 1.5 (discarder)`."""
    figures = [str(f.times) if f.per == 1 else f"{f.times / f.per:g}" for f in factors]
    names = [factor_name(factor, language) for factor in factors]
    return " × ".join(aside(figure, name, language) for figure, name in zip(figures, names, strict=True))


def doublings(factors: Sequence[Factor], language: Language) -> str:
    """`2 openings (×4), 1 red kong (×2)`."""
    names = (aside(factor_name(factor, language), f"×{factor.times}", language) for factor in factors)
    return pick((", ", "，"), language).join(names)


WORDINGS: dict[str, Wording] = {
    "tile": tile_name,
    "tiles": tile_row,
    "all_tiles": lambda tiles, language: listed([tile_name(t, language) for t in tiles], language),
    "any_tile": lambda tiles, language: listed(
        [tile_name(t, language) for t in tiles], language, either=True
    ),
    "tile_count": lambda count, _: f"{count} tile{'s' * (count != 1)}",
    "wild_count": lambda count, _: f"{count} wild{'s' * (count != 1)}",
    "move": lambda move, language: pick(MOVES[move], language),
    "meld": lambda kind, language: pick(MELDS[kind], language),
    "scoring": lambda scoring, language: pick(SCORINGS[scoring], language),
    "melds": meld_names,
    "groups": group_names,
    "factors": factor_product,
    "doublings": doublings,
}
