"""What each game adds to each measure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TypeAlias

from .contest import Contest, Played
from .intervals import Sample

Samples: TypeAlias = dict[tuple[str, str], Sample]
"""By the measure's group and name."""
ADVANTAGE = "balance", "first_player_advantage"
TURNS = "length", "turns"


def games_by_variant(contest: Contest, played: Mapping[int, Played]) -> list[list[Played]]:
    """Each variant's games up to the first that is missing, so short ones get no extra weight."""
    count = len(contest.variants)
    indexes = (range(place, contest.size, count) for place in range(count))
    sets = [[played[index] for index in takewhile(played.__contains__, x)] for x in indexes]
    return sets if contest.is_search else [games[: min(map(len, sets))] for games in sets]


@lru_cache(maxsize=1024)
def kind_of_ending(reason: str, seat_names: tuple[str, ...]) -> str:
    """The reason without its particulars, so that like endings are counted together."""
    names = "|".join(map(re.escape, sorted(seat_names, key=len, reverse=True)))
    reason = re.sub(rf"(?<!\w)(?:{names})(?!\w)", "[player]", reason)
    return re.sub(r"\d+", "[n]", reason).rstrip(".")


def measure(contest: Contest, sets: Sequence[Sequence[Played]]) -> Iterator[Samples]:
    """Each set's samples. All have the same names, so that they can stand side by side."""
    names, every = contest.seat_names, [game for games in sets for game in games]
    kinds = Counter(kind_of_ending(game.ending.words, names) for game in every)
    has_first = all(game.first_player is not None for game in every)
    has_losses = any(game.ending.lost for game in every)
    # A mean over only the games that happen to have scores would mislead.
    by_seat = [x for x in ("scores", "places") if all(getattr(game.ending, x) for game in every)]
    for games in sets:
        endings, found = [game.ending for game in games], Samples()
        for seat, name in enumerate(names):
            found["wins_by_seat", name] = Sample([seat in each.winners for each in endings])
        found |= _by_bot(contest, games)
        for field in by_seat:
            for seat, name in enumerate(names):
                values = [getattr(each, field)[seat] for each in endings]
                found[f"{field}_by_seat", name] = Sample(values, None)
        draws = [not (each.winners or each.lost or each.reason is None) for each in endings]
        found["balance", "draws"] = Sample(draws)
        if has_losses:
            found["balance", "losses"] = Sample([each.lost for each in endings])
        if has_first:
            found[ADVANTAGE] = advantage(contest, games)
        found[TURNS] = Sample([game.turns for game in games], None)
        found["length", "actions"] = Sample([game.actions for game in games], None)
        own = [kind_of_ending(each.words, names) for each in endings]
        for kind, _ in kinds.most_common():
            found["endings", kind] = Sample([each == kind for each in own])
        yield found


def advantage(contest: Contest, games: Sequence[Played]) -> Sample:
    """The first player's part of each game's point, less an even part. A partner takes half."""
    seats, side = len(contest.lineup), contest.variant_of(games[0].index).smallest_side
    fewest = min((len(game.ending.winners) or seats for game in games), default=1)
    values = [
        0 if game.ending.lost else game.ending.points(game.first_player or 0, seats) - 1 / seats
        for game in games
    ]
    return Sample(values, (-1 / seats, 1 / min(side or seats, fewest) - 1 / seats))


def mattered(games: Sequence[Played]) -> dict[str, Sample]:
    """What house rules did: shares of the games and of their choices, and counts for a game."""
    counts = ("added", "played", "forbidden", "altered")
    return {
        "decided": Sample([game.effects.decided for game in games]),
        # Choices in one game are not independent, so the game is the unit here too.
        "touched": Sample([game.effects.touched / max(game.actions, 1) for game in games]),
        **{name: Sample([getattr(x.effects, name) for x in games], None) for name in counts},
    }


def _by_bot(contest: Contest, games: Sequence[Played]) -> Samples:
    found, seats = Samples(), len(contest.lineup)
    for level in contest.players if len(contest.players) > 1 else ():
        held = [
            (x.ending, [s for s, each in enumerate(contest.levels_of(x.index)) if each == level])
            for x in games
        ]
        wins = [any(seat in ending.winners for seat in own) for ending, own in held]
        points = [sum(ending.points(seat, seats) for seat in own) for ending, own in held]
        found["wins_by_bot", level], found["score_by_bot", level] = Sample(wins), Sample(points)
    return found
