"""A verdict on the dealing in plain words, to pass on to a player."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from events.languages import Language, Sentence
from events.store.expired import LEFT_OUT
from projections.fair_play.deals.judging import Comparison, Fairness
from projections.fair_play.odds import one_in
from projections.games.fair_play import fair_play_of

MOST_NAMED = 5

NO_DEALS = Sentence(
    "There is no finished deal with a known hand to look at.", "没有已结束且手牌已知的牌局可供检验。"
)
SAMPLE = Sentence(
    "Looked at: deals {deals:,}, hands {hands:,}, players {players:,}.",
    "样本：{deals:,} 局，{hands:,} 手牌，{players:,} 名玩家。",
)
TRUNCATED = Sentence(
    "Only the latest deals were read; choose a period for older ones.",
    "只读取了最近的牌局；更早的请指定时间段。",
)
ORDINARY = Sentence(
    "Nothing is further from chance than fair dealing can give.", "未见异常：正常发牌也会出现这样的起伏。"
)
UNUSUAL = Sentence(
    "This is unusual: the chance that fair dealing strays so far is {odds}.",
    "结果异常：若发牌公平，出现这么大偏差的概率{odds}。",
)
ITEM = Sentence(
    "{holder} {got}, where chance gives {expected:,.1f} on average (hands: {hands:,}).",
    "{holder} 在 {hands:,} 手牌中{got}，按概率平均应为 {expected:,.1f}。",
)
FURTHEST = Sentence("This is the furthest from chance. {}", "偏差最大的一项：{}")
PLAYER = Sentence("Player {}", "玩家 {}")
SEAT = Sentence("Seat {}", "座位 {}")
TABLE = Sentence("The room as a whole", "整个房间")
AFTER_ORDINARY = Sentence(
    "That doesn't prove the dealing fair: a small bias shows only over many hands.",
    "这并不能证明发牌公平：轻微的偏差要很多手牌才看得出来。",
)
AFTER_UNUSUAL = Sentence(
    "That doesn't prove cheating, but the server's shuffle should be looked into.",
    "这并不能证明有人作弊，但应当检查服务器的洗牌。",
)


def describe(found: Fairness, names: Mapping[str, str], language: Language) -> dict[str, Any]:
    """As the routes and the command give it."""

    def shown(item: Comparison) -> dict[str, Any]:
        prize_name = fair_play_of(item.game).prizes[item.prize].name.say(language)
        return asdict(item) | {"name": names.get(item.player or ""), "prize_name": prize_name}

    return {name: getattr(found, name) for name in Fairness.__slots__} | {
        "text": "\n".join(line.say(language) for line in _lines(found, names)),
        "items": list(map(shown, found.items)),
        "tables": list(map(shown, found.tables)),
    }


def _lines(found: Fairness, names: Mapping[str, str]) -> list[Sentence]:
    left_out = [LEFT_OUT.fill(found.expired)] if found.expired else []
    if not found.items:
        return [NO_DEALS, *left_out]
    lines = [SAMPLE.fill(deals=found.deals, hands=found.hands, players=found.players), *left_out]
    if found.truncated:
        lines.append(TRUNCATED)
    furthest = sorted(found.tables + found.items, key=lambda item: item.p_uncorrected)[:MOST_NAMED]
    if found.verdict == "ordinary":
        return [*lines, ORDINARY, FURTHEST.fill(_item(furthest[0], names)), AFTER_ORDINARY]
    named = [_item(item, names) for item in furthest if item.p_value <= found.level]
    return [*lines, UNUSUAL.fill(odds=one_in(found.p_value)), *named, AFTER_UNUSUAL]


def _item(item: Comparison, names: Mapping[str, str]) -> Sentence:
    if item.player is not None:
        holder = names.get(item.player) or PLAYER.fill(item.player)
    else:
        holder = TABLE if item.seat is None else SEAT.fill(item.seat)
    got = fair_play_of(item.game).prizes[item.prize].got.fill(observed=item.observed)
    return ITEM.fill(holder=holder, got=got, expected=item.expected, hands=item.hands)
