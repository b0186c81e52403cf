"""One deal in the NJUPT contest's protocol, written as a match of its own."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import msgspec

from events.files.spelling import embedded
from events.games.guandan.cards import BIG_JOKER, LEVELS, SMALL_JOKER
from events.languages import Sentence
from events.model.malformed import Malformed, Problem
from events.model.types import SEATS, Seat

Fields = dict[str, Any]

OPTIONS = {"preset": "competition", "double_tribute": "by_seat"}
KINDS = {
    "Single": "single",
    "Pair": "pair",
    "Trips": "triple",
    "ThreeWithTwo": "full_house",
    "Straight": "straight",
    "ThreePair": "tube",
    "TwoTrips": "plate",
    "Bomb": "bomb",
    "StraightFlush": "straight_flush",
    # OpenGuanDan's servers. The contest's own calls it a Bomb.
    "FourKings": "joker_bomb",
}
# The protocol names a run by its lowest card, and the record by its top card, so many ranks above.
_RUN_RISE = {"straight": 4, "straight_flush": 4, "tube": 2, "plate": 1}
_EXCHANGES = {"tribute": "tribute_paid", "back": "tribute_returned"}
_HAND_SIZE = 27
# A deal has at most 108 plays, each with three passes.
_MAX_MOVES = 5000


class Unreplayable(Exception):
    """The capture says too little about a deal to judge it fairly."""

    def __init__(self, why: Sentence) -> None:
        super().__init__(why)
        self.why = why


class Deal:
    """The messages from a `beginning` to its `episodeOver`, as one client heard them."""

    def __init__(self, beginning: Fields, line: int, order_before: Any) -> None:
        self.line = line
        self.order_inferred = False
        self._problems: list[Problem] = []
        self._spoilt: Sentence | None = None
        self.seat: int = self._field(beginning, "myPos", Seat, line)
        self._hand: list[str] = self._field(beginning, "handCards", list[str], line)
        self._order_before = _who_went_out(order_before)
        self._moves: list[tuple[int, Fields]] = []
        self._ranks: tuple[str, str, str] | None = None
        self._order: list[int] = []
        self._left: dict[int, int] = {}
        self._last_line = line

    @property
    def begun(self) -> bool:
        return bool(self._moves)

    def spoil(self, why: Sentence) -> None:
        self._spoilt = self._spoilt or why

    def add(self, message: Fields, line: int) -> None:
        stage, self._last_line = message["stage"], line
        if len(self._moves) + len(self._problems) > _MAX_MOVES:
            self.spoil(Sentence(f"this deal has over {_MAX_MOVES:,} moves", f"本局超过 {_MAX_MOVES:,} 步"))
        elif message.get("type") == "act":
            # An `act` only repeats the last move, but it alone has the levels.
            if self._ranks is None and "curRank" in message:
                ranks = [
                    self._field(message, name, str, line) for name in ("curRank", "selfRank", "oppoRank")
                ]
                self._ranks = (ranks[0], ranks[1], ranks[2])
        elif stage == "play":
            self._add_play(message, line)
        elif stage in ("tribute", "back"):
            for seat, to, card in self._field(message, "result", list[tuple[Seat, Seat, str]], line) or []:
                self._moves.append((line, {"type": _EXCHANGES[stage], "seat": seat, "to": to, "card": card}))
        elif stage == "anti-tribute":
            seats = self._field(message, "antiPos", list[Seat], line) or []
            self._moves.append((line, {"type": "tribute_refused", "seats": sorted(set(seats))}))
        elif stage == "episodeOver":
            self._order = self._field(message, "order", list[Seat], line)
            rest = _converted(message.get("restCards"), list[tuple[Seat, list[Any]]])
            self._left = {seat: len(cards) for seat, cards in rest or [] if cards}

    def events(self, room: str, players: Sequence[str]) -> list[tuple[int, Fields]]:
        """The match's events, each with its line. Raises Unreplayable or Malformed."""
        if self._spoilt:
            raise Unreplayable(self._spoilt)
        match = self._id(room, players)
        if self._problems:
            raise Malformed(
                Problem(p.message, line=p.line, field=p.field, match=match) for p in self._problems
            )
        self._check_whole()
        if self._ranks is None:
            raise Unreplayable(
                Sentence(
                    "the client was never asked to move, so the teams' levels are not known",
                    "该客户端从未被要求出牌，无从得知双方级数",
                )
            )
        level, own, other = self._ranks
        levels = [own, other] if self.seat % 2 == 0 else [other, own]
        started = {"type": "match_started", "game": "guandan", "room": room, "players": list(players)}
        hands = [self._hand if seat == self.seat else None for seat in SEATS]
        events: list[tuple[int, Fields]] = [
            (self.line, {**started, "options": OPTIONS, "start": self._start(level, levels)}),
            (self.line, {"type": "dealt", "level": level, "hands": hands}),
            *self._moves,
            (self._last_line, {"type": "settled", "order": self._order}),
        ]
        return [
            (line, {"match": match, "seq": seq, **fields}) for seq, (line, fields) in enumerate(events, 1)
        ]

    def _field(self, message: Fields, name: str, shape: Any, line: int) -> Any:
        value = _converted(message.get(name), shape)
        if value is None:
            why = Sentence("is missing", "缺少此字段")
            if name in message:
                why = Sentence("is not as the contest's protocol has it", "不符合比赛协议")
            self._problems.append(Problem(why, line=line, field=name))
        return value

    def _add_play(self, message: Fields, line: int) -> None:
        seat = self._field(message, "curPos", Seat, line)
        action = self._field(message, "curAction", tuple[str, str | None, list[str] | str | None], line)
        if action is None:
            return
        kind, rank, cards = action
        if kind == "PASS":
            self._moves.append((line, {"type": "passed", "seat": seat}))
        elif kind in KINDS and isinstance(cards, list):
            claim = _claim(KINDS[kind], rank, cards)
            self._moves.append((line, {"type": "played", "seat": seat, "cards": cards, "as": claim}))
        else:
            why = Sentence(
                "expected PASS, or cards of one of the kinds {}", "应为 PASS，或以下牌型之一：{}"
            ).fill(", ".join(KINDS))
            self._problems.append(Problem(why, line=line, field="curAction"))

    def _of_type(self, kind: str) -> list[Fields]:
        return [move for _, move in self._moves if move["type"] == kind]

    def _id(self, room: str, players: Sequence[str]) -> str:
        """Every seat hears the same moves, so every seat's capture gives this id."""
        moves = [
            [move["type"], move.get("seat"), move.get("to"), move.get("card"), sorted(move.get("cards", []))]
            for _, move in self._moves
        ]
        return "njupt-" + hashlib.sha256(json.dumps([room, list(players), moves]).encode()).hexdigest()[:24]

    def _check_whole(self) -> None:
        """A play that the capture lost would make the next one look out of turn."""
        left = dict.fromkeys(self._order[:1], 0) | self._left
        if self._left:
            left = dict.fromkeys(_who_went_out(self._order) or [], 0) | left
        for seat, count in left.items():
            played = sum(len(move["cards"]) for move in self._of_type("played") if move["seat"] == seat)
            dealt = min(len(self._hand), _HAND_SIZE) if seat == self.seat else _HAND_SIZE
            # A tribute that was never returned is the server's fault, and leaves its payer a card short.
            for move in self._of_type("tribute_paid") + self._of_type("tribute_returned"):
                dealt += (move["to"] == seat) - (move["seat"] == seat)
            if played + count < min(dealt, _HAND_SIZE):
                raise Unreplayable(
                    Sentence(
                        f"the capture lacks some of seat {seat}'s plays", f"日志缺少座位 {seat} 的部分出牌"
                    )
                )

    def _start(self, level: str, levels: list[str]) -> Fields:
        paid, refused = self._of_type("tribute_paid"), self._of_type("tribute_refused")
        if not paid and not refused and levels == [LEVELS[0]] * 2:
            # A game's first deal, whether or not a `gameOver` came before it.
            return {"levels": levels}
        if self._order_before:
            return {"levels": levels, "order": self._order_before}
        if not paid and not refused and level == levels[0]:
            return {"levels": levels}
        leader = next((move["seat"] for _, move in self._moves if move["type"] in ("played", "passed")), None)
        order = None if leader is None else _order_behind(paid, refused, leader)
        if order is None or levels[order[0] % 2] != level:
            raise Unreplayable(
                Sentence(
                    "the result of the deal before it is not in the capture, and can't be worked out",
                    "日志中没有上一局的结果，也无法推算",
                )
            )
        self.order_inferred = True
        return {"levels": levels, "order": order}


