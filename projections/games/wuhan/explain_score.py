"""How a settlement's points came about, factor by factor."""

from events.languages import Language
from projections.games.game import Line
from projections.games.table import Settlement
from projections.games.wuhan.scoring import Win, doubling_wild, is_golden, shares, sunshine
from projections.games.wuhan.settlements import DealSettlement, QuitSettlement
from projections.games.wuhan.words import WORDS


def explain_settlement(settlement: Settlement, language: Language) -> list[Line]:
    rule = settlement.rule
    lines = []
    if isinstance(settlement, QuitSettlement):
        facts = {"seat": settlement.quit, "penalty": settlement.penalty, "stake": settlement.stake}
        key = "penalty" if settlement.penalty else "free_flight" if settlement.fled else "free_leave"
        lines = [WORDS.line(key, language, rule, **facts)]
    elif not isinstance(settlement, DealSettlement):
        lines = [WORDS.line("dissolved", language, rule, deal=settlement.deal)]
    elif win := settlement.win:
        lines = debt_lines(win, language) + _cap_lines(win, language) + _collection_lines(win, language)
    elif settlement.judged:
        lines = [WORDS.line("false_win" if settlement.false_win else "drawn_deal", language, rule)]
    return lines + WORDS.payment_lines(settlement, language)


def debt_lines(win: Win, language: Language) -> list[Line]:
    """Each multiplier, then each payer's factors."""
    lines = []
    for seat, (factors, value) in enumerate(win.multipliers):
        key = "multiplier" if factors else "multiplier_one"
        lines.append(WORDS.line(key, language, "W18", seat=seat, value=value, factors=factors))
    for seat, debt in enumerate(win.owed):
        if debt:
            rules = sorted({"W19", *(factor.rule for factor in debt.factors)})
            lines.append(
                WORDS.line("owes", language, *rules, seat=seat, factors=debt.factors, value=debt.value)
            )
    return lines


def _cap_lines(win: Win, language: Language) -> list[Line]:
    cap, golden = win.options.cap, win.options.golden
    debts = {seat: debt.value for seat, debt in enumerate(win.owed) if debt}
    if not is_golden(win):
        return [
            WORDS.line("capped", language, "W22", seat=seat, value=value, cap=cap)
            for seat, value in debts.items()
            if value > cap
        ]
    key, *rules = ("golden_at_cap", "W22", "W30") if cap in debts.values() else ("golden", "W22")
    lines = [WORDS.line(key, language, *rules, cap=cap, golden=golden)]
    extras = {seat: more for seat, more in enumerate(sunshine(win)) if more}
    if len(extras) == len(debts):
        more = max(extras.values())
        return [*lines, WORDS.line("sunshine_all", language, "W31", more=more, share=golden + more)]
    return lines + [
        WORDS.line("sunshine", language, "W31", seat=seat, more=more, share=golden + more)
        for seat, more in extras.items()
    ]


def _collection_lines(win: Win, language: Language) -> list[Line]:
    """Who pays the shares, and what multiplies them afterwards."""
    showdown, stake, total = win.showdown, win.options.stake, sum(shares(win))
    lines = []
    if win.liability:
        key = f"liable_{win.liability.pattern}"
        lines.append(WORDS.line(key, language, "W23", seat=win.liability.seat, total=total))
    elif "all_claimed" in win.reading.patterns:
        lines.append(WORDS.line("was_ready", language, "W23", seat=showdown.giver))
    lines.append(WORDS.line("collects", language, "W24", seat=showdown.seat, total=total))
    if why := doubling_wild(win):
        total *= 2
        lines.append(WORDS.line(f"wild_{why}", language, "W32", wild=showdown.wild, total=total))
    if stake != 1:
        lines.append(WORDS.line("stake", language, "W24", stake=stake, total=total * stake))
    return lines
