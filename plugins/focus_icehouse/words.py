"""The game in sentences: the move list, and the labels of actions."""

from collections.abc import Sequence

from tabletop import Event, Viewer

from . import events
from .cards import Card
from .plays import Play

WIZARDS = ("Owl", "Fox", "Stag", "Hare")


def aim(play: Play, caster: int, own: str = "their own") -> str:
    """What the play is meant to do, as in "grow Fox's small red pyramid"."""
    target = play.target
    if play.effect == "create":
        return f"create a {target.words}"
    whose = own if target.owner == caster else f"{WIZARDS[target.owner]}’s"
    if play.after and play.effect == "alter":
        return f"turn {whose} {target.words} {play.after.colour}"
    return f"{play.effect} {whose} {target.words}"


def card_as(play: Play, card: Card) -> str:
    """The card's name, and for an artifact the type that it was played as."""
    if play.type == card.type:
        return card.name
    return f"{card.name} as {'an' if play.type == 'enchant' else 'a'} {play.type.title()}"


def describe(event: Event, viewer: Viewer, cards: Sequence[Card]) -> str:
    match event:
        case events.Dealt(seat, hand) if viewer.sees(seat):
            return f"{WIZARDS[seat]} is dealt {'; '.join(cards[card].name for card in hand)}."
        case events.Dealt(seat, hand):
            return f"{WIZARDS[seat]} is dealt {len(hand)} cards."
        case events.Focused(seat, card, colour) if viewer.sees(seat):
            return f"{WIZARDS[seat]} sets {cards[card].name} aside as a {colour} Focus."
        case events.Focused(seat):
            return f"{WIZARDS[seat]} sets a Focus card aside."
        case events.Began(seat, 1):
            return f"{WIZARDS[seat]} goes first."
        case events.Drew(seat, card) if viewer.sees(seat):
            return f"{WIZARDS[seat]} draws {cards[card].name}."
        case events.Reshuffled():
            return "The discards are shuffled into a new deck."
        case events.Played(seat, play):
            return f"{WIZARDS[seat]} plays {card_as(play, cards[play.card])} to {aim(play, seat)}."
        case events.Cast(seat, play):
            return f"{WIZARDS[seat]} casts {card_as(play, cards[play.card])} to {aim(play, seat)}."
        case events.Answered(seat, None) if viewer.sees(seat):
            return f"{WIZARDS[seat]} passes."
        case events.Answered(seat, int(card)) if viewer.sees(seat):
            return f"{WIZARDS[seat]} answers with {cards[card].name}."
        case events.Answered(seat):
            return f"{WIZARDS[seat]} answers."
        case events.Resolved():
            return "The spell takes effect."
        case events.Interrupted(seat, card):
            return f"{WIZARDS[seat]} cancels the spell with {cards[card].name}."
        case events.Discarded(seat, card):
            return f"{WIZARDS[seat]} can play nothing and discards {cards[card].name}."
    return ""
