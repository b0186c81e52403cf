"""The rules of the deal, of play and of winning (W1 to W17)."""

from events.languages import Sentence
from projections.games.rulebook import Rule

PLAY = (
    Rule(
        "W1",
        Sentence("The tiles", "牌张"),
        Sentence(
            "There are 34 kinds of tile and four of each, with no flowers. Each hand gets 13 and the "
            "dealer one more. One further tile, the indicator, is shown and takes no part in play. That "
            "leaves a wall of 82.",
            "共 34 种牌，每种四张，没有花牌。闲家各起 13 张，庄家 14 张。再翻出一张用来定赖子，"
            "这张牌不参与行牌，牌墙还剩 82 张。",
        ),
    ),
    Rule(
        "W2",
        Sentence("The wild", "赖子"),
        Sentence(
            "The wild (赖子) is the kind that follows the indicator. In a suit, 1 follows 9. Honours go "
            "east, south, west, north, green, white and back to east, and a red indicator makes green "
            "wild.",
            "翻出那张牌的下一种是赖子。万、筒、条 9 之后回到 1；字牌按东、南、西、北、发、白循环，"
            "翻出红中时发财是赖子。",
        ),
    ),
    Rule(
        "W3",
        Sentence("The dealer", "坐庄"),
        Sentence(
            "The first dealer may be any seat. A dealer who wins, or whose deal is drawn, deals again. "
            "Otherwise the deal moves one seat on, or to the winner if `next_dealer` is `winner`.",
            "第一局谁坐庄都可以。庄家胡牌或荒庄则连庄，否则由下家坐庄；"
            "`next_dealer` 为 `winner` 时由胡牌者坐庄。",
        ),
    ),
    Rule(
        "W4",
        Sentence("A turn", "行牌"),
        Sentence(
            "A turn is a draw from the front of the wall, any number of kongs, and then a win or a "
            "discard. The dealer's first turn has no draw. If nobody takes the discard, the next seat's "
            "turn begins.",
            "轮到的一家从牌墙前端摸一张，可以杠牌，然后胡牌或打出一张。庄家的第一手不摸牌。"
            "打出的牌没人要，就轮到下家。",
        ),
    ),
    Rule(
        "W5",
        Sentence("Claims and openings", "吃、碰、明杠与开口"),
        Sentence(
            "Any other seat may take the latest discard for a pung or a kong. Only the next seat may take "
            "it for a chow, which is three consecutive tiles of a suit. Every such claim is an opening "
            "(开口). A chow or pung gives the claimer a turn with no draw, in which they may kong but not "
            "win until they have drawn. Who had the better right to a discard is not checked, because "
            "records omit declined claims.",
            "刚打出的牌，其余三家都可以碰或杠，只有下家可以吃（同花色三张相连）。每吃、碰、"
            "明杠一次算一次开口。吃、碰之后不摸牌，可以接着杠，但摸牌之前不能胡。牌谱不记录谁放弃了吃碰，"
            "所以不核对优先级。",
        ),
    ),
    Rule(
        "W6",
        Sentence("Reds and wilds are not melded", "红中和赖子不能吃碰"),
        Sentence(
            "Nobody may claim or win on a red or a wild that was discarded. No meld (a claimed set, or a "
            "kong of four) may contain one, not even a wild as itself.",
            "打出的红中和赖子，别家不能吃、碰、杠，也不能胡。吃、碰和四张的杠里都不能有红中或赖子，"
            "赖子当本身用也不行。",
        ),
    ),
    Rule(
        "W7",
        Sentence("Kongs", "杠"),
        Sentence(
            "A kong needs at least five tiles in the wall, counting dead ones, and is followed by a "
            "replacement: the wall's very last tile. Besides a claimed kong (明杠), a player may declare "
            "these in their own turn, and none is a further opening:\n"
            "`concealed` (暗杠): four alike from the hand.\n"
            "`added` (蓄杠): one from the hand, put on the player's own pung.\n"
            "`red` (红中杠): one red, set aside.\n"
            "`wild` (赖子杠): one wild, set aside.",
            "牌墙（含留牌）至少还有五张才能杠，杠后从牌墙末尾补一张。除明杠外，轮到自己时还可以这样杠，"
            "都不算新的开口：\n"
            "暗杠（`concealed`）：手里四张相同的牌。\n"
            "蓄杠（`added`）：把手里的一张加到自己碰过的牌上。\n"
            "红中杠（`red`）：杠出一张红中。\n"
            "赖子杠（`wild`）：杠出一张赖子。",
        ),
    ),
    Rule(
        "W8",
        Sentence("Discarding a red or a wild", "打出红中或赖子"),
        Sentence(
            "A discarded red counts as a red kong and is replaced, if the wall still allows a kong. A "
            "discarded wild doubles like a wild kong. Ruling: it earns no replacement, unless the same "
            "seat is the next to draw and the wall allows a kong; then it was a wild kong.",
            "只要牌墙还允许杠，打出红中就按红中杠算并补牌。打出赖子和赖子杠一样翻番。裁定："
            "打出赖子不补牌；但如果紧接着摸牌的还是这一家，且牌墙允许杠，就按赖子杠算。",
        ),
    ),
    Rule(
        "W9",
        Sentence("Robbing a kong", "抢杠"),
        Sentence(
            "Between an added kong and its replacement, another seat may win on the added tile (抢杠). "
            "The meld goes back to a pung, and the tile does not count as discarded. No other kong can be "
            "robbed.",
            "蓄杠之后、补牌之前，别家可以胡这张牌。被抢的杠仍算碰，这张牌也不算打出。其他的杠不能抢。",
        ),
    ),
    Rule(
        "W10",
        Sentence("The last round", "海底"),
        Sentence(
            "Ruling: the last round (海底) starts once an ordinary draw falls due with `dead_tiles` + 4 "
            "tiles or fewer in the wall. From that seat on, all four draw one tile each, and can only win "
            "on it or keep it. With no winner the deal is drawn, and nobody wins or loses.",
            "裁定：轮到正常摸牌时，牌墙只剩 `dead_tiles` + 4 张或更少，就进入海底。"
            "从这一家起四家各摸一张，只能胡，不能打也不能杠。没有人胡则荒庄，没有输赢。",
        ),
    ),
    Rule(
        "W11",
        Sentence("Who may win", "胡牌的前提"),
        Sentence(
            "To win, a player must have opened and have no red in hand. Only one player wins a deal. "
            "Passing up a win costs no later one.",
            "必须开过口，且手里没有红中，才能胡牌。一局只有一家胡。这次不胡，不影响以后再胡。",
        ),
    ),
    Rule(
        "W12",
        Sentence("The usual shape", "基本牌型"),
        Sentence(
            "The usual hand is four sets (chow, pung or kong) plus a pair of 2s, 5s or 8s of a suit. "
            "Seven pairs don't win.",
            "基本牌型是四句话（顺子、刻子或杠）加一对二、五、八的将。七对不能胡。",
        ),
    ),
    Rule(
        "W13",
        Sentence("Hard and soft wins", "硬胡与软胡"),
        Sentence(
            "A wild in the hand may be read as anything except red, even as a fifth copy. The win is hard "
            "(硬胡) when there is no wild or each is read as itself, and otherwise soft.",
            "手里的赖子可以当红中以外的任何牌，哪怕是第五张。没有赖子，或赖子都当本身用，是硬胡；"
            "否则是软胡。",
        ),
    ),
    Rule(
        "W14",
        Sentence("How many wilds", "赖子张数的限制"),
        Sentence(
            "A win without a big pattern is small (屁胡). It may hold `small_win_wilds` wilds, usually "
            "one, however they are read. Ruling: a big win may hold `big_win_wilds`, usually all four. A "
            "reading with too many wilds is set aside before W17 applies.",
            "没有大胡牌型的是屁胡，最多带 `small_win_wilds` 个赖子（默认一个），当本身用的也算。裁定："
            "大胡最多带 `big_win_wilds` 个（默认不限）。赖子超限的拆法先排除，再按 W17 取舍。",
        ),
    ),
    Rule(
        "W15",
        Sentence("Big patterns", "大胡"),
        Sentence(
            "One reading of the whole hand, with its melds, may have several of these, and all count:\n"
            "`all_pungs` (碰碰胡): no chow among the four sets, and any pair.\n"
            "`one_suit` (清一色): four sets and any pair, all in a single suit.\n"
            "`all_honours` (风一色): only winds, green and white, in any arrangement.\n"
            "`all_258` (将一色): only 2s, 5s and 8s, in any arrangement.\n"
            "`all_claimed` (全求人): four openings, completed by a discard.\n"
            "`after_kong` (杠上开花): completed by a replacement, for a kong of any kind.\n"
            "`last_round` (海底捞): completed in the last round.\n"
            "`robbed_kong` (抢杠): completed by robbing a kong.",
            "按整手牌（含亮出的牌）的同一种拆法判定，可以累计：\n"
            "碰碰胡（`all_pungs`）：四副刻子或杠，任意一对作将。\n"
            "清一色（`one_suit`）：四句话和将全是同一门花色，任意一对作将。\n"
            "风一色（`all_honours`）：全是风牌、发财和白板，不必成句。\n"
            "将一色（`all_258`）：全是二、五、八，不必成句。\n"
            "全求人（`all_claimed`）：开口四次，胡别家打出的牌。\n"
            "杠上开花（`after_kong`）：胡任何一种杠之后补到的牌。\n"
            "海底捞（`last_round`）：胡海底摸到的牌。\n"
            "抢杠（`robbed_kong`）：胡别家蓄杠的那张牌。",
        ),
    ),
    Rule(
        "W16",
        Sentence("Patterns that still need the shape", "仍须二五八将的大胡"),
        Sentence(
            "Only `all_pungs`, `one_suit`, `all_honours` and `all_258` relax W12, as W15 says. With the "
            "other four alone, the hand still needs its sets and its 2-5-8 pair.",
            "只有碰碰胡、清一色、风一色和将一色按 W15 放宽 W12。只靠全求人、杠上开花、海底捞或抢杠的，"
            "仍须成句，并以二、五、八作将。",
        ),
    ),
    Rule(
        "W17",
        Sentence("Which reading counts", "多种拆法的取舍"),
        Sentence(
            "Ruling: the reading that counts is the one with the largest base (W19), taken twice if it is "
            "hard. Between equals, more patterns win.",
            "裁定：有多种拆法时，取基础分（W19，硬胡按两倍计）最高的一种；一样高则取大胡多的。",
        ),
    ),
)
