"""The sentences that explain a deal, its moves and its win."""

from events.languages import Sentence

MOVES: dict[str, Sentence] = {
    "started": Sentence(
        "The match began, with {scoring:scoring}, a stake of {stake} and a cap of {cap} (golden: {golden}).",
        "整场开始：{scoring:scoring}，底分{stake}，{cap}分封顶，金顶{golden}分。",
    ),
    "dealt": Sentence(
        "Deal {deal}: {dealer:seat} is the dealer, takes 14 tiles and moves first; the others take 13.",
        "第{deal}局：{dealer:seat}坐庄，起手14张并先出牌，其余三家各13张。",
    ),
    "wild_is": Sentence(
        "The indicator is {indicator:tile}, so {wild:tile} is wild.",
        "翻出的牌是{indicator:tile}，本局赖子是{wild:tile}。",
    ),
    "reds_are": Sentence(
        "In this deal {reds:all_tiles} can be set aside like red.",
        "本局{reds:all_tiles}和红中一样是杠牌。",
    ),
    "drew": Sentence(
        "{seat:seat} drew {tile:tile}, leaving {left} in the wall.",
        "{seat:seat}摸到{tile:tile}，牌墙还剩{left}张。",
    ),
    "replaced": Sentence(
        "{seat:seat} drew {tile:tile} as a kong's replacement, leaving {left} in the wall.",
        "{seat:seat}杠后补到{tile:tile}，牌墙还剩{left}张。",
    ),
    "wild_kong_read": Sentence(
        "The same seat drew straight after discarding a wild, so that discard counts as a wild kong.",
        "打出赖子后同一家紧接着摸牌，这张赖子按赖子杠算。",
    ),
    "drew_last": Sentence(
        "{seat:seat} drew {tile:tile}, tile {number} of the last round's four, and may only win on it.",
        "{seat:seat}摸到海底的第{number}张牌：{tile:tile}，只能胡，不能打也不能杠。",
    ),
    "wall_had": Sentence("The tile due from the wall was {tile:tile}.", "按牌墙顺序应摸到{tile:tile}。"),
    "discarded": Sentence("{seat:seat} discarded {tile:tile}.", "{seat:seat}打出{tile:tile}。"),
    "discarded_red": Sentence(
        "{seat:seat} discarded {tile:tile}, which counts as a red kong: a replacement follows.",
        "{seat:seat}打出{tile:tile}，按红中杠算，随后补牌。",
    ),
    "discarded_red_late": Sentence(
        "{seat:seat} discarded {tile:tile}. The wall is too short for a replacement, but it still doubles.",
        "{seat:seat}打出{tile:tile}。牌墙不够，不再补牌，但照样翻番。",
    ),
    "discarded_wild": Sentence(
        "{seat:seat} discarded the wild, {tile:tile}. Nobody may take it, and it counts as its kong would.",
        "{seat:seat}打出赖子{tile:tile}，别家不能要，和赖子杠一样翻番。",
    ),
    "claimed": Sentence(
        "{seat:seat} took {giver:seat}'s {tile:tile} for a {meld:meld}, {tiles:tiles} (opening {number}).",
        "{seat:seat}{meld:meld}了{giver:seat}打出的{tile:tile}，亮出{tiles:tiles}，第{number}次开口。",
    ),
    "kong_concealed": Sentence(
        "{seat:seat} declared a concealed kong of {tile:tile}, which is no opening. A replacement follows.",
        "{seat:seat}暗杠{tile:tile}，不算开口，随后补牌。",
    ),
    "kong_added": Sentence(
        "{seat:seat} added {tile:tile} to its pung. Another seat may rob it before the replacement is drawn.",
        "{seat:seat}蓄杠{tile:tile}，补牌之前别家可以抢杠。",
    ),
    "kong_red": Sentence(
        "{seat:seat} set {tile:tile} aside as a red kong. A replacement follows.",
        "{seat:seat}杠出{tile:tile}（红中杠），随后补牌。",
    ),
    "kong_wild": Sentence(
        "{seat:seat} set {tile:tile} aside as a wild kong. A replacement follows.",
        "{seat:seat}杠出{tile:tile}（赖子杠），随后补牌。",
    ),
    "multiplier_now": Sentence("{seat:seat}'s multiplier is now ×{value}.", "{seat:seat}现在是{value}倍。"),
    "waiting": Sentence("{seat:seat} waits on {tiles:any_tile}.", "{seat:seat}听{tiles:any_tile}。"),
    "held": Sentence("{seat:seat} held {tiles:tiles}.", "{seat:seat}的手牌是：{tiles:tiles}。"),
    "judged_hand": Sentence(
        "The hand as judged: {tiles:tiles}, with {wild:tile} wild.",
        "用来判定的手牌：{tiles:tiles}（赖子是{wild:tile}）。",
    ),
    "exhausted": Sentence(
        "Nobody won in the last round, so the deal is drawn and the dealer stays.",
        "海底无人胡牌，本局荒庄，庄家连庄。",
    ),
}

