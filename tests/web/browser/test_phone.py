"""A phone is a seat like any other, upright or on its side."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.people import FRIEND, ON_ITS_SIDE, UPRIGHT

NAME = "Bartholomew Fitzgerald"
SHORT = {**UPRIGHT, "height": 560}
"""What a small phone's bars leave."""
HARD_TO_READ = """() => {
    const faults = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const element = text.parentElement;
        const isShown = element.checkVisibility({ opacityProperty: true });
        if (!isShown || element.closest(".unseen")) continue;
        for (const word of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
            if (parseFloat(getComputedStyle(element).fontSize) < 12) faults.push(`tiny: ${word}`);
        }
    }
    for (const element of document.querySelectorAll("main :not(.headline *)")) {
        const isCut = getComputedStyle(element).textOverflow === "ellipsis";
        if (isCut && element.scrollWidth > element.clientWidth) faults.push(element.innerText);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");
    return faults;
}"""


def fits_both_ways(person, *selectors):
    """Every word can be read, and all that the selectors match is on the screen at once."""
    for size in (UPRIGHT, ON_ITS_SIDE):
        person.page.set_viewport_size(size)
        assert person.page.evaluate(HARD_TO_READ) == [], size
        for selector in selectors:
            for element in person.page.locator(selector).all():
                expect(element).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("ruleset", "rivals", "board"),
    [
        ("focus-stacks", 1, ".frame"),
        ("focus-classic", 3, ".frame"),
        ("tic-tac-toe", 1, "#board svg"),
    ],
)
def test_a_whole_board_and_the_clocks_are_on_the_screen(ann, ruleset, rivals, board):
    seats = {f"Seat {2 + n}": "Easy bot" for n in range(rivals)}
    ann.set_up(ruleset, {"Your name": NAME, "Clock": "30+20", **seats})
    fits_both_ways(ann, board, ".clock", "#status")


def test_no_card_or_name_is_cut(ann, bob):
    ann.page.goto("/")
    ann.field("Your name").fill(NAME)
    ann.page.get_by_role("button", name="Play a friend").first.click()
    ann.page.wait_for_url("**/tables/*")
    names = ("Counterspell", "Swords to Plowshares", "Reconstruction", "Prodigal Sorcerer", "Orb")
    cards = (f"2 {name}{n} {{blue land}}" for name in names for n in ("", " II", " III", " IV"))
    ann.meet_over_cards(bob, "\n".join(cards))
    fits_both_ways(bob, ".wizard", ".prompt")
    bob.page.goto("/")
    bob.sees(".list-mine", NAME)
    fits_both_ways(bob)


def test_the_way_to_the_next_game_fits_beside_the_board(ann):
    for _ in range(3):
        ann.set_up("focus-stacks", {"Seat 2": "Easy bot"})
    ann.sees("#next-game", "Next game: Easy bot +1")
    fits_both_ways(ann, ".masthead a", ".frame")
    ann.page.set_viewport_size({"width": 568, "height": 320})
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 568


def test_a_cards_targets_come_to_the_screen(ann, bob):
    ann.meet_over_cards(bob, "\n".join(f"2 Wood {n} {{green land}}" for n in range(30)))
    for person in (ann, bob):
        person.choose_focus()
    ann.sees("#board", "Round 1")
    caster = ann if ann.table()["legal"] else bob
    caster.page.set_viewport_size(SHORT)
    caster.pickable.last.evaluate("card => card.scrollIntoView()")
    expect(caster.square("new")).not_to_be_in_viewport()
    caster.pickable.last.click()
    expect(caster.square("new")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [SHORT, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_news_shows_wherever_the_page_is_scrolled_to_and_covers_no_chat(arrive, bob, size):
    ann = arrive(viewport=size)
    bob.join(ann.set_up("focus-stacks", FRIEND))
    for line in ("Hello?", "Anyone?"):
        bob.post("chat", text=line)
    bob.confirm("Draw")
    accept = ann.page.get_by_role("button", name="Accept")
    expect(accept).to_be_in_viewport(ratio=1)
    ann.press("2 new messages")
    expect(ann.page.locator("#unread")).to_be_hidden()
    assert ann.field("Message").evaluate("""field => {
        const { x, y, width, height } = field.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === field;
    }""")
    ann.post("offer", accept=True, version=ann.table()["version"])
    ann.sees("#status", "draw")
    expect(ann.status).to_be_in_viewport(ratio=1)
    ann.page.goto(ann.page.url)
    expect(ann.page.locator("#unread")).to_be_hidden()
