"""The sentences that explain a deal, its tribute and its moves."""

from events.languages import Sentence

PLAY: dict[str, Sentence] = {
    "started": Sentence(
        "The match starts with the levels at {levels:levels}.", "整场开始：{levels:levels}。"
    ),
    "dealt": Sentence(
        "Deal {deal} is played at level {level:rank}, and the two {wild:card} are wild.",
        "第{deal}局打{level:rank}，两张{wild:card}是逢人配。",
    ),
    "owned": Sentence(
        "The deal is owned by {team:team}, who won the one before.",
        "上一局{team:team}获胜，本局打他们的级。",
    ),
    "hands_unknown": Sentence(
        "The cards of {seats:seats} are unknown, so only their number is checked.",
        "{seats:seats}的手牌未知，只核对张数。",
    ),
    "shown_leads": Sentence(
        "A holder of the shown card, {card:card}, leads.", "抓到明牌{card:card}的玩家先出牌。"
    ),
    "anyone_leads": Sentence(
        "No tribute is due, and any seat may lead.", "本局不进贡，任何一家都可以先出牌。"
    ),
    "owes": Sentence(
        "{payer:seat} {payers:loss}, and owes {to:any_seat} its highest card, wilds excepted: {rank:one_of}.",
        "{payer:seat}{payers:loss}，应向{to:any_seat}进贡除逢人配外最大的牌：{rank:one_of}。",
    ),
    "owes_unknown": Sentence(
        "{payer:seat} {payers:loss}, and owes {to:any_seat} its highest card, wilds excepted (hand unknown).",
        "{payer:seat}{payers:loss}，应向{to:any_seat}进贡除逢人配外最大的牌；其手牌未知，无法核对。",
    ),
    "by_size": Sentence(
        "After a double-down the higher card goes to the first player, {first:seat};"
        " equal ranks go either way.",
        "双下后较大的贡牌给头游{first:seat}；点数相同时给谁都可以。",
    ),
    "by_size_then_seat": Sentence(
        "After a double-down the higher card goes to the first player, {first:seat};"
        " with equal ranks each loser pays the seat before their own.",
        "双下后较大的贡牌给头游{first:seat}；点数相同时各自贡给上家。",
    ),
    "by_seat": Sentence(
        "After a double-down each loser pays the seat before their own.",
        "双下后两家各自向上家进贡。",
    ),
    "any": Sentence(
        "After a double-down each winner gets one card, from either loser.",
        "双下后两位赢家各收一张贡牌，谁贡给谁不限。",
    ),
    "refusal": Sentence(
        "Both big jokers were dealt to {payers:seats}, so nobody pays tribute.",
        "{payers:seats}抓到了两张大王，抗贡，无需进贡。",
    ),
    "refusal_possible": Sentence(
        "Both big jokers may be with {payers:seats}, so the tribute counts as refused.",
        "两张大王可能都在{payers:seats}手里，按抗贡处理。",
    ),
    "paid": Sentence(
        "{seat:seat} paid {card:a_card} to {to:seat}.", "{seat:seat}向{to:seat}进贡{card:card}。"
    ),
    "returned": Sentence(
        "{seat:seat} returned {card:a_card} to {to:seat}.",
        "{seat:seat}向{to:seat}还贡{card:card}。",
    ),
    "return_any": Sentence(
        "Whoever receives a tribute gives its payer any one card back.",
        "收贡的一方还给进贡者任意一张牌。",
    ),
    "return_low_to_partner": Sentence(
        "In this room a partner gets back a card from 2 to 10 that is not of the level, if the hand has one;"
        " an opponent gets any card.",
        "本房间还贡给对家须还2到10之间的非级牌（手里没有时除外）；还给对手则不限。",
    ),
    "return_low": Sentence(
        "In this room the card returned is from 2 to 10 and not of the level, if the hand has such a card.",
        "本房间还贡须还2到10之间的非级牌；手里没有时才可以还别的牌。",
    ),
    "first_lead": Sentence("The first lead is with {leaders:any_seat}.", "本局由{leaders:any_seat}先出牌。"),
    "passed": Sentence(
        "{seat:seat} passed, and may still play later in the trick.",
        "{seat:seat}不出，本轮再轮到时仍可出牌。",
    ),
    "passed_last": Sentence("{seat:seat} passed.", "{seat:seat}不出。"),
    "pass_ignored": Sentence(
        "{seat:seat} is out, so its pass is ignored.",
        "{seat:seat}已经出完牌，这次“不出”不计。",
    ),
    "playing_on": Sentence(
        "The deal had ended, so this move of {seat:seat} is ignored.",
        "本局已经结束，{seat:seat}的这次操作不计。",
    ),
    "implied": Sentence(
        "The record leaves out the passes of {seats:seats}.", "牌谱省略了{seats:seats}的“不出”。"
    ),
    "trick_won": Sentence(
        "Nobody beat {last:seat}, who leads next.", "没有人压{last:seat}的牌，由其继续先出。"
    ),
    "lead_to_partner": Sentence(
        "Nobody beat {last:seat}, who is out, so the lead goes to the partner, {heir:seat}.",
        "{last:seat}已出完牌且无人压牌，由对家{heir:seat}接风。",
    ),
    "lead_to_next": Sentence(
        "Nobody beat {last:seat}, who is out, so the lead goes to the next seat with cards, {heir:seat}.",
        "{last:seat}已出完牌且无人压牌，由下家{heir:seat}接风。",
    ),
    "played": Sentence(
        "{seat:seat} played {cards:cards}: {readings:readings}.",
        "{seat:seat}打出{cards:cards}，是{readings:readings}。",
    ),
    "stands_for": Sentence(
        "In {reading:reading}, the wild stands for {ranks:stand_ins}.",
        "作{reading:reading}时，逢人配当{ranks:stand_ins}。",
    ),
    "stand_for": Sentence(
        "In {reading:reading}, the wilds stand for {ranks:stand_ins}.",
        "作{reading:reading}时，逢人配当{ranks:stand_ins}。",
    ),
    "wilds_alone": Sentence("Wilds played alone count as level cards.", "逢人配单独打出时算级牌。"),
    "claimed": Sentence(
        "The server read it as {readings:readings}, so only that counts.",
        "服务器判为{readings:readings}，以此为准。",
    ),
    "leads": Sentence(
        "It leads the trick, so any combination will do.", "这是本轮的第一手牌，任何牌型都可以出。"
    ),
    "follows_nothing": Sentence(
        "The play before it was no combination, so any combination may follow.",
        "上一手牌不成牌型，任何牌型都可以跟。",
    ),
    "must_beat": Sentence(
        "It had to beat {table:readings} from {last:seat}.",
        "要压的是{last:seat}的{table:readings}。",
    ),
    "higher": Sentence(
        "{reading:reading} beats {other:reading}: it is the same kind, with a higher rank.",
        "{reading:reading}压得过{other:reading}：牌型相同，点数更大。",
    ),
    "not_higher": Sentence(
        "{reading:reading} doesn't beat {other:reading}: it is the same kind, but its rank is not higher.",
        "{reading:reading}压不过{other:reading}：牌型相同，但点数并不更大。",
    ),
    "trumps": Sentence(
        "{reading:reading} beats {other:reading}: bombs and straight flushes beat every ordinary kind.",
        "{reading:reading}压得过{other:reading}：炸弹和同花顺大于所有普通牌型。",
    ),
    "other_kind": Sentence(
        "{reading:reading} doesn't beat {other:reading}: only the same kind, a bomb or a straight flush can.",
        "{reading:reading}压不过{other:reading}：只能用相同牌型、炸弹或同花顺来压。",
    ),
    "bigger_trump": Sentence(
        "{reading:reading} beats {other:reading}.", "{reading:reading}压得过{other:reading}。"
    ),
    "smaller_trump": Sentence(
        "{reading:reading} doesn't beat {other:reading}.",
        "{reading:reading}压不过{other:reading}。",
    ),
    "trump_order": Sentence(
        "From the top: the four jokers, bombs of ten down to six cards, straight flushes,"
        " bombs of five, bombs of four, then all other kinds.",
        "从大到小依次是：四王、十张到六张的炸弹、同花顺、五张炸弹、四张炸弹、普通牌型。",
    ),
    "level_ranks_high": Sentence(
        "In this deal {level:rank} is the level, which ranks just below the jokers.",
        "本局{level:rank}是级牌，仅次于大小王。",
    ),
    "level_in_run": Sentence(
        "In a run the level, {level:rank}, keeps its natural place.",
        "级牌{level:rank}在连牌里按原本的点数算。",
    ),
    "went_out": Sentence("{seat:seat} is out, in {place:place}.", "{seat:seat}出完了牌，是{place:place}。"),
    "deal_over": Sentence("Both {team:team} are out, so the deal ends.", "{team:team}都已出完牌，本局结束。"),
}
