"""The rules of the cards, of play and of tribute (G1 to G20)."""

from events.languages import Sentence
from projections.games.rulebook import Rule

PLAY = (
    Rule(
        "G1",
        Sentence("The pack and the seats", "用牌与座位"),
        Sentence(
            "The pack is two decks with their jokers. Each of four players gets 27 of the 108 cards."
            " Seats 0 and 2 are team 0; seats 1 and 3 are team 1.",
            "两副牌连大小王共108张，四人各27张。0、2号位是一方，1、3号位是另一方。",
        ),
    ),
    Rule(
        "G2",
        Sentence("Levels", "级数"),
        Sentence(
            "A team's level climbs from 2 to the goal. A match opens at level 2. From then on the last"
            " deal's winners own the next one, and their level is the level of that deal.",
            "双方的级数从2升到目标级。第一局打2；此后每局打上一局胜方的级，称这一局是他们在打。",
        ),
    ),
    Rule(
        "G3",
        Sentence("Order of ranks", "牌的大小"),
        Sentence(
            "Low to high, ranks run 2 … 10, J, Q, K, A, with the deal's level lifted out and put above A,"
            " and then the small and the big joker. No suit outranks another.",
            "从小到大是2至10、J、Q、K、A，本局的级牌抽出来排在A之上，再往上是小王、大王。花色不分大小。",
        ),
    ),
    Rule(
        "G4",
        Sentence("Wilds", "逢人配"),
        Sentence(
            "Both hearts of the level are wild (逢人配), and may replace anything except a joker. Ruling:"
            " played with no other card, they are level cards.",
            "两张红桃级牌是逢人配，可以代替大小王以外的任何牌。裁定：只出逢人配时，按级牌算。",
        ),
    ),
    Rule(
        "G5",
        Sentence("Singles, pairs and triples", "单张、对子、三同张"),
        Sentence(
            "A `single`, `pair` or `triple` is 1, 2 or 3 cards of one rank. A joker pairs only with its"
            " twin.",
            "同一点数的一张、两张、三张牌。两张大王或两张小王是对子，一大一小不是。",
        ),
    ),
    Rule(
        "G6",
        Sentence("Full house", "三带二"),
        Sentence(
            "A `full_house` (三带二) is a triple, which sets the rank, plus a pair of a different rank."
            " Twin jokers or two wilds may be the pair.",
            "三同张带一个不同点数的对子，按三同张比大小。一对王或两张逢人配都可以作对子。",
        ),
    ),
    Rule(
        "G7",
        Sentence("Runs", "顺子、三连对、钢板"),
        Sentence(
            "A `straight` (顺子) is exactly 5 consecutive ranks with one card each, a `tube` (三连对) 3"
            " with two each, and a `plate` (钢板) 2 with three each. A run takes the rank of its highest"
            " card.",
            "顺子是恰好五张连续的单牌，三连对是三个连续的对子，钢板是两个连续的三同张。"
            "都按最大的一张比大小。",
        ),
    ),
    Rule(
        "G8",
        Sentence("Bombs", "炸弹、同花顺、四王"),
        Sentence(
            "A `bomb` is at least 4 cards of one rank, a `straight_flush` (同花顺) a straight whose cards"
            " share a suit, and the `joker_bomb` (四王) the four jokers.",
            "炸弹是四张或更多同点数的牌，同花顺是同一花色的顺子，四王是大小王各两张。",
        ),
    ),
    Rule(
        "G9",
        Sentence("Order within a run", "连牌的顺序"),
        Sentence(
            "Runs use the natural order, so the level is not lifted. An ace may open or close a run but"
            " not sit inside it, and no run holds a joker. With the ace low, a straight has rank 5, a"
            " tube rank 3 and a plate rank 2.",
            "连牌按自然顺序，级牌留在原位。A可以在头或在尾，不能在中间；大小王不进连牌。A在头时，"
            "顺子算到5，三连对算到3，钢板算到2。",
        ),
    ),
    Rule(
        "G10",
        Sentence("Longest bomb", "炸弹的张数"),
        Sentence(
            "Ruling: with wilds a bomb can reach nine or ten cards, unless `max_bomb` is lower.",
            "裁定：加上逢人配，炸弹可以有九张或十张，但不能超过 `max_bomb`。",
        ),
    ),
    Rule(
        "G11",
        Sentence("What beats what", "压牌"),
        Sentence(
            "Within a kind the higher rank wins: by G3 for sets, full houses and bombs, by G9 for runs."
            " Across kinds only this ladder wins, each step beating all before it: any ordinary kind, a"
            " bomb of 4, a bomb of 5, a straight flush, bombs of 6, 7, 8, 9 and 10, the joker bomb.",
            "同一牌型点数大的能压：连牌按G9，其余按G3。不同牌型只按下面的顺序，后者压前者："
            "普通牌型、四张炸弹、五张炸弹、同花顺、六至十张炸弹、四王。",
        ),
    ),
    Rule(
        "G12",
        Sentence("Plays with several readings", "一手牌的多种解释"),
        Sentence(
            "Ruling: a play keeps every reading (a kind and a rank) that its cards allow, or with `as`,"
            " only those that fit it. It is legal when any of them beats any reading on the table, and"
            " just the winning ones stay there. A straight flush without a wild is a plain straight only"
            " if `as` calls it one; with a wild it is either.",
            "裁定：一手牌保留它的所有解释（牌型和点数）；给了 `as` 就只保留与之相符的。"
            "只要有一种解释能压过桌面上的任何一种，就合法，桌面上只留下压得过的那些。不含逢人配的同花顺，"
            "只有 `as` 指明时才算普通顺子；含逢人配时两者都算。",
        ),
    ),
    Rule(
        "G13",
        Sentence("The first lead", "首局先出"),
        Sentence(
            "The first deal is led by someone who holds the `shown` card, or by anyone if the record"
            " shows none.",
            "第一局由抓到明牌（`shown`）的人先出；牌谱没有明牌时谁先出都可以。",
        ),
    ),
    Rule(
        "G14",
        Sentence("Turns", "出牌顺序"),
        Sentence(
            "A leader may not pass. The others who hold cards take turns to beat the table or pass, and"
            " may come back in after passing. Once they have all passed, whoever played last leads again."
            " Passes logged for a seat that is out don't count.\n"
            "With `passes: implied`, a move that comes before its turn in a trick means that the seats in"
            " between passed, and a play by the seat that would lead next, by this rule or G15, is taken"
            " as that lead.",
            "领出的人必须出牌。其余还有牌的人依次压牌或不出，不出之后仍可再压。大家都不出时，"
            "由最后出牌的人再领出。已出完的座位记了“不出”不算数。\n"
            "`passes: implied` 时可以不记“不出”：一轮中提前到来的操作表示中间的座位都不出；"
            "按本条或G15该领出的座位出牌，就算作领出。",
        ),
    ),
    Rule(
        "G15",
        Sentence("The lead after going out", "接风"),
        Sentence(
            "If whoever played last is out, `lead_after_out` hands the lead to the partner (对家接风) or"
            " to the next seat still in (下家接风).",
            "最后出牌的人已经出完时，按 `lead_after_out` 由对家接风，或由下一个还有牌的座位接风。",
        ),
    ),
    Rule(
        "G16",
        Sentence("The end of a deal", "一局结束"),
        Sentence(
            "A deal is over when a whole team is out, and is won by the team of the first player out"
            " (头游). First and second together are a double-down (双下), which makes both opponents last"
            " (末游). A server's `order` is compared only as far as the seats that went out.\n"
            "The losers may play on: passes, and plays by seats that still hold cards, are ignored until"
            " another type of event than `noted` arrives.",
            "一方两人都出完，本局结束，头游一方获胜。包揽头游和二游叫双下，对方两人都算末游。"
            "服务器的 `order` 只核对已出完的座位。\n"
            "负方可以继续打完：在 `noted` 以外的其他事件到来之前，“不出”和还有牌的座位出的牌都不计。",
        ),
    ),
    Rule(
        "G17",
        Sentence("Tribute", "进贡"),
        Sentence(
            "From the second deal on, the last player gives the first (partner or not) the highest card"
            " of the newly dealt hand, by G3 at the new level and leaving out wilds, and then leads. With"
            " `tribute: false` nothing is paid and any seat may lead those deals.",
            "从第二局起，末游把新抓的牌中最大的一张（按新级数的G3，逢人配除外）进贡给头游，"
            "两人是对家也一样，然后由进贡者先出。`tribute: false` 时不进贡，谁先出都可以。",
        ),
    ),
    Rule(
        "G18",
        Sentence("Double tribute", "双贡"),
        Sentence(
            "After a double-down each winner gets a card from one loser, as `double_tribute` says."
            " Rulings: the payments may be logged in either order, and a wrong pairing is reported at the"
            " later one.\n"
            "`by_size`: the higher card goes to the first player, and its payer leads; with equal ranks,"
            " any pairing, and either payer leads.\n"
            "`by_size_then_seat`: the same, but with equal ranks each loser pays the preceding seat, and"
            " the seat after the first player leads.\n"
            "`by_seat`: each loser pays the preceding seat; the higher card's payer leads, or with equal"
            " ranks the seat after the first player.\n"
            "`any`: any pairing, and either payer leads.",
            "双下后负方两人各向一位胜者进贡，配对方式由 `double_tribute` 决定。裁定：两次进贡先后不限，"
            "配错记在后一次上。\n"
            "`by_size`：大牌给头游，进贡大牌的人先出；一样大时配对不限，两位进贡者谁先出都可以。\n"
            "`by_size_then_seat`：同上，但一样大时各贡给上家，头游的下家先出。\n"
            "`by_seat`：各贡给上家；进贡大牌的人先出，一样大时头游的下家先出。\n"
            "`any`：配对不限，两位进贡者谁先出都可以。",
        ),
    ),
    Rule(
        "G19",
        Sentence("The card returned", "还贡"),
        Sentence(
            "Whoever got a card hands one back to its payer, some time before the first play. Any card"
            " will do, unless `return_card` is `low`, or is `low_to_partner` and the two are partners."
            " The card must then be from 2 to 10 and not of the level, if the hand with its tribute has"
            " such a card.",
            "收贡的人在首次出牌之前还给进贡者一张牌，一般不限。`return_card` 为 `low`，"
            "或为 `low_to_partner` 且两人是对家时，须还2到10之间的非级牌；"
            "连同贡牌在内手里没有这样的牌时除外。",
        ),
    ),
    Rule(
        "G20",
        Sentence("Refusing tribute", "抗贡"),
        Sentence(
            "When the paying side was dealt both big jokers, tribute is refused (抗贡) and the first"
            " player leads; `tribute_refused` is optional. Where a payer's hand is unknown and no big"
            " joker is known to be in another seat, a deal without tribute is taken as refused.",
            "进贡方抓到两张大王时抗贡，由头游先出；牌谱可以不记 `tribute_refused`。"
            "进贡者手牌未知、又不知道别家有大王时，没有进贡的一局按抗贡处理。",
        ),
    ),
)
