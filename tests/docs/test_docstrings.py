import doctest
from importlib import import_module

import pytest

from tests.servers import ROOT

MODULES = [
    ".".join(file.relative_to(base).with_suffix("").parts).removesuffix(".__init__")
    for base, pattern in [(ROOT, "tabletop/**/*.py"), (ROOT / "plugins", "**/*.py")]
    for file in sorted(base.glob(pattern))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_docstrings_are_right(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert (failed, attempted > 0) == (0, True)
