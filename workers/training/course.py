"""One run of training: spells of practice, each followed by a trial against the untrained bot."""

from collections.abc import Callable, Iterator
from secrets import randbits
from time import monotonic, process_time, time

from attrs import evolve

from tabletop.bots.goal import learns_choices
from tabletop.bots.learning.network import Network
from tabletop.bots.trainee import STANDARD
from tabletop.rules.game import Game
from tabletop.rules.registry import Setup
from tabletop.service.bot_games import BotGame
from tabletop.service.learning import MAX_TRIALS, Evaluation, TrainingState, digest_of
from tabletop.service.pools import Pool

from .fitting import Fitter
from .tasks import SLICE_SECONDS, Result, Task

MOST_SPELLS = 5
SHORTEST_SPELL = 30
TRIALS_SHARE, EARLY_TRIAL_SHARE = 0.22, 0.03
"""Of the time: for all the trials, and for each but the last."""
WANTED_GAMES, MOST_GAMES = 30, 600
"""A trial's time for a turn is set so that even an early one has about so many games."""
TURN_SECONDS = (0.02, 0.2)
LONGEST_GAME = 2000
SCOUTING, TEMPERING = 0.2, 0.4
"""Of a spell: for practice if there are findings, and for trying eagerness if there are none."""
FINDINGS_EAGERNESS, WEIGHTS_EAGERNESS = (0.1, 0.5, 1.5, 5.0), (0.2, 0.5, 1.0)


