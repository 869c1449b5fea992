"""The manual agrees with the product."""

import os
import re
import shutil
import subprocess

import click
import pytest

from tabletop.cli import main
from tabletop.tables.refusals import STATUS_OF
from tests.servers import ROOT

README = ROOT / "README.md"
PATTERNS = ("docs/**/*.md", "plugins/*/README.md", "plugins/*/manual/*.md")
PAGES = [README, *(page for pattern in PATTERNS for page in ROOT.glob(pattern))]
API = (ROOT / "docs/api.md").read_text()
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda p: str(p.relative_to(ROOT)))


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


def test_every_route_field_and_error_code_is_documented(site):
    document = site.http.get("/api/openapi.json").json()
    for path, methods in document["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {path.replace('/api/tables/{id}', '…')}`" in API
    fields = API.partition("### A table")[2].partition("\n## ")[0]
    assert [field for field in site.table().seen() if f"`{field}`" not in fields] == []
    codes = re.findall(r"^\| (\d{3}) \| `([a-z-]+)`", API, re.MULTILINE)
    assert {code: int(status) for status, code in codes} == STATUS_OF


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="no curl or no jq")
def test_the_first_game_of_the_api_page_runs(server):
    script = re.search(r"```sh\n(.*?)```", API, re.DOTALL)[1]
    environment = os.environ | {"SERVER": server.url, "no_proxy": "127.0.0.1"}
    assert subprocess.check_output(["sh", "-c", script], env=environment, text=True) == "[0]\n"
