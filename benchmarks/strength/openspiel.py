"""`strong` against OpenSpiel's compiled MCTS, or its ISMCTS in a game with secrets.

GAME is one of OpenSpiel's, such as "hex(board_size=7)", which the general player plays through
`Position` like any other. It needs `pip install -r benchmarks/requirements.txt`.
"""

from collections.abc import Iterator
from math import inf
from time import process_time
from typing import Any

import click
import pyspiel

from tabletop import Action, Bot, Game, Outcome, Plan, Rng, Ruleset, Sight, Viewer
from tabletop.bots.general import VISITS_PER_ACTION, GeneralPlayer

from .matches import match, seconds_flag, seed_flag


class Wrapped(Ruleset[Any]):
    """Its options are an OpenSpiel game, and its events are that game's action numbers."""

    id = name = "openspiel"

    def __init__(self, game: Any) -> None:
        super().__init__(game, game.num_players())
        kind = game.get_type()
        vars(self)["secrets"] = kind.information != kind.Information.PERFECT_INFORMATION
        self._actions = [Action(str(number)) for number in range(game.num_distinct_actions())]

    def initial(self) -> Any:
        return self.options.new_initial_state()

    def legal(self, state: Any, seat: int) -> list[Action]:
        is_asked = state.current_player() == seat
        return [self._actions[number] for number in state.legal_actions()] if is_asked else []

    def decide(self, state: Any, seat: int, action: str, rng: Rng) -> list[int]:
        return [int(action)]

    def proceed(self, state: Any, rng: Rng) -> Iterator[int]:
        yield pyspiel.sample_action(state.chance_outcomes(), rng.below(2**32) / 2**32)[0]

    def evolve(self, state: Any, event: Any) -> Any:
        return state.child(event)

    def outcome(self, state: Any) -> Outcome | None:
        return Outcome.by_score(state.returns(), "Ended") if state.is_terminal() else None

    def view(self, state: Any, viewer: Viewer) -> dict[str, Any]:
        """Neither bot looks into the state, except by resampling what the seat cannot see."""
        return {"state": state, "seat": viewer.seat}

    def sample(self, view: Any, rng: Rng) -> Any:
        sampler = pyspiel.UniformProbabilitySampler(rng.below(2**31), 0.0, 1.0)
        return view["state"].resample_from_infostate(view["seat"], sampler)

    def describe(self, event: Any, viewer: Viewer) -> str:
        return ""


class Limited(GeneralPlayer):
    """It stops after so many playouts, however long they take."""

    playouts = 0

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        VISITS_PER_ACTION[self.level] = self.playouts / len(sight.candidates)
        return super().think(sight, rng, inf)


class Compiled(Bot):
    """OpenSpiel's bots take a number of playouts, so it gets as many as its time will pay for."""

    name = "OpenSpiel"

    def __init__(self, playouts: int | None) -> None:
        super().__init__("mcts")
        self._fixed, self._pace = playouts, 10_000.0
        self.playouts, self.turns, self.spent = 0, 0, 0.0

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        game, seed, started = sight.game.ruleset.options, rng.below(2**31), process_time()
        playouts = self._fixed or max(10, int(self._pace * seconds))
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        exploration = (game.max_utility() - game.min_utility()) / 2
        if sight.game.secrets:
            most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            bot = pyspiel.ISMCTSBot(
                seed, evaluator, exploration, playouts, -1, most_visited, False, False
            )
        else:
            bot = pyspiel.MCTSBot(game, evaluator, exploration, playouts, 1000, True, seed, False)
        action = bot.step(sight.view["state"])
        self.playouts, self.turns = self.playouts + playouts, self.turns + 1
        self.spent += process_time() - started
        self._pace = self.playouts / self.spent
        return Plan((str(action),))


@click.command(help=__doc__)
@click.argument("game")
@click.option("--games", default=40, show_default=True)
@click.option("--playouts", type=int, help="For each side's turn, in place of --seconds.")
@seconds_flag
@seed_flag
def main(game: str, games: int, playouts: int | None, seconds: float, seed: str) -> None:
    Limited.playouts, rival = playouts or 0, Compiled(playouts)
    bot = Limited("strong") if playouts else GeneralPlayer("strong")
    score = match(Game(Wrapped(pyspiel.load_game(game))), bot, rival, games, seconds, seed)
    click.echo(f"{game}: strong against OpenSpiel: {score}")
    click.echo(
        f"OpenSpiel used {rival.spent / rival.turns:.3f} s "
        f"and {rival.playouts / rival.turns:.0f} playouts a turn."
    )


if __name__ == "__main__":
    main()
