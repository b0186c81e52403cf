"""Wuhan Mahjong's options."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from events.languages import Sentence
from events.model.limits import MAX_OPTION
from events.model.options import HallOptions, Option

DEFAULT_CAP = 300
# `golden` lies above the cap, which may itself be the largest number that an option can have.
MAX_GOLDEN = 2 * MAX_OPTION
# By scoring: how far the golden cap is above the cap (W22), and what fleeing costs (W25).
GOLDEN_MARGIN = {"kaikou": 100, "koukou": 200}
QUIT_PENALTY = {"kaikou": 400, "koukou": 500}


class Options(HallOptions, frozen=True, kw_only=True, gc=False):
    scoring: Annotated[
        str,
        Option(
            "W18",
            "scoring",
            Sentence("Scoring", "计番方式"),
            {
                "kaikou": Sentence("One doubling for having opened", "开口翻"),
                "koukou": Sentence("A doubling for each opening", "口口翻"),
            },
        ),
    ] = "kaikou"
    stake: Annotated[int, Option("W24", "scoring", Sentence("Stake", "底分"), least=1)] = 1
    cap: Annotated[int, Option("W22", "scoring", Sentence("Cap", "封顶"), least=1)] = DEFAULT_CAP
    golden: Annotated[
        int,
        Option(
            "W22",
            "scoring",
            Sentence("Golden cap", "金顶"),
            least=1,
            most=MAX_GOLDEN,
            derived=Sentence("100 above the cap, or 200 with koukou", "封顶加 100；口口翻加 200"),
        ),
    ] = DEFAULT_CAP + GOLDEN_MARGIN["kaikou"]
    quit_penalty: Annotated[
        int,
        Option(
            "W25",
            "scoring",
            Sentence("Penalty for fleeing", "逃跑扣分"),
            derived=Sentence("400, or 500 with koukou", "400；口口翻为 500"),
        ),
    ] = QUIT_PENALTY["kaikou"]
    kong_tiles: Annotated[
        str,
        Option(
            "W26",
            "both",
            Sentence("Tiles set aside", "杠牌"),
            {
                "red": Sentence("Red", "红中杠"),
                "red_green": Sentence("Red and green", "红中发财杠"),
                "skins": Sentence("Red and the skins", "七皮四赖"),
            },
        ),
    ] = "red"
    wild_kong: Annotated[
        int,
        Option(
            "W18",
            "scoring",
            Sentence("Factor of a wild kong", "赖子杠倍数"),
            {2: Sentence("×2", "2 倍"), 4: Sentence("×4", "4 倍")},
        ),
    ] = 2
    small_win_wilds: Annotated[
        int, Option("W14", "both", Sentence("Most wilds in a small win", "屁胡赖子上限"), most=4)
    ] = 1
    big_win_wilds: Annotated[
        int, Option("W14", "both", Sentence("Most wilds in a big win", "大胡赖子上限"), most=4)
    ] = 4
    next_dealer: Annotated[
        str,
        Option(
            "W3",
            "play",
            Sentence("Next dealer", "换庄"),
            {"rotate": Sentence("The next seat", "轮庄"), "winner": Sentence("The winner", "胡牌者坐庄")},
        ),
    ] = "rotate"
    dead_tiles: Annotated[int, Option("W10", "play", Sentence("Dead tiles", "留牌张数"), most=20)] = 10
    min_win: Annotated[int, Option("W27", "both", Sentence("Least that each must owe", "起胡分"))] = 0
    big_win_double: Annotated[
        bool, Option("W28", "scoring", Sentence("Big wins take ×2 for ×1.5", "大胡自摸、放铳翻倍"))
    ] = False
    pattern_base: Annotated[
        str,
        Option(
            "W28",
            "scoring",
            Sentence("Several big patterns", "多个大胡"),
            {"add": Sentence("Add up", "相加"), "double": Sentence("Double", "翻倍")},
        ),
    ] = "add"
    unopened_double: Annotated[
        bool, Option("W29", "scoring", Sentence("A loser with no doubling owes double", "没翻番的输家加倍"))
    ] = False
    golden_at_cap: Annotated[
        bool, Option("W30", "scoring", Sentence("Owing just the cap counts as golden", "正好封顶也算金顶"))
    ] = False
    sunshine: Annotated[bool, Option("W31", "scoring", Sentence("Sunshine cap", "阳光顶"))] = False
    wild_doubles: Annotated[
        str,
        Option(
            "W32",
            "scoring",
            Sentence("Wilds that double a win", "赖子翻倍"),
            {
                "none": Sentence("None", "不翻倍"),
                "repeat": Sentence("The same as last deal", "原赖"),
                "wind": Sentence("A wind", "风赖"),
                "either": Sentence("Either", "原赖或风赖"),
            },
        ),
    ] = "none"

    @classmethod
    def completed(cls, given: dict[str, Any]) -> dict[str, Any]:
        scoring = given.get("scoring", "kaikou")
        golden = given.get("cap", DEFAULT_CAP) + GOLDEN_MARGIN[scoring]
        return {"golden": golden, "quit_penalty": QUIT_PENALTY[scoring], **given}

    @classmethod
    def conflicts(cls, given: Mapping[str, Any]) -> Iterator[tuple[str, Sentence]]:
        cap = given.get("cap", DEFAULT_CAP)
        if given.get("golden", cap) < cap:
            why = Sentence("expected at least the cap, {:,}, got {}", "不能低于封顶 {:,}，实际为 {}")
            yield "golden", why.fill(cap, given["golden"])
