"""The game in sentences: the move list, and the labels of actions."""

from collections.abc import Sequence

from tabletop import Event, Sentence, Viewer

from . import events
from .cards import Card
from .plays import SIZE_NAMES, Play

WIZARDS = ("Owl", "Fox", "Stag", "Hare")


def aim(play: Play, caster: int, own: str = "their own") -> str:
    """What the play is meant to do, as in "grow Fox's small red pyramid"."""
    effect, target, after = play.effect, play.target, play.after
    if effect == "nothing":
        return ""
    if effect == "create":
        gift = "" if target.owner == caster else f" for {WIZARDS[target.owner]}"
        return f"create a {target.words}{gift}"
    whose = own if target.owner == caster else f"{WIZARDS[target.owner]}’s"
    if after and effect == "alter":
        return f"turn {whose} {target.words} {after.colour}"
    if after and effect == "move":
        return f"move {whose} {target.words} to {WIZARDS[after.owner]}"
    leap = f" to {SIZE_NAMES[after.size]}" if after and abs(after.size - target.size) > 1 else ""
    return f"{effect} {whose} {target.words}{leap}"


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
            return _apart(f"{WIZARDS[seat]} goes first.")
        case events.Drew(seat, card) if viewer.sees(seat):
            return _apart(f"{WIZARDS[seat]} draws {cards[card].name}.")
        case events.Reshuffled():
            return _apart("The discards are shuffled into a new deck.")
        case events.Played(seat, play) | events.Cast(seat, play):
            verb = "plays" if isinstance(event, events.Played) else "casts"
            purpose = f" to {words}" if (words := aim(play, seat)) else ""
            name, effect = card_as(play, cards[play.card]), aim(play, seat, own="own")
            short = f"{name}: {effect.removesuffix(' pyramid')}" if effect else name
            return Sentence(f"{WIZARDS[seat]} {verb} {name}{purpose}.", short)
        case events.Answered(seat, None) if viewer.sees(seat):
            return Sentence(f"{WIZARDS[seat]} passes.", f"{WIZARDS[seat]} passes")
        case events.Answered(seat, int(card)) if viewer.sees(seat):
            return f"{WIZARDS[seat]} offers to interrupt with {cards[card].name}."
        case events.Answered(seat):
            # Until everyone has decided, a pass and an interrupt must read the same.
            return Sentence(f"{WIZARDS[seat]} decides in secret.", f"{WIZARDS[seat]} decides")
        case events.Resolved():
            return Sentence("Nobody interrupts, so the spell takes effect.", "")
        case events.Interrupted(seat, card):
            return _apart(f"{WIZARDS[seat]} cancels the spell with {cards[card].name}.", True)
        case events.Discarded(seat, card):
            return f"{WIZARDS[seat]} can play nothing and discards {cards[card].name}."
        case events.Added(pyramid):
            return f"{WIZARDS[pyramid.owner]} gains a {pyramid.words}."
        case events.Removed(pyramid):
            return f"{WIZARDS[pyramid.owner]} loses a {pyramid.words}."
    return ""


def _apart(text: str, is_stressed: bool = False) -> Sentence:
    """It follows from an action, and must not read as the doing of whoever played that."""
    return Sentence(text, f"\n{text}", is_stressed)
