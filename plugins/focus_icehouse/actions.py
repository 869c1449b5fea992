"""What a wizard may do, with the things to click for it: a card, a target, then any choice."""

from collections.abc import Iterator, Sequence

from tabletop import Action

from .cards import Card
from .plays import Play, creations, plays_on
from .state import State
from .words import aim, card_as

PASS = Action("pass", "Pass")


def focus_actions(hand: Sequence[int], cards: Sequence[Card]) -> Iterator[Action]:
    for number in dict.fromkeys(hand):
        card = cards[number]
        for colour in card.focus_colours:
            choice = (colour,) if len(card.focus_colours) > 1 else ()
            label = f"Set {card.name} aside as a {colour} Focus"
            yield Action(f"focus {number} {colour}", label, (f"card-{number}", *choice))


def play_actions(
    state: State, seat: int, cards: Sequence[Card], summons_destroy: bool
) -> Iterator[Action]:
    targets = dict.fromkeys(state.pyramids)
    for number in dict.fromkeys(state.wizards[seat].hand):
        card = cards[number]
        by_target = {"new": creations(number, card, seat)}
        by_target |= {each.text: plays_on(each, number, card, summons_destroy) for each in targets}
        for target, plays in by_target.items():
            for play in plays:
                choice = (_choice(play, card),) if len(plays) > 1 else ()
                label = f"{card_as(play, card)}: {aim(play, seat, 'your')}"
                yield Action(play.text, label, (f"card-{number}", target, *choice))


def answer_actions(hand: Sequence[int], spell: Card, cards: Sequence[Card]) -> Iterator[Action]:
    yield PASS
    for number in dict.fromkeys(hand):
        if cards[number].cancels(spell):
            label = f"Interrupt with {cards[number].name}"
            yield Action(f"interrupt {number}", label, (f"card-{number}",))


def discard_actions(hand: Sequence[int], cards: Sequence[Card]) -> Iterator[Action]:
    for number in dict.fromkeys(hand):
        label = f"Discard {cards[number].name}"
        yield Action(f"discard {number}", label, (f"card-{number}", "discard"))


def _choice(play: Play, card: Card) -> str:
    """What tells the play from the card's other plays on the same target."""
    if play.after and play.effect in ("create", "alter"):
        return play.after.colour
    if card.type == "artifact" and play.type == "sorcery" and play.effect == "grow":
        return "grow-as-sorcery"
    return play.effect
