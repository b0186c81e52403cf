"""How likely a total of prizes is, over hands that were dealt independently."""

import cmath
from functools import lru_cache
from math import ceil, exp, log, pi, sqrt

from projections.games.fair_play import Law

# Each law, and how many hands were dealt under it.
Hands = tuple[tuple[Law, int], ...]

# No smaller chance is told apart from this one.
SMALLEST = 1e-300
# The sum in `at_least` is too high by no more than about e to the minus this, as a share.
PRECISION = 30
STEEPEST_TILT = 30.0


def expected(hands: Hands) -> float:
    return _tilted(hands, 0)[1]


@lru_cache(maxsize=4096)
def p_value(hands: Hands, total: int) -> float:
    """Twice the chance of a total this far out, or further, on its side of the expected one."""
    if total < expected(hands):
        hands, total = tuple((law[::-1], count) for law, count in hands), _most(hands) - total
    return min(1.0, 2 * at_least(hands, total))


def at_least(hands: Hands, total: int) -> float:
    """The tail of the convolution of the hands' laws, by a discrete Fourier transform.

    The total's generating function G is the product of the hands'. The mean of G(z) / z^total / (1 - 1/z),
    over N points on a circle of radius r > 1, is the sum over all integers j of P(at least total + jN) r^jN.
    The term j = 0 is the answer. The others are positive, so they can only err towards "fair", and r and N
    are chosen to make them vanish. No approximation to the law is made, and the cost grows as √hands.
    """
    tilt = _tilt_towards(hands, total - 0.5)
    log_scale, _, variance = _tilted(hands, tilt)
    log_bound = log_scale - tilt * total
    if log_bound < log(SMALLEST):
        return SMALLEST
    points = 2 * ceil(((PRECISION - min(log_bound, 0)) / tilt + 10 * sqrt(variance) + 20) / 2) + 1
    laws = [(_weights(law, tilt)[1][::-1], count) for law, count in hands]
    found = 0.0
    # The other half of the circle mirrors this one.
    for step in range(points // 2 + 1):
        angle = 2 * pi * step / points
        turn = cmath.rect(1, angle)
        term = cmath.rect(1, -angle * total) / (1 - exp(-tilt) / turn)
        for weights, count in laws:
            value = 0j
            for weight in weights:
                value = value * turn + weight
            term *= value**count
        found += term.real * (2 if step else 1)
    return min(1.0, max(SMALLEST, exp(log_bound) * found / points))


def _most(hands: Hands) -> int:
    return sum((len(law) - 1) * count for law, count in hands)


def _tilt_towards(hands: Hands, target: float) -> float:
    """The log of a radius at which the terms barely cancel, so that a tiny chance keeps its digits."""
    low, high = 1 / (1 + sqrt(_tilted(hands, 0)[2])), STEEPEST_TILT
    if _tilted(hands, low)[1] >= target:
        return low
    for _ in range(16):
        middle = sqrt(low * high)
        low, high = (middle, high) if _tilted(hands, middle)[1] < target else (low, middle)
    return low


def _tilted(hands: Hands, tilt: float) -> tuple[float, float, float]:
    """The log of G(e^tilt), and the total's mean and variance once each prize weighs e^tilt times more."""
    log_scale = mean = variance = 0.0
    for law, count in hands:
        scale, weights = _weights(law, tilt)
        middle = sum(held * weight for held, weight in enumerate(weights))
        log_scale += count * log(scale)
        mean += count * middle
        variance += count * sum((held - middle) ** 2 * weight for held, weight in enumerate(weights))
    return log_scale, mean, variance


def _weights(law: Law, tilt: float) -> tuple[float, list[float]]:
    weights = [chance * exp(tilt * held) for held, chance in enumerate(law)]
    scale = sum(weights)
    return scale, [weight / scale for weight in weights]
