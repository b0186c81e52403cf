"""The sentences that explain a settlement."""

from events.languages import Sentence

SCORE: dict[str, Sentence] = {
    "result_0": Sentence(
        "{first:seat} went out first and its partner second: a double-down for {team:team}.",
        "{first:seat}头游，对家二游：{team:team}获胜，对方双下。",
    ),
    "result_1": Sentence(
        "{first:seat} went out first and its partner third: {team:team} win.",
        "{first:seat}头游，对家三游：{team:team}获胜。",
    ),
    "result_2": Sentence(
        "{first:seat} went out first and its partner came last: {team:team} win.",
        "{first:seat}头游，对家末游：{team:team}获胜。",
    ),
    "gain": Sentence(
        "That result is worth {gain:steps} in this room.", "按本房间的规则，这个名次升{gain:steps}。"
    ),
    "first_streak": Sentence(
        "{seat:seat} was first for {length} deals running, which lifts its team {lift:steps} more.",
        "{seat:seat}连续{length}局头游，本方再升{lift:steps}。",
    ),
    "last_streak": Sentence(
        "{seat:seat} was last for {length} deals running, which drops its team {lift:steps}.",
        "{seat:seat}连续{length}局末游，本方降{lift:steps}。",
    ),
    "moves": Sentence(
        "{team:team} go from level {was:rank} to level {now:rank}.",
        "{team:team}的级数从{was:rank}变为{now:rank}。",
    ),
    "stays": Sentence("{team:team} stay at level {now:rank}.", "{team:team}的级数仍是{now:rank}。"),
    "held": Sentence(
        "A level never goes below 2 or above the goal, {goal:rank}.",
        "级数最低是2，最高到{goal:rank}为止。",
    ),
    "deal_points": Sentence(
        "The winners really rose {rose:steps} and the losers really dropped {dropped:steps}:"
        " each winner gets {each}, and each loser loses {each}.",
        "胜方实际升{rose:steps}，负方实际降{dropped:steps}：胜方每人得{each}分，负方每人扣{each}分。",
    ),
    "deals_pay_nothing": Sentence(
        "In a whole-match room a deal pays nothing until the goal is passed.",
        "整局房里单局不计分，过关时才结算。",
    ),
    "passed_goal": Sentence(
        "They owned the deal at the goal, {goal:rank}, where passing takes {needs:needs}:"
        " they win the match.",
        "本局是他们打{goal:rank}，过关条件是{needs:needs}：过关，赢得整场。",
    ),
    "failed_goal": Sentence(
        "{team:team} owned the deal at the goal, {goal:rank}, where passing takes {needs:needs}:"
        " this is their failure number {failure}.",
        "本局是{team:team}打{goal:rank}，过关条件是{needs:needs}：这是他们第{failure}次没打过。",
    ),
    "fell": Sentence(
        "Failure number {tries} sends a team back to level 2. The deal's points are those before this fall.",
        "{tries}次没打过就退回打2；本局的分数按退回之前计算。",
    ),
    "goal_points": Sentence(
        "Passing {goal:rank} pays each winner {each}, from the house; the losers pay nothing.",
        "打过{goal:rank}，胜方每人得{each}分，由平台支付；负方不扣分。",
    ),
    "pack_points": Sentence(
        "Passing the goal pays each winner the room's pack of {each}, and costs each loser as much.",
        "过关后胜方每人得一份房间奖励（{each}分），负方每人扣同样的分数。",
    ),
    "fixed_points": Sentence(
        "In this room that result pays each winner {each}, and costs each loser {each}.",
        "按本房间的规则，这个名次胜方每人得{each}分，负方每人扣{each}分。",
    ),
    "nobody_rises": Sentence("In this room nobody rises or drops.", "本房间是把数场，不升级也不降级。"),
    "pack_to_higher": Sentence(
        "The match ends with the goal not passed, and the levels at {levels:levels}:"
        " {team:team} are higher, so each gets the pack of {each}, and each opponent loses as much.",
        "整场结束时无人过关，{levels:levels}：{team:team}级数较高，每人得一份房间奖励（{each}分），对方每人扣同样的分数。",
    ),
    "pack_to_nobody": Sentence(
        "The match ends with the goal not passed, and the levels at {levels:levels}:"
        " they are equal, so nobody gets the pack.",
        "整场结束时无人过关，{levels:levels}：级数相同，双方都不得房间奖励。",
    ),
    "stake": Sentence("Every figure is multiplied by the stake, {stake}.", "所有分数再乘以底分{stake}。"),
    "fled_at": Sentence(
        "{seat:seat} fled a deal at level {level:rank}.", "{seat:seat}在打{level:rank}时中途逃跑。"
    ),
    "left_at": Sentence(
        "{seat:seat} left before a deal at level {level:rank}.",
        "{seat:seat}在开打{level:rank}之前离开。",
    ),
    "quit_band": Sentence(
        "At levels {bottom:rank} to {top:rank} that costs {cost};"
        " each opponent gets {each}, and the partner nothing.",
        "级数在{bottom:rank}到{top:rank}之间，本人扣{cost}分，对手每人得{each}分，对家不计分。",
    ),
    "quit_free": Sentence("Leaving before the match's first deal is free.", "第一局发牌之前离开，不扣分。"),
    "quit_packs": Sentence(
        "A quitter loses three packs of {pack}: {cost}.",
        "退出者扣三份房间奖励，每份{pack}分，共{cost}分。",
    ),
    "half_pack": Sentence(
        "From level 10 up each opponent gets half a pack, rounded down: here {each}.",
        "级数在10及以上时，对手每人得半份奖励（向下取整）；本次每人得{each}分。",
    ),
}
