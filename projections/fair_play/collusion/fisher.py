"""Fisher's exact test, one-sided, against any odds ratio."""

from bisect import bisect_left

# No smaller chance is told apart from this one.
SMALLEST = 1e-300


def at_least(done: int, missed: int, others_done: int, others_missed: int, ratio: float = 1.0) -> float:
    """The chance of `done` or more, given the table's margins, if the odds are `ratio` times the others'.

    That is the tail of Fisher's noncentral hypergeometric law. Its terms are summed outwards from the
    likeliest, so none overflows.
    """
    size, successes = done + missed, done + others_done
    spare = others_missed - done

    def growth(count: int) -> float:
        """The term for `count + 1` over that for `count`."""
        return ratio * (size - count) * (successes - count) / ((count + 1) * (spare + count + 1))

    least, most = max(0, -spare), min(size, successes)
    mode = least + bisect_left(range(least, most), True, key=lambda count: growth(count) < 1)
    total, tail = 1.0, float(mode >= done)
    for step, counts in (1, range(mode + 1, most + 1)), (-1, range(mode - 1, least - 1, -1)):
        term = 1.0
        for count in counts:
            term = term * growth(count - 1) if step > 0 else term / growth(count)
            if term < SMALLEST:
                break
            total += term
            tail += term * (count >= done)
    return max(SMALLEST, tail / total)
