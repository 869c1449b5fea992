"""`strong` against OpenSpiel's Python MCTSBot at `focus-stacks`, with equal time for each turn.

The target is a score of 95%. It needs `pip install -r benchmarks/requirements.txt`.
"""

from time import perf_counter
from types import SimpleNamespace

import click
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from focus_stacks.engine import CheckerboardEngine
from tabletop import Bot, Plan, Position, Rng, Sight

from .matches import match, new_game, points, seconds_flag, seed_flag

UCT_C = 2
"""With one random rollout and the solver on, this is how OpenSpiel's own example sets it up."""


class State:
    """As much of a `pyspiel.State` as the bot uses. An action is a place among the legal ones."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def clone(self) -> "State":
        return State(self.position)

    def current_player(self) -> int:
        return self.position.to_act[0]

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return list(range(len(self.position.legal(self.current_player()))))

    def apply_action(self, action: int) -> None:
        seat = self.current_player()
        self.position, _ = self.position.play(seat, self.position.legal(seat)[action].text, Rng(0))

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self.position.outcome is not None

    def returns(self) -> list[float]:
        assert self.position.outcome
        return [2 * points(self.position.outcome.winners, seat) - 1 for seat in (0, 1)]


GAME_TYPE = SimpleNamespace(
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
)
GAME = SimpleNamespace(get_type=lambda: GAME_TYPE, max_utility=lambda: 1)


class OpenSpielBot(Bot):
    """MCTSBot takes a number of simulations, so it is given as many as its time will pay for."""

    name = "MCTSBot"

    def __init__(self, seconds: float) -> None:
        super().__init__("mcts")
        self.seconds = seconds
        self.simulations = self.turns = 0
        self.spent = 0.0

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        started, position = perf_counter(), sight.sample(rng)
        assert position
        self.turns += not sight.view["moving"]
        # A turn may have several steps. Each gets half of the time in hand, and what a short turn
        # leaves is carried over, so that over the match it uses its whole allowance.
        in_hand = self.turns * self.seconds - self.spent
        pace = self.simulations / self.spent if self.spent else 100
        dice = np.random.RandomState(rng.below(2**32))
        rollouts = mcts.RandomRolloutEvaluator(1, dice)
        bot = mcts.MCTSBot(GAME, UCT_C, max(2, int(pace * in_hand / 2)), rollouts, True, dice)
        root = bot.mcts_search(State(position))
        self.simulations += root.explore_count
        self.spent += perf_counter() - started
        return Plan((sight.legal[root.best_child().action].text,))


@click.command(help=__doc__)
@click.option("--games", default=40, show_default=True)
@seconds_flag
@seed_flag
def main(games: int, seconds: float, seed: str) -> None:
    rival = OpenSpielBot(seconds)
    score = match(
        new_game("focus-stacks"), CheckerboardEngine("strong"), rival, games, seconds, seed
    )
    click.echo(f"strong against MCTSBot: {score}")
    click.echo(
        f"MCTSBot used {rival.spent / rival.turns:.2f} s "
        f"and {rival.simulations / rival.turns:.0f} simulations a turn."
    )


if __name__ == "__main__":
    main()
