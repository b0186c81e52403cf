"""What Wuhan Mahjong's findings and explanations say, in English and Simplified Chinese."""

from projections.games.words import Catalogue, Sentence
from projections.games.wuhan.names import WORDINGS

FINDINGS: dict[str, Sentence] = {
    "match_over": ("There can be no {move:move}: the match is over.", "整场已经结束，不能再{move:move}。"),
    "no_deal": (
        "There can be no {move:move}: no deal is in play.",
        "当前没有进行中的牌局，不能{move:move}。",
    ),
    "deal_in_deal": (
        "Tiles were dealt while deal {deal} was still in play; that deal is abandoned.",
        "第{deal}局还没打完就重新发牌，该局作废。",
    ),
    "discard_due": (
        "There can be no {move:move} now: {turn:seat} has yet to discard.",
        "现在不能{move:move}：{turn:seat}还没有出牌。",
    ),
    "draw_due": (
        "There can be no {move:move} now: {turn:seat} is due to draw.",
        "现在不能{move:move}：该{turn:seat}摸牌了。",
    ),
    "replacement_due": (
        "There can be no {move:move} now: {turn:seat} must first draw the replacement for its kong.",
        "现在不能{move:move}：{turn:seat}杠后要先补牌。",
    ),
    "last_round_on": (
        "There can be no {move:move} now: in the last round each seat draws one tile and may only win on it.",
        "现在不能{move:move}：海底阶段每家各摸一张，只能胡牌。",
    ),
    "last_round_over": (
        "There can be no {move:move} now: all four tiles of the last round have been drawn.",
        "现在不能{move:move}：海底的四张牌已经摸完。",
    ),
    "hand_size": (
        "{holder:seat} was dealt {size:tile_count} instead of {due}.",
        "{holder:seat}起手有{size}张牌，应为{due}张。",
    ),
    "wall_size": ("The wall has {size:tile_count} instead of {due}.", "牌墙有{size}张牌，应为{due}张。"),
    "too_many_copies": (
        "The deal has {count} copies of {tile:tile}, but only four exist.",
        "这副牌里有{count}张{tile:tile}，而每种牌只有四张。",
    ),
    "wrong_dealer": (
        "{dealer:seat} dealt, but the deal belonged to {due:seat}.",
        "本局由{dealer:seat}坐庄，按规则应由{due:seat}坐庄。",
    ),
    "out_of_turn": (
        "{seat:seat} made a {move:move} when it was {turn:seat}'s turn.",
        "轮到{turn:seat}时，{seat:seat}抢先{move:move}。",
    ),
    "not_held": ("{seat:seat} doesn't hold {tiles:tiles}.", "{seat:seat}手里没有{tiles:tiles}。"),
    "too_few_tiles": (
        "{seat:seat} has too few tiles left for {tiles:tiles}.",
        "{seat:seat}剩余的手牌不够拿出{tiles:tiles}。",
    ),
    # A finding may be read while its deal is open, so these three name no tile.
    "not_the_front": (
        "{seat:seat} drew a tile that was not at the front of the wall.",
        "{seat:seat}摸到的不是牌墙最前面的那张牌。",
    ),
    "not_the_back": (
        "{seat:seat} drew a replacement that was not the last tile of the wall.",
        "{seat:seat}杠后补到的不是牌墙末尾的那张牌。",
    ),
    "fifth_copy": (
        "{seat:seat} drew a fifth copy of a tile, but only four exist.",
        "{seat:seat}摸到了同一种牌的第五张，而每种牌只有四张。",
    ),
    "own_discard": ("{seat:seat} can't claim its own discard.", "{seat:seat}不能吃、碰、杠自己打出的牌。"),
    "special_claimed": (
        "{seat:seat} can't claim {tile:tile}: nobody may take a discarded wild, red or other kong tile.",
        "{seat:seat}不能要这张{tile:tile}：打出的赖子和红中等杠牌不能吃、碰、杠。",
    ),
    "special_in_meld": (
        "{seat:seat} can't meld {tiles:tiles}: a meld may hold no wild, red or other kong tile.",
        "{seat:seat}不能亮出{tiles:tiles}：赖子和红中等杠牌不能用来吃、碰、杠。",
    ),
    "chow_from_afar": (
        "{seat:seat} can't chow {giver:seat}'s discard: only the next seat may.",
        "{seat:seat}不能吃{giver:seat}打出的牌：只能吃上家的牌。",
    ),
    "no_such_meld": (
        "{seat:seat} claimed a {meld:meld}, but {tiles:tiles} is not one.",
        "{seat:seat}要{meld:meld}，但{tiles:tiles}不能{meld:meld}。",
    ),
    "short_wall": (
        "{seat:seat} can't kong: that needs more than four tiles in the wall, which is down to {left}.",
        "{seat:seat}不能杠：牌墙多于四张才能杠，现在只剩{left}张。",
    ),
    "not_a_red": (
        "{seat:seat} set {tile:tile} aside as a red kong, which takes {reds:any_tile}.",
        "{seat:seat}把{tile:tile}当红中杠，但本局只有{reds:any_tile}能这样杠。",
    ),
    "not_the_wild": (
        "{seat:seat} set {tile:tile} aside as a wild kong, but the wild is {wild:tile}.",
        "{seat:seat}把{tile:tile}当赖子杠，但本局的赖子是{wild:tile}。",
    ),
    "special_in_kong": (
        "{seat:seat} can't make a kong of four with {tile:tile}: wilds and reds are set aside one at a time.",
        "{seat:seat}不能用{tile:tile}暗杠或蓄杠：赖子和红中等杠牌只能单张杠出。",
    ),
    "no_pung": (
        "{seat:seat} has no pung of {tile:tile} to add to.",
        "{seat:seat}没有碰过{tile:tile}，不能蓄杠。",
    ),
    "won_on_own_discard": ("{seat:seat} can't win on its own discard.", "{seat:seat}不能胡自己打出的牌。"),
    "won_on_special": (
        "{seat:seat} can't win on {tile:tile}: nobody may take a discarded wild, red or other kong tile.",
        "{seat:seat}不能胡这张{tile:tile}：打出的赖子和红中等杠牌不能胡。",
    ),
    "won_before_replacement": (
        "{seat:seat} can't win before drawing the replacement for its kong.",
        "{seat:seat}杠后还没补牌，不能胡。",
    ),
    "not_robbable": (
        "{seat:seat} can't rob {mover:seat}'s kong: only an added kong can be robbed.",
        "{seat:seat}不能抢{mover:seat}的杠：只有蓄杠可以抢。",
    ),
    "nothing_to_win_on": (
        "{seat:seat} has no tile to win on: it is {mover:seat}'s move.",
        "{seat:seat}此时无牌可胡：正轮到{mover:seat}行牌。",
    ),
    "won_before_draw": (
        "{seat:seat} can't win straight after a chow or pung, before a draw.",
        "{seat:seat}吃、碰之后还没摸牌，不能胡。",
    ),
    "no_opening": (
        "{seat:seat} can't win without an opening: a claimed chow, pung or kong.",
        "{seat:seat}还没开口（吃、碰或明杠），不能胡。",
    ),
    "holds_red": (
        "{seat:seat} can't win while holding {tile:tile}, which must be set aside first.",
        "{seat:seat}手里还有{tile:tile}没杠出去，不能胡。",
    ),
    "too_many_wilds_small": (
        "{seat:seat} holds {wilds:wild_count}, and the limit for a small win is {limit}.",
        "{seat:seat}手里有{wilds}个赖子，屁胡最多只能有{limit}个。",
    ),
    "too_many_wilds_big": (
        "{seat:seat} holds {wilds:wild_count}, and the limit for a big win is {limit}.",
        "{seat:seat}手里有{wilds}个赖子，大胡最多只能有{limit}个。",
    ),
    "plain_pair": (
        "{seat:seat} has four sets and a pair, but the pair of such a hand must be 2s, 5s or 8s.",
        "{seat:seat}的牌虽已成形，但将不是二五八，也不是可以乱将的大胡。",
    ),
    "no_shape": (
        "{seat:seat}'s tiles are not four sets and a pair, nor all honours, nor all 2s, 5s and 8s.",
        "{seat:seat}的牌凑不成四句话加一对将，也不是风一色或将一色。",
    ),
}

