"""The sentences that explain a settlement."""

from events.languages import Sentence

POINTS: dict[str, Sentence] = {
    "multiplier": Sentence(
        "{seat:seat}'s multiplier is ×{value}: {factors:doublings}.",
        "{seat:seat}{value}倍：{factors:doublings}。",
    ),
    "multiplier_one": Sentence("{seat:seat}'s multiplier is ×1.", "{seat:seat}没有翻番，1倍。"),
    "owes": Sentence(
        "{seat:seat} owes {factors:factors} = {value}.",
        "{seat:seat}应付：{factors:factors} = {value}。",
    ),
    "capped": Sentence(
        "{seat:seat}'s {value} is over the cap, and is cut to {cap}.",
        "{seat:seat}的{value}分超过封顶，按{cap}分算。",
    ),
    "golden": Sentence(
        "All three owe more than the cap of {cap}, so each share is the golden cap, {golden}.",
        "三家都超过{cap}分封顶，是金顶，每家按{golden}分算。",
    ),
    "golden_at_cap": Sentence(
        "All three owe the cap of {cap} or more, so each share is the golden cap, {golden}.",
        "三家都达到{cap}分封顶，是金顶，每家按{golden}分算。",
    ),
    "sunshine": Sentence(
        "{seat:seat} has no opening, so its share is {more} more: {share}.",
        "{seat:seat}没有开口，是阳光顶，加付{more}分，按{share}分算。",
    ),
    "sunshine_all": Sentence(
        "None of the three has an opening, so each share is {more} more: {share}.",
        "三家都没有开口，是哈顶，每家加付{more}分，按{share}分算。",
    ),
    "wild_repeat": Sentence(
        "{wild:tile} was wild in the deal before too, so every payment is doubled, which makes that {total}.",
        "上一局的赖子也是{wild:tile}（原赖），以上分数翻倍，共{total}分。",
    ),
    "wild_wind": Sentence(
        "The wild, {wild:tile}, is a wind, so every payment is doubled, which makes that {total}.",
        "赖子{wild:tile}是风牌（风赖），以上分数翻倍，共{total}分。",
    ),
    "liable_one_suit": Sentence(
        "{seat:seat} fed the third opening of a one-suit hand, so pays all three shares: {total}.",
        "{seat:seat}让清一色开了第三口，承包三家共{total}分。",
    ),
    "liable_all_claimed": Sentence(
        "{seat:seat} dealt into an all-claimed hand without being ready, so pays all three shares: {total}.",
        "{seat:seat}没听牌却给全求人放铳，承包三家共{total}分。",
    ),
    "liable_robbed_kong": Sentence(
        "{seat:seat}'s kong was robbed, so it pays all three shares: {total}.",
        "{seat:seat}被抢杠，承包三家共{total}分。",
    ),
    "was_ready": Sentence(
        "{seat:seat} was ready when it discarded, so is not liable for the others.",
        "{seat:seat}放铳时已经听牌，不用承包。",
    ),
    "collects": Sentence("{seat:seat} collects {total}.", "{seat:seat}共得{total}分。"),
    "stake": Sentence(
        "Every figure is then multiplied by the stake of {stake}, which makes that {total}.",
        "以上分数再乘以底分{stake}，实得{total}分。",
    ),
    "drawn_deal": Sentence("The deal is drawn, and nobody wins or loses.", "本局荒庄，没有输赢。"),
    "false_win": Sentence(
        "A false win ends the deal as if it were drawn: nobody wins or loses.",
        "诈胡，本局按荒庄处理，没有输赢。",
    ),
    "penalty": Sentence(
        "{seat:seat} fled, and loses the penalty of {penalty} × the stake of {stake} to the house.",
        "{seat:seat}中途逃跑，扣逃跑分{penalty} × 底分{stake}，归平台所有。",
    ),
    "free_flight": Sentence(
        "{seat:seat} fled, which costs nothing in this room.",
        "{seat:seat}中途逃跑，本房间不扣逃跑分。",
    ),
    "free_leave": Sentence(
        "{seat:seat} left between deals, which is free.", "{seat:seat}在局间离开，不扣分。"
    ),
}
