"""Two sound games, and copies of them that are each broken in one way."""

import random
from functools import cached_property
from typing import ClassVar

from attrs import evolve, frozen

from tabletop import (
    Action,
    HouseRule,
    Mark,
    Outcome,
    Ruleset,
    Sentence,
    SetupError,
    event,
    hookimpl,
    option,
)


@event("added")
class Added:
    number: int


@frozen
class RaceOptions:
    goal: int = option(30, minimum=8, maximum=40)
    sudden: bool = False


class Race(Ruleset):
    """Add 1, 2 or 3 in turn. Whoever reaches the goal wins."""

    id = name = "race"
    max_seats = 3
    secrets = False
    events = (Added,)
    options: RaceOptions

    def initial(self):
        return ()

    def legal(self, state, seat):
        return [Action(n) for n in "123"] if len(state) % self.seats == seat else []

    def decide(self, state, seat, action, rng):
        return [Added(int(action))]

    def evolve(self, state, event):
        return (*state, event.number)

    def outcome(self, state):
        if sum(state) >= self.options.goal:
            return Outcome([(len(state) - 1) % self.seats], "The goal is reached")
        return None

    def view(self, state, viewer):
        return {"total": sum(state)}

    def describe(self, event, viewer):
        return f"{event} happens."


@event("drew")
class Drew:
    seat: int
    card: int


@frozen
class Hands:
    cards: tuple[int, ...] = (0, 0)
    draws: int = 0


class HighCard(Ruleset):
    """Each draws a secret card three times, and the higher last card wins."""

    id = name = "high-card"
    events = (Drew,)

    def initial(self):
        return Hands()

    def legal(self, state, seat):
        return [Action("draw")] if state.draws % 2 == seat else []

    def decide(self, state, seat, action, rng):
        return [Drew(seat, rng.below(100))]

    def evolve(self, state, event):
        cards = [event.card if seat == event.seat else c for seat, c in enumerate(state.cards)]
        return Hands(tuple(cards), state.draws + 1)

    def outcome(self, state):
        return Outcome([state.cards[1] > state.cards[0]], "Higher") if state.draws == 6 else None

    def view(self, state, viewer):
        cards = [card if viewer.sees(seat) else None for seat, card in enumerate(state.cards)]
        return {"cards": cards, "draws": state.draws}

    def describe(self, event, viewer):
        return f"A draw of {event.card if viewer.sees(event.seat) else 'a card'}."

    def sample(self, view, rng):
        cards = [rng.below(100) if card is None else card for card in view["cards"]]
        return Hands(tuple(cards), view["draws"])


BROKEN = {}
"""The check that each broken game should fail, and words that the failure should hold."""
SUSPECT = {}
"""Words of the warning that each game should pass with."""
RULESETS = [Race, HighCard]


def listed(cls):
    cls.id = cls.name = cls.__name__.lower()
    RULESETS.append(cls)
    return cls


def fails(check, words):
    def record(cls):
        BROKEN[listed(cls).id] = check, words
        return cls

    return record


def warns(words):
    def record(cls):
        SUSPECT[listed(cls).id] = words
        return cls

    return record


@fails("ending", "not over after 200 actions")
class Endless(Race):
    def outcome(self, state):
        return None


@fails("ending", "must be distinct seats")
class NoSuchWinner(Race):
    def outcome(self, state):
        return super().outcome(state) and Outcome([self.seats], "The goal is reached")


@fails("errors", "nobody can act")
class Stuck(Race):
    def legal(self, state, seat):
        return [] if len(state) == 3 else super().legal(state, seat)


@fails("errors", "ZeroDivisionError: division by zero")
class RaisesOnThreeThrees(Race):
    def view(self, state, viewer):
        return {"odds": 1 / (3 - state.count(3))}


@fails("errors", "loops failed: view ran for over")
class Loops(Race):
    def view(self, state, viewer):
        while len(state) == 3:
            pass
        return {}


@fails("errors", "expected str")
class DescribesWithANumber(Race):
    def describe(self, event, viewer):
        return event.number


@fails("actions", "2 actions with the text '1'")
class SameText(Race):
    def legal(self, state, seat):
        actions = super().legal(state, seat)
        return [*actions, Action("1", picks=("again",))] if actions and state else actions


@fails("actions", "cannot reach '2'")
class PrefixPicks(Race):
    def legal(self, state, seat):
        picks = {"1": ("a",), "2": ("a", "b"), "3": ("a!",)}
        return [evolve(action, picks=picks[action.text]) for action in super().legal(state, seat)]


@fails("actions", "tuple of one or more strings")
class PicksLackAComma(Race):
    def legal(self, state, seat):
        return [evolve(action, picks=action.text) for action in super().legal(state, seat)]