MOVES: dict[str, Sentence] = {
    "started": (
        "The match began, with {scoring:scoring}, a stake of {stake} and a cap of {cap} (golden: {golden}).",
        "整场开始：{scoring:scoring}，底分{stake}，{cap}分封顶，金顶{golden}分。",
    ),
    "dealt": (
        "Deal {deal}: {dealer:seat} is the dealer, takes 14 tiles and moves first; the others take 13.",
        "第{deal}局：{dealer:seat}坐庄，起手14张并先出牌，其余三家各13张。",
    ),
    "wild_is": (
        "The indicator is {indicator:tile}, so {wild:tile} is wild.",
        "翻出的牌是{indicator:tile}，本局赖子是{wild:tile}。",
    ),
    "reds_are": (
        "In this deal {reds:all_tiles} can be set aside like red.",
        "本局{reds:all_tiles}和红中一样是杠牌。",
    ),
    "drew": (
        "{seat:seat} drew {tile:tile}, leaving {left} in the wall.",
        "{seat:seat}摸到{tile:tile}，牌墙还剩{left}张。",
    ),
    "replaced": (
        "{seat:seat} drew {tile:tile} as a kong's replacement, leaving {left} in the wall.",
        "{seat:seat}杠后补到{tile:tile}，牌墙还剩{left}张。",
    ),
    "wild_kong_read": (
        "The same seat drew straight after discarding a wild, so that discard counts as a wild kong.",
        "打出赖子后同一家紧接着摸牌，这张赖子按赖子杠算。",
    ),
    "drew_last": (
        "{seat:seat} drew {tile:tile}, tile {number} of the last round's four, and may only win on it.",
        "{seat:seat}摸到海底的第{number}张牌：{tile:tile}，只能胡，不能打也不能杠。",
    ),
    "wall_had": ("The tile due from the wall was {tile:tile}.", "按牌墙顺序应摸到{tile:tile}。"),
    "discarded": ("{seat:seat} discarded {tile:tile}.", "{seat:seat}打出{tile:tile}。"),
    "discarded_red": (
        "{seat:seat} discarded {tile:tile}, which counts as a red kong: a replacement follows.",
        "{seat:seat}打出{tile:tile}，按红中杠算，随后补牌。",
    ),
    "discarded_red_late": (
        "{seat:seat} discarded {tile:tile}. The wall is too short for a replacement, but it still doubles.",
        "{seat:seat}打出{tile:tile}。牌墙不够，不再补牌，但照样翻番。",
    ),
    "discarded_wild": (
        "{seat:seat} discarded the wild, {tile:tile}. Nobody may take it, and it counts as its kong would.",
        "{seat:seat}打出赖子{tile:tile}，别家不能要，和赖子杠一样翻番。",
    ),
    "claimed": (
        "{seat:seat} took {giver:seat}'s {tile:tile} for a {meld:meld}, {tiles:tiles} (opening {number}).",
        "{seat:seat}{meld:meld}了{giver:seat}打出的{tile:tile}，亮出{tiles:tiles}，第{number}次开口。",
    ),
    "kong_concealed": (
        "{seat:seat} declared a concealed kong of {tile:tile}, which is no opening. A replacement follows.",
        "{seat:seat}暗杠{tile:tile}，不算开口，随后补牌。",
    ),
    "kong_added": (
        "{seat:seat} added {tile:tile} to its pung. Another seat may rob it before the replacement is drawn.",
        "{seat:seat}蓄杠{tile:tile}，补牌之前别家可以抢杠。",
    ),
    "kong_red": (
        "{seat:seat} set {tile:tile} aside as a red kong. A replacement follows.",
        "{seat:seat}杠出{tile:tile}（红中杠），随后补牌。",
    ),
    "kong_wild": (
        "{seat:seat} set {tile:tile} aside as a wild kong. A replacement follows.",
        "{seat:seat}杠出{tile:tile}（赖子杠），随后补牌。",
    ),
    "multiplier_now": ("{seat:seat}'s multiplier is now ×{value}.", "{seat:seat}现在是{value}倍。"),
    "waiting": ("{seat:seat} waits on {tiles:any_tile}.", "{seat:seat}听{tiles:any_tile}。"),
    "held": ("{seat:seat} held {tiles:tiles}.", "{seat:seat}的手牌是：{tiles:tiles}。"),
    "judged_hand": (
        "The hand as judged: {tiles:tiles}, with {wild:tile} wild.",
        "用来判定的手牌：{tiles:tiles}（赖子是{wild:tile}）。",
    ),
    "exhausted": (
        "Nobody won in the last round, so the deal is drawn and the dealer stays.",
        "海底无人胡牌，本局荒庄，庄家连庄。",
    ),
}

