"""Finding the match from which a room's rules were others."""

from collections.abc import Sequence
from itertools import accumulate

from projections.games.fitting import Changes
from projections.replay.inference.search import search
from projections.replay.inference.trials import Trials, findings_under

# Each side needs this many matches, or any few wrong payments would make rules of their own.
FEWEST_MATCHES = 3


def rules_before_and_after(trials: Trials, changes: Changes) -> tuple[Changes, Changes] | None:
    """Options for the earlier and the later matches, if two sets do far better than `changes` alone.

    The records are in the order of play.
    """
    records = trials.records
    counts = [len(findings_under(record, changes, cited=False)) for record in records]
    if sum(map(bool, counts)) < FEWEST_MATCHES or len(records) < 2 * FEWEST_MATCHES:
        return None
    place, tried = _sharpest_step(counts), set[int]()
    while place not in tried and len(tried) < 2:
        tried.add(place)
        first, second = (
            search(Trials(part, trials.pause)).changes for part in (records[:place], records[place:])
        )
        before, after = (
            [len(findings_under(record, each, cited=False)) for record in records] for each in (first, second)
        )
        place, left = best_split(before, after)
        place = min(max(place, FEWEST_MATCHES), len(records) - FEWEST_MATCHES)
    mended = sum(new < old for new, old in zip(before[:place] + after[place:], counts, strict=True))
    return (first, second) if mended >= FEWEST_MATCHES and 3 * left <= 2 * sum(counts) else None


def best_split(before: Sequence[int], after: Sequence[int]) -> tuple[int, int]:
    """Given each match's findings under two sets of options: where to change over, and the findings left.

    Among matches that suit both, it is the first that needs the second set.
    """
    left = list(accumulate(map(int.__sub__, before, after), initial=sum(after)))
    place = min(reversed(range(len(left))), key=left.__getitem__)
    return place, left[place]


def _sharpest_step(counts: Sequence[int]) -> int:
    """The place at which the share of faulty matches changes most surely."""
    size, faulty = len(counts), list(accumulate(map(bool, counts), initial=0))

    def sharpness(place: int) -> tuple[float, int]:
        excess = faulty[place] * size - faulty[size] * place
        return excess**2 / (place * (size - place)), -abs(size - 2 * place)

    return max(range(FEWEST_MATCHES, size - FEWEST_MATCHES + 1), key=sharpness)
