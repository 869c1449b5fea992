import pytest

from tabletop.bots.interval import share_interval


@pytest.mark.parametrize(
    ("points", "games", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(points, games, expected):
    assert share_interval(points, games) == pytest.approx(expected, abs=1e-4)
