"""Playing checked games again in a process whose sets and hashes come in another order."""

import importlib.util
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from itertools import starmap, zip_longest
from pathlib import Path
from types import ModuleType

from ..rules import watchdog
from ..rules.errors import IllegalAction, PluginError
from ..rules.game import Game
from ..rules.registry import Registry, Setup
from .audit import Audit, fingerprint
from .faults import CheckFailed, Fault, SeatAction
from .match import replay


def check_elsewhere(
    audits: Sequence[Audit], plugins_dir: Path | None, modules: Sequence[ModuleType]
) -> None:
    """One process plays all the games, since starting it costs more than they do."""
    files = [(module.__name__, module.__file__) for module in modules]
    games = [(Setup.of(audit.game), audit.seed, audit.actions) for audit in audits]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"],
        input=pickle.dumps((plugins_dir, files, games)),
        capture_output=True,
        env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        trace = child.stderr.decode(errors="replace")
        fault = Fault("errors", f"Another process could not play the game:\n{trace}")
        raise CheckFailed(fault, audits[0].game, audits[0].seed, [])
    differences = [
        (played, audit)
        for audit, found in zip(audits, json.loads(child.stdout), strict=True)
        for played, (ours, theirs) in enumerate(zip_longest(audit.fingerprints, found))
        if ours != theirs
    ]
    if differences:
        played, audit = min(differences, key=lambda pair: pair[0])
        fault = Fault(
            "repeatability",
            f"A process with PYTHONHASHSEED={hash_seed} gets other events, another view or the "
            "actions in another order. Sort a set before you go through it, and avoid `hash`.",
        )
        raise CheckFailed(fault, audit.game, audit.seed, audit.actions[:played])


def answer() -> None:
    """For each game on standard input, print the fingerprints of its positions."""
    plugins_dir, files, games = pickle.load(sys.stdin.buffer)
    with watchdog.running(), redirect_stdout(sys.stderr):  # A plugin under test may well print.
        registry = Registry.load(plugins_dir, starmap(_import, files))
        found = [list(_fingerprints(registry.game(setup), *play)) for setup, *play in games]
    json.dump(found, sys.stdout)


def _import(name: str, file: str) -> ModuleType:
    # By file, because pytest and the plugins folder import modules that `sys.path` does not hold.
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader, "a .py file always has a loader"
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _fingerprints(game: Game, seed: int, actions: Sequence[SeatAction]) -> Iterator[str]:
    with suppress(IllegalAction, PluginError):  # A list that stops short differs too.
        yield from starmap(fingerprint, replay(game, seed, actions))
