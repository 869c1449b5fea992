"""Playing checked games again in a process whose sets and hashes come in another order."""

import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from ..rules import watchdog
from ..rules.converter import from_plain, to_plain
from ..rules.errors import IllegalAction, PluginError
from ..rules.registry import Registry, Setup
from .audit import Audit, fingerprint
from .faults import CheckFailed, Fault
from .match import rng_for


def check_elsewhere(
    audits: Sequence[Audit], plugins_dir: Path | None, modules: Sequence[ModuleType]
) -> None:
    """One process plays all the games, since starting it costs more than they do."""
    request = {
        "plugins_dir": plugins_dir and str(plugins_dir),
        "modules": [(module.__name__, module.__file__) for module in modules],
        "games": [
            (to_plain(Setup.of(audit.game)), audit.seed, audit.actions, audit.fingerprints)
            for audit in audits
        ],
    }
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"],
        input=json.dumps(request),
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        fault = Fault("errors", f"Another process could not play the game:\n{child.stderr}")
        raise CheckFailed(fault, audits[0].game, audits[0].seed, [])
    parted = [
        (played, audit)
        for played, audit in zip(json.loads(child.stdout), audits, strict=True)
        if played is not None
    ]
    if parted:
        played, audit = min(parted, key=lambda pair: pair[0])
        fault = Fault(
            "repeatability",
            f"A process with PYTHONHASHSEED={hash_seed} gets other events, another view or the "
            "actions in another order. Sort a set before you go through it, and avoid `hash`.",
        )
        raise CheckFailed(fault, audit.game, audit.seed, audit.actions[:played])


def answer() -> None:
    """For each game on standard input, print after how many actions it first differs, or null."""
    request = json.load(sys.stdin)
    with watchdog.running(), redirect_stdout(sys.stderr):  # A plugin under test may well print.
        folder = request["plugins_dir"] and Path(request["plugins_dir"])
        registry = Registry.load(folder, [_import(*module) for module in request["modules"]])
        answers = [_first_difference(registry, *game) for game in request["games"]]
    json.dump(answers, sys.stdout)


def _import(name: str, file: str) -> ModuleType:
    # By file, because pytest and the plugins folder import modules that `sys.path` does not hold.
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader, "a .py file always has a loader"
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _first_difference(
    registry: Registry, setup: Any, seed: int, actions: list[tuple[int, str]], expected: list[str]
) -> int | None:
    game = registry.game(from_plain(setup, Setup))

    def replay() -> Iterator[str]:
        position, events = game.start(rng_for(seed, 0))
        yield fingerprint(position, events)
        for number, (seat, action) in enumerate(actions, start=1):
            position, events = position.play(seat, action, rng_for(seed, number))
            yield fingerprint(position, events)

    found = replay()
    for played, wanted in enumerate(expected):
        try:
            if next(found) != wanted:
                return played
        except (IllegalAction, PluginError):
            return played
    return None
