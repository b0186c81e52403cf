"""A room's ranking of pairs, and each result in it, in plain words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from events.languages import Language, Sentence
from events.store.expired import LEFT_OUT
from projections.fair_play.collusion.counts import Counts
from projections.fair_play.collusion.judging import Collusion, Measure, Result
from projections.fair_play.odds import one_in, rounded

VERDICTS = {
    "too_little": Sentence(
        "There is too little play to tell (deals: {deals:,}): no pair could stand out yet, whatever it did.",
        "牌局太少，无法判断（共 {deals:,} 局）：目前任何两名玩家无论怎么打都不足以显出异常。",
    ),
    "nothing_found": Sentence(
        "No pair stands out (deals: {deals:,}). That doesn't prove that nobody cheats.",
        "没有发现可疑的玩家组合（共 {deals:,} 局）。这并不能证明没有人作弊。",
    ),
    "suspicious": Sentence(
        "Results that stand out: {named:,} (deals: {deals:,}). Each is a lead to review, not a verdict.",
        "有 {named:,} 项结果可疑（共 {deals:,} 局）。它们只是供人工复核的线索，不是结论。",
    ),
}
NO_DEALS = Sentence(
    "No finished deal was found for this room, game and period.",
    "该房间在所选游戏和时间段内没有已结束的牌局。",
)
TRUNCATED = Sentence(
    "Only the latest deals were read; choose a period or a player for older ones.",
    "只读取了最近的牌局；更早的请指定时间段或玩家。",
)
BEHIND = Sentence(
    "This answer is incomplete: the latest play of some matches ({:,}) has not been tallied yet.",
    "本结果尚不完整：还有 {:,} 场对局的最新牌局未统计。",
)

MEASURED = Sentence(
    "{counted} ({share:.0%}; deals: {deals:,}). {giver} towards other players: {given}. "
    "Other players towards {taker}: {taken}.",
    "{counted}（{share:.0%}，涉及 {deals:,} 局）。{giver} 对其他玩家：{given}；其他玩家对 {taker}：{taken}。",
)
SHARE = Sentence("{favours:,} of {chances:,} ({share:.0%})", "{chances:,} 次中 {favours:,} 次（{share:.0%}）")
NO_CHANCES = Sentence("no such chance", "没有同类机会")
SUSPICIOUS = Sentence(
    "The chance that an honest room has a pair like this is {odds}. "
    "Review the moves: this is a lead, not a verdict.",
    "无人作弊的房间出现这种组合的概率{odds}。请复核具体的出牌：这只是线索，不是结论。",
)
ORDINARY = Sentence("That is within what honest play gives.", "这在正常打法的范围之内。")
TOO_LITTLE = Sentence("That is too little to tell.", "样本太少，无法判断。")
CONTEXT = Sentence(
    "For context: matches together {matches:,}, deals {deals:,}; "
    "net points there: {giver} {giver_points:+,}, {taker} {taker_points:+,}.",
    "仅供参考：两人同桌 {matches:,} 场、{deals:,} 局；"
    "其间净得分：{giver} {giver_points:+,}，{taker} {taker_points:+,}。",
)


class Together(NamedTuple):
    """The tables that a pair shared, and their net points there."""

    matches: int
    deals: int
    giver_points: int
    taker_points: int


def summary(found: Collusion, language: Language, *, truncated: bool, behind: int, expired: int) -> str:
    named = sum(result.suspicious for result in found.results)
    lines = [VERDICTS[found.verdict].fill(deals=found.deals, named=named) if found.deals else NO_DEALS]
    lines += [TRUNCATED] * truncated + [BEHIND.fill(behind)] * bool(behind)
    lines += [LEFT_OUT.fill(expired)] * bool(expired)
    return "\n".join(line.say(language) for line in lines)


def describe(
    result: Result, together: Together, names: Mapping[str, str], language: Language
) -> dict[str, Any]:
    """As the route and the command give it."""
    who = {"giver": names.get(result.giver, result.giver), "taker": names.get(result.taker, result.taker)}
    if result.suspicious:
        meaning = SUSPICIOUS.fill(odds=one_in(result.p_value))
    else:
        meaning = ORDINARY if result.enough else TOO_LITTLE
    lines = [_measured(measure, who) for measure in result.measures]
    lines += [meaning, CONTEXT.fill(**who, **together._asdict())]
    return {
        "giver": result.giver,
        "taker": result.taker,
        "giver_name": names.get(result.giver),
        "taker_name": names.get(result.taker),
        "game": result.game,
        "signal": result.signal,
        "suspicious": result.suspicious,
        "enough": result.enough,
        "p_value": rounded(result.p_value),
        "text": "\n".join(line.say(language) for line in lines),
        "examples": [{"match": match, "seq": seq} for match, seq in result.examples()],
        "measures": list(map(_figures, result.measures)),
        "together": together._asdict(),
    }


def _figures(measure: Measure) -> dict[str, Any]:
    compared = measure.compared
    groups = {
        "pair": compared.pair,
        "giver_to_others": compared.giver_to_others,
        "others_to_taker": compared.others_to_taker,
    }
    counts = {name: {"chances": each.chances, "favours": each.favours} for name, each in groups.items()}
    p_uncorrected = rounded(measure.p_uncorrected)
    return {
        "favour": measure.favour.name,
        "deals": compared.pair.deals,
        "p_uncorrected": p_uncorrected,
    } | counts


def _measured(measure: Measure, who: Mapping[str, str]) -> Sentence:
    compared, pair = measure.compared, measure.compared.pair
    return MEASURED.fill(
        **who,
        counted=measure.favour.counted.fill(**who, chances=pair.chances, favours=pair.favours),
        share=pair.favours / pair.chances,
        deals=pair.deals,
        given=_share(compared.giver_to_others),
        taken=_share(compared.others_to_taker),
    )


def _share(counts: Counts) -> Sentence:
    if not counts.chances:
        return NO_CHANCES
    return SHARE.fill(favours=counts.favours, chances=counts.chances, share=counts.favours / counts.chances)
