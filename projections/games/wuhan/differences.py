"""Which rules make two scorings of one deal or quit differ."""

from projections.games.settlement import Settlement, hall_rules_behind
from projections.games.wuhan.scoring import Factor, Win, doubling_wild, is_golden, shares, sunshine
from projections.games.wuhan.settlements import DealSettlement, QuitSettlement


def rules_behind(before: Settlement, after: Settlement) -> list[str]:
    if before == after:
        return []
    old, new = (s.win if isinstance(s, DealSettlement) else None for s in (before, after))
    if old and new:
        rules = _between_wins(old, new)
    elif isinstance(before, QuitSettlement) and isinstance(after, QuitSettlement):
        rules = {"W25"} if before.points != after.points else set()
    elif (before.gross, before.winners) == (after.gross, after.winners):
        rules = set()
    else:
        # A false win's rule is the one that it broke, which is the whole story.
        false_wins = {s.rule for s in (before, after) if isinstance(s, DealSettlement) and s.false_win}
        rules = false_wins or {before.rule, after.rule}
    return sorted(rules, key=lambda rule: int(rule[1:])) + hall_rules_behind(before, after)


def _between_wins(old: Win, new: Win) -> set[str]:
    def cuts(win: Win) -> list[int | None]:
        """The shares that W22 set."""
        cap, cut = win.options.cap, win.options.golden if is_golden(win) else win.options.cap
        return [cut if debt and debt.value > cap else None for debt in win.owed]

    def factors(win: Win, rule: str) -> list[Factor]:
        return [factor for debt in win.owed if debt for factor in debt.factors if factor.rule == rule]

    def sunny(win: Win) -> list[int]:
        return sunshine(win) if is_golden(win) else [0, 0, 0, 0]

    def golden_at_cap(win: Win) -> bool:
        return is_golden(win) and any(debt and debt.value == win.options.cap for debt in win.owed)

    def switched(*names: str) -> bool:
        return any(getattr(old.options, name) != getattr(new.options, name) for name in names)

    read_anew = old.reading != new.reading
    differs = {
        "W13": old.reading.hard != new.reading.hard,
        "W14": read_anew and switched("small_win_wilds", "big_win_wilds"),
        "W15": old.reading.patterns != new.reading.patterns,
        "W18": [each.value for each in old.multipliers] != [each.value for each in new.multipliers],
        "W22": cuts(old) != cuts(new)
        and (switched("cap", "golden") or (old.owed != new.owed and shares(old) != shares(new))),
        "W23": old.liability != new.liability,
        "W24": switched("stake"),
        "W26": switched("kong_tiles") and (read_anew or old.owed != new.owed),
        "W28": switched("big_win_double", "pattern_base") and factors(old, "W28") != factors(new, "W28"),
        "W29": factors(old, "W29") != factors(new, "W29"),
        "W30": golden_at_cap(old) != golden_at_cap(new),
        "W31": sunny(old) != sunny(new),
        "W32": bool(doubling_wild(old)) != bool(doubling_wild(new)),
    }
    return {rule for rule, differing in differs.items() if differing}
