"""The sentence for each reason that a finding can give."""

from events.languages import Sentence

FINDINGS: dict[str, Sentence] = {
    "match_over": Sentence(
        "The match was already over, so this doesn't count.", "整场已经结束，此操作无效。"
    ),
    "no_deal_open": Sentence(
        "No deal was being played, so this doesn't count.",
        "当时没有正在进行的牌局，此操作无效。",
    ),
    "deal_inside_deal": Sentence(
        "Cards were dealt before deal {deal} had ended. That deal is abandoned, and pays nothing.",
        "第{deal}局还没打完就重新发牌，该局作废，不计分。",
    ),
    "hand_size": Sentence(
        "{holder:seat} was dealt {size:count}, not 27.",
        "{holder:seat}发到了{size:count}，应为27张。",
    ),
    "too_many_copies": Sentence(
        "Two decks have two of each card, but more were dealt of {cards:cards}.",
        "两副牌里每种牌只有两张，但{cards:cards}发出了不止两张。",
    ),
    "wrong_level": Sentence(
        "The server played this deal at level {named:rank}, but the rules give level {due:rank}.",
        "服务器本局打{named:rank}，按规则应打{due:rank}。",
    ),
    "wrong_levels": Sentence(
        "The server's levels are {named:levels}, but the rules give {due:levels}.",
        "服务器给出的级数是{named:levels}；按规则应为{due:levels}。",
    ),
    "wrong_order": Sentence(
        "The server's order of going out is {named:order}, but the play gives {due:order}.",
        "服务器给出的名次是{named:order}；实际出完牌的顺序是{due:order}。",
    ),
    "no_tribute_due": Sentence("No tribute is due in this deal.", "本局不需要进贡。"),
    "tribute_after_play": Sentence(
        "Play had begun, so it was too late to pay, return or refuse tribute.",
        "已经开始出牌，不能再进贡、还贡或抗贡。",
    ),
    "tribute_complete": Sentence(
        "{seat:seat} paid tribute when all of it had been paid.",
        "进贡已经完成，{seat:seat}不应再进贡。",
    ),
    "no_return_owed": Sentence(
        "{seat:seat} returned a card when none was owed.",
        "{seat:seat}还了贡，但此时没有待还的贡。",
    ),
    "late_refusal": Sentence(
        "Tribute was refused after a payment had been made.", "已经有人进贡，不能再抗贡。"
    ),
    "second_refusal": Sentence("The tribute had been refused already.", "本局已经抗过贡了。"),
    "paid_after_refusal": Sentence(
        "{seat:seat} paid tribute after it had been refused.",
        "已经抗贡，{seat:seat}却仍然进了贡。",
    ),
    "paid_with_jokers": Sentence(
        "{seat:seat} paid tribute, but the paying side was dealt both big jokers, so nobody pays.",
        "进贡方抓到了两张大王，应当抗贡，{seat:seat}却进了贡。",
    ),
    "refused_without_jokers": Sentence(
        "Tribute was refused, but both big jokers were not with {payers:seats}.",
        "{payers:seats}没有抓到两张大王，不能抗贡。",
    ),
    "wrong_payer": Sentence(
        "{seat:seat} paid tribute, but it was due from {payers:seats}.",
        "应由{payers:seats}进贡，而不是{seat:seat}。",
    ),
    "wrong_receiver": Sentence(
        "{seat:seat} paid tribute to {to:seat}, but it was due to {receivers:any_seat}.",
        "{seat:seat}应向{receivers:any_seat}进贡，却贡给了{to:seat}。",
    ),
    "tribute_not_held": Sentence(
        "{seat:seat} paid {card:card} without holding it.",
        "{seat:seat}进贡了{card:card}，但手里没有这张牌。",
    ),
    "wild_paid": Sentence(
        "{seat:seat} paid {card:card}, but a wild is never paid as tribute.",
        "{seat:seat}进贡了{card:card}，但逢人配不能用来进贡。",
    ),
    "not_highest": Sentence(
        "{seat:seat} paid {card:card}, but owed its highest card, {rank:one_of}.",
        "{seat:seat}进贡了{card:card}，但应贡手里最大的牌{rank:one_of}。",
    ),
    "pairing_by_seat": Sentence(
        "Each loser pays the seat before their own, so {seat:seat} owed {due:seat}, not {to:seat}.",
        "双下后应各自向上家进贡，{seat:seat}应贡给{due:seat}，而不是{to:seat}。",
    ),
    "pairing_by_size": Sentence(
        "The higher tribute, {card:card}, went to {to:seat}, but belongs to the first player, {first:seat}.",
        "较大的贡牌{card:card}应给头游{first:seat}，却给了{to:seat}。",
    ),
    "tribute_owed": Sentence(
        "Play began with tribute still due from {payers:seats}.",
        "{payers:seats}还没进贡，就开始出牌了。",
    ),
    "return_owed": Sentence(
        "Play began with a return still due from {givers:seats}.",
        "{givers:seats}还没还贡，就开始出牌了。",
    ),
    "wrong_returner": Sentence(
        "{seat:seat} returned a card to {to:seat}, but the return was due from {giver:seat} to {taker:seat}.",
        "应由{giver:seat}向{taker:seat}还贡，实际却是{seat:seat}还给了{to:seat}。",
    ),
    "return_not_held": Sentence(
        "{seat:seat} returned {card:card} without holding it.",
        "{seat:seat}还了{card:card}，但手里没有这张牌。",
    ),
    "return_not_low": Sentence(
        "{seat:seat} returned {card:card}, but had to return a card from 2 to 10 that is not of the level.",
        "{seat:seat}还了{card:card}，但还贡必须是2到10之间的非级牌。",
    ),
    "not_your_turn": Sentence(
        "{seat:seat} moved when it was the turn of {turn:seat}.",
        "当时轮到{turn:seat}，而不是{seat:seat}。",
    ),
    "not_your_lead": Sentence(
        "{seat:seat} moved when the lead was with {leaders:any_seat}.",
        "这一轮应由{leaders:any_seat}先出牌，而不是{seat:seat}。",
    ),
    "already_out": Sentence(
        "{seat:seat} played after going out; it was the turn of {turn:seat}.",
        "{seat:seat}已经出完牌却又出牌；当时轮到{turn:seat}。",
    ),
    "pass_on_lead": Sentence(
        "{seat:seat} passed, but the leader must play.", "轮到{seat:seat}先出牌，不能不出。"
    ),
    "not_held": Sentence(
        "{seat:seat} played {cards:cards}, which it didn't hold.",
        "{seat:seat}打出了手里没有的{cards:cards}。",
    ),
    "too_many_cards": Sentence(
        "{seat:seat} played {count:count} with {left:count} left.",
        "{seat:seat}只剩{left:count}，却打出了{count:count}。",
    ),
    "wild_as_joker": Sentence(
        "{seat:seat} played {cards:cards}, which is no combination: a wild can't stand for a joker.",
        "{seat:seat}打出的{cards:cards}不成牌型：逢人配不能当王。",
    ),
    "mixed_jokers": Sentence(
        "{seat:seat} played {cards:cards}, which is no combination: big and small jokers differ in rank.",
        "{seat:seat}打出的{cards:cards}不成牌型：大王和小王不算同点数。",
    ),
    "not_a_set": Sentence(
        "{seat:seat} played {cards:cards}, which is neither a pair nor a triple.",
        "{seat:seat}打出的{cards:cards}不成牌型：既不是对子，也不是三同张。",
    ),
    "bomb_too_long": Sentence(
        "{seat:seat} played {cards:cards}, but a bomb has at most {most} cards in this room.",
        "{seat:seat}打出了{cards:cards}，但本房间的炸弹最多{most}张。",
    ),
    "not_a_bomb": Sentence(
        "{seat:seat} played {cards:cards}: that many cards can only be a bomb, and these are not.",
        "{seat:seat}打出的{cards:cards}不成牌型：这个张数只能是炸弹，而这手牌不是。",
    ),
    "not_a_full_house": Sentence(
        "{seat:seat} played {cards:cards}, which is not a full house, a straight or a bomb.",
        "{seat:seat}打出的{cards:cards}不成牌型：不是三带二、顺子或炸弹。",
    ),
    "not_a_run": Sentence(
        "{seat:seat} played {cards:cards}, which is no combination: a run is five singles, three pairs"
        " or two triples in a row, with no joker and no wrapping round the ace.",
        "{seat:seat}打出的{cards:cards}不成牌型：顺子、三连对和钢板必须点数相连，不能带王，A只能在头或尾。",
    ),
    "wrong_claim": Sentence(
        "The server read {cards:cards} as {claim:reading}, but the cards make {readings:readings}.",
        "服务器把{cards:cards}判为{claim:reading}，但这手牌是{readings:readings}。",
    ),
    "wild_claimed_as_joker": Sentence(
        "The server read {cards:cards} as {claim:reading}, but a wild can't stand for a joker:"
        " the cards make {readings:readings}.",
        "服务器把{cards:cards}判为{claim:reading}，但逢人配不能当王，这手牌是{readings:readings}。",
    ),
    "does_not_beat": Sentence(
        "{seat:seat} played {readings:readings}, which doesn't beat {table:readings} from {last:seat}.",
        "{seat:seat}出的{readings:readings}压不过{last:seat}的{table:readings}。",
    ),
}
