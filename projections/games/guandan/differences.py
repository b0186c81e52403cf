"""Which rules make two scorings of one deal, quit or expiry differ."""

from projections.games.guandan.settlements import DealSettlement, GuandanSettlement, QuitSettlement
from projections.games.settlement import Settlement, hall_rules_behind


def rules_behind(before: Settlement, after: Settlement) -> list[str]:
    """G2 stands for levels that earlier deals left different."""
    rules = {before.rule, after.rule} if before.rule != after.rule else set()
    if isinstance(before, GuandanSettlement) and isinstance(after, GuandanSettlement):
        rules |= _between_scorings(before, after)
    if not rules and before.gross != after.gross:
        rules = {after.rule}
    return sorted({*rules, *hall_rules_behind(before, after)}, key=lambda rule: (rule[0], int(rule[1:])))


def _between_scorings(before: GuandanSettlement, after: GuandanSettlement) -> set[str]:
    old, new = before.options, after.options
    repriced = before.points_under(old) != after.points_under(new)
    differs = {
        "G2": before.before.levels != after.before.levels,
        "G31": old.rising != new.rising,
        "H1": old.stake != new.stake and before.gross != after.gross,
    }
    if isinstance(before, DealSettlement) and isinstance(after, DealSettlement):
        one, other = before.score(), after.score()
        both_moved = old.rising and new.rising and not (one.passed or other.passed)
        capped = old.goal != new.goal and one.reached != other.reached
        differs |= {
            "G21": both_moved and (one.gain != other.gain or capped),
            "G22": both_moved and one.streaks != other.streaks,
            "G23": (one.passed, one.fell) != (other.passed, other.fell),
            "H5": old.deals != new.deals and (one.rule == "G29") != (other.rule == "G29"),
        }
        # G24 and G25 have no figures of their own to change.
        differs[after.rule] = repriced and after.rule not in ("G24", "G25")
    else:
        differs[after.rule] = repriced
        if isinstance(before, QuitSettlement):
            differs["G2"] = before.before.level != after.before.level
    return {rule for rule, differing in differs.items() if differing}
