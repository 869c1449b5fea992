import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.browser.firefox import running_firefox


@pytest.fixture
def firefox(tmp_path):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox: put it on PATH, or name it in the FIREFOX variable")
    with running_firefox(program, tmp_path) as running:
        yield running


def test_a_whole_game_in_firefox(firefox, server):
    def style(selector, name):
        return firefox.evaluate(f"getComputedStyle(document.querySelector('{selector}')).{name}")

    firefox.open(f"{server.url}/games/focus-stacks/new")
    assert style(".old-browser", "display") == "none"
    firefox.click("#seat-1 [value='bot:easy']")
    firefox.evaluate("document.getElementById('option.quiet_turns').value = 4")
    firefox.click(".submit .primary")
    firefox.find(".pickable")
    assert style(".squares", "display") == "grid"
    while not firefox.evaluate("Boolean(document.querySelector('#rematch'))"):
        firefox.click(
            ".target"
            if firefox.evaluate("Boolean(document.querySelector('.target'))")
            else ".pickable"
        )
        firefox.find(".pickable, #rematch")
    firefox.find("[data-status=finished]")
    assert "Black moves" in firefox.evaluate("document.querySelector('#moves').innerText")
    firefox.click("[data-step=first]")
    firefox.find("[aria-label='d2: Red']")


def test_a_browser_that_lacks_what_the_styles_need_is_told_so(ann):
    def without_has(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace(":has(", ":unknown("))

    notice = ann.page.get_by_text("This browser is too old")
    ann.page.goto("/")
    expect(notice).to_be_hidden()
    ann.page.route("**/site.css", without_has)
    ann.page.reload()
    expect(notice).to_be_in_viewport()
