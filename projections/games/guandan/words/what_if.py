"""The sentences about a move that nobody made. They stand in for any that would tell it as fact."""

from events.languages import Sentence
from projections.games.catalogue import Catalogue
from projections.games.guandan.words import WORDS

ALLOWED: dict[str, Sentence] = {
    "played": Sentence(
        "{seat:seat} could have played {cards:cards}: {readings:readings}.",
        "{seat:seat}本可以打出{cards:cards}，是{readings:readings}。",
    ),
    "leads": Sentence(
        "It would have led the trick, so any combination would do.",
        "这会是本轮的第一手牌，任何牌型都可以出。",
    ),
    "implied": Sentence(
        "This room doesn't log passes, so it takes {seats:seats} to have passed first.",
        "本房间不记录“不出”，前提是{seats:seats}先不出。",
    ),
    "went_out": Sentence(
        "{seat:seat} would have gone out, in {place:place}.", "这样{seat:seat}就会出完牌，是{place:place}。"
    ),
    "deal_over": Sentence(
        "With both {team:team} out, the deal would have ended.", "{team:team}都出完牌，本局就会结束。"
    ),
    "passed": Sentence("{seat:seat} could have passed.", "{seat:seat}本可以不出。"),
    "pass_ignored": Sentence(
        "{seat:seat} could have passed, but is out, so that would have been ignored.",
        "{seat:seat}本可以不出，但已经出完牌，这不会计入牌局。",
    ),
    "playing_on": Sentence(
        "{seat:seat} could have moved, but the deal had ended, so that would have been ignored.",
        "{seat:seat}本可以操作，但本局已经结束，这不会计入牌局。",
    ),
    "paid": Sentence(
        "{seat:seat} could have paid {card:a_card} to {to:seat}.",
        "{seat:seat}本可以向{to:seat}进贡{card:card}。",
    ),
    "returned": Sentence(
        "{seat:seat} could have returned {card:a_card} to {to:seat}.",
        "{seat:seat}本可以向{to:seat}还贡{card:card}。",
    ),
}
REFUSED: dict[str, Sentence] = {
    "match_over": Sentence("No move can be made: the match is over.", "整场已经结束，不能再操作。"),
    "deals_all_played": Sentence(
        "No move can be made: the room's {deals} deals have all been played.",
        "本房间的{deals}局已经打完，不能再操作。",
    ),
    "no_deal_open": Sentence("No move can be made: no deal is in play.", "当前没有进行中的牌局，不能操作。"),
    "tribute_complete": Sentence(
        "{seat:seat} can't pay tribute: all of it has been paid.", "进贡已经完成，{seat:seat}不能再进贡。"
    ),
    "no_return_owed": Sentence(
        "{seat:seat} can't return a card: none is owed.", "此时没有待还的贡，{seat:seat}不能还贡。"
    ),
    "late_refusal": Sentence(
        "Tribute can't be refused once a payment has been made.", "已经有人进贡，不能再抗贡。"
    ),
    "paid_after_refusal": Sentence(
        "{seat:seat} can't pay tribute: it has been refused.", "已经抗贡，{seat:seat}不能再进贡。"
    ),
    "paid_with_jokers": Sentence(
        "{seat:seat} can't pay tribute: the paying side was dealt both big jokers, so nobody pays.",
        "进贡方抓到了两张大王，应当抗贡，{seat:seat}不能进贡。",
    ),
    "refused_without_jokers": Sentence(
        "Tribute can't be refused: both big jokers are not with {payers:seats}.",
        "{payers:seats}没有抓到两张大王，不能抗贡。",
    ),
    "wrong_payer": Sentence(
        "{seat:seat} can't pay tribute: it is due from {payers:seats}.",
        "应由{payers:seats}进贡，而不是{seat:seat}。",
    ),
    "wrong_receiver": Sentence(
        "{seat:seat} can't pay tribute to {to:seat}: it is due to {receivers:any_seat}.",
        "{seat:seat}应向{receivers:any_seat}进贡，不能贡给{to:seat}。",
    ),
    "tribute_not_held": Sentence(
        "{seat:seat} doesn't hold {card:a_card}.", "{seat:seat}手里没有{card:card}。"
    ),
    "wild_paid": Sentence(
        "{card:card} is wild, and a wild is never paid as tribute.", "{card:card}是逢人配，不能用来进贡。"
    ),
    "not_highest": Sentence(
        "{seat:seat} can't pay {card:a_card}: it owes its highest card, {rank:one_of}.",
        "{seat:seat}不能进贡{card:card}：应贡手里最大的牌{rank:one_of}。",
    ),
    "pairing_by_seat": Sentence(
        "Each loser pays the seat before their own, so {seat:seat} owes {due:seat}, not {to:seat}.",
        "双下后应各自向上家进贡，{seat:seat}应贡给{due:seat}，而不是{to:seat}。",
    ),
    "pairing_by_size": Sentence(
        "The higher tribute, {card:card}, belongs to the first player, {first:seat},"
        " and the lower to {to:seat}.",
        "较大的贡牌{card:card}应给头游{first:seat}，较小的才给{to:seat}。",
    ),
    "tribute_owed": Sentence(
        "Play can't begin: tribute is still due from {payers:seats}.",
        "{payers:seats}还没进贡，不能开始出牌。",
    ),
    "return_owed": Sentence(
        "Play can't begin: a return is still due from {givers:seats}.",
        "{givers:seats}还没还贡，不能开始出牌。",
    ),
    "wrong_returner": Sentence(
        "{seat:seat} can't return a card to {to:seat}: the return is due from {giver:seat} to {taker:seat}.",
        "应由{giver:seat}向{taker:seat}还贡，{seat:seat}不能还给{to:seat}。",
    ),
    "return_not_held": Sentence(
        "{seat:seat} doesn't hold {card:a_card}.", "{seat:seat}手里没有{card:card}。"
    ),
    "return_not_low": Sentence(
        "{seat:seat} can't return {card:a_card}: it must be a card from 2 to 10 that is not of the level.",
        "{seat:seat}不能还{card:card}：还贡必须是2到10之间的非级牌。",
    ),
    "not_your_turn": Sentence(
        "{seat:seat} can't move: it is the turn of {turn:seat}.", "现在轮到{turn:seat}，而不是{seat:seat}。"
    ),
    "not_your_lead": Sentence(
        "{seat:seat} can't move: the lead is with {leaders:any_seat}.",
        "这一轮应由{leaders:any_seat}先出牌，而不是{seat:seat}。",
    ),
    "already_out": Sentence("{seat:seat} can't play: it has gone out.", "{seat:seat}已经出完牌，不能再出。"),
    "pass_on_lead": Sentence(
        "{seat:seat} can't pass: the leader must play.", "轮到{seat:seat}先出牌，不能不出。"
    ),
    "not_held": Sentence("{seat:seat} doesn't hold {cards:cards}.", "{seat:seat}手里没有{cards:cards}。"),
    "too_many_cards": Sentence(
        "{seat:seat} can't play {count:count} with {left:count} left.",
        "{seat:seat}只剩{left:count}，出不了{count:count}。",
    ),
    "wild_as_joker": Sentence(
        "{cards:cards} is no combination: a wild can't stand for a joker.",
        "{cards:cards}不成牌型：逢人配不能当王。",
    ),
    "mixed_jokers": Sentence(
        "{cards:cards} is no combination: big and small jokers differ in rank.",
        "{cards:cards}不成牌型：大王和小王不算同点数。",
    ),
    "not_a_set": Sentence(
        "{cards:cards} is neither a pair nor a triple.", "{cards:cards}不成牌型：既不是对子，也不是三同张。"
    ),
    "bomb_too_long": Sentence(
        "{cards:cards} is too long: a bomb has at most {most} cards in this room.",
        "{cards:cards}不能出：本房间的炸弹最多{most}张。",
    ),
    "not_a_bomb": Sentence(
        "{cards:cards} is no combination: that many cards can only be a bomb, and these are not.",
        "{cards:cards}不成牌型：这个张数只能是炸弹，而这手牌不是。",
    ),
    "not_a_full_house": Sentence(
        "{cards:cards} is not a full house, a straight or a bomb.",
        "{cards:cards}不成牌型：不是三带二、顺子或炸弹。",
    ),
    "not_a_run": Sentence(
        "{cards:cards} is no combination: a run is five singles, three pairs or two triples in a row,"
        " with no joker and no wrapping round the ace.",
        "{cards:cards}不成牌型：顺子、三连对和钢板必须点数相连，不能带王，A只能在头或尾。",
    ),
    "does_not_beat": Sentence(
        "{readings:readings} doesn't beat {table:readings} from {last:seat}.",
        "{readings:readings}压不过{last:seat}的{table:readings}。",
    ),
}

SUPPOSED = Catalogue({**WORDS.sentences, **ALLOWED, **REFUSED}, WORDS.wordings)
