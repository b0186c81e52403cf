"""The sentence for each reason that a finding can give."""

from events.languages import Sentence

FINDINGS: dict[str, Sentence] = {
    "match_over": Sentence(
        "There can be no {move:move}: the match is over.", "整场已经结束，不能再{move:move}。"
    ),
    "no_deal": Sentence(
        "There can be no {move:move}: no deal is in play.",
        "当前没有进行中的牌局，不能{move:move}。",
    ),
    "deal_in_deal": Sentence(
        "Tiles were dealt while deal {deal} was still in play; that deal is abandoned.",
        "第{deal}局还没打完就重新发牌，该局作废。",
    ),
    "discard_due": Sentence(
        "There can be no {move:move} now: {turn:seat} has yet to discard.",
        "现在不能{move:move}：{turn:seat}还没有出牌。",
    ),
    "draw_due": Sentence(
        "There can be no {move:move} now: {turn:seat} is due to draw.",
        "现在不能{move:move}：该{turn:seat}摸牌了。",
    ),
    "replacement_due": Sentence(
        "There can be no {move:move} now: {turn:seat} must first draw the replacement for its kong.",
        "现在不能{move:move}：{turn:seat}杠后要先补牌。",
    ),
    "last_round_on": Sentence(
        "There can be no {move:move} now: in the last round each seat draws one tile and may only win on it.",
        "现在不能{move:move}：海底阶段每家各摸一张，只能胡牌。",
    ),
    "last_round_over": Sentence(
        "There can be no {move:move} now: all four tiles of the last round have been drawn.",
        "现在不能{move:move}：海底的四张牌已经摸完。",
    ),
    "hand_size": Sentence(
        "{holder:seat} was dealt {size:tile_count} instead of {due}.",
        "{holder:seat}起手有{size}张牌，应为{due}张。",
    ),
    "wall_size": Sentence(
        "The wall has {size:tile_count} instead of {due}.", "牌墙有{size}张牌，应为{due}张。"
    ),
    "too_many_copies": Sentence(
        "The deal has {count} copies of {tile:tile}, but only four exist.",
        "这副牌里有{count}张{tile:tile}，而每种牌只有四张。",
    ),
    "wrong_dealer": Sentence(
        "{dealer:seat} dealt, but the deal belonged to {due:seat}.",
        "本局由{dealer:seat}坐庄，按规则应由{due:seat}坐庄。",
    ),
    "out_of_turn": Sentence(
        "{seat:seat} made a {move:move} when it was {turn:seat}'s turn.",
        "轮到{turn:seat}时，{seat:seat}抢先{move:move}。",
    ),
    "not_held": Sentence("{seat:seat} doesn't hold {tiles:tiles}.", "{seat:seat}手里没有{tiles:tiles}。"),
    "too_few_tiles": Sentence(
        "{seat:seat} has too few tiles left for {tiles:tiles}.",
        "{seat:seat}剩余的手牌不够拿出{tiles:tiles}。",
    ),
    # A finding may be read while its deal is open, so these three name no tile.
    "not_the_front": Sentence(
        "{seat:seat} drew a tile that was not at the front of the wall.",
        "{seat:seat}摸到的不是牌墙最前面的那张牌。",
    ),
    "not_the_back": Sentence(
        "{seat:seat} drew a replacement that was not the last tile of the wall.",
        "{seat:seat}杠后补到的不是牌墙末尾的那张牌。",
    ),
    "fifth_copy": Sentence(
        "{seat:seat} drew a fifth copy of a tile, but only four exist.",
        "{seat:seat}摸到了同一种牌的第五张，而每种牌只有四张。",
    ),
    "own_discard": Sentence(
        "{seat:seat} can't claim its own discard.", "{seat:seat}不能吃、碰、杠自己打出的牌。"
    ),
    "special_claimed": Sentence(
        "{seat:seat} can't claim {tile:tile}: nobody may take a discarded wild, red or other kong tile.",
        "{seat:seat}不能要这张{tile:tile}：打出的赖子和红中等杠牌不能吃、碰、杠。",
    ),
    "special_in_meld": Sentence(
        "{seat:seat} can't meld {tiles:tiles}: a meld may hold no wild, red or other kong tile.",
        "{seat:seat}不能亮出{tiles:tiles}：赖子和红中等杠牌不能用来吃、碰、杠。",
    ),
    "chow_from_afar": Sentence(
        "{seat:seat} can't chow {giver:seat}'s discard: only the next seat may.",
        "{seat:seat}不能吃{giver:seat}打出的牌：只能吃上家的牌。",
    ),
    "no_such_meld": Sentence(
        "{seat:seat} claimed a {meld:meld}, but {tiles:tiles} is not one.",
        "{seat:seat}要{meld:meld}，但{tiles:tiles}不能{meld:meld}。",
    ),
    "short_wall": Sentence(
        "{seat:seat} can't kong: that needs more than four tiles in the wall, which is down to {left}.",
        "{seat:seat}不能杠：牌墙多于四张才能杠，现在只剩{left}张。",
    ),
    "not_a_red": Sentence(
        "{seat:seat} set {tile:tile} aside as a red kong, which takes {reds:any_tile}.",
        "{seat:seat}把{tile:tile}当红中杠，但本局只有{reds:any_tile}能这样杠。",
    ),
    "not_the_wild": Sentence(
        "{seat:seat} set {tile:tile} aside as a wild kong, but the wild is {wild:tile}.",
        "{seat:seat}把{tile:tile}当赖子杠，但本局的赖子是{wild:tile}。",
    ),
    "special_in_kong": Sentence(
        "{seat:seat} can't make a kong of four with {tile:tile}: wilds and reds are set aside one at a time.",
        "{seat:seat}不能用{tile:tile}暗杠或蓄杠：赖子和红中等杠牌只能单张杠出。",
    ),
    "no_pung": Sentence(
        "{seat:seat} has no pung of {tile:tile} to add to.",
        "{seat:seat}没有碰过{tile:tile}，不能蓄杠。",
    ),
    "won_on_own_discard": Sentence(
        "{seat:seat} can't win on its own discard.", "{seat:seat}不能胡自己打出的牌。"
    ),
    "won_on_special": Sentence(
        "{seat:seat} can't win on {tile:tile}: nobody may take a discarded wild, red or other kong tile.",
        "{seat:seat}不能胡这张{tile:tile}：打出的赖子和红中等杠牌不能胡。",
    ),
    "won_before_replacement": Sentence(
        "{seat:seat} can't win before drawing the replacement for its kong.",
        "{seat:seat}杠后还没补牌，不能胡。",
    ),
    "not_robbable": Sentence(
        "{seat:seat} can't rob {mover:seat}'s kong: only an added kong can be robbed.",
        "{seat:seat}不能抢{mover:seat}的杠：只有蓄杠可以抢。",
    ),
    "nothing_to_win_on": Sentence(
        "{seat:seat} has no tile to win on: it is {mover:seat}'s move.",
        "{seat:seat}此时无牌可胡：正轮到{mover:seat}行牌。",
    ),
    "won_before_draw": Sentence(
        "{seat:seat} can't win straight after a chow or pung, before a draw.",
        "{seat:seat}吃、碰之后还没摸牌，不能胡。",
    ),
    "no_opening": Sentence(
        "{seat:seat} can't win without an opening: a claimed chow, pung or kong.",
        "{seat:seat}还没开口（吃、碰或明杠），不能胡。",
    ),
    "holds_red": Sentence(
        "{seat:seat} can't win while holding {tile:tile}, which must be set aside first.",
        "{seat:seat}手里还有{tile:tile}没杠出去，不能胡。",
    ),
    "too_many_wilds_small": Sentence(
        "{seat:seat} holds {wilds:wild_count}, and the limit for a small win is {limit}.",
        "{seat:seat}手里有{wilds}个赖子，屁胡最多只能有{limit}个。",
    ),
    "too_many_wilds_big": Sentence(
        "{seat:seat} holds {wilds:wild_count}, and the limit for a big win is {limit}.",
        "{seat:seat}手里有{wilds}个赖子，大胡最多只能有{limit}个。",
    ),
    "plain_pair": Sentence(
        "{seat:seat} has four sets and a pair, but the pair of such a hand must be 2s, 5s or 8s.",
        "{seat:seat}的牌虽已成形，但将不是二五八，也不是可以乱将的大胡。",
    ),
    "under_minimum": Sentence(
        "{seat:seat} can't win so cheaply: {payer:seat} would owe {owed}, and each must owe {least} or more.",
        "{seat:seat}不够起胡：{payer:seat}只需付{owed}分，而每家至少要付{least}分才能胡。",
    ),
    "no_shape": Sentence(
        "{seat:seat}'s tiles are not four sets and a pair, nor all honours, nor all 2s, 5s and 8s.",
        "{seat:seat}的牌凑不成四句话加一对将，也不是风一色或将一色。",
    ),
}
