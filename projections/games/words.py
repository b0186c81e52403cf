"""Catalogues of sentences in English and Simplified Chinese, and the sentences that all games share."""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from events.languages import Language
from events.model.types import Event, MatchEnded, Noted, PlayerQuit, Settled
from projections.games.game import Line
from projections.games.table import Finding, Settlement, Table

# English, then Chinese. A sentence names a fact as `{name}`, or as `{name:wording}`.
Sentence = tuple[str, str]
Wording = Callable[[Any, Language], str]


def pick(sentence: Sentence, language: Language) -> str:
    return sentence[language == "zh"]


def listed(parts: Sequence[str], language: Language, *, either: bool = False) -> str:
    """`a, b and c`, or with `either`, `a, b or c`."""
    if len(parts) < 2:
        return "".join(parts)
    last = pick((" or ", "或") if either else (" and ", "和"), language)
    return pick((", ", "、"), language).join(parts[:-1]) + last + parts[-1]


def seat_name(seat: int, language: Language) -> str:
    return pick(("seat {}", "{}号位"), language).format(seat)


def signed(figure: int, language: Language = "en") -> str:
    return f"{figure:+d}" if figure else "0"


def points_by_seat(points: Sequence[int], language: Language) -> str:
    if not any(points):
        return pick(("0 to every seat", "四家都是0分"), language)
    each = pick(("{1} to {0}", "{0} {1}"), language)
    parts = [each.format(seat_name(seat, language), signed(figure)) for seat, figure in enumerate(points)]
    return pick((", ", "，"), language).join(parts)


WORDINGS: dict[str, Wording] = {
    "seat": seat_name,
    "seats": lambda seats, language: listed([seat_name(seat, language) for seat in seats], language),
    "any_seat": lambda seats, language: listed(
        [seat_name(s, language) for s in seats], language, either=True
    ),
    "signed": signed,
    "points": points_by_seat,
}

NOTES: dict[str, Sentence] = {
    "timeout": ("ran out of time", "操作超时"),
    "auto_play": ("was handed to the server's bot", "进入托管"),
    "manual_play": ("took over from the server's bot", "取消托管"),
    "disconnected": ("lost the connection", "掉线"),
    "reconnected": ("reconnected", "重新连线"),
}

SENTENCES: dict[str, Sentence] = {
    "nothing_to_settle": (
        "The server sent a result, but no deal or quit was waiting for one.",
        "服务器发来了结算，但此时没有待结算的牌局或退出。",
    ),
    "wrong_points": (
        "The server paid {paid:points}, but the rules give {due:points}.",
        "服务器的结算是：{paid:points}；按规则应为：{due:points}。",
    ),
    "fled": (
        "{seat:seat} fled in the middle of a deal, which voids the deal and ends the match.",
        "{seat:seat}中途逃跑，本局作废，整场结束。",
    ),
    "left": ("{seat:seat} left between deals, which ends the match.", "{seat:seat}在局间离开，整场结束。"),
    "quit_ignored": (
        "{seat:seat} left after the match was over, which costs nothing.",
        "{seat:seat}在整场结束后离开，不扣分。",
    ),
    "dissolved": (
        "The table was dissolved in the middle of deal {deal}: the deal is void and pays nothing.",
        "第{deal}局中途解散，本局作废，不计分。",
    ),
    "match_ended": ("The match ended. That in itself pays nothing.", "整场结束，结束本身不计分。"),
    "noted_known": (
        "{seat:seat} {what}. The rules don't judge this, and the seat's moves count as its own.",
        "{seat:seat}{what}。规则对此不作评判，该座位的操作仍算本人的。",
    ),
    "noted_seat": (
        "The server noted of {seat:seat}: “{what}”. A note changes nothing.",
        "服务器对{seat:seat}的备注：“{what}”。备注不影响牌局。",
    ),
    "noted": (
        "The server noted: “{what}”. A note changes nothing.",
        "服务器备注：“{what}”。备注不影响牌局。",
    ),
    "settled_right": (
        "The server's result for deal {deal} agrees with the rules.",
        "服务器对第{deal}局的结算与规则一致。",
    ),
    "settled_unjudged": (
        "The rules can't score deal {deal}, so the server's result stands.",
        "第{deal}局无法按规则核算，以服务器的结算为准。",
    ),
    "settled_excused": (
        "The server's result for deal {deal} is not judged again: it follows from the fault before it.",
        "服务器对第{deal}局的结算由此前的违规引起，不再重复认定。",
    ),
    "rules_give": ("The rules give {points:points}.", "按规则应为：{points:points}。"),
    "paid_same": ("The server paid the same.", "服务器的结算与此一致。"),
    "paid_other": ("The server paid {paid:points}.", "服务器的结算是：{paid:points}。"),
    "paid_too_little": ("{seat:seat} is owed {gap} more.", "{seat:seat}应补回{gap}分。"),
    "paid_too_much": ("{seat:seat} was overpaid by {gap}.", "{seat:seat}多得了{gap}分。"),
    "paid_unknown": ("The record doesn't say what the server paid.", "牌谱里没有服务器结算的分数。"),
    "paid_stands": (
        "The server paid {paid:points}. That can't be checked, so it stands.",
        "服务器的结算是：{paid:points}。无法核对，以此为准。",
    ),
}


