import pytest

from tabletop import Bot, Plan, Rng
from tabletop.bots.thinker import Thinker
from tabletop.rules.errors import PluginError
from tests.bots.games import TicTacToe, start


def thinker(answer):
    class Fixed(Bot):
        name = "fixed"

        def think(self, sight, rng, seconds):
            return Plan(answer())

    return Thinker(Fixed("easy"), 0, 1, Rng(0))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(tuple, "no legal action"), (lambda: ("9",), "no legal action"), (lambda: 1 / 0, "raised")],
)
def test_a_faulty_bot_is_named(answer, cause):
    with pytest.raises(PluginError, match=f"fixed failed: .*{cause}"):
        thinker(answer).choose(start(TicTacToe))


def test_an_only_action_needs_no_thought():
    assert thinker(lambda: 1 / 0).choose(start(TicTacToe, "04817625")) == "3"
