"""Counting rated games, and reading the ratings."""

from attrs import frozen

from ...ratings.ladder import Ladder, Rated
from ...ratings.rating import rate
from ...storage import keys
from ...tables.refusals import Refused
from ...tables.seating import bot_name
from ..core import Service
from ..people.kind import cards
from ..reactions import Progress, Reaction
from ..tables.kind import RATED_ENDED
from .eligibility import counts

LEADERBOARD_PAGE = 50


@frozen
class Rating:
    rating: int
    games: int


@frozen
class Ranked(Rating):
    person: str | None
    name: str
    bot: str | None
    """The level of one of the server's own bots, which is no person."""
    program: bool


@frozen
class Leaderboard:
    ratings: list[Ranked]
    next: str | None


def count_game(service: Service, id: str) -> None:
    """The ladder knows which tables it has counted, so this can be done any number of times."""
    log = service.tables.load(id)
    table = log.table
    if not (table.bill.rated and counts(service.registry, log)):
        return

    def count(ladder: Ladder) -> list[Rated]:
        return [] if id in ladder.tables else [rate(ladder, id, table)]

    ruleset = table.setup.ruleset.id
    if not service.ratings.exists(ruleset):
        service.ratings.begin(ruleset)
    service.ratings.do(ruleset, count)


def ladder_of(service: Service, ruleset: str) -> Ladder:
    return service.ratings.find(ruleset) or Ladder()


def ratings_of(service: Service, person: str) -> dict[str, Rating]:
    skills = {id: ladder_of(service, id).skill_of(person) for id in service.registry.rulesets}
    return {id: Rating(skill.rating, skill.games) for id, skill in skills.items() if skill.games}


def leaderboard(service: Service, ruleset: str, cursor: str | None) -> Leaderboard:
    """People who have left are passed over, so a page may be short."""
    ladder, skipped = ladder_of(service, ruleset), cursor or "0"
    if not ladder.skills and ruleset not in service.registry.rulesets:
        raise Refused("not-found", f"This server has no game called {ruleset[:60]}.")
    if not (skipped.isascii() and skipped.isdecimal() and len(skipped) < 9):
        raise Refused("bad-field", "That is not a cursor of this list.", "cursor")
    end = int(skipped) + LEADERBOARD_PAGE
    players, ranked = ladder.ranking[int(skipped) : end], []
    found = cards(service.store, [player for player in players if ":" not in player])
    for player in players:
        skill, level = ladder.skills[player], player.partition(":")[2]
        if level:
            ranked.append(Ranked(skill.rating, skill.games, None, bot_name(level), level, False))
        elif card := found.get(player):
            ranked.append(
                Ranked(skill.rating, skill.games, player, card.name, None, card.is_program)
            )
    return Leaderboard(ranked, str(end) if end < len(ladder.ranking) else None)


def _see_to_ratings(service: Service, id: str, version: int) -> Progress:
    count_game(service, id)
    return "done"


RATINGS = Reaction("ratings", keys.TABLE, RATED_ENDED, _see_to_ratings)
