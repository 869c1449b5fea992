"""What a wizard may do, with the things to click for it: a card, a target, then any choice."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop import Action

from .cards import Card
from .plays import Play, creations, plays_on
from .state import PyramidBoard
from .words import aim, card_as

PASS = Action("pass", "Pass")


def focus_actions(state: PyramidBoard, seat: int) -> Iterator[Action]:
    for number, card in _held(state, seat):
        for colour in card.focus_colours:
            choice = (colour,) if len(card.focus_colours) > 1 else ()
            label = f"Set {card.name} aside as a {colour} Focus"
            yield Action(f"focus {number} {colour}", label, (f"card-{number}", *choice))


def play_actions(state: PyramidBoard, seat: int, summons_destroy: bool) -> Iterator[Action]:
    targets = dict.fromkeys(state.pyramids)
    for number, card in _held(state, seat):
        yield from _aimed_at("new", creations(number, card, seat), card, seat)
        for each in targets:
            if plays := plays_on(each, number, card, summons_destroy):
                yield from _aimed_at(each.text, plays, card, seat)


def actions_for(plays: Iterable[Play], card: Card, seat: int) -> Iterator[Action]:
    """An action for each of one card's plays, whatever a house rule has made of them."""
    by_target: dict[str, list[Play]] = {}
    for play in plays:
        target = play.before.text if play.before else "new" if play.after else "no-target"
        by_target.setdefault(target, []).append(play)
    for target, aimed in by_target.items():
        yield from _aimed_at(target, aimed, card, seat)


def _aimed_at(target: str, plays: Sequence[Play], card: Card, seat: int) -> Iterator[Action]:
    choices = [(_choice(play, card),) if len(plays) > 1 else () for play in plays]
    for play, choice in zip(plays, choices, strict=True):
        if choices.count(choice) > 1 or choice in (("move",), ("nothing",)):
            # Only a house rule makes such a play. Its button is named by the action's label.
            choice = (play.text.replace(" ", "-"),)
        label = f"{card_as(play, card)}: {aim(play, seat, 'your') or 'play it'}"
        yield Action(play.text, label, (f"card-{play.card}", target, *choice))


def answer_actions(state: PyramidBoard, seat: int, spell: Play) -> Iterator[Action]:
    yield PASS
    for number, card in _held(state, seat):
        if card.cancels(state.cards[spell.card]):
            yield Action(f"interrupt {number}", f"Interrupt with {card.name}", (f"card-{number}",))


def discard_actions(state: PyramidBoard, seat: int) -> Iterator[Action]:
    for number, card in _held(state, seat):
        yield Action(f"discard {number}", f"Discard {card.name}", (f"card-{number}", "discard"))


def _held(state: PyramidBoard, seat: int) -> Iterable[tuple[int, Card]]:
    """Each different card in the seat's hand, with its number."""
    return {number: state.cards[number] for number in state.hand(seat)}.items()


def _choice(play: Play, card: Card) -> str:
    """What tells the play from the card's other plays on the same target."""
    if play.after and play.effect in ("create", "alter"):
        return play.after.colour
    if card.type == "artifact" and play.type == "sorcery" and play.effect == "grow":
        return "grow-as-sorcery"
    return play.effect
