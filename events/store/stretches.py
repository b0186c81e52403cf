"""Sets of `seq`s or decision numbers, as unbroken stretches that are each given by their first and last."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

Stretches = list[tuple[int, int]]

_RANGE = re.compile(r"\[(-?\d+),(-?\d+)\)")


def stretches_of(numbers: Sequence[int]) -> Stretches:
    """The numbers rise, and there is at least one."""
    stretches, first = [], numbers[0]
    if numbers[-1] - first >= len(numbers):
        for number, following in pairwise(numbers):
            if following != number + 1:
                stretches.append((first, number))
                first = following
    return [*stretches, (first, numbers[-1])]


def numbers_in(stretches: Stretches) -> Sequence[int]:
    ranges = [range(first, last + 1) for first, last in stretches]
    return ranges[0] if len(ranges) == 1 else [number for part in ranges for number in part]


def as_multirange(stretches: Stretches) -> str:
    return "{" + ",".join(f"[{first},{last}]" for first, last in stretches) + "}"


def from_multirange(text: str) -> Stretches:
    """From PostgreSQL's own spelling."""
    return [(int(first), int(end) - 1) for first, end in _RANGE.findall(text)]


def merged(bounds: Iterable[tuple[int, int]]) -> Stretches:
    """The same numbers, as the fewest unbroken stretches, each given by its first and last."""
    stretches: Stretches = []
    for first, last in sorted(bounds):
        if stretches and first <= stretches[-1][1] + 1:
            stretches[-1] = stretches[-1][0], max(last, stretches[-1][1])
        else:
            stretches.append((first, last))
    return stretches


def without(whole: Stretches, parts: Stretches) -> Stretches:
    """Both are in order, and neither overlaps itself."""
    left, ahead = [], parts[::-1]
    for first, last in whole:
        while first <= last:
            while ahead and ahead[-1][1] < first:
                ahead.pop()
            taken_first, taken_last = ahead[-1] if ahead else (last + 1, last + 1)
            if first < taken_first:
                left.append((first, min(last, taken_first - 1)))
            first = max(first, taken_last) + 1
    return left
