"""Wuhan Mahjong's tiles, words and headers as people write them."""

import re

from events.files.spelling import Spellings, hands_of, number, options_in, pieces_of, word
from events.games.wuhan.options import Options
from events.games.wuhan.tiles import GREEN, RED, WHITE, WINDS

_FIGURES = str.maketrans("一二三四五六七八九壹贰叁肆伍陆柒捌玖幺", "1234567891234567891")
_SUITS = {
    sign: suit for suit, signs in {"m": "M万萬", "p": "P筒饼餅", "s": "S条條索"}.items() for sign in signs
}
# The order of 1z to 7z.
_HONOURS = (*WINDS, WHITE, GREEN, RED)
_HONOUR_NAMES = {
    "E": "E 东 東 东风 東風",
    "S": "S 南 南风 南風",
    "W": "W 西 西风 西風",
    "N": "N 北 北风 北風",
    RED: "C 中 红中 紅中",
    GREEN: "F 发 發 发财 發財",
    WHITE: "P 白 白板",
    "1s": "1鸡 1雞",
}
# Unicode's block of tiles, from U+1F000.
_PICTURES = (*WINDS, RED, GREEN, WHITE, *(f"{figure}{suit}" for suit in "msp" for figure in range(1, 10)))
_NAMED = {name: tile for tile, names in _HONOUR_NAMES.items() for name in names.split()} | {
    chr(0x1F000 + place): tile for place, tile in enumerate(_PICTURES)
}
_RUN = re.compile(
    rf"([1-9]+)([{''.join(_SUITS)}])|([1-7]+)Z|({'|'.join(sorted(_NAMED, key=len, reverse=True))})"
)


def _split(text: str) -> list[str] | None:
    # Honours' letters spell English words, such as NEW or SEWN; only a repeat, such as EEE, is a run.
    if text.isascii() and text.isalpha() and len(set(text)) > 1:
        return None
    text = text.translate(_FIGURES)
    tiles: list[str] = []
    at = 0
    while at < len(text):
        run = _RUN.match(text, at)
        if run is None:
            return None
        figures, sign, honours, name = run.groups()
        if figures:
            tiles += [figure + _SUITS[sign] for figure in figures]
        else:
            tiles += [_HONOURS[int(figure) - 1] for figure in honours] if honours else [_NAMED[name]]
        at = run.end()
    return tiles


_tile, _tiles = pieces_of(_split)

SPELLINGS = Spellings(
    names=["武汉麻将", "Wuhan Mahjong"],
    types={
        "drew": ["摸牌"],
        "discarded": ["打牌", "弃牌"],
        "claimed": ["吃碰杠", "鸣牌"],
        "kong_declared": ["杠牌"],
        "won": ["胡", "胡牌"],
        "exhausted": ["流局", "荒庄"],
    },
    fields={
        "tile": _tile,
        "meld": word(chow="吃", pung="碰", kong="杠 明杠"),
        "tiles": _tiles,
        "kind": word(concealed="暗杠", added="蓄杠 补杠", red="红中杠", wild="赖子杠 癞子杠"),
        "hands": hands_of(_tiles),
        "dealer": number,
        "indicator": _tile,
        "wall": _tiles,
        "options": options_in(Options),
    },
    headers={
        "tile": ["牌张", "麻将牌"],
        "meld": ["吃碰杠", "副露"],
        "tiles": ["所用牌"],
        "kind": ["杠型"],
        "hands": ["手牌"],
        "dealer": ["庄家"],
        "indicator": ["指示牌", "翻牌"],
        "wall": ["牌墙"],
    },
)
