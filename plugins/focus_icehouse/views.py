"""What one viewer may see of a state, and the way back to a state that fits it."""

from collections import Counter
from collections.abc import Sequence

from attrs import asdict, evolve

from tabletop import Rng, View, Viewer

from .cards import COLOURS, Card
from .dealing import take
from .events import Interrupted
from .plays import Play, Pyramid
from .state import Focus, LastTurn, PyramidBoard, Wizard

_GUESSES = 20
"""How often to try for Focus cards that fit everyone, when few such cards are unseen."""


def view_of(state: PyramidBoard, viewer: Viewer) -> View:
    cards = state.cards
    own = Wizard() if viewer.seat is None else state.wizards[viewer.seat]
    players = [_player(state, seat, cards) for seat in range(len(state.wizards))]
    if viewer.revealed:
        for player, wizard in zip(players, state.wizards, strict=True):
            player |= _secrets(wizard, cards)
    spell = state.spell and {**_card(state.spell.card, cards), **_play(state.spell)}
    return {
        "seat": viewer.seat,
        "turn": state.turn,
        "caster": state.caster,
        "has_played": state.has_played,
        "goal": state.goal,
        "deck_size": sum(card.count for card in cards),
        "draw_pile": len(state.deck),
        "discards": [cards[card].name for card in state.discards],
        "spell": spell,
        "waiting": list(state.waiting),
        "players": players,
        **_secrets(own, cards),
    }


def _card(number: int, cards: Sequence[Card]) -> View:
    card = cards[number]
    return {"id": number, "name": card.name, "type": card.type, "colours": list(card.colours)}


def _play(play: Play) -> View:
    return {
        "as": play.type,
        "effect": play.effect,
        "before": play.before and asdict(play.before),
        "after": play.after and asdict(play.after),
    }


def _secrets(wizard: Wizard, cards: Sequence[Card]) -> View:
    focus = wizard.focus
    return {
        "hand": [_card(card, cards) for card in wizard.hand],
        "focus": focus and {**_card(focus.card, cards), "colour": focus.colour},
        "answer": wizard.answer,
    }


def _player(state: PyramidBoard, seat: int, cards: Sequence[Card]) -> View:
    wizard = state.wizards[seat]
    return {
        "pyramids": [
            {"colour": each.colour, "size": each.size}
            for each in state.pyramids
            if each.owner == seat
        ],
        "cards": len(wizard.hand),
        "has_focus": wizard.focus is not None,
        "extra_draws": wizard.extra_draws,
        "last_turn": wizard.last_turn and _last_turn(wizard.last_turn, cards),
        "built": dict(zip(COLOURS, wizard.built, strict=True)),
        "built_by_choice": dict(zip(COLOURS, wizard.built_by_choice, strict=True)),
        "ruled_out": list(wizard.ruled_out),
    }


def _last_turn(last: LastTurn, cards: Sequence[Card]) -> View:
    seen = _card(last.card, cards) | (_play(last.play) if last.play else {"effect": "discard"})
    if last.interrupted:
        seen["interrupted"] = {"seat": last.interrupted.seat, **_card(last.interrupted.card, cards)}
    return seen


def known_state(view: View, cards: Sequence[Card]) -> PyramidBoard:
    """The state as far as the view shows it. Every card that it does not show is in the deck."""
    numbers = {card.name: number for number, card in enumerate(cards)}
    wizards = tuple(
        _read_wizard({**player, **view} if seat == view["seat"] else player)
        for seat, player in enumerate(view["players"])
    )
    discards = tuple(numbers[name] for name in view["discards"])
    spell = view["spell"] and _read_play(view["spell"])
    unseen = Counter({number: card.count for number, card in enumerate(cards)})
    unseen.subtract([*discards, *([spell.card] if spell else [])])
    for wizard in wizards:
        unseen.subtract([*wizard.hand, *([wizard.focus.card] if wizard.focus else [])])
    return PyramidBoard(
        wizards=wizards,
        deck=tuple(unseen.elements()),
        discards=discards,
        pyramids=tuple(
            Pyramid(seat, **pyramid)
            for seat, player in enumerate(view["players"])
            for pyramid in player["pyramids"]
        ),
        goal=view["goal"],
        turn=view["turn"],
        caster=view["caster"],
        has_played=view["has_played"],
        spell=spell,
        waiting=tuple(view["waiting"]),
        cards=tuple(cards),
    )


def sample(view: View, cards: Sequence[Card], rng: Rng) -> PyramidBoard:
    """The known state, with its unseen cards dealt out at random."""
    state = known_state(view, cards)
    guesses, pile = _guess_focus_cards(state, view, rng)
    wizards = list(state.wizards)
    for seat, player in enumerate(view["players"]):
        wizard = wizards[seat]
        if wizard.hand:
            continue
        # Whoever has yet to choose holds a card that can be chosen.
        hand = [guesses[seat].card] if seat in guesses and not player["has_focus"] else []
        hand += take(pile, player["cards"] - len(hand), rng)
        focus = wizard.focus or (guesses[seat] if player["has_focus"] else None)
        wizards[seat] = evolve(wizard, hand=tuple(sorted(hand)), focus=focus)
        if state.spell and seat != state.caster and seat not in state.waiting:
            able = [card for card in hand if cards[card].cancels(cards[state.spell.card])]
            wizards[seat] = evolve(wizards[seat], answer=rng.choice([None, *able]))
    return evolve(state, wizards=tuple(wizards), deck=tuple(pile))


def _guess_focus_cards(
    state: PyramidBoard, view: View, rng: Rng
) -> tuple[dict[int, Focus], list[int]]:
    """A Focus card for each wizard whose own is unknown, and the unseen cards that are left."""
    unknown = [
        seat
        for seat, wizard in enumerate(state.wizards)
        if view["players"][seat]["cards"] and not wizard.hand and not wizard.focus
    ]
    for _ in range(_GUESSES):
        pile, guesses, fits = list(state.deck), {}, True
        for seat in rng.shuffled(unknown):
            possible = [(card, each) for card in pile for each in state.cards[card].focus_colours]
            likely = [each for each in possible if each[1] not in state.wizards[seat].ruled_out]
            fits = fits and bool(likely)
            guesses[seat] = Focus(*rng.choice(likely or possible))
            pile.remove(guesses[seat].card)
        if fits:
            break
    return guesses, pile


def _read_play(seen: View) -> Play:
    before, after = (seen[key] and Pyramid(**seen[key]) for key in ("before", "after"))
    return Play(seen["id"], seen["as"], before, after)


def _read_wizard(seen: View) -> Wizard:
    focus, last = seen.get("focus"), seen["last_turn"]
    if last:
        by = last.get("interrupted")
        play = None if last["effect"] == "discard" else _read_play(last)
        last = LastTurn(last["id"], play, by and Interrupted(by["seat"], by["id"]))
    return Wizard(
        hand=tuple(card["id"] for card in seen.get("hand", ())),
        focus=focus and Focus(focus["id"], focus["colour"]),
        answer=seen.get("answer"),
        extra_draws=seen["extra_draws"],
        last_turn=last,
        built=tuple(seen["built"][colour] for colour in COLOURS),
        built_by_choice=tuple(seen["built_by_choice"][colour] for colour in COLOURS),
        ruled_out=tuple(seen["ruled_out"]),
    )
