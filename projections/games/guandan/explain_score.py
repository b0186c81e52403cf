"""How a settlement's points came about, and which rules make two scorings differ."""

from collections.abc import Iterator

from events.languages import Language
from projections.games.game import Line
from projections.games.guandan.scoring import PLACE, DealSettlement, QuitSettlement, Score, quit_band
from projections.games.guandan.words import WORDS
from projections.games.table import Settlement


def explain_settlement(settlement: Settlement, language: Language) -> list[Line]:
    if isinstance(settlement, DealSettlement):
        lines = list(deal_lines(settlement, language))
    elif isinstance(settlement, QuitSettlement):
        lines = list(quit_lines(settlement, language))
    else:
        lines = [WORDS.line("dissolved", language, settlement.rule, deal=settlement.deal)]
    return lines + WORDS.payment_lines(settlement, language)


def deal_lines(settlement: DealSettlement, language: Language) -> Iterator[Line]:
    score, options, first = settlement.score(), settlement.options, settlement.order[0]
    per_deal, each = options.room_kind == "per_deal", score.points[first]
    goal = {"goal": options.goal, "needs": options.pass_needs}
    yield WORDS.line(f"result_{score.result}", language, "G16", first=first, team=first % 2)
    if score.passed:
        yield WORDS.line("passed_goal", language, "G23", **goal)
        yield WORDS.line(
            "goal_points" if per_deal else "pack_points", language, score.rule, each=each, **goal
        )
        return
    yield from level_lines(settlement, score, language)
    key = "deal_points" if per_deal else "deals_pay_nothing"
    yield WORDS.line(key, language, score.rule, rose=score.rose, dropped=score.dropped, each=each)
    if score.failure:
        yield WORDS.line(
            "failed_goal", language, "G23", team=settlement.before.owner, failure=score.failure, **goal
        )
    if score.fell:
        yield WORDS.line("fell", language, "G23", tries=options.goal_tries)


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
    cost, each = -settlement.points[seat], settlement.points[seat ^ 1]
    yield WORDS.line("fled_at" if settlement.fled else "left_at", language, rule, seat=seat, level=level)
    if settlement.options.room_kind == "per_deal":
        band = quit_band(level)
        yield WORDS.line("quit_band", language, rule, bottom=band.bottom, top=band.top, cost=cost, each=each)
    elif not cost:
        yield WORDS.line("quit_free", language, rule)
    else:
        yield WORDS.line("quit_packs", language, rule, pack=settlement.options.pack, cost=cost)
        yield WORDS.line("half_pack", language, rule, each=each)


def rules_behind(before: Settlement, after: Settlement) -> list[str]:
    """G2 stands for levels that earlier deals left different."""
    differs = {before.rule: before.rule != after.rule, after.rule: before.rule != after.rule}
    if isinstance(before, DealSettlement) and isinstance(after, DealSettlement):
        one, other = before.score(), after.score()
        both_scored = not (one.passed or other.passed)
        capped = before.options.goal != after.options.goal and one.reached != other.reached
        differs |= {
            "G2": before.before.levels != after.before.levels,
            "G21": both_scored and (one.gain != other.gain or capped),
            "G22": both_scored and one.streaks != other.streaks,
            "G23": (one.passed, one.fell) != (other.passed, other.fell),
        }
    elif isinstance(before, QuitSettlement) and isinstance(after, QuitSettlement):
        differs["G2"] = before.before.level != after.before.level
        differs[after.rule] |= before.points != after.points
    rules = sorted((rule for rule, differing in differs.items() if differing), key=lambda rule: int(rule[1:]))
    return rules or ([after.rule] if before.points != after.points else [])
