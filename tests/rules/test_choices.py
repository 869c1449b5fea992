import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import Action, Choose, Number, Rng, Text
from tabletop.rules.choices import candidates, is_forced
from tests.rules.helpers import started, texts
from tests.tables.games import Counting

BID = Number("bid", -5, 10**12)
PASS = Choose("pass", ["c", "a", "a", "b"], 1, 3)
CLUE = Text("clue", 12, examples=["sea", "deep water"])


@pytest.mark.parametrize(
    ("family", "given", "canonical"),
    [
        (BID, "bid 007", "bid 7"),
        (BID, "bid -0", "bid 0"),
        (BID, "bid 1000000000000", "bid 1000000000000"),
        (PASS, "pass a  c a", "pass c a a"),
        (Choose("keep", ["a", "b"], 0, 2), "keep", "keep"),
        (CLUE, "clue  <b>\n{{ x }}", "clue <b> {{ x }}"),
    ],
)
def test_a_member_has_one_text(family, given, canonical):
    assert family.member(given).text == canonical


@pytest.mark.parametrize(
    "text",
    [
        *(
            "bid",
            "bid -6",
            "bid 1.0",
            "bid 1e3",
            "bid 1_0",
            "bid ٣",
            "bid 1 2",
            "bid " + "9" * 9999,
        ),
        *("pass", "pass b b", "pass a a b c", "pass d", "passa"),
        *("clue", "clue  ", "clue " + "x" * 13, "clue a\x1b", "clue a\u202eb", "clue \ud800"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_other_texts_are_no_members(text):
    assert [family.member(text) for family in (BID, PASS, CLUE)] == [None] * 3


@settings(derandomize=True, max_examples=50)
@given(st.sampled_from([BID, PASS, CLUE]), st.integers())
def test_whatever_is_drawn_or_suggested_is_a_member_in_its_canonical_form(family, seed):
    texts = [family.text, family.draw(Rng(seed)), *(each.text for each in candidates((family,)))]
    assert [family.member(text).text for text in texts] == texts


def test_a_search_gets_a_small_family_whole_and_a_large_one_from_end_to_end():
    assert [x.text for x in candidates((Action("fold"), Number("n", 1, 2)))] == [
        "fold",
        "n 1",
        "n 2",
    ]
    assert len(candidates((Choose("take", [*"abcd"], 2),))) == 6
    spread = candidates((BID,))
    assert (len(spread), spread[0].text, spread[-1].text) == (20, "bid -5", f"bid {10**12}")


def test_one_family_is_forced_only_if_it_has_one_member():
    families = [Number("n", 3, 3), Choose("all", [*"ab"], 2), BID, PASS, Text("say", 5)]
    assert [is_forced((each,)) for each in families] == [True, True, False, False, False]


def test_a_house_rule_can_narrow_a_family():
    assert evolve(BID, minimum=10).text == "bid 10"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Number("bid", 2, 10**16),
        lambda: Number("my bid", 1, 2),
        lambda: Choose("pass", ["a"], -1),
        lambda: Choose("pass", ["a b", "c"], 1),
        lambda: Text("say", 201),
        lambda: Text("say", 2, examples=["long"]),
    ],
)
def test_a_family_that_cannot_be_played_is_refused(make):
    with pytest.raises(ValueError, match=r"bid|pass|say"):
        make()


def test_a_family_with_no_member_is_no_action():
    class Broke(Counting):
        def legal(self, state, seat):
            return [Number("bid", 1, 0), Choose("discard", [], 1), *[Action("fold")][seat:]]

    position = started(Broke)
    assert (texts(position, 0), position.to_act) == (["fold"], (0,))