WINS: dict[str, Sentence] = {
    "won_by_draw": Sentence("{seat:seat} won on its own draw, {tile:tile}.", "{seat:seat}自摸{tile:tile}。"),
    "won_on_discard": Sentence(
        "{seat:seat} won on {giver:seat}'s discard, {tile:tile}.",
        "{giver:seat}打出{tile:tile}放铳，{seat:seat}胡牌。",
    ),
    "won_by_robbing": Sentence(
        "{seat:seat} won by robbing {giver:seat}'s added kong of {tile:tile}, which stays a pung.",
        "{seat:seat}抢{giver:seat}蓄杠的{tile:tile}胡牌，该杠仍算碰。",
    ),
    "won_unjudged": Sentence(
        "{seat:seat} had opened and won at a proper moment. The rest turns on an unknown hand.",
        "{seat:seat}已开口，胡牌时机也没有问题；其余取决于未知的手牌，无法核对。",
    ),
    "melded": Sentence("Melds: {melds:melds}.", "亮出的牌：{melds:melds}。"),
    "read_as": Sentence("The hand reads as {groups:groups}.", "手牌拆为：{groups:groups}。"),
    "read_shapeless": Sentence(
        "The hand, {tiles:tiles}, needs no shape.", "手牌为{tiles:tiles}，不需要成句。"
    ),
    "hard_no_wild": Sentence("The win is hard: it has no wild.", "没有赖子，是硬胡。"),
    "hard_face_value": Sentence(
        "The win is hard: every wild ({wild:tile}) reads as itself.",
        "赖子（{wild:tile}）都当本身用，是硬胡。",
    ),
    "soft": Sentence(
        "The win is soft: it holds {wilds:wild_count} ({wild:tile}), not all at face value.",
        "用了{wilds}个赖子（{wild:tile}）且没有全部还原，是软胡。",
    ),
    "small": Sentence("It has no big pattern, so it is a small win.", "没有大胡牌型，是屁胡。"),
    "all_pungs": Sentence(
        "All pungs: four pungs or kongs, and any pair.", "碰碰胡：四副刻子或杠，任意一对作将。"
    ),
    "one_suit": Sentence(
        "One suit: four sets and any pair, all in one suit.",
        "清一色：全是同一门花色，任意一对作将。",
    ),
    "all_honours": Sentence("All honours: only winds, green and white.", "风一色：全是风牌、发财和白板。"),
    "all_258": Sentence("All 2-5-8: only suited 2s, 5s and 8s.", "将一色：全是二、五、八。"),
    "all_claimed": Sentence(
        "All claimed: four openings, and a win on a discard.",
        "全求人：开口四次，胡别家打出的牌。",
    ),
    "after_kong": Sentence("After a kong: a win on a replacement draw.", "杠上开花：胡杠后补到的牌。"),
    "last_round": Sentence("Last round: a win on one of the last four draws.", "海底捞：胡海底摸到的牌。"),
    "robbed_kong": Sentence("Robbed kong: a win on the tile added to a pung.", "抢杠：胡别家蓄杠的那张牌。"),
}
