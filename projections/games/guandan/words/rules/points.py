"""The rules of levels and points, and other halls' formats (G21 to G32)."""

from events.languages import Sentence
from projections.games.rulebook import Rule

POINTS = (
    Rule(
        "G21",
        Sentence("Rising", "升级"),
        Sentence(
            "The winners go up by one of the three `gains`, as the first player's partner came second,"
            " third or last. Ruling: never past the goal.",
            "胜方按头游的对家是二游、三游还是末游，升 `gains` 中对应的级数。裁定：最多升到目标级。",
        ),
    ),
    Rule(
        "G22",
        Sentence("Streaks", "连续头游与连续末游"),
        Sentence(
            "With `streaks`, coming first n deals in a row adds n − 2 levels from the third deal on, and"
            " coming last n deals in a row takes away n − 2. Rulings: a streak belongs to a player, not a"
            " team. All of a team's changes are added up, and the result is then kept between 2 and the"
            " goal. A streak is wiped after its seventh deal has been scored.",
            "开启 `streaks` 时，从第三局起，连续n局头游再升n − 2级，连续n局末游降n − 2级。裁定："
            "连续按个人算，不按一方算；一方的升降先相加，再限制在2和目标级之间；连续到第七局，"
            "算完这一局后清零。",
        ),
    ),
    Rule(
        "G23",
        Sentence("Passing the goal", "过关"),
        Sentence(
            "The match is won by passing the goal: winning a deal that the team owns at the goal level,"
            " as well as `pass_needs` asks. Rulings: only the owner can pass, and passing moves no level."
            " Every other outcome of that deal is a failure of the owner, scored like any deal. When its"
            " failures reach `goal_tries`, the team restarts at 2 with none; the points are counted"
            " before that fall.",
            "一方在自己打目标级的一局获胜，且名次达到 `pass_needs` 的要求，就过关并赢得整场。裁定："
            "只有正在打的一方能过关，过关的一局不升降级。其他结果都算这一方没打过，照常计分。"
            "没打过的次数达到 `goal_tries` 就退回打2，次数清零；分数按退回之前计算。",
        ),
    ),
    Rule(
        "G24",
        Sentence("A deal's points", "单局得分"),
        Sentence(
            "In a per-deal room (单局房), a deal is worth the levels that the winners actually gained"
            " plus those that the losers actually lost, neither counted below zero. Each winner gets that"
            " many points and each loser loses as many. Ruling: levels that the goal cut off pay nothing.",
            "单局房里，一局的分数是胜方实际升的级数加负方实际降的级数，两项都不小于0。"
            "胜方每人得这么多分，负方每人扣这么多分。裁定：被目标级截去的级数不计分。",
        ),
    ),
    Rule(
        "G25",
        Sentence("Points for passing the goal", "过关得分"),
        Sentence(
            "In a per-deal room, passing the goal earns each winner 10 for goal A or 5 for any other, and"
            " costs the losers nothing. Ruling: G24 is not added.",
            "单局房里，打过A胜方每人得10分，打过其他目标级得5分，负方不扣分。裁定：不再另算G24。",
        ),
    ),
    Rule(
        "G26",
        Sentence("A quit in a per-deal room", "单局房的退出"),
        Sentence(
            "A quit closes the match and cancels any open deal. Rulings: the level is that of the open"
            " deal, or else of the next one; the quitter's partner neither gains nor loses.\n"
            "At 2 to 5, fleeing a deal (逃跑) costs 4 and leaving between deals (离开) nothing; the"
            " opponents get nothing.\n"
            "At 6 to 10, fleeing costs 8 and leaving 4; each opponent gets 1.\n"
            "At J to A, either costs 10; each opponent gets 3.",
            "有人退出则整场结束，进行中的一局作废。裁定：按正在打或即将打的级数算；退出者的对家不计分。\n"
            "打2至5：逃跑扣4分，局间离开不扣分；对手不得分。\n"
            "打6至10：逃跑扣8分，离开扣4分；对手每人得1分。\n"
            "打J至A：逃跑或离开都扣10分；对手每人得3分。",
        ),
    ),
    Rule(
        "G27",
        Sentence("A whole-match room", "整局房"),
        Sentence(
            "In a whole-match room (整局房) only passing the goal pays: one `pack` to each winner, and as"
            " much from each loser. Ruling: whatever the goal.",
            "整局房里单局不计分，过关时胜方每人得一份奖励（`pack`），负方每人扣同样的分数。裁定："
            "不论目标级是几。",
        ),
    ),
    Rule(
        "G28",
        Sentence("A quit in a whole-match room", "整局房的退出"),
        Sentence(
            "A quit costs three packs. From level 10 up, each opponent gets half a pack, rounded down."
            " Rulings: leaving costs as much as fleeing, except that leaving before the first deal is"
            " free. A record with `start.order` is past its first deal.",
            "退出者扣三份奖励。级数在10及以上时，对手每人得半份（向下取整）。裁定：离开与逃跑同样扣分，"
            "但第一局之前离开不扣分；带 `start.order` 的牌谱已经过了第一局。",
        ),
    ),
    Rule(
        "G29",
        Sentence("A whole match that ends early", "整局房提前结束"),
        Sentence(
            "When a whole-match room runs out of deals (H5) or of time (H6) with the goal not passed, the"
            " team at the higher level gets the pack as in G27; level teams get nothing. After the last"
            " deal it is part of that deal's settlement, and goes by the levels after it, a fall by"
            " `goal_tries` included. An expiry is a settlement of its own, even one of zeros. A"
            " `match_ended` after the match is over pays nothing.",
            "整局房打满局数（H5）或时间已到（H6）而无人过关时，级数高的一方按G27得奖励；"
            "级数相同则都不得。打满局数时计入最后一局的结算，"
            "看这一局之后（含 `goal_tries` 退回之后）的级数。时间已到则单独结算一次，即使都是0分。"
            "整场结束之后的 `match_ended` 不计分。",
        ),
    ),
    Rule(
        "G30",
        Sentence("Fixed points for a deal", "每局固定分"),
        Sentence(
            "With `deal_points`, each deal of a per-deal room pays each winner, and costs each loser, one"
            " of its three figures, as the first player's partner came second, third or last. G24 and G25"
            " then don't apply. A whole-match room ignores it.",
            "设了 `deal_points` 的单局房，每局按头游的对家是二游、三游还是末游，"
            "胜方每人得其中对应的分数，负方每人扣同样的分数，不再适用G24和G25。整局房不看这个选项。",
        ),
    ),
    Rule(
        "G31",
        Sentence("Play without rising", "把数场"),
        Sentence(
            "With `rising: false` (把数场) nobody rises, drops or passes the goal. Each `dealt` may name"
            " any level, and both teams stand at the last one named; before that, at 2, or at team 0's"
            " level in `start`. A server's `levels` are not compared. Deals pay by G30, with `gains` as"
            " the figures unless `deal_points` is given. A whole-match room can't be played so.",
            "`rising: false` 时不升级、不降级，也没有过关。每局的 `dealt` 可以指定任何级数，"
            "双方都按最近指定的级数打；指定之前打2，或打 `start` 里0、2号位的级数。"
            "不核对服务器的 `levels`。每局按G30计分，没给 `deal_points` 时用 `gains` 的数字。"
            "整局房不能这样设置。",
        ),
    ),
    Rule(
        "G32",
        Sentence("Free quits", "不扣分的退出"),
        Sentence(
            "`quits` says whether G26 and G28 charge every quit (`all`), only fleeing a deal (`fleeing`),"
            " or `none`. A free quit costs nothing and pays nobody.",
            "`quits` 决定G26和G28对哪些退出扣分：全部（`all`）、只扣逃跑（`fleeing`）或都不扣（`none`）。"
            "不扣分的退出，别人也不得分。",
        ),
    ),
)
