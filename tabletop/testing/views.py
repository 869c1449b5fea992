"""Checks of what each viewer is shown, and of what is kept from them."""

import json
import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from ..kit.ruleset import KitRuleset
from ..kit.secrecy import ruled_out
from ..rules.converter import Misfit
from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Event, Viewer
from .faults import Fault, first_difference, name_of

ALL_SEEING = Viewer(revealed=True)


def viewers(game: Game) -> list[Viewer]:
    """Everyone who may look while the game is on."""
    return [Viewer(), *map(Viewer, range(game.seats))]


def all_viewers(game: Game) -> list[Viewer]:
    return [*viewers(game), ALL_SEEING]


def shown(position: Position, viewer: Viewer) -> dict[str, Any]:
    """All that the page shows of the position."""
    marks = list(position.marks(viewer))
    return {"view": seen(position, viewer), "notes": position.notes(viewer), "marks": marks}


def seen(position: Position, viewer: Viewer) -> Any:
    """The view as it arrives after JSON, which has no tuples."""
    return json.loads(json.dumps(position.view(viewer)))


def check_views(position: Position) -> None:
    for viewer in all_viewers(position.game):
        view = position.view(viewer)
        if not isinstance(view, dict):
            raise Fault("views", f"A view must be a dict, not {type(view).__name__}.")
        _check_json(view, "view")
        for rule, note in position.notes(viewer).items():
            if not isinstance(note, str):
                raise Fault("views", f"The note of {rule} must be a string, not {note!r}.")
        position.marks(viewer)
    _check_kit_state(position)
    for seat in range(position.game.seats):
        score = position.evaluate(seat)
        if score is not None and not -1 <= score <= 1:
            raise Fault("views", f"`evaluate` gave seat {seat} {score}, which is outside -1 to 1.")


def _check_kit_state(position: Position) -> None:
    """What the kit takes on trust: a state's annotations, and `may_hold`."""
    ruleset, state = position.game.ruleset, position.state
    if not isinstance(ruleset, KitRuleset) or type(ruleset).view is not KitRuleset.view:
        return
    try:
        if (rebuilt := ruleset.state_in(ruleset.view(state, ALL_SEEING))) != state:
            raise Misfit([("", f"{state!r:.300} comes back as {rebuilt!r:.300}")])
    except Misfit as misfit:
        raise Fault(
            "views",
            f"The state cannot be built again from its view: {misfit}. "
            "Annotate each field with exactly what it holds, as in tuple[Pile, ...].",
        ) from None
    for viewer in viewers(position.game) if position.to_act else ():
        known = ruleset.state_in(ruleset.view(state, viewer))
        for card in ruled_out(state, known, partial(ruleset.may_hold, known)):
            raise Fault("secrets", f"For {name_of(viewer)}, `may_hold` rules out where {card} is.")


def _check_json(value: object, path: str) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise Fault("views", f"{path} has the key {key!r}, but JSON's keys are strings.")
            _check_json(item, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            _check_json(item, f"{path}[{index}]")
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        raise Fault("views", f"{path} is {value!r:.200}, which JSON cannot hold.")


def check_nothing_is_hidden(position: Position, events: Sequence[Event]) -> None:
    """A game that declares no secrets can be exported in mid-play, and its bots see its state."""
    game, whole = position.game, seen(position, ALL_SEEING)
    claim = "The game says that it has no secrets, yet"
    for viewer in viewers(game):
        who = name_of(viewer)
        if (view := seen(position, viewer)) != whole:
            difference = first_difference(view, whole)
            raise Fault("secrets", f"{claim} {who} is not shown the revealed view ({difference}).")
        told_all = Viewer(viewer.seat, revealed=True)
        if _listed(game, events, viewer) != _listed(game, events, told_all):
            raise Fault("secrets", f"{claim} the move list keeps something from {who}.")
        if position.notes(viewer) != position.notes(told_all):
            raise Fault("secrets", f"{claim} a house rule's note keeps something from {who}.")
        if position.marks(viewer) != position.marks(told_all):
            raise Fault("secrets", f"{claim} the marks keep something from {who}.")


def check_samples(position: Position, rng: Rng) -> bool:
    """A sample differs only in hidden facts, so whatever tells it apart gives one away.

    The answer is whether the rules made any sample to check.
    """
    samples = {viewer: position.sample(viewer, rng) for viewer in viewers(position.game)}
    for viewer, sample in samples.items():
        if sample is not None and (difference := _told_apart(position, sample, viewer)):
            raise Fault(
                "secrets",
                f"A state sampled for {name_of(viewer)} can be told from the real one "
                f"({difference}). Either `sample` does not fit the view, or a hidden fact shows.",
            )
    return any(samples.values())


def _told_apart(real: Position, sample: Position, viewer: Viewer) -> str | None:
    ours, theirs = shown(real, viewer), shown(sample, viewer)
    for part in ours:
        if ours[part] != theirs[part]:
            return first_difference(ours[part], theirs[part], part)
    if real.to_act != sample.to_act:
        return f"the seats to act: {real.to_act} against {sample.to_act}"
    if viewer.seat is not None and (
        lone := set(real.legal(viewer.seat)) ^ set(sample.legal(viewer.seat))
    ):
        return f"only one has the action {min(action.text for action in lone)!r}"
    return None


def check_move_list(
    position: Position,
    events: Sequence[Event],
    actor: int | None,
    alternatives: Iterable[tuple[Position, list[Event]]],
) -> None:
    """Two results of an action that differ only in a secret must read the same to an outsider."""
    game = position.game
    for other, other_events in alternatives:
        if game.reveals([*events, *other_events]):
            continue
        if seen(position, ALL_SEEING) == seen(other, ALL_SEEING):
            continue
        for viewer in viewers(game):
            if actor is not None and viewer.seat == actor:
                continue
            line, other_line = _listed(game, events, viewer), _listed(game, other_events, viewer)
            if line != other_line and seen(position, viewer) == seen(other, viewer):
                raise Fault(
                    "secrets",
                    f"The move list tells {name_of(viewer)} what the view hides: {line!r} against "
                    f"{other_line!r}. If that is meant, have `reveals` say so.",
                )


def _listed(game: Game, events: Sequence[Event], viewer: Viewer) -> str:
    """All that the move list shows of the events."""
    said = game.sentence(events, viewer)
    if said.short == said and not said.capture:
        return str(said)
    return f"{said} [{said.short}{', a capture' if said.capture else ''}]"
