from collections import Counter

import pytest

from tabletop import Rng

# The known answers come from `printf example:0 | sha256sum` and Perl's big integers.


def test_known_draws():
    rng = Rng("example")
    draws = [rng.below(1_000_000_007) for _ in range(5)]
    assert draws == [467740718, 519748317, 25613926, 507669470, 332218898]


def test_a_number_seeds_as_its_digits_do():
    digest = 0xF5FF61D7B533CD7371F120B74BB93602758CEE22E3A30244FBE90FBE99CA4623
    assert Rng(7).below(2**256) == Rng("7").below(2**256) == digest


def test_known_choices():
    rng = Rng("example")
    assert [rng.choice("abcdef") for _ in range(5)] == list("aabda")


def test_a_known_shuffle_leaves_its_input_alone():
    letters = list("abcde")
    assert Rng("example").shuffled(letters) == list("dcbea")
    assert letters == list("abcde")


def test_every_order_is_about_as_likely():
    rng = Rng(1)
    counts = Counter(tuple(rng.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_it_knows_whether_it_was_used():
    rng = Rng(1)
    with pytest.raises(ValueError, match="nothing to choose"):
        rng.choice([])
    assert not rng.used
    rng.below(2)
    assert rng.used