WINS: dict[str, Sentence] = {
    "won_by_draw": ("{seat:seat} won on its own draw, {tile:tile}.", "{seat:seat}自摸{tile:tile}。"),
    "won_on_discard": (
        "{seat:seat} won on {giver:seat}'s discard, {tile:tile}.",
        "{giver:seat}打出{tile:tile}放铳，{seat:seat}胡牌。",
    ),
    "won_by_robbing": (
        "{seat:seat} won by robbing {giver:seat}'s added kong of {tile:tile}, which stays a pung.",
        "{seat:seat}抢{giver:seat}蓄杠的{tile:tile}胡牌，该杠仍算碰。",
    ),
    "won_unjudged": (
        "{seat:seat} had opened and won at a proper moment. The rest turns on an unknown hand.",
        "{seat:seat}已开口，胡牌时机也没有问题；其余取决于未知的手牌，无法核对。",
    ),
    "melded": ("Melds: {melds:melds}.", "亮出的牌：{melds:melds}。"),
    "read_as": ("The hand reads as {groups:groups}.", "手牌拆为：{groups:groups}。"),
    "read_shapeless": ("The hand, {tiles:tiles}, needs no shape.", "手牌为{tiles:tiles}，不需要成句。"),
    "hard_no_wild": ("The win is hard: it has no wild.", "没有赖子，是硬胡。"),
    "hard_face_value": (
        "The win is hard: every wild ({wild:tile}) reads as itself.",
        "赖子（{wild:tile}）都当本身用，是硬胡。",
    ),
    "soft": (
        "The win is soft: it holds {wilds:wild_count} ({wild:tile}), not all at face value.",
        "用了{wilds}个赖子（{wild:tile}）且没有全部还原，是软胡。",
    ),
    "small": ("It has no big pattern, so it is a small win.", "没有大胡牌型，是屁胡。"),
    "all_pungs": ("All pungs: four pungs or kongs, and any pair.", "碰碰胡：四副刻子或杠，任意一对作将。"),
    "one_suit": (
        "One suit: four sets and any pair, all in one suit.",
        "清一色：全是同一门花色，任意一对作将。",
    ),
    "all_honours": ("All honours: only winds, green and white.", "风一色：全是风牌、发财和白板。"),
    "all_258": ("All 2-5-8: only suited 2s, 5s and 8s.", "将一色：全是二、五、八。"),
    "all_claimed": (
        "All claimed: four openings, and a win on a discard.",
        "全求人：开口四次，胡别家打出的牌。",
    ),
    "after_kong": ("After a kong: a win on a replacement draw.", "杠上开花：胡杠后补到的牌。"),
    "last_round": ("Last round: a win on one of the last four draws.", "海底捞：胡海底摸到的牌。"),
    "robbed_kong": ("Robbed kong: a win on the tile added to a pung.", "抢杠：胡别家蓄杠的那张牌。"),
}

