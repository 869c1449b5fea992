"""The manual agrees with the product."""

import re
from typing import get_args

import click
import pytest

from tabletop.cli import main
from tabletop.tables.refusals import STATUS_OF
from tabletop.testing.faults import Check
from tests.servers import ROOT

README = ROOT / "README.md"
PATTERNS = ("docs/**/*.md", "plugins/*/README.md", "plugins/*/manual/*.md", "examples/*/README.md")
PAGES = [README, *(page for pattern in PATTERNS for page in ROOT.glob(pattern))]
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda p: str(p.relative_to(ROOT)))


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


@each_page
def test_commands_use_only_flags_that_help_lists(page):
    context = click.Context(main)
    text = page.read_text().replace("\\\n", " ")
    for name, rest in re.findall(r"(?:^|`|bin/)tabletop ([a-z-]+)([^`\n|#]*)", text, re.MULTILINE):
        command = main.get_command(context, name)
        assert command or name.startswith("--"), name
        listed = (command or main).get_help(context)
        assert [flag for flag in re.findall(r"--[a-z-]+", rest) if flag not in listed] == []


def test_the_readme_leads_to_every_page():
    reached = [README]
    for page in reached:
        reached += {target for target, _ in links(page) if target in PAGES} - set(reached)
    assert set(PAGES) - set(reached) == set()


def test_the_readmes_house_rule_is_the_tested_one():
    lake = (ROOT / "examples/house-rules/lake.py").read_text()
    assert f"```python\n{lake}```" in README.read_text()


def test_every_error_code_is_documented():
    codes = re.findall(r"^\| (\d{3}) \| `([a-z-]+)`", text_of("reference/errors.md"), re.MULTILINE)
    assert {code: int(status) for status, code in codes} == STATUS_OF


def test_every_check_is_documented():
    checks = re.findall(r"^\| `(\w+)`", text_of("reference/checks.md"), re.MULTILINE)
    assert checks == list(get_args(Check))


def test_the_phrases_are_those_of_the_boards():
    boards = "".join(file.read_text("utf-8") for file in ROOT.glob("plugins/*/drawing/*.html"))
    phrases = text_of("reference/games.md").partition("\n## Phrases\n")[2]
    rows = re.findall(r"^\| (`.*?) \|", phrases, re.MULTILINE)[1:]
    assert set(re.findall("`(.+?)`", "".join(rows))) == set(re.findall(r'phrase\("(.+?)"', boards))
