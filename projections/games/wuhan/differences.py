"""Which rules make two scorings of one deal or quit differ."""

from projections.games.table import Settlement
from projections.games.wuhan.scoring import DealSettlement, QuitSettlement, Win, shares


def rules_behind(before: Settlement, after: Settlement) -> list[str]:
    if before == after:
        return []
    old, new = (s.win if isinstance(s, DealSettlement) else None for s in (before, after))
    if old and new:
        rules = _between_wins(old, new)
    elif isinstance(before, QuitSettlement) and isinstance(after, QuitSettlement):
        rules = {"W25"} if before.points != after.points else set()
    elif (before.points, before.winners) == (after.points, after.winners):
        rules = set()
    else:
        # A false win's rule is the one that it broke, which is the whole story.
        false_wins = {s.rule for s in (before, after) if isinstance(s, DealSettlement) and s.false_win}
        rules = false_wins or {before.rule, after.rule}
    return sorted(rules, key=lambda rule: int(rule[1:]))


def _between_wins(old: Win, new: Win) -> set[str]:
    def limits(win: Win) -> tuple[int, int]:
        return win.options.small_win_wilds, win.options.big_win_wilds

    def cuts(win: Win) -> list[int | None]:
        """The shares that W22 set."""
        return [
            share if debt and debt.value > win.options.cap else None
            for share, debt in zip(shares(win), win.owed, strict=True)
        ]

    caps_differ = (old.options.cap, old.options.golden) != (new.options.cap, new.options.golden)
    read_anew = old.reading != new.reading
    differs = {
        "W13": old.reading.hard != new.reading.hard,
        "W14": read_anew and limits(old) != limits(new),
        "W15": old.reading.patterns != new.reading.patterns,
        "W18": [each.value for each in old.multipliers] != [each.value for each in new.multipliers],
        "W22": cuts(old) != cuts(new) and (caps_differ or shares(old) != shares(new)),
        "W23": old.liability != new.liability,
        "W24": old.options.stake != new.options.stake,
        "W26": old.options.kong_tiles != new.options.kong_tiles and (read_anew or old.owed != new.owed),
    }
    return {rule for rule, differing in differs.items() if differing}