@fails("actions", "must list Actions")
class ListsTexts(Race):
    def legal(self, state, seat):
        return [action.text for action in super().legal(state, seat)]


@fails("actions", "2 actions")
class WrongWithThreeSeats(Race):
    def legal(self, state, seat):
        return super().legal(state, seat) * (self.seats - 1)


@fails("actions", "sudden=true")
class WrongWithAnOption(Race):
    def legal(self, state, seat):
        return super().legal(state, seat) * (1 + self.options.sudden)


@fails("actions", "goal=8")
class WrongAtABound(Race):
    def legal(self, state, seat):
        return super().legal(state, seat) * (1 + (self.options.goal == 8))


class RaceOnAList(Race):
    def initial(self):
        return []

    def evolve(self, state, event):
        return [*state, event.number]


@fails("purity", "`evolve`")
class EvolveMutates(RaceOnAList):
    def evolve(self, state, event):
        state.append(event.number)
        return state


@fails("purity", "`legal`")
class LegalMutates(RaceOnAList):
    def legal(self, state, seat):
        state.sort()
        return super().legal(state, seat)


@fails("purity", "`view`")
class ViewMutates(RaceOnAList):
    def view(self, state, viewer):
        state.sort()
        return super().view(state, viewer)


@fails("purity", "Keep nothing on `self`")
class KeepsStateOnSelf(Race):
    last = None

    def decide(self, state, seat, action, rng):
        self.last = action
        return super().decide(state, seat, action, rng)

    def view(self, state, viewer):
        return {"last": self.last}


@fails("events", "not listed in `events`")
class UnlistedEvent(Race):
    events = ()


@fails("events", "must be a whole number")
class MistypedField(Race):
    def decide(self, state, seat, action, rng):
        return [Added(float(action))]


@event("added-all")
class AddedAll:
    numbers: tuple[int, ...]


@fails("events", "comes back from storage as")
class ListForATuple(Race):
    events = (AddedAll,)

    def decide(self, state, seat, action, rng):
        return [AddedAll([int(action)])]

    def evolve(self, state, event):
        return (*state, *event.numbers)


@fails("events", "fold to another state")
class EvolveKnowsMoreThanTheEvent(Race):
    bonus = 0

    def decide(self, state, seat, action, rng):
        self.bonus = 1
        return super().decide(state, seat, action, rng)

    def evolve(self, state, event):
        return (*state, event.number + self.bonus)


@fails("repeatability", "from `rng`")
class OwnRandomness(HighCard):
    def decide(self, state, seat, action, rng):
        return [Drew(seat, random.getrandbits(60))]


@fails("repeatability", "PYTHONHASHSEED")
class DrawsFromASet(HighCard):
    def decide(self, state, seat, action, rng):
        return [Drew(seat, int(rng.choice(list({str(n) for n in range(100)}))))]


@fails("views", "view.added is {")
class ViewHoldsASet(Race):
    def view(self, state, viewer):
        return {"added": {0, *state}}


@fails("views", "JSON's keys are strings")
class ViewHasNumberKeys(Race):
    def view(self, state, viewer):
        return {"added": dict(enumerate(state))}


@fails("views", "outside -1 to 1")
class EvaluatesOutOfRange(Race):
    def evaluate(self, state, seat):
        return sum(state)


@fails("secrets", "view.draws")
class SampleDoesNotFit(HighCard):
    def sample(self, view, rng):
        return evolve(super().sample(view, rng), draws=0)


@fails("secrets", "view.best")
class ViewLeaks(HighCard):
    def view(self, state, viewer):
        return {**super().view(state, viewer), "best": max(state.cards)}


@fails("secrets", "only one has the action")
class ActionsLeak(HighCard):
    def legal(self, state, seat):
        return [Action(f"beat-{state.cards[1 - seat]}") for _ in super().legal(state, seat)]


@fails("secrets", "The move list tells")
class MoveListLeaks(HighCard):
    def describe(self, event, viewer):
        return f"A draw of {event.card}."


@fails("secrets", "The move list tells")
class ShortFormLeaks(HighCard):
    def describe(self, event, viewer):
        return Sentence("A draw.", f"+{event.card}")


@fails("secrets", "The move list tells")
class MoveListLeaksAChoice(MoveListLeaks):
    def legal(self, state, seat):
        return [Action(card) for _ in super().legal(state, seat) for card in "123"]

    def decide(self, state, seat, action, rng):
        return [Drew(seat, int(action))]


@fails("secrets", "says that it has no secrets")
class DeniesItsSecrets(HighCard):
    secrets = False


@fails("pages", "does not exist")
class LostStylesheet(Race):
    stylesheet = "lost.css"


