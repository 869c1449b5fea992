"""The engine's search, compiled and as plain Python, on one core. The target is 30 times.

Both run the same functions on the same positions, and must do the same work to the same result.
Plain Python gets lists and ordinary objects, since it is slow to read a numpy record.
"""

from itertools import islice
from math import inf
from time import perf_counter, process_time
from types import SimpleNamespace
from typing import Any

import click
import numpy as np

from focus_stacks.engine import CheckerboardEngine, search
from focus_stacks.engine.loading import load
from focus_stacks.engine.machine_code import search_root
from focus_stacks.engine.memory import MOST_TURNS
from focus_stacks.engine.search import CLOCK
from tabletop import Rng, Viewer
from tabletop.bots.match import play_on

from .matches import new_game, rulesets_flag, seed_flag

DEPTHS = {"focus-stacks": 3, "focus-classic": 5}
SETS_OF_SQUARES = {"squares", "reach", "held"}


@click.command(help=__doc__)
@rulesets_flag
@click.option("--positions", default=5, show_default=True)
@seed_flag
def main(rulesets: tuple[str, ...], positions: int, seed: str) -> None:
    for ruleset in rulesets:
        game, rng = new_game(ruleset), Rng(seed)
        played = play_on(game.start(rng)[0], [CheckerboardEngine("medium")] * 2, inf, rng)
        turns = (each.position for each in played if not each.position.state.path)
        work, compiled, plain = 0, 0.0, 0.0
        for position in islice(turns, 2, 2 + 3 * positions, 3):
            memory = load(game, position.view(Viewer()))
            memory.most_work = memory.deadline = inf
            twin, depths = as_python(memory), range(1, DEPTHS[ruleset] + 1)
            started = process_time()
            scores = [search_root(memory, CLOCK, depth) for depth in depths]
            compiled += process_time() - started
            started = process_time()
            twins_scores = [search.search_root(twin, perf_counter, depth) for depth in depths]
            plain += process_time() - started
            if (scores, memory.work) != (twins_scores, twin.work):
                raise click.ClickException("The two searches differ.")
            work += twin.work
        click.echo(
            f"{ruleset}: {plain / compiled:.0f} times: {work / compiled / 1e6:.1f} million "
            f"units of work a second against {work / plain / 1e6:.2f} million"
        )


def as_python(value: Any, name: str = "") -> Any:
    """A numpy record as nested objects, lists and numbers."""
    if not value.dtype.names:
        return (value.view(np.uint64) if name in SETS_OF_SQUARES else value).tolist()
    if value.ndim:
        # These searches need only the start of the list of turns.
        rows = value[: MOST_TURNS if name == "turns" else None]
        columns = [as_python(rows[field], field) for field in value.dtype.names]
        fields = (zip(value.dtype.names, row, strict=True) for row in zip(*columns, strict=True))
        return [SimpleNamespace(**dict(row)) for row in fields]
    fields = {field: as_python(np.asarray(value[field]), field) for field in value.dtype.names}
    return SimpleNamespace(**fields)


if __name__ == "__main__":
    main()
