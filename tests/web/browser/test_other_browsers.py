import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.browser.firefox import running_firefox
from tests.web.browser.webkit import running_webkit


@pytest.fixture
def firefox(tmp_path):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox: put it on PATH, or name it in the FIREFOX variable")
    with running_firefox(program, tmp_path) as running:
        yield running


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("no WebKit: put WebKitWebDriver and Xvfb on PATH")
    with running_webkit(tmp_path) as running:
        yield running


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_whole_game(name, server, request):
    other = request.getfixturevalue(name)

    def style(selector, name):
        return other.evaluate(f"getComputedStyle(document.querySelector('{selector}')).{name}")

    def has(selector):
        return other.evaluate(f"Boolean(document.querySelector('{selector}'))")

    other.open(f"{server.url}/games/focus-stacks/new")
    assert style(".old-browser", "display") == "none"
    other.click("#seat-1 [value='bot:easy']")
    other.evaluate("document.getElementById('option.quiet_turns').value = 4")
    other.click(".submit .primary")
    other.find(".pickable")
    assert style(".squares", "display") == "grid"
    while not has("#rematch"):
        other.click(".target" if has(".target") else ".pickable")
        other.find(".pickable, #rematch")
    other.find("[data-status=finished]")
    assert "Black moves" in other.evaluate("document.querySelector('#moves').innerText")
    other.click("[data-step=first]")
    other.find("[aria-label='d2: Red']")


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
