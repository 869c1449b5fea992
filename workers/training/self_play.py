"""Games of a network against itself, turned into samples to learn from."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from time import perf_counter

from attrs import Factory, define

from tabletop.bots.adviser import Adviser
from tabletop.bots.goal import changes, ends_plainly, learns_choices
from tabletop.bots.judge import Judge, final_scores
from tabletop.bots.learning.network import Network
from tabletop.bots.learning.policy import opinion_of
from tabletop.bots.match import next_to_act
from tabletop.bots.node import Scores
from tabletop.bots.turns import Turn, Walker
from tabletop.rules.bot import Bot, Sight
from tabletop.rules.game import Game, Position
from tabletop.rules.rng import Rng
from tabletop.rules.values import Viewer

TD_LAMBDA = 0.8
"""How far a target is what came later, rather than the next estimate: the λ of TD(λ)."""
EXPLORATION = 0.1
MOST_ACTIONS_TRIED = 32
STYLES = ((4, False), (12, False), (3, True), (3, True))
"""With an adviser: how many turns a game's players try, and whether they ask it for one more.

Those who do not ask play badly, and so stumble on endings that the adviser would never reach.
"""
ADVICE_SECONDS = 0.0015
RANDOM_ACTIONS, RANDOM_TURNS_KEPT = 40, 3
LONGEST_GAME = 1000


@define
class Sample:
    """What was seen, and the `scores` that it led to. With secrets, also the choice made there."""

    features: bytes
    priors: tuple[float, ...]
    """The untrained opinion: of each action if there are any, or else of each seat."""
    scores: tuple[float, ...]
    actions: bytes = b""
    choice: int = 0
    likelihood: float = 1.0
    gain: float = 0.0
    """How much better the choice turned out than was expected."""


@define
class Experience:
    """The samples of some self-play, and the games that ended in it with their turns."""

    samples: list[Sample] = Factory(list)
    games: int = 0
    turns: int = 0
    findings: list[str] = Factory(list)


class SelfPlay:
    """One game after another. An unfinished one is taken up again by the next call."""

    def __init__(self, game: Game, adviser: type[Bot] | None, seed: int) -> None:
        self._game = game
        self._random = Random(seed)
        level = "medium" if adviser and "medium" in adviser.levels else "strong"
        self._bot = adviser(level) if adviser else None
        self._adviser: Adviser | None = None
        self._findings: list[str] = []
        self._walker = Walker(self._rng())
        self._learns_choices = learns_choices(game)
        known = adviser.house_rules or () if adviser else ()
        self._seeks_endings = adviser is not None and changes(game, "outcome", known=known)
        self._start()

    def play(self, network: Network, seconds: float, games: float = float("inf")) -> Experience:
        """Play for so long, or until so many games have ended."""
        experience, deadline = Experience(), perf_counter() + seconds
        self._findings = experience.findings
        if self._bot:
            self._bot.findings, self._bot.eagerness = network.findings, network.eagerness
            self._adviser = Adviser(self._bot, self._game, self._rng(), network)
        play = self._play_choices if self._learns_choices else self._play_positions
        while True:
            experience.samples += play(network, deadline)
            if self._position.outcome or self._length >= LONGEST_GAME:
                experience.games += 1
                experience.turns += self._turns
                self._start()
            if experience.games >= games or perf_counter() >= deadline:
                return experience

    def _start(self) -> None:
        self._position, _ = self._game.start(self._rng())
        self._seat, self._length, self._turns = -1, 0, 1
        self._tries, self._asks = self._random.choice(STYLES)

    def _decisions(self, deadline: float) -> Iterator[int]:
        """The seat to act, for as long as play goes on."""
        while not self._position.outcome and self._length < LONGEST_GAME:
            before = self._position
            self._seat = next_to_act(before, self._seat)
            yield self._seat
            self._length += 1
            self._turns += self._position.to_act != before.to_act
            if perf_counter() >= deadline:
                return

    def _play_choices(self, network: Network, deadline: float) -> Iterator[Sample]:
        made: list[list[Sample]] = [[] for _ in range(self._game.seats)]
        for seat in self._decisions(deadline):
            legal, choice = self._position.candidates(seat), 0
            if len(legal) > 1:
                seen = opinion_of(network, Sight(self._position, Viewer(seat)), self._adviser)
                choice, likelihood = seen.choose(self._random)
                made[seat].append(
                    Sample(
                        seen.features, seen.priors, seen.chances, seen.actions, choice, likelihood
                    )
                )
            self._position, _ = self._position.play(seat, legal[choice].text, self._rng())
        for seat, samples in enumerate(made):
            if not samples:
                continue
            later = final_scores(self._position) or samples.pop().scores
            for sample in reversed(samples):
                expected, sample.scores = sample.scores, later
                sample.gain = later[seat] - expected[seat]
                later = _blend(expected, later)
                yield sample

    def _play_positions(self, network: Network, deadline: float) -> Iterator[Sample]:
        game, steps = self._game, []
        judges = [Judge(game, seat, self._adviser, network) for seat in range(game.seats)]
        for seat in self._decisions(deadline):
            position = self._position
            if self._seeks_endings:
                yield from self._random_ending(position, judges[seat if game.secrets else 0])
            guess = position.sample(Viewer(seat), self._rng()) or position
            options = self._options(guess, seat, judges[seat])
            best = max(options, key=lambda actions: options[actions][seat])
            explores = self._random.random() < EXPLORATION
            inputs = [judge.inputs(position) for judge in judges[: None if game.secrets else 1]]
            steps.append((inputs, options[best], explores))
            actions = self._random.choice(list(options)) if explores else best
            turn = self._walker.follow(position, seat, actions)
            self._position = (turn if turn.actions else self._walker.close(turn, seat)).end
        if later := final_scores(self._position):
            if self._seeks_endings and not ends_plainly(self._position):
                self._study(self._position)
            # Nobody asks about an ended game, but it is the plainest sight of what wins.
            yield Sample(*judges[0].inputs(self._position), later)
        for inputs, expected, explored in reversed(steps):
            # What follows a random action says nothing about the position before it.
            later = expected if explored or not later else _blend(expected, later)
            yield from (Sample(features, priors, later) for features, priors in inputs)

    def _random_ending(self, position: Position, judge: Judge) -> Iterator[Sample]:
        """Play on at random, which is cheap. If a house rule ends that game, learn how."""
        starts, seat = [], self._seat
        for _ in range(RANDOM_ACTIONS):
            before, seat = position, next_to_act(position, seat)
            action = self._random.choice(before.candidates(seat))
            position, _events = before.play(seat, action.text, self._rng())
            if position.outcome:
                break
            if position.to_act != before.to_act:
                starts.append(position)
        if (later := final_scores(position)) and not ends_plainly(position):
            self._study(position)
            yield Sample(*judge.inputs(position), later)
            for start in starts[: -RANDOM_TURNS_KEPT - 1 : -1]:
                later = _blend(judge.scores(start), later)
                yield Sample(*judge.inputs(start), later)

    def _study(self, ending: Position) -> None:
        if self._adviser and (finding := self._adviser.study(ending)):
            self._findings.append(finding)

    def _options(
        self, position: Position, seat: int, judge: Judge
    ) -> dict[tuple[str, ...], Scores]:
        """Some ways to play on: whole turns with an adviser, who judges nothing less."""
        walker = self._walker
        if self._adviser is None:
            legal = position.candidates(seat)
            tried = self._random.sample(legal, min(len(legal), MOST_ACTIONS_TRIED))
            start = Turn((), position)
            return {(a.text,): self._expect(start, seat, a.text, judge) for a in tried}
        options: dict[tuple[str, ...], Scores] = {}

        def worth(turn: Turn) -> float:
            log_odds = judge.log_odds(turn.end)
            options[turn.actions] = final_scores(turn.end) or judge.to_scores(log_odds)
            return log_odds[seat]

        for _ in islice(walker.turns(position, seat, worth, is_hasty=True), self._tries):
            pass
        plans = self._adviser.propose(Sight(position, Viewer(seat)), ADVICE_SECONDS)
        for plan in islice(plans, int(self._asks)):
            worth(walker.close(walker.follow(position, seat, plan.actions), seat))
        return options

    def _expect(self, start: Turn, seat: int, action: str, judge: Judge) -> Scores:
        """The scores after an action: the mean of a few throws, if it takes any."""
        turn = self._walker.step(start, seat, action)
        if turn.is_sure:
            return judge.scores(turn.end)
        throws = [turn, *(self._walker.step(start, seat, action) for _ in range(3))]
        scores = [judge.scores(throw.end) for throw in throws]
        return tuple(sum(each) / len(throws) for each in zip(*scores, strict=True))

    def _rng(self) -> Rng:
        return Rng(self._random.getrandbits(64))


def _blend(expected: Scores, later: Scores) -> Scores:
    return tuple([e + TD_LAMBDA * (each - e) for e, each in zip(expected, later, strict=True)])
