"""The sentences about a move that nobody made. They stand in for any that would tell it as fact."""

from events.languages import Sentence
from projections.games.catalogue import Catalogue
from projections.games.wuhan.words import WORDS

ALLOWED: dict[str, Sentence] = {
    "could_draw": Sentence("{seat:seat} could have drawn from the wall.", "{seat:seat}本可以摸牌。"),
    "could_replace": Sentence(
        "{seat:seat} could have drawn a kong's replacement.", "{seat:seat}本可以杠后补牌。"
    ),
    "could_draw_last": Sentence(
        "{seat:seat} could have drawn its tile of the last round.", "{seat:seat}本可以摸海底的一张牌。"
    ),
    "could_discard": Sentence(
        "{seat:seat} could have discarded {tile:tile}.", "{seat:seat}本可以打出{tile:tile}。"
    ),
    "could_discard_red": Sentence(
        "{seat:seat} could have discarded {tile:tile}, which would have counted as a red kong.",
        "{seat:seat}本可以打出{tile:tile}，会按红中杠算。",
    ),
    "could_claim": Sentence(
        "{seat:seat} could have taken {giver:seat}'s {tile:tile} for a {meld:meld}, {tiles:tiles}.",
        "{seat:seat}本可以{meld:meld}{giver:seat}打出的{tile:tile}，亮出{tiles:tiles}。",
    ),
    "could_kong_concealed": Sentence(
        "{seat:seat} could have declared a concealed kong of {tile:tile}.",
        "{seat:seat}本可以暗杠{tile:tile}。",
    ),
    "could_kong_added": Sentence(
        "{seat:seat} could have added {tile:tile} to its pung.", "{seat:seat}本可以蓄杠{tile:tile}。"
    ),
    "could_kong_red": Sentence(
        "{seat:seat} could have set {tile:tile} aside as a red kong.",
        "{seat:seat}本可以杠出{tile:tile}（红中杠）。",
    ),
    "could_kong_wild": Sentence(
        "{seat:seat} could have set {tile:tile} aside as a wild kong.",
        "{seat:seat}本可以杠出{tile:tile}（赖子杠）。",
    ),
    "would_multiply": Sentence(
        "{seat:seat}'s multiplier would have been ×{value}.", "这样{seat:seat}会是{value}倍。"
    ),
    "hand_unknown": Sentence(
        "{seat:seat}'s hand is unknown, so whether it held the tiles can't be checked.",
        "{seat:seat}的手牌未知，无法核对手里是否有这些牌。",
    ),
    "could_win_by_draw": Sentence(
        "{seat:seat} could have won on its own draw, {tile:tile}.", "{seat:seat}本可以自摸{tile:tile}。"
    ),
    "could_win_on_discard": Sentence(
        "{seat:seat} could have won on {giver:seat}'s discard, {tile:tile}.",
        "{seat:seat}本可以胡{giver:seat}打出的{tile:tile}。",
    ),
    "could_rob": Sentence(
        "{seat:seat} could have won by robbing {giver:seat}'s added kong of {tile:tile}.",
        "{seat:seat}本可以抢{giver:seat}蓄杠的{tile:tile}胡牌。",
    ),
    "could_win_unpriced": Sentence(
        "{seat:seat} could have won on {tile:tile}. Who would have paid turns on an unknown hand.",
        "{seat:seat}本可以胡{tile:tile}；由谁付分取决于未知的手牌。",
    ),
    "might_win": Sentence(
        "{seat:seat} could have won on {tile:tile} if that completed its hand, which is unknown.",
        "{seat:seat}的手牌未知；如果{tile:tile}能让它成牌，本可以胡。",
    ),
    "read_as": Sentence("The hand would have read as {groups:groups}.", "手牌可拆为：{groups:groups}。"),
    "hard_no_wild": Sentence("The win would have been hard: it has no wild.", "没有赖子，会是硬胡。"),
    "hard_face_value": Sentence(
        "The win would have been hard: every wild ({wild:tile}) reads as itself.",
        "赖子（{wild:tile}）都当本身用，会是硬胡。",
    ),
    "soft": Sentence(
        "The win would have been soft: it holds {wilds:wild_count} ({wild:tile}), not all at face value.",
        "要用{wilds}个赖子（{wild:tile}）且不能全部还原，会是软胡。",
    ),
    "small": Sentence("With no big pattern, it would have been a small win.", "没有大胡牌型，会是屁胡。"),
    "would_pay": Sentence("The rules would have given {points:points}.", "按规则结算会是：{points:points}。"),
}

REFUSED: dict[str, Sentence] = {
    "deals_all_played": Sentence(
        "No move can be made: the room's {deals} deals have all been played.",
        "本房间的{deals}局已经打完，不能再操作。",
    ),
    "out_of_turn": Sentence(
        "{seat:seat} can't make a {move:move}: it is {turn:seat}'s turn.",
        "{seat:seat}不能{move:move}：现在轮到{turn:seat}。",
    ),
    "not_the_front": Sentence(
        "{seat:seat} can't draw that tile: it is not at the front of the wall.",
        "{seat:seat}摸不到这张牌：它不在牌墙最前面。",
    ),
    "not_the_back": Sentence(
        "{seat:seat} can't draw that tile: a replacement is the last tile of the wall.",
        "{seat:seat}补不到这张牌：杠后补的是牌墙末尾那一张。",
    ),
    "fifth_copy": Sentence(
        "{seat:seat} can't draw that tile: all four have left the wall.",
        "{seat:seat}摸不到这张牌：四张都已不在牌墙里。",
    ),
    "no_such_meld": Sentence("{tiles:tiles} is not a {meld:meld}.", "{tiles:tiles}不能{meld:meld}。"),
    "not_a_red": Sentence(
        "{tile:tile} can't be set aside as a red kong, which takes {reds:any_tile}.",
        "{tile:tile}不能当红中杠：本局只有{reds:any_tile}能这样杠。",
    ),
    "not_the_wild": Sentence(
        "{tile:tile} can't be set aside as a wild kong: the wild is {wild:tile}.",
        "{tile:tile}不能当赖子杠：本局的赖子是{wild:tile}。",
    ),
}

SUPPOSED = Catalogue({**WORDS.sentences, **ALLOWED, **REFUSED}, WORDS.wordings)