class Course:
    """`record` and `checkpoint()` always say how far it has got, should it be interrupted."""

    def __init__(
        self,
        game: Game,
        untrained: str,
        is_advised: bool,
        record: TrainingState,
        network: Network,
        pool: Pool,
        is_idle: bool,
    ) -> None:
        self.record = record
        self._is_idle = is_idle
        """Whether the games are played in this process, on whatever CPU time is left over."""
        self._setup, self._untrained, self._pool = Setup.of(game), untrained, pool
        self._is_advised = is_advised and not learns_choices(game)
        self._tempering: dict[float, Evaluation] = {}
        self._fitter = Fitter(network, randbits(32))
        self._games = self._turns = 0
        self._clock, self._cpu = monotonic(), process_time()

    def checkpoint(self) -> bytes:
        return self._fitter.network.to_bytes()

    def run(self, seconds: float, show: Callable[[str], None]) -> Iterator[bool]:
        """After each trial, give whether its weights are the ones to play with."""
        spells = max(1, min(MOST_SPELLS, int(seconds / SHORTEST_SPELL)))
        trials = [EARLY_TRIAL_SHARE * seconds] * (spells - 1)
        trials.append(TRIALS_SHARE * seconds - sum(trials))
        end = monotonic() + seconds
        for spell, length in enumerate(trials):
            left = (end - monotonic() - sum(trials[spell:])) / (spells - spell)
            stop, start, step = monotonic() + left, spell / spells, 1 / spells
            self._practise(SCOUTING * left, start, start + SCOUTING * step, show)
            if not self._fitter.network.findings:
                # The first weights are too rough for their eagerness to matter.
                kept = TEMPERING * left if self._is_advised and 2 * spell >= spells else 0
                rest = stop - kept - monotonic()
                self._practise(rest, start + SCOUTING * step, start + step, show)
            if self._is_advised and stop - monotonic() > trials[0] / 2:
                self._temper(stop, trials[0], show)
            yield self._consider(self._hold_trial(length, trials[0], show))

    def _practise(
        self, seconds: float, start: float, stop: float, show: Callable[[str], None]
    ) -> None:
        began, pool, has_learnt = monotonic(), self._pool, False
        weights = self.checkpoint()
        # In a short run, shorter slices give the network more chances to improve.
        slice = min(SLICE_SECONDS, max(seconds, 1) / 20)
        while (spent := monotonic() - began) < seconds or not has_learnt:
            while len(pool.busy) < pool.size:
                pool.start(Task(self._setup, weights, slice))
            harvests = [result.harvest for result in self._finished() if result.harvest]
            if harvests:
                progress = start + (stop - start) * min(1, spent / max(seconds, slice))
                self._fitter.learn(harvests, progress)
                weights, has_learnt = self.checkpoint(), True
            show("Practising")

    def _temper(self, stop: float, shortest: float, show: Callable[[str], None]) -> None:
        """Find by matches how far to act on what was learnt. No trial counts these games."""
        network = self._fitter.network
        choices = FINDINGS_EAGERNESS if network.findings else WEIGHTS_EAGERNESS
        if set(self._tempering) != set(choices):
            self._tempering = dict.fromkeys(choices, Evaluation(0, 0, 0, 0))
        tried = self._tempering
        bar = max(trial.score for trial in tried.values())
        hopeful = [each for each in choices if tried[each].interval[1] >= bar]
        for done, each in enumerate(hopeful):
            network.eagerness = each
            new = self._hold_trial((stop - monotonic()) / (len(hopeful) - done), shortest, show)
            tried[each] = Evaluation(
                0, 0, tried[each].points + new.points, tried[each].games + new.games
            )
        network.eagerness = max(choices, key=lambda each: sum(tried[each].interval))

    def _hold_trial(
        self, seconds: float, shortest: float, show: Callable[[str], None]
    ) -> Evaluation:
        pool, weights, first_seed = self._pool, self.checkpoint(), randbits(32)
        turns = self._turns / self._games if self._games else 100
        turn_seconds = shortest * pool.size / (WANTED_GAMES * turns)
        turn_seconds = min(max(turn_seconds, TURN_SECONDS[0]), TURN_SECONDS[1])
        began, cpu, begun, scores = monotonic(), process_time(), 0, list[float]()
        # Games are begun in pairs, and those under way get a little longer to end.
        while monotonic() < began + 1.5 * seconds + 5:
            wants_more = begun % 2 or (begun < MOST_GAMES and monotonic() < began + seconds)
            if wants_more and len(pool.busy) < pool.size:
                match = self._match(begun, first_seed, turn_seconds)
                pool.start(Task(self._setup, weights, match=match))
                begun += 1
                continue
            if not wants_more and len(scores) == begun:
                break
            for result in self._finished():
                if result.match and first_seed <= result.match.seed < first_seed + MOST_GAMES:
                    if result.match.is_over:
                        scores.append(result.score)
                    else:
                        pool.start(Task(self._setup, weights, match=result.match))
            show("Playing the untrained bot")
        if self._is_idle and process_time() - cpu < (monotonic() - began) / 2:
            scores.clear()  # Bots that were starved of time prove nothing.
        return Evaluation(self.record.seconds, self.record.practice_games, sum(scores), len(scores))

    def _match(self, number: int, first_seed: int, seconds: float) -> BotGame:
        """The trained bot has every other seat, and in the next game the rest."""
        seats = self._setup.seats
        trained = tuple((seat + number) % 2 == 0 for seat in range(seats))
        levels, players = (STANDARD,) * seats, (self._untrained,) * seats
        seed = first_seed + number // 2
        return BotGame(self._setup, levels, players, seconds, seed, LONGEST_GAME, trained)

    def _consider(self, trial: Evaluation) -> bool:
        """Adopt weights that have clearly won, unless earlier ones clearly did better."""
        record, (low, high) = self.record, trial.interval
        adopts = low > 0.5 and (record.adopted is None or high >= record.adopted.interval[0])
        self.record = evolve(record, trials=(*record.trials, trial)[-MAX_TRIALS:])
        if adopts:
            self.record = evolve(self.record, adopted=trial, digest=digest_of(self.checkpoint()))
        return adopts

    def _finished(self) -> list[Result]:
        """The results that are in, once their time and games are in the record."""
        results = self._pool.finished()
        harvests = [result.harvest for result in results if result.harvest]
        games = sum(harvest.games for harvest in harvests)
        self._games += games
        self._turns += sum(harvest.turns for harvest in harvests)
        clock, cpu, record = monotonic(), process_time(), self.record
        self.record = evolve(
            record,
            seconds=record.seconds + clock - self._clock,
            cpu_seconds=record.cpu_seconds + cpu - self._cpu + sum(r.cpu_seconds for r in results),
            practice_games=record.practice_games + games,
            saved_at=int(time()),
        )
        self._clock, self._cpu = clock, cpu
        return results
