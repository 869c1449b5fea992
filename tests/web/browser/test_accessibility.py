import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browser.people import WIN_IN_ONE

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
CONTRAST = {"runOnly": ["color-contrast", "link-in-text-block"]}
# Carrying all that passed out of the page would cost more than checking it.
VIOLATIONS = """options => axe.run({...options, resultTypes: ["violations"], selectors: false})
    .then(results => results.violations)"""


def audit(person):
    """Every rule on a light desktop; then colours, and the width, on a dark phone."""
    page, faults = person.page, []
    if not page.evaluate("Boolean(window.axe?.run)"):
        page.evaluate(Axe().axe_script)
    for scheme, size, options in (("light", DESKTOP, {}), ("dark", PHONE, CONTRAST)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        faults += [
            (scheme, fault["id"], node["html"], node["failureSummary"])
            for fault in page.evaluate(VIOLATIONS, options)
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], page.url
    assert faults == [], page.url


@pytest.fixture
def ann(arrive):
    # Contrast is measured wrongly in the middle of a transition.
    return arrive(reduced_motion="reduce")


def test_the_pages_around_a_table(ann):
    ann.set_up("tic-tac-toe", ticks=["Public: list it for anyone to join or watch"])
    for path in ("/", "/lists/mine", "/games/focus-icehouse/rules", "/nowhere"):
        ann.page.goto(path)
        audit(ann)
    ann.page.goto("/games/focus-icehouse/new")
    ann.press("Preview")
    ann.sees(".preview", "cards")
    audit(ann)
    ann.field("Or paste your own").fill("4 Nonesuch")
    ann.press("Start the game")
    ann.sees("#problem", "Line 1")
    audit(ann)
    ann.excuse("404", "422")


def test_a_table_from_waiting_to_review(ann, bob):
    fields = {"Seat 2": "A friend", "Starting position": WIN_IN_ONE}
    link = ann.set_up("focus-stacks", fields, ["No backtracking"])
    audit(ann)
    bob.join(link)
    bob.confirm("Draw")
    ann.sees("#offer", "proposes a draw")
    audit(ann)
    ann.pick("e4")
    bob.pick("e4")
    ann.press("Review")
    ann.page.locator(".mistakes a").click()
    ann.sees("#advice", "Better")
    audit(ann)
    ann.press("Play on from here")
    audit(ann)
    ann.press("Cancel")
    ann.press("Analyse")
    ann.pick("e5")
    ann.sees("#opinion", "100%")
    audit(ann)


@pytest.mark.parametrize("ruleset", ["focus-classic", "focus-icehouse", "tic-tac-toe"])
def test_each_other_board(ann, ruleset):
    ann.set_up(ruleset, {"Seat 2": "Easy bot", "Clock": "30+20"})
    expect(ann.pickable.first).to_be_visible()
    audit(ann)
