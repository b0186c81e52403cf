"""How a settlement's points came about, factor by factor."""

from collections.abc import Iterator

from events.languages import Language
from projections.games.game import Line
from projections.games.guandan.scoring import PLACE, Score, Scoreboard, quit_band
from projections.games.guandan.settlements import (
    DealSettlement,
    ExpirySettlement,
    GuandanSettlement,
    QuitSettlement,
)
from projections.games.guandan.words import WORDS
from projections.games.table import Settlement

POINTS_SENTENCES = {"G24": "deal_points", "G25": "goal_points", "G27": "pack_points", "G30": "fixed_points"}


def explain_settlement(settlement: Settlement, language: Language) -> list[Line]:
    if isinstance(settlement, DealSettlement):
        lines = list(deal_lines(settlement, language))
    elif isinstance(settlement, QuitSettlement):
        lines = list(quit_lines(settlement, language))
    elif isinstance(settlement, ExpirySettlement):
        lines = [pack_by_levels_line(settlement, settlement.before, language)]
    else:
        lines = [WORDS.line("dissolved", language, settlement.rule, deal=settlement.deal)]
    if isinstance(settlement, GuandanSettlement):
        lines += WORDS.option_lines(settlement.options, settlement.rule, language)
        if settlement.options.stake > 1 and any(settlement.gross):
            lines.append(WORDS.line("stake", language, "H1", stake=settlement.options.stake))
    return lines + WORDS.payment_lines(settlement, language)


def deal_lines(settlement: DealSettlement, language: Language) -> Iterator[Line]:
    score, options, first = settlement.score(), settlement.options, settlement.order[0]
    yield WORDS.line(f"result_{score.result}", language, "G16", first=first, team=first % 2)
    goal = {"goal": options.goal, "needs": options.pass_needs}
    if not options.rising:
        yield WORDS.line("nobody_rises", language, "G31")
    elif score.passed:
        yield WORDS.line("passed_goal", language, "G23", **goal)
    else:
        yield from level_lines(settlement, score, language)
    if score.rule != "G29":
        key = POINTS_SENTENCES[score.rule] if score.passed or score.rule != "G27" else "deals_pay_nothing"
        facts = {"rose": score.rose, "dropped": score.dropped, "each": score.points[first]}
        yield WORDS.line(key, language, score.rule, **facts, **goal)
    if score.failure:
        yield WORDS.line(
            "failed_goal", language, "G23", team=settlement.before.owner, failure=score.failure, **goal
        )
    if score.fell:
        yield WORDS.line("fell", language, "G23", tries=options.goal_tries)
    if score.rule == "G29":
        yield pack_by_levels_line(settlement, score.after, language)


def pack_by_levels_line(settlement: GuandanSettlement, scoreboard: Scoreboard, language: Language) -> Line:
    points, ended_by = settlement.points_under(settlement.options), "H6" if settlement.expired else "H5"
    facts = {"levels": scoreboard.levels, "team": int(points[1] > 0), "each": max(points)}
    return WORDS.line(
        "pack_to_higher" if any(points) else "pack_to_nobody", language, "G29", ended_by, **facts
    )


def level_lines(settlement: DealSettlement, score: Score, language: Language) -> Iterator[Line]:
    winner = settlement.order[0] % 2
    yield WORDS.line("gain", language, "G21", gain=score.gain)
    for streak in score.streaks:
        key = "first_streak" if streak.lift > 0 else "last_streak"
        yield WORDS.line(key, language, "G22", seat=streak.seat, length=streak.length, lift=abs(streak.lift))
    for team in (winner, 1 - winner):
        was, now = settlement.before.levels[team], score.reached[team]
        lifts = [streak.lift for streak in score.streaks if streak.seat % 2 == team]
        rule = "G22" if lifts else "G21"
        if PLACE[now] - PLACE[was] != sum(lifts) + (score.gain if team == winner else 0):
            yield WORDS.line("held", language, rule, goal=settlement.options.goal)
        yield WORDS.line("stays" if was == now else "moves", language, rule, team=team, was=was, now=now)


def quit_lines(settlement: QuitSettlement, language: Language) -> Iterator[Line]:
    seat, rule, level = settlement.quit, settlement.rule, settlement.before.level
    assert seat is not None
    points = settlement.points_under(settlement.options)
    cost, each = -points[seat], points[seat ^ 1]
    yield WORDS.line("fled_at" if settlement.fled else "left_at", language, rule, seat=seat, level=level)
    if rule == "G26":
        band = quit_band(level)
        yield WORDS.line("quit_band", language, rule, bottom=band.bottom, top=band.top, cost=cost, each=each)
    elif rule == "G28" and not cost:
        yield WORDS.line("quit_free", language, rule)
    elif rule == "G28":
        yield WORDS.line("quit_packs", language, rule, pack=settlement.options.pack, cost=cost)
        yield WORDS.line("half_pack", language, rule, each=each)
