"""How far a share measured over some games may be from the truth."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def share_interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for `points / games`. Draws may count a half, which errs wide.

    >>> [round(end, 2) for end in share_interval(75, 100)]
    [0.66, 0.82]
    """
    spread = Z_95 * sqrt((points * (games - points) / games if games else 0) + Z_95**2 / 4)
    centre, weight = points + Z_95**2 / 2, games + Z_95**2
    return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)
