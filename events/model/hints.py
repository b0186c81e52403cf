"""How an error shows a bad value, and the valid word that was most likely meant."""

import json
import math
from functools import lru_cache

from events.languages import COMMA, Sentence
from events.model.malformed import printable

_LONGEST_SHOWN = 40
# The Chinese of the nouns that errors call fields by. Any other noun comes as a `Sentence`.
NOUNS = {
    "card": "牌",
    "cards": "牌",
    "code": "问题代码",
    "field": "字段",
    "format": "格式",
    "game": "游戏",
    "hands": "手牌",
    "integers": "整数",
    "kind": "种类",
    "language": "语言",
    "level": "级数",
    "levels": "级数",
    "matches": "对局",
    "meld": "副露",
    "option": "选项",
    "order": "排序方式",
    "parameter": "参数",
    "players": "玩家",
    "preset": "预设",
    "rank": "点数",
    "role": "角色",
    "rooms": "房间",
    "seats": "座位",
    "status": "状态",
    "tile": "牌",
    "tiles": "牌",
    "type": "类型",
    "value": "取值",
    "verdict": "结论",
}


def noun_of(noun: str) -> Sentence:
    return noun if isinstance(noun, Sentence) else Sentence(noun, NOUNS.get(noun, f" {noun} "))


def shown(value: object) -> str:
    """A value as JSON writes it, cut short, and safe to print."""
    if isinstance(value, dict):
        return Sentence("an object", "对象")
    if isinstance(value, list):
        return Sentence("a list", "列表")
    if isinstance(value, str):
        return f'"{clipped(value)}"'
    if isinstance(value, float) and math.isinf(value):
        return Sentence("a number too large to hold", "过大的数")
    return clipped(json.dumps(value, default=str))


def clipped(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…")


def unknown(noun: str, word: str, words: tuple[str, ...], form: str | None = None) -> Sentence:
    """The sentence for a word that is not among `words`; `form` describes them if they are many."""
    if meant := nearest(word[:_LONGEST_SHOWN], words):
        guess = Sentence('unknown {} {}; did you mean "{}"?', '未知的{} {}，是否想写 "{}"？')
        return guess.fill(noun_of(noun), shown(word), meant)
    listing = Sentence("unknown {} {}; expected {}", "未知的{} {}，应为{}")
    return listing.fill(noun_of(noun), shown(word), form or one_of(words))


def one_of(words: tuple[object, ...]) -> Sentence:
    return Sentence("one of {}", " {} 之一").fill(COMMA.joined(map(str, words)))


@lru_cache(maxsize=1024)
def nearest(word: str, words: tuple[str, ...]) -> str | None:
    by_folded = {valid.casefold(): valid for valid in words}
    folded = word.strip().casefold()
    # Cards are too short for a likeness to mean much: their usual slips are "10" for T, and rank first.
    ten = folded.replace("10", "t")
    for spelling in (folded, ten, ten[::-1]):
        if spelling in by_folded:
            return by_folded[spelling]
    from difflib import get_close_matches  # Good input shouldn't pay for it.

    close = get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None