def _converted(value: Any, shape: Any) -> Any:
    try:
        return msgspec.convert(embedded(value), shape)
    except (msgspec.ValidationError, UnicodeError):
        return None


def _claim(kind: str, rank: str | None, cards: list[str]) -> Fields:
    if kind == "joker_bomb" or (
        kind == "bomb" and (rank == "JOKER" or set(cards) == {SMALL_JOKER, BIG_JOKER})
    ):
        return {"kind": "joker_bomb"}
    if kind in _RUN_RISE and rank in LEVELS:
        # A low ace wraps round to the right rank, and a run said to start too high to one that none has.
        rank = LEVELS[(LEVELS.index(rank) + _RUN_RISE[kind]) % len(LEVELS)]
    return {"kind": kind, "rank": rank}


def _who_went_out(order: Any) -> list[int] | None:
    """Of the protocol's four places, those that the record has: two after a double-down, else three."""
    seats = _converted(order, list[Seat])
    if not seats or len(set(seats)) != len(seats) or len(seats) < 2:
        return None
    if seats[0] % 2 == seats[1] % 2:
        return list(seats[:2])
    return list(seats[:3]) if len(seats) > 2 else None


def _order_behind(paid: list[Fields], refused: list[Fields], leader: int) -> list[int] | None:
    """An order of the deal before under which this tribute, or refusal, and this lead were due."""
    payers = sorted({move["seat"] for move in paid}) or (refused[0]["seats"] if refused else [])
    if len(payers) == 2 and payers[1] - payers[0] == 2:
        # After a refusal the first player leads; after equal cards, the seat after that player.
        first = leader if leader not in payers else (leader - 1) % 4
        return [first, (first + 2) % 4]
    if len(payers) != 1:
        return None
    first, last = paid[0]["to"] if paid else leader, payers[0]
    if first == last:
        return None
    # The second was an opponent, or two would have paid.
    between = sorted(set(SEATS) - {first, last}, key=lambda seat: seat % 2 == first % 2)
    return [first, *between]
