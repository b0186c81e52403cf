"""A game's sentences by key, and the explanations that all games share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Any

from events.languages import OR, Language, Sentence, listed
from events.model.options import HallOptions
from events.model.types import SEATS, Event, MatchEnded, Noted, PlayerQuit, Settled
from projections.games.game import Line
from projections.games.hall import charged
from projections.games.sentences import NOTES, SENTENCES
from projections.games.table import Finding, Settlement, Table

# Puts a fact into words. A sentence names a fact as `{name}`, or as `{name:wording}`.
Wording = Callable[[Any, Language], str]

SEAT = Sentence("seat {}", "{}号位")
CLAUSE_COMMA = Sentence(", ", "，")


def seat_name(seat: int, language: Language) -> str:
    return SEAT.say(language).format(seat)


def signed(figure: int, language: Language = "en") -> str:
    return f"{figure:+d}" if figure else "0"


def points_by_seat(points: Sequence[int], language: Language) -> str:
    if not any(points):
        return Sentence("0 to every seat", "四家都是0分").say(language)
    each = Sentence("{1} to {0}", "{0} {1}").say(language)
    parts = [each.format(seat_name(seat, language), signed(figure)) for seat, figure in enumerate(points)]
    return CLAUSE_COMMA.say(language).join(parts)


WORDINGS: dict[str, Wording] = {
    "seat": seat_name,
    "seats": lambda seats, language: listed(map(SEAT.fill, seats)).say(language),
    "any_seat": lambda seats, language: listed(map(SEAT.fill, seats), OR).say(language),
    "signed": signed,
    "points": points_by_seat,
}


class Catalogue:
    """A game's sentences by key, on top of the shared ones, and its wordings for `{fact:wording}`."""

    def __init__(self, sentences: Mapping[str, Sentence], wordings: Mapping[str, Wording]) -> None:
        self.sentences = {**SENTENCES, **sentences}
        self.wordings = {**WORDINGS, **wordings}

    def say(self, key: str, language: Language, /, **facts: Any) -> str:
        parts = []
        for literal, name, wording, _ in Formatter().parse(self.sentences[key].say(language)):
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
            case MatchEnded(expired=True) if not was_over:
                return [
                    self.line(
                        "expired_in_deal" if was_in_deal else "expired", language, "H6", deal=table.deal
                    )
                ]
            case MatchEnded():
                return [
                    self.line("dissolved" if was_in_deal else "match_ended", language, rule, deal=table.deal)
                ]
            case Noted(seat=None):
                return [self.line("noted", language, rule, what=event.what)]
            case Noted() if event.what in NOTES:
                what = NOTES[event.what].say(language)
                return [self.line("noted_known", language, rule, seat=event.seat, what=what)]
            case Noted():
                return [self.line("noted_seat", language, rule, seat=event.seat, what=event.what)]
        found = self.finding_lines(table, event, language)
        if not isinstance(event, Settled):
            return found
        if settlement is None:
            return [*found, self.line("stray", language, "H8")] if any(event.points or ()) else found
        late = [self.line("settled_late", language, "H7", deal=settlement.deal)] if was_in_deal else []
        if found:
            return found + late
        if not settlement.judged:
            key = "settled_unjudged"
        else:
            key = "settled_right" if event.points in (None, settlement.points) else "settled_excused"
        return [self.line(key, language, settlement.rule, deal=settlement.deal), *late]

    def last_deal_lines(self, table: Table, language: Language) -> list[Line]:
        """For the event that closed a deal: that it was the room's last, if it was (H5)."""
        return [self.line("last_deal", language, "H5", deals=table.hall.deals)] if table.dealt_out else []

    def option_lines(self, options: HallOptions, rule: str, language: Language) -> Iterator[Line]:
        """What the room has set under this rule, in the words of each option's declaration."""
        for option in options.changed():
            if option.rule == rule:
                label, value = option.label.say(language), option.worded(getattr(options, option.name))
                yield self.line("option_set", language, rule, label=label, value=value.say(language))

    def hall_lines(self, settlement: Settlement, language: Language) -> Iterator[Line]:
        """H2 to H4, step by step."""
        terms = settlement.terms
        if terms is None:
            return
        gross, result = terms.gross, charged(terms)
        if result.points != gross and any(gross):
            yield self.line("gross", language, settlement.rule, points=gross)
        for seat, unpaid in enumerate(result.unpaid):
            if unpaid and terms.funds:
                due, fee = -gross[seat], result.fee[seat]
                facts = {"due": due, "funds": terms.funds[seat], "pays": due - unpaid, "unpaid": unpaid}
                yield self.line(
                    "short_after_fee" if fee else "short", language, "H2", seat=seat, fee=fee, **facts
                )
        keeps = {seat: gross[seat] - result.forgone[seat] for seat in SEATS if gross[seat] > 0}
        for seat, kept in keeps.items():
            if forgone := result.forgone[seat]:
                facts = {
                    "unpaid": sum(result.unpaid),
                    "win": gross[seat],
                    "wins": sum(gross[s] for s in keeps),
                }
                yield self.line("forgone", language, "H2", seat=seat, forgone=forgone, keeps=kept, **facts)
        for seat, kept in keeps.items() if terms.tax else ():
            facts = {"win": kept, "rate": terms.tax, "tax": result.tax[seat], "tax_from": terms.tax_from}
            yield self.line(
                "taxed" if kept >= terms.tax_from else "untaxed", language, "H3", seat=seat, **facts
            )
        if terms.table_fee:
            yield self.line("fee", language, "H4", fee=terms.table_fee)
            for seat, fee in enumerate(result.fee):
                if fee < terms.table_fee:
                    yield self.line("fee_short", language, "H4", seat=seat, fee=fee)

    def payment_lines(self, settlement: Settlement, language: Language) -> list[Line]:
        """The end of a settlement's explanation: the hall's rules, the result, and what the server paid."""
        rule, paid = settlement.rule, settlement.paid
        if not settlement.judged:
            return [self.line("paid_unknown" if paid is None else "paid_stands", language, rule, paid=paid)]
        lines = list(self.hall_lines(settlement, language))
        lines.append(self.line("rules_give", language, rule, points=settlement.points))
        if paid is None or paid == settlement.points:
            return [*lines, self.line("paid_unknown" if paid is None else "paid_same", language, rule)]
        lines.append(self.line("paid_other", language, rule, paid=paid))
        if settlement.misread:
            lines.append(self.line("misread", language, settlement.misread, rule=settlement.misread))
        for seat, (due, got) in enumerate(zip(settlement.points, paid, strict=True)):
            if due != got:
                key = "paid_too_little" if due > got else "paid_too_much"
                lines.append(self.line(key, language, rule, seat=seat, gap=abs(due - got)))
        return lines
