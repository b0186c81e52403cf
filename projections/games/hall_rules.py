"""The title and text of each hall rule. docs/hall.md is held to the English."""

from events.languages import Sentence
from projections.games.rulebook import Rule

RULES = (
    Rule(
        "H1",
        Sentence("The stake", "底分"),
        Sentence(
            "All of a game's own points are multiplied by `stake` (底分), those of a quit and of G29 too."
            " In Wuhan Mahjong, W24 and W25 are this rule, and it counts once.",
            "玩法本身算出的所有分数都乘以底分（`stake`），退出的扣分和G29的奖励也不例外。"
            "武汉麻将的W24和W25就是这一条，只乘一次。",
        ),
    ),
    Rule(
        "H2",
        Sentence("Short funds", "不够赔"),
        Sentence(
            "Where a `dealt` gives each seat's `funds`, no loser pays more than those funds less their"
            " fee (不够赔). The winners share what is left unpaid in proportion to their wins, each share"
            " rounded up. Ruling: what the rounding leaves goes to the house.",
            "`dealt` 给出各座位的 `funds` 时，输家最多只付扣除台费后剩下的分数。"
            "不够赔的部分由赢家按赢分的比例分担，各自向上取整。裁定：取整多出的分数归平台。",
        ),
    ),
    Rule(
        "H3",
        Sentence("The tax", "税收"),
        Sentence(
            "A winner whose win, after H2, is at least `tax_from` pays the house `tax` thousandths of it,"
            " rounded down (税收).",
            "经H2之后赢分不低于起征点（`tax_from`）的赢家，按千分之 `tax` 向平台交税，向下取整。",
        ),
    ),
    Rule(
        "H4",
        Sentence("The table fee", "台费"),
        Sentence(
            "For each deal played to its end, every seat pays the house `table_fee` (台费), or all its"
            " funds if they are less. The stake doesn't multiply it.",
            "每打完一局，每家向平台付台费（`table_fee`）；分数不够的有多少付多少。台费不乘底分。",
        ),
    ),
    Rule(
        "H5",
        Sentence("A fixed number of deals", "局数"),
        Sentence(
            "With `deals` set to n (局数), the match is over when deal n, or a later one, has been played"
            " to its end. The record's first `dealt` is deal 1, and a false win ends a deal too.",
            "局数（`deals`）设为n时，第n局或更后的一局打完，整场就结束。牌谱里第一个 `dealt` 是第1局；"
            "诈胡也算打完一局。",
        ),
    ),
    Rule(
        "H6",
        Sentence("Running out of time", "时间已到"),
        Sentence(
            "A `match_ended` with `expired: true` says that the table's time ran out. Like any other it"
            " ends the match and voids an open deal. Only G29 pays anything for it.",
            "带 `expired: true` 的 `match_ended` 表示时间已到。它和普通的结束一样终止整场，"
            "进行中的一局作废。只有G29会因此计分。",
        ),
    ),
    Rule(
        "H7",
        Sentence("A late payment", "迟到的结算"),
        Sentence(
            "A `settled` is for the latest settlement, even once the next deal has begun. It then"
            " disturbs nothing, and its `levels` are compared but not adopted. It is `out_of_place` if"
            " there is no settlement yet, or the latest has had its `settled`. A quit or an expiry is a"
            " settlement as well, so a deal's `settled` must come before either.",
            "`settled` 属于最近的一次结算，下一局已经开始也一样；这时它不打断牌局，"
            "其中的 `levels` 只核对、不采用。还没有结算，或最近一次已经有了 `settled`，"
            "就是 `out_of_place`。退出和时间已到也是结算，所以上一局的 `settled` 必须在它们之前。",
        ),
    ),
    Rule(
        "H8",
        Sentence("A stray payment", "多出的结算"),
        Sentence(
            "The `points` of an `out_of_place` `settled` moved all the same. The report lists no"
            " settlement for them. The ledger enters them as a unit with nothing due, so that a dispute"
            " or a re-scoring can give them back.",
            "`out_of_place` 的 `settled` 若带有 `points`，分数仍然变动了。报告不把它列为结算；"
            "账本把它单独记一笔，应得为0，可以通过申诉或重算退回。",
        ),
    ),
)
