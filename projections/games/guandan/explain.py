"""Why an event is legal or not, told from the table just before and after it."""

from collections.abc import Iterator
from typing import Any

from events.games.guandan.types import (
    GuandanDealt,
    GuandanStarted,
    Passed,
    Played,
    TributePaid,
    TributeRefused,
    TributeReturned,
)
from events.languages import Language
from events.model.types import Event
from projections.games.game import Line
from projections.games.guandan.combinations import RUNS, TRUMP_POWER, Reading, Readings, beats
from projections.games.guandan.deal import Deal
from projections.games.guandan.table import GuandanTable
from projections.games.guandan.tribute import Tribute
from projections.games.guandan.words import WORDS

KIND_RULES = {
    **dict.fromkeys(("single", "pair", "triple"), "G5"),
    "full_house": "G6",
    **dict.fromkeys(("straight", "tube", "plate"), "G7"),
    **dict.fromkeys(("bomb", "straight_flush", "joker_bomb"), "G8"),
}


def shown(readings: Readings) -> list[dict[str, Any]]:
    return [reading.shown() for reading in readings]


class Telling:
    """One event's explanation. Making it applies the event."""

    def __init__(self, table: GuandanTable, event: Event, language: Language) -> None:
        self.table, self.event, self.language = table, event, language
        self.deal = deal = table.current
        self.was_first = deal is not None and deal.turn is None
        self.last, self.to_beat, self.order = (
            (deal.last, deal.to_beat, deal.order) if deal else (None, (), ())
        )
        self.waiting = deal.yet_to_move() if deal else []
        self.heir = deal.heir(self.last) if deal and self.last is not None else None
        table.apply(event)
        self.code = next((found.code for found in table.findings[-1:] if found.seq == event.seq), None)

    def line(self, key: str, /, *rules: str, **facts: Any) -> Line:
        return WORDS.line(key, self.language, *rules, **{"seat": getattr(self.event, "seat", None), **facts})

    def lines(self) -> list[Line]:
        """The finding comes first: it is what the asker wants to know."""
        event, deal = self.event, self.deal
        lines = WORDS.finding_lines(self.table, event, self.language)
        if isinstance(event, GuandanDealt):
            lines += self.dealt(self.table.current) if self.table.current else ()
        elif self.code == "out_of_place":
            pass
        elif deal is None:
            lines.append(self.line("playing_on", "G16"))
        elif isinstance(event, Played):
            lines += self.played(deal, event)
        elif isinstance(event, Passed):
            lines += self.passed(deal, event)
        elif deal.tribute is not None:
            lines += self.exchanged(deal.tribute)
        return lines

    def dealt(self, deal: Deal) -> Iterator[Line]:
        scoreboard = self.table.scoreboard
        yield self.line(
            "dealt", "G2", "G4", deal=self.table.deal, level=scoreboard.level, wild=deal.ranking.wild
        )
        if not self.table.options.rising:
            yield self.line("nobody_rises", "G31")
        elif scoreboard.order:
            yield self.line("owned", "G2", team=scoreboard.owner)
        if unknown := deal.hands.unknown():
            yield self.line("hands_unknown", "G1", seats=unknown)
        if deal.tribute is not None:
            yield from self.owed(deal.tribute)
        elif deal.shown is not None:
            yield self.line("shown_leads", "G13", card=deal.shown)
        else:
            yield self.line("anyone_leads", "G17" if scoreboard.order else "G13")

    def owed(self, tribute: Tribute, payer: int | None = None) -> Iterator[Line]:
        """Who owes which card to whom, or why nobody does; with `payer`, that seat's debt alone."""
        if tribute.must_refuse:
            yield self.line("refusal", "G20", payers=tribute.payers)
            return
        for seat, rank in tribute.due.items():
            if payer not in tribute.due or seat == payer:
                key = "owes_unknown" if rank is None else "owes"
                yield self.line(
                    key, "G17", payer=seat, payers=tribute.payers, to=tribute.receivers, rank=rank
                )
        if len(tribute.payers) > 1:
            yield self.line(tribute.options.double_tribute, "G18", first=tribute.receivers[0])

    def refusal(self, tribute: Tribute) -> Line:
        return self.line(
            "refusal" if tribute.must_refuse else "refusal_possible", "G20", payers=tribute.payers
        )

    def exchanged(self, tribute: Tribute) -> Iterator[Line]:
        event = self.event
        if isinstance(event, TributePaid):
            if self.code is None:
                yield self.line("paid", tribute.rule, to=event.to, card=event.card)
            yield from self.owed(tribute, event.seat)
        elif isinstance(event, TributeReturned):
            if self.code is None:
                yield self.line("returned", "G19", to=event.to, card=event.card)
            yield self.line("return_" + tribute.options.return_card, "G19")
        elif self.code is None:
            yield self.refusal(tribute)
        else:
            yield from self.owed(tribute)
        if not (tribute.faulted or tribute.owing() or tribute.unreturned):
            leaders, rule = tribute.leaders()
            yield self.line("first_lead", rule, leaders=leaders)

    def moment(self, deal: Deal, seat: int) -> Iterator[Line]:
        """How the turn came to `seat`, where the record doesn't show it."""
        if self.was_first:
            tribute = deal.tribute
            if tribute is not None and tribute.refused and not tribute.faulted:
                yield self.refusal(tribute)
            leaders, rule = deal.first_leaders()
            if len(leaders) < 4 and seat in leaders and self.code != "out_of_turn":
                yield self.line("first_lead", rule, leaders=leaders)
        elif deal.implied and self.last is not None and self.code != "out_of_turn":
            leads = deal.trick[0] is self.event
            if skipped := self.waiting if leads else self.waiting[: self.waiting.index(seat)]:
                yield self.line("implied", "G14", seats=skipped)
            if leads:
                yield self.trick_won(deal)

    def trick_won(self, deal: Deal) -> Line:
        if self.last == self.heir:
            return self.line("trick_won", "G14", last=self.last)
        return self.line("lead_to_" + deal.options.lead_after_out, "G15", last=self.last, heir=self.heir)

    def passed(self, deal: Deal, event: Passed) -> Iterator[Line]:
        if event.seat in self.order:
            yield self.line("pass_ignored", "G14")
            return
        yield from self.moment(deal, event.seat)
        if self.code is None:
            yield self.line("passed_last" if deal.last is None else "passed", "G14")
        if deal.last is None and deal.trick[0] is not event:
            yield self.trick_won(deal)

    def played(self, deal: Deal, event: Played) -> Iterator[Line]:
        yield from self.moment(deal, event.seat)
        ranking = deal.ranking
        readings = ranking.read(event.cards, deal.options.max_bomb)
        if readings:
            rules = dict.fromkeys(KIND_RULES[reading.kind] for reading in readings)
            yield self.line(
                "played", *rules, cards=ranking.laid_out(event.cards, deal.to_beat), readings=shown(readings)
            )
            claimed = ranking.claimed(readings, event.claim) if event.claim else ()
            if claimed and claimed != readings:
                yield self.line("claimed", "G12", readings=shown(claimed))
            yield from self.wilds(deal, event, claimed or readings)
            yield from self.contest(deal, claimed or readings)
        if deal.order != self.order:
            yield self.line("went_out", "G16", place=len(self.order))
            if self.table.current is None:
                yield self.line("deal_over", "G16", team=event.seat % 2)
                yield from WORDS.last_deal_lines(self.table, self.language)

    def wilds(self, deal: Deal, event: Played, readings: Readings) -> Iterator[Line]:
        wilds = event.cards.count(deal.ranking.wild)
        if wilds == len(event.cards):
            yield self.line("wilds_alone", "G4")
        elif wilds:
            for reading in readings:
                ranks = deal.ranking.stand_ins(event.cards, reading)
                yield self.line(
                    "stands_for" if wilds == 1 else "stand_for", "G4", reading=reading.shown(), ranks=ranks
                )

    def contest(self, deal: Deal, readings: Readings) -> Iterator[Line]:
        """What the play had to beat, and why it does or doesn't."""
        if deal.trick[0] is self.event:
            if self.code != "out_of_turn":
                yield self.line("leads", "G14")
        elif not self.to_beat:
            yield self.line("follows_nothing", "G12")
        else:
            yield self.line("must_beat", "G14", table=shown(self.to_beat), last=self.last)
            pairs = [(reading, other) for reading in readings for other in self.to_beat]
            # One win makes the play legal; a loss must be shown for every pair.
            pairs = [pair for pair in pairs if beats(*pair)][:1] or pairs
            yield from dict.fromkeys(
                line for pair in pairs for line in self.compared(*pair, deal.ranking.level)
            )

    def compared(self, reading: Reading, other: Reading, level: str) -> Iterator[Line]:
        wins, facts = beats(reading, other), {"reading": reading.shown(), "other": other.shown()}
        if (reading.kind, reading.size) == (other.kind, other.size):
            yield self.line("higher" if wins else "not_higher", "G11", **facts)
            if level in (reading.rank, other.rank) and reading.rank != other.rank:
                key, rule = ("level_in_run", "G9") if reading.kind in RUNS else ("level_ranks_high", "G3")
                yield self.line(key, rule, level=level)
        elif other.power < TRUMP_POWER:
            yield self.line("trumps" if wins else "other_kind", "G11", **facts)
        else:
            yield self.line("bigger_trump" if wins else "smaller_trump", "G11", **facts)
            yield self.line("trump_order", "G11")


def explain_event(table: GuandanTable, event: Event, language: Language) -> list[Line]:
    if isinstance(event, GuandanStarted):
        # The table was made from this event, so there is nothing to apply.
        return [WORDS.line("started", language, "G2", levels=table.scoreboard.levels)]
    if isinstance(event, GuandanDealt | Played | Passed | TributePaid | TributeReturned | TributeRefused):
        return Telling(table, event, language).lines()
    return WORDS.explain_shared(table, event, language)