POINTS: dict[str, Sentence] = {
    "multiplier": (
        "{seat:seat}'s multiplier is ×{value}: {factors:doublings}.",
        "{seat:seat}{value}倍：{factors:doublings}。",
    ),
    "multiplier_one": ("{seat:seat}'s multiplier is ×1.", "{seat:seat}没有翻番，1倍。"),
    "owes": (
        "{seat:seat} owes {factors:factors} = {value}.",
        "{seat:seat}应付：{factors:factors} = {value}。",
    ),
    "capped": (
        "{seat:seat}'s {value} is over the cap, and is cut to {cap}.",
        "{seat:seat}的{value}分超过封顶，按{cap}分算。",
    ),
    "golden": (
        "All three owe more than the cap of {cap}, so each share is the golden cap, {golden}.",
        "三家都超过{cap}分封顶，是金顶，每家按{golden}分算。",
    ),
    "liable_one_suit": (
        "{seat:seat} fed the third opening of a one-suit hand, so pays all three shares: {total}.",
        "{seat:seat}让清一色开了第三口，承包三家共{total}分。",
    ),
    "liable_all_claimed": (
        "{seat:seat} dealt into an all-claimed hand without being ready, so pays all three shares: {total}.",
        "{seat:seat}没听牌却给全求人放铳，承包三家共{total}分。",
    ),
    "liable_robbed_kong": (
        "{seat:seat}'s kong was robbed, so it pays all three shares: {total}.",
        "{seat:seat}被抢杠，承包三家共{total}分。",
    ),
    "was_ready": (
        "{seat:seat} was ready when it discarded, so is not liable for the others.",
        "{seat:seat}放铳时已经听牌，不用承包。",
    ),
    "collects": ("{seat:seat} collects {total}.", "{seat:seat}共得{total}分。"),
    "stake": (
        "Every figure is then multiplied by the stake of {stake}, which makes that {total}.",
        "以上分数再乘以底分{stake}，实得{total}分。",
    ),
    "drawn_deal": ("The deal is drawn, and nobody pays.", "本局荒庄，不计分。"),
    "false_win": (
        "A false win ends the deal as if it were drawn: nobody pays.",
        "诈胡，本局按荒庄处理，不计分。",
    ),
    "penalty": (
        "{seat:seat} fled, and loses the penalty of {penalty} × the stake of {stake} to the house.",
        "{seat:seat}中途逃跑，扣逃跑分{penalty} × 底分{stake}，归平台所有。",
    ),
    "free_leave": ("{seat:seat} left between deals, which is free.", "{seat:seat}在局间离开，不扣分。"),
}

WORDS = Catalogue({**FINDINGS, **MOVES, **WINS, **POINTS}, WORDINGS)
