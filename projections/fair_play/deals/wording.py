"""A verdict on fairness in plain words, English and Chinese."""

from dataclasses import asdict
from typing import Any

from events.languages import Language
from projections.fair_play.deals.judging import Comparison, Fairness

MOST_NAMED = 5
TINY = 1e-6

SENTENCES = {
    "no_deals": (
        "There is no finished deal with a known hand to look at.",
        "没有已结束且手牌已知的牌局可供检验。",
    ),
    "sample": (
        "Looked at: deals {deals:,}, hands {hands:,}, players {players:,}.",
        "样本：{deals:,} 局，{hands:,} 手牌，{players:,} 名玩家。",
    ),
    "truncated": (
        "Only the latest deals were read; choose a period for older ones.",
        "只读取了最近的牌局；更早的请指定时间段。",
    ),
    "ordinary": (
        "Nothing is further from chance than fair dealing often gives ({p}, allowing for {comparisons:,} "
        "comparisons).",
        "未见异常：正常发牌也会出现这样的起伏（{p}，已按 {comparisons:,} 项比较校正）。",
    ),
    "unusual": (
        "This is unusual: fair dealing strays so far from chance at most once in {odds:,} such checks "
        "({p}, allowing for {comparisons:,} comparisons).",
        "结果异常：若发牌公平，这样的偏差每 {odds:,} 次检验至多出现一次"
        "（{p}，已按 {comparisons:,} 项比较校正）。",
    ),
    "item": (
        "{holder} was dealt {observed:,} {prize}, where chance gives {expected:,.1f} on average "
        "(hands: {hands:,}).",
        "{holder} 在 {hands:,} 手牌中起手拿到{prize} {observed:,} 张，按概率平均应为 {expected:,.1f} 张。",
    ),
    "furthest": ("This is the furthest from chance. {item}", "偏差最大的一项：{item}"),
    "player": ("Player {player}", "玩家 {player}"),
    "seat": ("Seat {seat}", "座位 {seat}"),
    "after_ordinary": (
        "That doesn't prove the dealing fair: a small bias shows only over many hands.",
        "这并不能证明发牌公平：轻微的偏差要很多手牌才看得出来。",
    ),
    "after_unusual": (
        "That doesn't prove cheating, but the server's shuffle should be looked into.",
        "这并不能证明有人作弊，但应当检查服务器的洗牌。",
    ),
}
# A prize that is not here goes by its own name.
PRIZES = {
    ("guandan", "jokers"): ("jokers in Guandan", "掼蛋的大小王"),
    ("guandan", "wilds"): ("wilds in Guandan", "掼蛋的逢人配"),
    ("wuhan", "wilds"): ("wilds in Wuhan Mahjong", "武汉麻将的赖子"),
    ("wuhan", "reds"): ("reds in Wuhan Mahjong", "武汉麻将的红中"),
}


def describe(found: Fairness, language: Language) -> dict[str, Any]:
    """As the routes and the command give it."""
    figures = {name: getattr(found, name) for name in Fairness.__slots__}
    return figures | {"text": "\n".join(_lines(found, language)), "items": list(map(asdict, found.items))}


def _lines(found: Fairness, language: Language) -> list[str]:
    if not found.items:
        return [_say("no_deals", language)]
    lines = [_say("sample", language, deals=found.deals, hands=found.hands, players=found.players)]
    if found.truncated:
        lines.append(_say("truncated", language))
    p = f"p < {TINY:f}" if found.p_value < TINY else f"p = {found.p_value:.2g}"
    odds = int(1 / max(found.p_value, TINY))
    lines.append(_say(found.verdict, language, p=p, odds=odds, comparisons=found.comparisons))
    if found.verdict == "unusual":
        lines += [_item(item, language) for item in found.items[:MOST_NAMED] if item.p_value <= found.level]
    else:
        lines.append(_say("furthest", language, item=_item(found.items[0], language)))
    return [*lines, _say(f"after_{found.verdict}", language)]


def _item(item: Comparison, language: Language) -> str:
    facts = asdict(item)
    holder = _say("seat" if item.player is None else "player", language, **facts)
    prize = PRIZES.get((item.game, item.prize), (f"{item.prize} in {item.game}",) * 2)[language == "zh"]
    return _say("item", language, **facts | {"holder": holder, "prize": prize})


def _say(key: str, language: Language, /, **facts: Any) -> str:
    return SENTENCES[key][language == "zh"].format(**facts)
