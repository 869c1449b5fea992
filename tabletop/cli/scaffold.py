"""Writing a new plugin's files from the templates in `scaffolds/`."""

import keyword
import re
from importlib.util import find_spec
from pathlib import Path

from attrs import frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..rules.errors import SetupError
from ..rules.events import NAME
from ..rules.registry import Registry

_TEMPLATES = Path(__file__).with_name("scaffolds")


@frozen
class Scaffold:
    """The names in one new plugin. A house rule fits `ruleset`, or with None any game."""

    folder: Path
    ruleset: str | None
    tried_on: str
    """The game that a house rule's tests play."""

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def package(self) -> str:
        return self.id.replace("-", "_")

    @property
    def title(self) -> str:
        return self.id.replace("-", " ").capitalize()

    @property
    def class_name(self) -> str:
        return self.id.title().replace("-", "")


def write_plugin(path: Path, registry: Registry, ruleset: str | None, is_game: bool) -> Scaffold:
    """Write the project, or raise `SetupError` and write nothing."""
    name = "-".join(filter(None, re.split(r"[\s_-]", path.name.lower())))
    if ruleset and ruleset not in registry.rulesets:
        offer = ", ".join(registry.rulesets)
        raise SetupError("ruleset", f"No ruleset called {ruleset} is installed. Try {offer}.")
    if not (NAME.fullmatch(name) and name[0].isalpha()):
        raise SetupError(
            "name", "A name is up to 50 letters, digits and hyphens, and starts with a letter."
        )
    new = Scaffold(path.with_name(name), ruleset, ruleset or max(registry.rulesets, default=""))
    if name in registry.rulesets or name in registry.house_rules:
        raise SetupError("name", f"The id {name} is already taken.")
    if keyword.iskeyword(new.package) or new.package == "tests" or _is_a_module(new.package):
        raise SetupError("name", f"Python already uses the name {new.package}. Choose another.")
    if new.folder.exists():
        raise SetupError("name", f"{new.folder} already exists.")
    try:
        for target, text in _files(new, "game" if is_game else "house_rule").items():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError("name", f"Cannot write {new.folder}: {error.strerror}.") from error
    return new


def _is_a_module(name: str) -> bool:
    # Any folder on the path counts as a namespace package, which has no location of its own.
    spec = find_spec(name)
    return spec is not None and spec.origin is not None


def _files(new: Scaffold, kind: str) -> dict[Path, str]:
    # Other delimiters, since the files are Python, which has braces of its own.
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    targets = {"pyproject.toml.jinja": new.folder / "pyproject.toml"}
    for template in (_TEMPLATES / kind).glob("*.jinja"):
        is_test = template.stem == "test.py"
        target = f"tests/test_{new.package}.py" if is_test else f"{new.package}/{template.stem}"
        targets[f"{kind}/{template.name}"] = new.folder / target
    return {path: environment.get_template(name).render(new=new) for name, path in targets.items()}
