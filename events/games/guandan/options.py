"""Guandan's options and presets."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from events.games.guandan.cards import LEVELS
from events.languages import Sentence
from events.model.options import HallOptions, Option

# What each preset changes.
PRESETS: dict[str, dict[str, Any]] = {
    "partner_lead": {},
    "next_lead": {
        "lead_after_out": "next",
        "gains": (3, 2, 1),
        "streaks": True,
        "pass_needs": "partner_not_last",
    },
    "competition": {
        "gains": (3, 2, 1),
        "pass_needs": "partner_not_last",
        "return_card": "low",
        "double_tribute": "by_size_then_seat",
    },
}


class Options(HallOptions, frozen=True, kw_only=True, gc=False):
    preset: Annotated[
        str,
        Option(
            "G15",
            "both",
            Sentence("Preset", "玩法"),
            {
                "partner_lead": Sentence("Partner leads", "对家接风"),
                "next_lead": Sentence("Next seat leads", "下家接风"),
                "competition": Sentence("Competition", "竞技掼蛋"),
            },
        ),
    ] = "partner_lead"
    lead_after_out: Annotated[
        str,
        Option(
            "G15",
            "play",
            Sentence("Lead after going out", "接风"),
            {"partner": Sentence("The partner", "对家"), "next": Sentence("The next seat", "下家")},
        ),
    ] = "partner"
    gains: Annotated[tuple[int, int, int], Option("G21", "scoring", Sentence("Levels gained", "升级数"))] = (
        4,
        2,
        1,
    )
    streaks: Annotated[bool, Option("G22", "scoring", Sentence("Streaks count", "连胜连负升降级"))] = False
    goal: Annotated[
        str,
        Option(
            "G23",
            "scoring",
            Sentence("Goal", "目标级"),
            {level: Sentence(*[level.replace("T", "10")] * 2) for level in LEVELS[1:]},
        ),
    ] = "A"
    pass_needs: Annotated[
        str,
        Option(
            "G23",
            "scoring",
            Sentence("Passing the goal needs", "过级条件"),
            {
                "double_down": Sentence("A double-down", "双下"),
                "partner_not_last": Sentence("The partner not last", "对家不是末游"),
                "any_win": Sentence("Any win", "获胜即可"),
            },
        ),
    ] = "double_down"
    return_card: Annotated[
        str,
        Option(
            "G19",
            "play",
            Sentence("Card returned", "还贡"),
            {
                "any": Sentence("Any", "任意牌"),
                "low": Sentence("10 or lower", "10 及以下"),
                "low_to_partner": Sentence("10 or lower to a partner", "还给对家须 10 及以下"),
            },
        ),
    ] = "any"
    double_tribute: Annotated[
        str,
        Option(
            "G18",
            "play",
            Sentence("Double tribute", "双贡"),
            {
                "by_size": Sentence("By size", "按大小"),
                "by_size_then_seat": Sentence("By size, then by seat", "先按大小，再按座位"),
                "by_seat": Sentence("By seat", "按座位"),
                "any": Sentence("Either pairing", "不限"),
            },
        ),
    ] = "by_size"
    tribute: Annotated[bool, Option("G17", "play", Sentence("Tribute", "进贡"))] = True
    passes: Annotated[
        str,
        Option(
            "G14",
            "play",
            Sentence("Passes", "“不出”的记录"),
            {
                "recorded": Sentence("Recorded", "逐条记录"),
                "implied": Sentence("May be left out", "可以省略"),
            },
        ),
    ] = "recorded"
    goal_tries: Annotated[
        int | None, Option("G23", "scoring", Sentence("Tries at the goal", "过级次数上限"), least=1)
    ] = None
    max_bomb: Annotated[
        int, Option("G10", "play", Sentence("Largest bomb", "炸弹最多张数"), least=8, most=10)
    ] = 10
    room_kind: Annotated[
        str,
        Option(
            "G27",
            "scoring",
            Sentence("Room", "房间类型"),
            {
                "per_deal": Sentence("Pays by the deal", "单局房"),
                "whole_match": Sentence("Pays by the match", "整局房"),
            },
        ),
    ] = "per_deal"
    pack: Annotated[int | None, Option("G27", "scoring", Sentence("Reward pack", "奖励包"), least=1)] = None
    deal_points: Annotated[
        tuple[int, int, int] | None, Option("G30", "scoring", Sentence("Points for a deal", "每局固定分"))
    ] = None
    rising: Annotated[bool, Option("G31", "scoring", Sentence("Levels rise", "是否升级"))] = True
    quits: Annotated[
        str,
        Option(
            "G32",
            "scoring",
            Sentence("Quits charged", "退出扣分"),
            {
                "all": Sentence("All", "逃跑和离开都扣"),
                "fleeing": Sentence("Only fleeing", "只扣逃跑"),
                "none": Sentence("None", "都不扣"),
            },
        ),
    ] = "all"

    @classmethod
    def completed(cls, given: dict[str, Any]) -> dict[str, Any]:
        # The rule sheet sets its condition only for A (G23).
        lower_goal = {} if given.get("goal", "A") == "A" else {"pass_needs": "any_win"}
        return {**PRESETS[given.get("preset", "partner_lead")], **lower_goal, **given}

    @classmethod
    def conflicts(cls, given: Mapping[str, Any]) -> Iterator[tuple[str, Sentence]]:
        if given.get("room_kind") != "whole_match":
            return
        if "pack" not in given:
            yield (
                "pack",
                Sentence(
                    'is missing: a "whole_match" room needs its reward',
                    '缺失："whole_match" 房间必须给出奖励',
                ),
            )
        if given.get("rising") is False:
            yield (
                "rising",
                Sentence(
                    'must be true: a "whole_match" room pays by its levels',
                    '必须为 true："whole_match" 房间按级数结算',
                ),
            )
