"""The rules of scoring, and their variants (W18 to W32)."""

from events.languages import Sentence
from projections.games.rulebook import Rule

POINTS = (
    Rule(
        "W18",
        Sentence("Multipliers", "各家的倍数"),
        Sentence(
            "Each player has a multiplier, which starts at 1. Opening doubles it: once in all with "
            "`kaikou` (开口翻), every time with `koukou` (口口翻). So does each claimed or added kong, "
            "and each red that the player set aside or discarded. Each such wild multiplies it by "
            "`wild_kong`, usually 2, and each concealed kong by 4.",
            "每家的倍数从 1 算起。开口翻（`kaikou`）开过口乘 2，口口翻（`koukou`）每开一次口乘 2。"
            "每个明杠、蓄杠乘 2，每个暗杠乘 4。每杠出或打出一张红中乘 2，"
            "一张赖子乘 `wild_kong`（默认 2）。",
        ),
    ),
    Rule(
        "W19",
        Sentence("What each loser owes", "每家应付的分"),
        Sentence(
            "The base is 1 for a small win, or 10 times the number of patterns. Each of the other three "
            "owes the base × the winner's multiplier × their own multiplier, doubled for a hard win, and "
            "then × the factors of W20 or W21.",
            "屁胡的基础分是 1，大胡每个 10。其余三家都要付分：基础分 × 胡牌者的倍数 × 自己的倍数，"
            "硬胡再乘 2，然后按 W20 或 W21 加倍。",
        ),
    ),
    Rule(
        "W20",
        Sentence("Factors of a small win", "屁胡的加倍"),
        Sentence(
            "In a small win, each of these doubles a share: the win is a self-draw; the payer discarded "
            "the tile; the dealer is the payer or the winner.",
            "屁胡时，以下每一项都让这一家的分翻倍：自摸；这一家放铳；这一家或胡牌者是庄家。",
        ),
    ),
    Rule(
        "W21",
        Sentence("Factors of a big win", "大胡的加倍"),
        Sentence(
            "In a big win the dealer doesn't matter. A share is × 1.5 if the payer discarded the tile or "
            "was robbed of it, or if the win is a self-draw. Ruling: `after_kong` and `last_round` can "
            "only be self-draws, and get nothing more for it.",
            "大胡不分庄闲。放铳或被抢杠的一家乘 1.5；自摸则三家都乘 1.5。裁定："
            "杠上开花和海底捞本来就是自摸，不再另乘。",
        ),
    ),
    Rule(
        "W22",
        Sentence("The cap and the golden cap", "封顶与金顶"),
        Sentence(
            "A share above `cap` is cut to `cap`. If all three are above it (equal is not enough), each "
            "becomes `golden` (金顶).",
            "一家应付的分超过 `cap`，就按 `cap` 算。三家都超过（正好等于不算）是金顶，每家按 `golden` 算。",
        ),
    ),
    Rule(
        "W23",
        Sentence("Liability", "承包"),
        Sentence(
            "A liable player (承包) pays the three shares alone, after W22. Ruling: the first of these "
            "cases that fits is the only one.\n"
            "1. `one_suit` with at least three openings: whoever discarded the tile of the third.\n"
            "2. `all_claimed`: the discarder, unless ready. Ready means that some ordinary draw would "
            "give them a legal win, even a tile with no copy left.\n"
            "3. `robbed_kong`: the player who was robbed.",
            "承包的一家独自付三家封顶（W22）之后的分。裁定：按下列顺序，只取最先符合的一条。\n"
            "1. 清一色且开口三次以上：让其开第三口的一家。\n"
            "2. 全求人：放铳的一家，已听牌的除外。听牌指正常摸到某张牌就能合法胡牌，"
            "哪怕这种牌已经没有了。\n"
            "3. 抢杠：被抢的一家。",
        ),
    ),
    Rule(
        "W24",
        Sentence("The stake", "底分"),
        Sentence(
            "The winner collects the shares. Then every figure is multiplied by `stake`.",
            "胡牌者得到三家付的分，所有分数最后再乘以底分 `stake`。",
        ),
    ),
    Rule(
        "W25",
        Sentence("Quitting", "逃跑与离开"),
        Sentence(
            "Quitting during a deal costs `quit_penalty`; between deals it costs nothing. Both end the "
            "match. Rulings: the penalty is multiplied by `stake`, the house takes it, and the deal is "
            "void. Any game coins that the server also takes are outside paipu.",
            "一局中途逃跑扣 `quit_penalty`，局间离开不扣分，两者都结束整场。裁定："
            "逃跑分要乘以底分 `stake`，归平台所有，本局作废。服务器另扣的游戏币不归 paipu 管。",
        ),
    ),
    Rule(
        "W26",
        Sentence("More tiles that act like red", "红中发财杠与七皮四赖"),
        Sentence(
            "With `kong_tiles`, further tiles behave as red does in W6, W7, W8, W11 and W18. Their kong "
            "has the kind `red`. Unlike red, they can be what a wild stands for.\n"
            "`red_green` (红中发财杠): green. The honours then go east, south, west, north, white, and a "
            "red or green indicator makes white wild.\n"
            "`skins` (七皮四赖): the two kinds that precede the wild in its cycle (皮子). If `1p` is wild "
            "they are `8p` and `9p`; if east is, green and white.",
            "`kong_tiles` 让另一些牌在 W6、W7、W8、W11 和 W18 里和红中一样处理，杠的种类也记作 `red`。"
            "与红中不同，赖子可以当这些牌。\n"
            "红中发财杠（`red_green`）：加上发财。字牌改按东、南、西、北、白循环，"
            "翻出红中或发财时白板是赖子。\n"
            "七皮四赖（`skins`）：加上赖子前面的两种牌（皮子）。一筒是赖子时为八筒、九筒；"
            "东风是赖子时为发财、白板。",
        ),
    ),
    Rule(
        "W27",
        Sentence("The least that may win", "起胡"),
        Sentence(
            "With `min_win` (起胡), a win is false if any of the three would owe less than that. What "
            "they owe is taken after W28 and W29, and before the cap, liability, W32 and the stake. It is "
            "not judged when the winner's hand is unknown, and has no part in who is ready under W23.",
            "设了 `min_win` 时，只要有一家应付的分不到这个数，就是诈胡。这里的分已计入 W28 和 W29，"
            "但还没有封顶、承包、按 W32 翻倍或乘底分。胡牌者手牌未知时不判定；"
            "判断 W23 的听牌时也不考虑起胡。",
        ),
    ),
    Rule(
        "W28",
        Sentence("Dearer big wins", "大胡翻倍"),
        Sentence(
            "With `big_win_double`, W21 multiplies by 2 in place of 1.5. With `pattern_base: double`, "
            "each further pattern doubles the base: 10, 20, 40 and 80. W17 compares these bases too.",
            "开启 `big_win_double` 时，W21 的乘 1.5 改为乘 2。`pattern_base: double` 时，"
            "每多一个大胡基础分翻一倍，依次是 10、20、40、80；W17 也按这个基础分比较。",
        ),
    ),
    Rule(
        "W29",
        Sentence("A loser with no doubling", "没翻番的输家加倍"),
        Sentence(
            "With `unopened_double`, a loser whose multiplier (W18) is still 1 owes twice as much. The "
            "cap applies afterwards.",
            "开启 `unopened_double` 时，倍数（W18）仍是 1 的输家应付的分加倍，然后再封顶。",
        ),
    ),
    Rule(
        "W30",
        Sentence("Golden at the cap", "正好封顶也算金顶"),
        Sentence(
            "With `golden_at_cap`, a share that equals `cap` is enough for the golden cap of W22.",
            "开启 `golden_at_cap` 时，应付的分正好等于 `cap` 也满足 W22 的金顶条件。",
        ),
    ),
    Rule(
        "W31",
        Sentence("The sunshine cap", "阳光顶与哈顶"),
        Sentence(
            "With `sunshine` (阳光顶), at the golden cap a loser who has no opening pays the gap between "
            "`golden` and `cap` on top. If none of the three has one (哈顶), each pays twice the gap on "
            "top instead. A liable player (W23) pays the sum of these shares.",
            "开启 `sunshine` 时，金顶中没开口的输家加付 `golden` 与 `cap` 的差额（阳光顶）；三家都没开口，"
            "则每家改为加付两倍差额（哈顶）。承包（W23）按这些分合计。",
        ),
    ),
    Rule(
        "W32",
        Sentence("Wilds that double a win", "原赖与风赖"),
        Sentence(
            "`wild_doubles` doubles every payment of a win, after W23, when this deal's wild is:\n"
            "`repeat` (原赖): the same as in the match's previous `dealt`.\n"
            "`wind` (风赖): east, south, west or north.\n"
            "`either`: one of those. If it is both, payments still double only once.",
            "本局的赖子符合 `wild_doubles` 时，胡牌的每一笔分在承包（W23）之后再翻倍：\n"
            "原赖（`repeat`）：与本场上一次发牌的赖子相同。\n"
            "风赖（`wind`）：是东、南、西、北之一。\n"
            "`either`：符合其一即可，两者都符合也只翻一次。",
        ),
    ),
)
