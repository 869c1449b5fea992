"""Positions set up by hand. A test card is named for what it is, such as "red summon"."""

from functools import cache

from attrs import evolve

from focus_icehouse.cards import CARD_TYPES
from focus_icehouse.plays import Play, Pyramid
from focus_icehouse.state import Focus, Wizard
from tabletop import Position, Rng
from tabletop.rules.registry import Registry

TINTS = ("white", "blue", "red", "green", "black", "colourless", "white blue", "black red")
EVERY_KIND = "\n".join(
    f"8 {tint} {kind} {{{tint} {kind}}}" for tint in TINTS for kind in CARD_TYPES
)
registry = cache(Registry.load)


@cache
def new_game(seats=2, house_rules=(), **options):
    return registry().new_game("focus-icehouse", seats, options, house_rules)[0]


def number(game, name):
    return [card.name for card in game.ruleset.cards].index(name)


def staged(*hands, pyramids="", focus=("red", "blue", "green", "white"), house_rules=(), **options):
    """The first turn, with seat 0 to play. A hand is its cards' names with commas between."""
    game = new_game(len(hands), house_rules, deck=EVERY_KIND, **options)
    start = game.initial()
    deck, wizards = list(start.state.deck), []
    for hand, colour in zip(hands, focus, strict=False):
        cards = sorted(number(game, name) for name in hand.split(", "))
        set_aside = Focus(number(game, f"{colour} land"), colour)
        for card in [*cards, set_aside.card]:
            deck.remove(card)
        wizards.append(Wizard(tuple(cards), set_aside))
    placed = tuple(sorted(map(Pyramid.parse, pyramids.split())))
    return changed(
        start, wizards=tuple(wizards), deck=tuple(deck), pyramids=placed, turn=1, caster=0
    )


def changed(position, state=None, **changes):
    return Position(position.game, evolve(state or position.state, **changes), position._layers)


def effects(position, seat=0):
    """The seat's plays, each as "before>after"."""
    plays = filter(None, (Play.parse(action.text) for action in position.legal(seat)))
    return {">".join(play.text.split()[3:]) for play in plays}


def play(position, name, effect, played_as=None, seat=0):
    before, after = effect.split(">")
    kind = played_as or name.split()[-1]
    return act(position, seat, f"play {number(position.game, name)} {kind} {before} {after}")


def interrupt(position, seat, name):
    return act(position, seat, f"interrupt {number(position.game, name)}")


def act(position, seat, action):
    return position.play(seat, action, Rng("test"))[0]


def pyramids(position):
    return " ".join(each.text for each in position.state.pyramids)


def names(position, pile):
    return [position.game.ruleset.cards[card].name for card in pile]


def random_game(game, seed, steps):
    """Each position of a game of random actions, with the events that led to it."""
    rng = Rng(seed)
    position, events = game.start(rng)
    yield position, events
    for _ in range(steps):
        if position.outcome:
            return
        seat = rng.choice(position.to_act)
        position, events = position.play(seat, rng.choice(position.legal(seat)).text, rng)
        yield position, events
