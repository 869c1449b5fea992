from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from focus_stacks.engine.learnt import learnt_worth
from focus_stacks.engine.loading import NUMBERS
from tabletop import Position, Rng, Sight, Viewer
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.learning.features import sight_features
from tabletop.bots.learning.network import Network
from tabletop_workers.training.fitting import Fitter
from tabletop_workers.training.self_play import Experience, Sample, SelfPlay
from tests.bots.games import Passwords, Pig, Stakes, TicTacToe, start
from tests.focus_stacks.engine import helpers


def trained(game, rounds, games):
    fitter, self_play = Fitter(Network(game.seats), 0), SelfPlay(game, None, 0)
    for done in range(rounds):
        fitter.learn([self_play.play(fitter.network, 600, games)], done / rounds)
    return Network.from_bytes(fitter.network.to_bytes())


def as_released():
    """Trained by the release of storage format 2, whose networks took no numbers."""
    return Network.from_bytes(Path(__file__).with_name("passwords-format-2.npz").read_bytes())


@pytest.mark.parametrize("network", [lambda: trained(start(Passwords).game, 80, 20), as_released])
def test_it_learns_what_to_do_with_a_secret(network):
    bot = GeneralPlayer("strong", network())
    for seed in range(9):
        sight = Sight(start(Passwords, seed=seed), Viewer(0))
        assert (sight.view["word"], *bot.think(sight, Rng(seed), 1).actions) in Passwords.ANSWERS


@pytest.mark.slow
def test_it_learns_the_worth_of_positions():
    network = trained(start(TicTacToe).game, 40, 8)

    def lead(actions):
        position = start(TicTacToe, actions)
        first, second = network.prospects(
            sight_features(Sight(position, Viewer(0)), position.to_act)
        )
        return first - second

    assert lead("41") > lead("14")


def test_it_carries_what_it_learnt_of_a_number_to_values_that_it_never_met():
    def seen(banked):
        return sight_features(Sight(Position(start(Pig).game, Stakes(banked), ()), Viewer(0)))

    # Between 100 and 200 no threshold tells two numbers apart.
    pairs = [(one, other) for one in range(110, 190, 10) for other in range(115, 190, 10)]
    samples = [Sample(seen(pair), (), (pair[0] > pair[1], pair[0] < pair[1])) for pair in pairs]
    fitter = Fitter(Network(2), 0)
    for done in range(40):
        fitter.learn([Experience(samples)], done / 40)
    network = Network.from_bytes(fitter.network.to_bytes())
    assert network.prospects(seen((171, 122)))[0] > 1 > -1 > network.prospects(seen((122, 171)))[0]


def test_features_hold_nothing_that_the_seat_cannot_see():
    deals = {start(Passwords, seed=seed).state: start(Passwords, seed=seed) for seed in range(40)}
    seen = {(deal[0], sight_features(Sight(each, Viewer(0)))) for deal, each in deals.items()}
    assert len(deals) == 9
    assert len(seen) == len({features for _, features in seen}) == 3


def test_weights_are_plain_arrays_and_a_pickle_is_refused():
    arrays = dict(np.load(BytesIO(Network(2).to_bytes())))
    assert {array.dtype.kind for array in arrays.values()} == {"f", "u"}
    np.savez(file := BytesIO(), **{**arrays, "trust": np.array([print], object)})
    with pytest.raises(ValueError, match="allow_pickle"):
        Network.from_bytes(file.getvalue())


@pytest.mark.parametrize("ruleset", ["focus-stacks", "focus-classic"])
def test_the_engine_turns_what_was_learnt_into_the_worth_of_squares(ruleset):
    def learnt(position):
        holds = position.view(Viewer())["board"].get("d4", [1])[-1] == 0
        return holds, -holds

    worth = learnt_worth(learnt, helpers.start(ruleset).game)
    red, black = worth[0b10], worth[0b11]
    assert np.flatnonzero(red).tolist() == [NUMBERS["d4"]]
    assert red[NUMBERS["d4"]] > 0
    assert not black.any()
