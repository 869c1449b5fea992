from hypothesis import given
from hypothesis import strategies as st

from tabletop.tables.series import Series


@given(st.lists(st.tuples(st.integers(0), st.none() | st.integers(0, 3))), st.slices(8))
def test_series_that_branch_anywhere_read_as_their_own_lists(growth, part):
    pairs = [(Series([0]), [0])]
    for parent, item in growth:
        series, expected = pairs[parent % len(pairs)]
        pairs.append((series.plus(item), [*expected, item]))
    for series, expected in pairs:
        assert (list(series), series[-1], series[part]) == (expected, expected[-1], expected[part])
        assert list(reversed(series)) == expected[::-1]
        assert series.find(3) == (expected.index(3) if 3 in expected else None)
