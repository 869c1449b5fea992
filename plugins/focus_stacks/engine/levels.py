"""What the engine knows, and how it searches at each level."""

from math import inf

from attrs import frozen

KNOWN_RULES = (
    "no-diagonals",
    "no-backtracking",
    "split-stacks",
    "reserves",
    "king-of-the-hill",
    "opening-swap",
)


@frozen
class SearchSettings:
    """How well to play."""

    depth: float = inf
    """How many turns to look ahead."""
    work: float = inf
    """How many turns to list or judge, in all."""
    steps: int = 8
    """The longest combination that it thinks of."""
    sees_danger: bool = True
    """Whether it notices what the reply could take."""
    aggression: float = 0.0
    """In `focus-stacks`, the worth of bringing a checker one square nearer the other side."""
    impatience: float = 0.0
    """What is added to the aggression by the time of a stalemate that it would not win."""
    contempt: float = 0.0
    """How much worse than a level position it finds a draw."""
    noise: float = 0.0
    """The most that chance adds to the score of each choice, in log-odds of winning."""


LEVELS = {
    "easy": SearchSettings(depth=1, steps=2, sees_danger=False, aggression=0.3, noise=7.0),
    "casual": SearchSettings(depth=1, steps=3, aggression=0.1, noise=3.0),
    "medium": SearchSettings(depth=2, work=500_000, impatience=0.1, contempt=2.0, noise=1.0),
    "strong": SearchSettings(impatience=0.05, contempt=1.5, noise=0.04),
}