class Catalogue:
    """A game's sentences by key, on top of the shared ones, and its wordings for `{fact:wording}`."""

    def __init__(self, sentences: Mapping[str, Sentence], wordings: Mapping[str, Wording]) -> None:
        self.sentences = {**SENTENCES, **sentences}
        self.wordings = {**WORDINGS, **wordings}

    def say(self, key: str, language: Language, /, **facts: Any) -> str:
        parts = []
        for literal, name, wording, _ in Formatter().parse(pick(self.sentences[key], language)):
            parts.append(literal)
            if name:
                parts.append(self.wordings[wording](facts[name], language) if wording else str(facts[name]))
        text = "".join(parts)
        return text[:1].upper() + text[1:]

    def line(self, key: str, language: Language, /, *rules: str, **facts: Any) -> Line:
        return Line(self.say(key, language, **facts), rules)

    def word(self, finding: Finding, language: Language) -> str:
        """A finding's sentence, which may also name the event's `seat`."""
        return self.say(finding.reason, language, **{"seat": finding.seat, **finding.facts})

    def finding_lines(self, table: Table, event: Event, language: Language) -> list[Line]:
        """The finding, if any, of the event that `table` has just taken."""
        last = table.findings[-1:]
        return [Line(self.word(found, language), (found.rule,)) for found in last if found.seq == event.seq]

    def explain_shared(self, table: Table, event: Event, language: Language) -> list[Line]:
        """Apply and explain a `settled`, `player_quit`, `match_ended` or `noted`."""
        was_in_deal, was_over, settlement = table.in_deal, table.ended, table.awaiting
        table.apply(event)
        rule = table.settlement_rule
        match event:
            case PlayerQuit() if was_over:
                return [self.line("quit_ignored", language, rule, seat=event.seat)]
            case PlayerQuit():
                key = "fled" if was_in_deal else "left"
                return [self.line(key, language, table.settlements[-1].rule, seat=event.seat)]
            case MatchEnded():
                return [
                    self.line("dissolved" if was_in_deal else "match_ended", language, rule, deal=table.deal)
                ]
            case Noted(seat=None):
                return [self.line("noted", language, rule, what=event.what)]
            case Noted() if event.what in NOTES:
                what = pick(NOTES[event.what], language)
                return [self.line("noted_known", language, rule, seat=event.seat, what=what)]
            case Noted():
                return [self.line("noted_seat", language, rule, seat=event.seat, what=event.what)]
        found = self.finding_lines(table, event, language)
        if found or settlement is None or not isinstance(event, Settled):
            return found
        if not settlement.judged:
            key = "settled_unjudged"
        else:
            key = "settled_right" if event.points in (None, settlement.points) else "settled_excused"
        return [self.line(key, language, settlement.rule, deal=settlement.deal)]

    def payment_lines(self, settlement: Settlement, language: Language) -> list[Line]:
        """The end of a settlement's explanation: what the rules give, beside what the server paid."""
        rule, paid = settlement.rule, settlement.paid
        if not settlement.judged:
            return [self.line("paid_unknown" if paid is None else "paid_stands", language, rule, paid=paid)]
        lines = [self.line("rules_give", language, rule, points=settlement.points)]
        if paid is None or paid == settlement.points:
            return [*lines, self.line("paid_unknown" if paid is None else "paid_same", language, rule)]
        lines.append(self.line("paid_other", language, rule, paid=paid))
        for seat, (due, got) in enumerate(zip(settlement.points, paid, strict=True)):
            if due != got:
                key = "paid_too_little" if due > got else "paid_too_much"
                lines.append(self.line(key, language, rule, seat=seat, gap=abs(due - got)))
        return lines