@fails("names", "Nothing uses Misspelt.evalute. Should it be `evaluate`?")
class Misspelt(Race):
    def evalute(self, state, seat):
        return 0


@fails("names", "Should it be `legal`?")
class Misnamed(Race):
    def legal_actions(self, state, player):
        return super().legal_actions(state, player)[:2]


@warns("Should it be `stylesheet`?")
class MisspeltAttribute(Race):
    style_sheet = "race.css"


@warns("Should it be `evaluate`?")
class HasAHelperForOthers(Race):
    def evaluate_total(self, total):
        return total


@listed
class HasHelpers(Race):
    @cached_property
    def goal(self):
        return self.options.goal

    def legal_moves(self, state, seat):
        return super().legal(state, seat)

    def legal(self, state, seat):
        return getattr(self, f"legal_{'moves'}")(state, seat)

    def view_of(self, state, viewer):
        return self.goal - sum(state)

    def turn(self, state):
        return self.view_of(state, None)


@fails("purity", "Counts.turns changes whenever")
class Counts(Race):
    turns = 0

    def decide(self, state, seat, action, rng):
        self.turns += 1
        return super().decide(state, seat, action, rng)


@fails("purity", "CollectsOnItsClass.log changes whenever")
class CollectsOnItsClass(Race):
    log: ClassVar = []

    def evolve(self, state, event):
        self.log.append(event)
        return super().evolve(state, event)


@fails("purity", "differently without EvolveKeepsState.last")
class EvolveKeepsState(Race):
    last = None

    def evolve(self, state, event):
        self.last = event.number
        return super().evolve(state, event)

    def legal(self, state, seat):
        return [each for each in super().legal(state, seat) if each.text != str(self.last)]


@warns("Caches.totals changes during play")
class Caches(Race):
    def __init__(self, options, seats):
        super().__init__(options, seats)
        self.totals = {}

    def view(self, state, viewer):
        return {"total": self.totals.setdefault(state, sum(state))}


@fails("secrets", "every viewer was shown the same")
class ShowsEveryHand(HighCard):
    def view(self, state, viewer):
        return {"cards": list(state.cards), "draws": state.draws}


@fails("secrets", "every viewer was shown the same")
class ShowsEveryHandAndSaysSo(ShowsEveryHand):
    secrets = True

    def describe(self, event, viewer):
        return "A draw."

    def sample(self, view, rng):
        return None


@warns("every viewer was shown the same")
class NeverSaidThatItHasNoSecrets(HighCard):
    view = ShowsEveryHand.view
    describe = ShowsEveryHandAndSaysSo.describe


@listed
class HidesFromEveryone(HighCard):
    secrets = True
    describe = ShowsEveryHandAndSaysSo.describe

    def view(self, state, viewer):
        return {"cards": [None, None], "draws": state.draws}


@warns("every viewer was shown the same")
class HidesFromEveryoneUnsampled(HidesFromEveryone):
    sample = ShowsEveryHandAndSaysSo.sample


@fails("secrets", "marks[0]")
class MarksLeak(HighCard):
    def marks(self, state, viewer):
        return [Mark("draw", f"Beat {max(state.cards)}")]


@fails("secrets", "the marks keep something")
class MarksHide(Race):
    def marks(self, state, viewer):
        return [Mark("1", "Yours")] if viewer.sees(0) else []


@fails("errors", "marks must list Marks")
class MarksArePicks(Race):
    def marks(self, state, viewer):
        return ["1"]


@listed
class Unsampled(HighCard):
    def sample(self, view, rng):
        return None


@listed
class RefusesSomeTables(Race):
    @classmethod
    def prepare(cls, options, seats):
        if options.sudden or seats == 2:
            raise SetupError("sudden", "Not at this table.")
        return options, None


class MemoryMutates(HouseRule):
    id = name = "memory-mutates"
    secrets = False
    memory = ()

    def remember(self, state, event):
        memory = self.memory or []
        memory.append(event.number)
        return memory


class CountsBesideItsMemory(HouseRule):
    id = name = "counts-beside"
    secrets = False
    asked = 0

    def remember(self, state, event):
        return event.number

    def legal(self, state, seat):
        self.asked += 1
        return super().legal(state, seat)


@frozen
class BanOptions:
    strict: bool = False


class BanOnThrees(HouseRule):
    """Sound, unless it is strict."""

    id = name = "ban"
    options: BanOptions

    def legal(self, state, seat):
        banned = "123" if self.options.strict else "3"
        return [action for action in super().legal(state, seat) if action.text not in banned]


@hookimpl
def tabletop_rulesets():
    return RULESETS


@hookimpl
def tabletop_house_rules():
    return [MemoryMutates, CountsBesideItsMemory, BanOnThrees]
