"""What a finished game does to its players' skills."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating

from tabletop.extend import BotSeat, Table

from .ladder import Ladder, Rated

_MODEL = PlackettLuce()


def rate(ladder: Ladder, id: str, table: Table) -> Rated:
    """Whoever left the game is rated as if their side came last, whatever a bot then did."""
    players = _by_seat(table)
    sides, last = table.game.partnerships, len(players) + 1
    places = [last if table.player(seat).left else _place(table, seat) for seat in range(last - 1)]
    ranks = [min(places[seat] for seat in side) for side in sides]
    found: defaultdict[str, list[PlackettLuceRating]] = defaultdict(list)
    for number, side in enumerate(sides):
        for place, seat in enumerate(side):
            own = last if table.player(seat).left else ranks[number]
            seen = [*ranks[:number], own, *ranks[number + 1 :]]
            found[players[seat]].append(_rated(ladder, players, sides, seen)[number][place])
    # One bot may have had several seats.
    skills = ((p, fmean(x.mu for x in xs), fmean(x.sigma for x in xs)) for p, xs in found.items())
    return Rated(id, tuple(skills))


def players_at(table: Table) -> dict[str, int]:
    """Each player once, with their first seat, in the order of a result's skills."""
    players, seats = _by_seat(table), (seat for side in table.game.partnerships for seat in side)
    return {players[seat]: players.index(players[seat]) for seat in seats}


def _by_seat(table: Table) -> list[str]:
    return [each.person or str(BotSeat(each.bot or "")) for each in table.players if each]


def _place(table: Table, seat: int) -> int:
    outcome = table.outcome
    assert outcome, "the game is over"
    return outcome.places[seat] if outcome.places else 1 if seat in outcome.winners else 2


def _rated(
    ladder: Ladder, players: Sequence[str], sides: Sequence[Sequence[int]], ranks: list[int]
) -> list[list[PlackettLuceRating]]:
    teams = [[_MODEL.rating(*ladder.skill_of(players[s])[:2]) for s in side] for side in sides]
    return _MODEL.rate(teams, list(map(float, ranks)))
