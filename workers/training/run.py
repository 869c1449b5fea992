"""One run of training: rounds of self-play, each followed by a match against the untrained bot."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from secrets import randbits
from statistics import fmean
from time import monotonic, process_time, time

from attrs import evolve

from tabletop.bots.goal import learns_choices
from tabletop.bots.interval import share_interval
from tabletop.bots.learning.network import Network
from tabletop.bots.trainee import STANDARD, trainee
from tabletop.rules.game import Game
from tabletop.rules.registry import Registry, Setup
from tabletop.service.bot_games import BotGame
from tabletop.service.learning import MAX_TRIALS, Evaluation, TrainingState, digest_of
from tabletop.service.pools import Pool

from .fitting import Fitter
from .tasks import SLICE_SECONDS, Result, Task

MOST_ROUNDS = 5
SHORTEST_ROUND = 30
TRIALS_SHARE, EARLY_TRIAL_SHARE = 0.22, 0.03
"""Of the time: for all the trials, and for each but the last."""
WANTED_GAMES, MOST_GAMES = 30, 600
"""A trial's time for a turn is set so that even an early one has about so many games."""
TURN_SECONDS = (0.02, 0.2)
LONGEST_GAME = 2000
FIRST_PRACTICE, TUNING = 0.2, 0.4
"""Of a round: for practice if there are findings, and for tuning eagerness if there are none."""
FINDINGS_EAGERNESS, WEIGHTS_EAGERNESS = (0.1, 0.5, 1.5, 5.0), (0.2, 0.5, 1.0)


class Run:
    """`record` and `network` always say how far it has got, should it be interrupted."""

    def __init__(
        self,
        registry: Registry,
        game: Game,
        record: TrainingState,
        network: Network,
        pool: Pool,
        show: Callable[[str], None],
        is_idle: bool,
    ) -> None:
        untrained = registry.bot(game, STANDARD)
        assert untrained, "the general player has every level"
        self.record, self.network = record, network
        self._setup, self._untrained = Setup.of(game), untrained.name
        self._pool, self._show = pool, show
        self._is_idle = is_idle
        """Whether the games are played in this process, on whatever CPU time is left over."""
        self._tunes = trainee(registry, game).adviser is not None and not learns_choices(game)
        self._tuning_scores: dict[tuple[bool, float], list[float]] = defaultdict(list)
        self._fitter = Fitter(network, randbits(32))
        self._games = self._turns = 0
        self._clock, self._cpu = monotonic(), process_time()

    def rounds(self, seconds: float) -> Iterator[bool]:
        """After each trial, give whether its weights are the ones to play with."""
        count = max(1, min(MOST_ROUNDS, int(seconds / SHORTEST_ROUND)))
        trials = [EARLY_TRIAL_SHARE * seconds] * (count - 1)
        trials.append(TRIALS_SHARE * seconds - sum(trials))
        end = monotonic() + seconds
        for done, length in enumerate(trials):
            left = (end - monotonic() - sum(trials[done:])) / (count - done)
            stop, middle = monotonic() + left, (done + FIRST_PRACTICE) / count
            self._practise(FIRST_PRACTICE * left, done / count, middle)
            if not self.network.findings:
                # The first weights are too rough for their eagerness to matter.
                kept = TUNING * left if self._tunes and 2 * done >= count else 0
                self._practise(stop - kept - monotonic(), middle, (done + 1) / count)
            if self._tunes and stop - monotonic() > trials[0] / 2:
                self._tune_eagerness(stop, trials[0])
            yield self._record_trial(self._play_untrained(length, trials[0]))

    def _practise(self, seconds: float, start: float, stop: float) -> None:
        """`start` and `stop` are how far through the whole run this begins and ends."""
        began, pool, has_learnt = monotonic(), self._pool, False
        weights = self.network.to_bytes()
        # In a short run, shorter slices give the network more chances to improve.
        slice = min(SLICE_SECONDS, max(seconds, 1) / 20)
        while (spent := monotonic() - began) < seconds or not has_learnt:
            while len(pool.busy) < pool.size:
                pool.start(Task(self._setup, weights, slice))
            experiences = [result.experience for result in self._finished() if result.experience]
            if experiences:
                progress = start + (stop - start) * min(1, spent / max(seconds, slice))
                self._fitter.learn(experiences, progress)
                weights, has_learnt = self.network.to_bytes(), True
            self._show("Practising")

    def _tune_eagerness(self, stop: float, shortest: float) -> None:
        """Find by matches how far to act on what was learnt. No trial counts these games."""
        has_findings = bool(self.network.findings)
        choices = FINDINGS_EAGERNESS if has_findings else WEIGHTS_EAGERNESS
        scores = {each: self._tuning_scores[has_findings, each] for each in choices}

        def interval(eagerness: float) -> tuple[float, float]:
            return share_interval(sum(scores[eagerness]), len(scores[eagerness]))

        best = max(fmean(each or [0.5]) for each in scores.values())
        hopeful = [each for each in choices if interval(each)[1] >= best]
        for done, each in enumerate(hopeful):
            self.network.eagerness = each
            seconds = (stop - monotonic()) / (len(hopeful) - done)
            scores[each] += self._play_untrained(seconds, shortest)
        self.network.eagerness = max(choices, key=lambda each: sum(interval(each)))

    def _play_untrained(self, seconds: float, shortest: float) -> list[float]:
        """The trained bot's score in each game."""
        pool, weights, first_seed = self._pool, self.network.to_bytes(), randbits(32)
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
            self._show("Playing the untrained bot")
        # Bots that were starved of time prove nothing.
        was_starved = self._is_idle and process_time() - cpu < (monotonic() - began) / 2
        return [] if was_starved else scores

    def _match(self, number: int, first_seed: int, seconds: float) -> BotGame:
        """The trained bot has every other seat, and in the next game the rest."""
        seats = self._setup.seats
        trained = tuple((seat + number) % 2 == 0 for seat in range(seats))
        levels, players = (STANDARD,) * seats, (self._untrained,) * seats
        seed = first_seed + number // 2
        return BotGame(self._setup, levels, players, seconds, seed, LONGEST_GAME, trained)

    def _record_trial(self, scores: list[float]) -> bool:
        """Adopt weights that have clearly won, unless earlier ones clearly did better."""
        record = self.record
        trial = Evaluation(record.seconds, record.practice_games, sum(scores), len(scores))
        low, high = trial.interval
        adopts = low > 0.5 and (record.adopted is None or high >= record.adopted.interval[0])
        self.record = evolve(record, trials=(*record.trials, trial)[-MAX_TRIALS:])
        if adopts:
            digest = digest_of(self.network.to_bytes())
            self.record = evolve(self.record, adopted=trial, digest=digest)
        return adopts

    def _finished(self) -> list[Result]:
        """The results that are in, once their time and games are in the record."""
        results = self._pool.finished()
        experiences = [result.experience for result in results if result.experience]
        games = sum(experience.games for experience in experiences)
        self._games += games
        self._turns += sum(experience.turns for experience in experiences)
        clock, cpu, record = monotonic(), process_time(), self.record
        elsewhere = 0 if self._is_idle else sum(result.cpu_seconds for result in results)
        self.record = evolve(
            record,
            seconds=record.seconds + clock - self._clock,
            cpu_seconds=record.cpu_seconds + cpu - self._cpu + elsewhere,
            practice_games=record.practice_games + games,
            saved_at=int(time()),
        )
        self._clock, self._cpu = clock, cpu
        return results
