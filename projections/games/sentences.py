"""The sentences that all games share."""

from events.languages import Sentence

NOTES: dict[str, Sentence] = {
    "timeout": Sentence("ran out of time", "操作超时"),
    "auto_play": Sentence("was handed to the server's bot", "进入托管"),
    "manual_play": Sentence("took over from the server's bot", "取消托管"),
    "disconnected": Sentence("lost the connection", "掉线"),
    "reconnected": Sentence("reconnected", "重新连线"),
}

SENTENCES: dict[str, Sentence] = {
    "nothing_to_settle": Sentence(
        "The server sent a result, but no deal or quit was waiting for one.",
        "服务器发来了结算，但此时没有待结算的牌局或退出。",
    ),
    "wrong_points": Sentence(
        "The server paid {paid:points}, but the rules give {due:points}.",
        "服务器的结算是：{paid:points}；按规则应为：{due:points}。",
    ),
    "fled": Sentence(
        "{seat:seat} fled in the middle of a deal, which voids the deal and ends the match.",
        "{seat:seat}中途逃跑，本局作废，整场结束。",
    ),
    "left": Sentence(
        "{seat:seat} left between deals, which ends the match.", "{seat:seat}在局间离开，整场结束。"
    ),
    "quit_ignored": Sentence(
        "{seat:seat} left after the match was over, which costs nothing.",
        "{seat:seat}在整场结束后离开，不扣分。",
    ),
    "dissolved": Sentence(
        "The table was dissolved in the middle of deal {deal}: the deal is void and pays nothing.",
        "第{deal}局中途解散，本局作废，不计分。",
    ),
    "match_ended": Sentence("The match ended. That in itself pays nothing.", "整场结束，结束本身不计分。"),
    "noted_known": Sentence(
        "{seat:seat} {what}. The rules don't judge this, and the seat's moves count as its own.",
        "{seat:seat}{what}。规则对此不作评判，该座位的操作仍算本人的。",
    ),
    "noted_seat": Sentence(
        "The server noted of {seat:seat}: “{what}”. A note changes nothing.",
        "服务器对{seat:seat}的备注：“{what}”。备注不影响牌局。",
    ),
    "noted": Sentence(
        "The server noted: “{what}”. A note changes nothing.",
        "服务器备注：“{what}”。备注不影响牌局。",
    ),
    "settled_right": Sentence(
        "The server's result for deal {deal} agrees with the rules.",
        "服务器对第{deal}局的结算与规则一致。",
    ),
    "settled_unjudged": Sentence(
        "The rules can't score deal {deal}, so the server's result stands.",
        "第{deal}局无法按规则核算，以服务器的结算为准。",
    ),
    "settled_excused": Sentence(
        "The server's result for deal {deal} is not judged again: it follows from the fault before it.",
        "服务器对第{deal}局的结算由此前的违规引起，不再重复认定。",
    ),
    "rules_give": Sentence("The rules give {points:points}.", "按规则应为：{points:points}。"),
    "paid_same": Sentence("The server paid the same.", "服务器的结算与此一致。"),
    "paid_other": Sentence("The server paid {paid:points}.", "服务器的结算是：{paid:points}。"),
    "paid_too_little": Sentence("{seat:seat} is owed {gap} more.", "{seat:seat}应补回{gap}分。"),
    "paid_too_much": Sentence("{seat:seat} was overpaid by {gap}.", "{seat:seat}多得了{gap}分。"),
    "paid_unknown": Sentence("The record doesn't say what the server paid.", "牌谱里没有服务器结算的分数。"),
    "paid_stands": Sentence(
        "The server paid {paid:points}. That can't be checked, so it stands.",
        "服务器的结算是：{paid:points}。无法核对，以此为准。",
    ),
    "stray_payment": Sentence(
        "The server paid {paid:points}, but no deal or quit was waiting for a result: none of it was due.",
        "服务器结算了：{paid:points}。但此时没有待结算的牌局或退出，这笔分数不应发生。",
    ),
    "stray": Sentence(
        "The points moved all the same, so the ledger holds them with nothing due until they are given back.",
        "但分数确实变动了，所以账本照实记账，应得为0，可通过申诉或重算退回。",
    ),
    "deals_all_played": Sentence(
        "The match was over: this room plays up to deal {deals}.", "整场已经结束：本房间只打{deals}局。"
    ),
    "last_deal": Sentence(
        "This room plays up to deal {deals}, so the match is over.", "本房间只打{deals}局，整场到此结束。"
    ),
    "expired": Sentence("Time ran out, which ends the match.", "时间已到，整场结束。"),
    "expired_in_deal": Sentence(
        "Time ran out in the middle of deal {deal}, which voids the deal and ends the match.",
        "第{deal}局进行中时间已到，本局作废，整场结束。",
    ),
    "settled_late": Sentence(
        "This result came after the next deal began, and belongs to deal {deal}.",
        "这条结算在下一局开始后才到达，属于第{deal}局。",
    ),
    "option_set": Sentence("This room's option “{label}” is: {value}.", "本房间的“{label}”设为：{value}。"),
    "gross": Sentence(
        "Before funds, tax and fee that is {points:points}.", "未计不够赔、税收和台费时为：{points:points}。"
    ),
    "short": Sentence(
        "{seat:seat} owes {due} but began the deal with {funds}: it pays {pays}, leaving {unpaid} unpaid.",
        "{seat:seat}应付{due}分，但开局时只有{funds}分：实付{pays}分，{unpaid}分不够赔。",
    ),
    "short_after_fee": Sentence(
        "{seat:seat} owes {due} but began the deal with {funds}, of which the fee takes {fee}:"
        " it pays {pays}, leaving {unpaid} unpaid.",
        "{seat:seat}应付{due}分，但开局时只有{funds}分，其中{fee}分要付台费：实付{pays}分，{unpaid}分不够赔。",
    ),
    "forgone": Sentence(
        "{seat:seat} gives up {unpaid} unpaid × {win} ÷ {wins}, rounded up: {forgone}, and keeps {keeps}.",
        "{seat:seat}分担不够赔的部分：{unpaid} × {win} ÷ {wins}，向上取整为{forgone}分，实得{keeps}分。",
    ),
    "taxed": Sentence(
        "{seat:seat} pays a tax of {rate}‰ on {win}, rounded down: {tax}.",
        "{seat:seat}赢{win}分，按{rate}‰收税，向下取整为{tax}分。",
    ),
    "untaxed": Sentence(
        "{seat:seat} pays no tax: {win} is below {tax_from}.",
        "{seat:seat}赢{win}分，不到起征点{tax_from}分，不收税。",
    ),
    "fee": Sentence("Every seat pays the table fee of {fee}.", "每家付台费{fee}分。"),
    "fee_short": Sentence(
        "{seat:seat} had only {fee}, and pays that as its fee.", "{seat:seat}只有{fee}分，台费只收{fee}分。"
    ),
    "misread": Sentence(
        "The server's points are what comes of getting rule {rule} wrong.",
        "服务器的分数正是算错规则{rule}的结果。",
    ),
}
