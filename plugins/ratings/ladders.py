"""Counting rated games, and reading the ratings."""

from attrs import frozen

from tabletop.extend import BotSeat, LogReaction, Refused, Service, present_person

from .eligibility import RATED, counts
from .ladder import Ladder, Ladders, Rated
from .rating import players_at, rate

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


def count_game(service: Service, id: str, version: int) -> None:
    """The ladder knows which tables it has counted, so this can be done any number of times."""
    log = service.tables.load(id)
    table = log.table
    if not counts(service, log):
        return

    def count(ladder: Ladder) -> list[Rated]:
        return [rate(ladder, id, table)] if ladder.changes_at(id) is None else []

    ruleset = table.setup.ruleset.id
    if not service.logs(Ladders).exists(ruleset):
        service.logs(Ladders).begin(ruleset)
    service.logs(Ladders).do(ruleset, count)


def changes_at(service: Service, id: str) -> list[tuple[str, int]] | None:
    """What a finished game did to each player's rating, by name; None until it is counted."""
    log = service.tables.load(id)
    table = log.table
    if (changes := ladder_of(service, table.setup.ruleset.id).changes_at(id)) is None:
        return None if counts(service, log) else []
    names = (table.player(seat).name for seat in players_at(table).values())
    return list(zip(names, changes, strict=False))


def ladder_of(service: Service, ruleset: str) -> Ladder:
    return service.logs(Ladders).find(ruleset) or Ladder()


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
    for player in players:
        skill = ladder.skills[player]
        if bot := BotSeat.parse(player):
            ranked.append(Ranked(skill.rating, skill.games, None, bot.name, bot.level, False))
        elif (person := present_person(service, player)) and person.id == player:
            name, is_program = person.shown_name, person.is_program
            ranked.append(Ranked(skill.rating, skill.games, player, name, None, is_program))
    return Leaderboard(ranked, str(end) if end < len(ladder.ranking) else None)


RATINGS = LogReaction("ratings", "ended", count_game, tag=RATED.name, before_delete=True)
