import shutil

import pytest
from playwright.sync_api import expect

from tests.servers import ROOT, Server
from tests.web.browser import conftest
from tests.web.browser.people import ON_ITS_SIDE, UPRIGHT, lies_on
from tests.web.browser.test_accessibility import audit

arrive, ann = conftest.arrive, conftest.ann

SPY = """() => {
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        animated.push([this.dataset.piece, frames.transform[0]]);
        return animate.call(this, frames, options);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    for source in ("examples/games", "tests/kit/plugins"):
        shutil.copytree(ROOT / source, folder / "plugins", dirs_exist_ok=True)
    with Server(folder, "--plugins-dir", folder / "plugins") as running:
        yield running


def among_friends(server, person, ruleset, seats):
    """The person has seat 0, and the test plays the others through the table that it is given."""
    table = server.table(["human"] * seats, ruleset)
    person.page.goto(f"/tables/{table.id}#seat={table.tokens[0]}")
    person.page.wait_for_selector("#table[data-seated]")
    return table


def play_first(table):
    seat = table.seen()["to_act"][-1]
    table.play(seat, table.seen(seat)["legal"][0]["action"])


@pytest.mark.parametrize(
    ("ruleset", "seats", "moves"),
    [("hex", 2, 6), ("pig", 2, 3), ("hearts", 4, 10), ("auction", 4, 5), ("race", 4, 5),
     ("lanterns", 4, 4), ("parlour", 1, 1)],
)  # fmt: skip
def test_each_game_suits_a_screen_reader_and_fits_a_phone(server, arrive, ruleset, seats, moves):
    person = arrive(reduced_motion="reduce")
    table = among_friends(server, person, ruleset, seats)
    for _ in range(moves):
        play_first(table)
    person.page.reload()
    audit(person)
    if ruleset != "parlour":
        for size in (UPRIGHT, ON_ITS_SIDE):
            person.page.set_viewport_size(size)
            person.page.evaluate("scrollTo(0, 0)")
            box = person.page.locator(".kit").bounding_box()
            assert box["y"] + box["height"] <= size["height"], size
            person.page.locator("#resign").click(trial=True)


def test_hearts_by_keyboard_alone(server, ann):
    table, keys = among_friends(server, ann, "hearts", 4), ann.page.keyboard
    hand = table.seen(0)["legal"][0]["choice"]["items"]
    ann.square(hand[0]).focus()
    for key in ("Enter", "ArrowRight", "Enter", "Enter", "ArrowRight", "Enter", "ArrowRight"):
        keys.press(key)
    ann.sees("#choosing", "2 of 3 chosen")
    keys.press("Space")
    expect(ann.page.get_by_role("button", name="Pass left")).to_be_focused()
    keys.press("Enter")
    ann.sees("#answer", f"Pass left: {hand[0]}, {hand[2]}, {hand[3]}")
    while 0 not in table.seen()["to_act"]:
        play_first(table)
    expect(ann.page.locator(".card.pickable:focus")).to_be_visible()
    card = ann.page.locator(".card:focus").get_attribute("data-pick")
    keys.press("Enter")
    expect(ann.page.locator(f'.trick [data-piece="card {card}"]')).to_be_visible()


def test_a_finished_trick_stays_until_it_has_been_seen(server, ann):
    table = server.table(["human"] * 4, "hearts")
    for _ in range(4 + 3):
        play_first(table)
    ann.page.clock.install()
    ann.page.goto(f"/tables/{table.id}")
    ann.stop_time()
    trick = ann.page.locator(".trick .played")
    play_first(table)
    expect(trick).to_have_count(4)
    play_first(table)
    # The offer is no step, so once it shows, the lead before it has arrived too.
    table.do(0, "draw")
    ann.sees("#offer", "proposes a draw")
    ann.page.clock.run_for(1000)
    expect(trick).to_have_count(4)
    ann.page.clock.run_for(500)
    expect(trick).to_have_count(1)
    expect(ann.page.locator(".trick .last .card")).to_have_count(4)


def test_a_bid_is_typed_or_slid_and_a_double_tap_sends_it_once(server, arrive):
    person = arrive(viewport=UPRIGHT, has_touch=True)
    table = among_friends(server, person, "auction", 2)
    box, button = person.page.get_by_role("spinbutton"), person.page.locator("[name=send]")
    box.fill("301")
    button.tap()
    assert table.seen()["to_act"] == [0, 1]
    person.page.get_by_role("slider", name="Bid, from 0 to 300").fill("120")
    table.play(1, "bid 7")
    person.sees(".sheet", "sealed")
    expect(box).to_have_value("120")
    place = button.bounding_box()
    person.page.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    person.page.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    person.sees(".sheet", "180")
    assert table.seen()["to_act"] == [0, 1]


def test_a_text_items_and_a_number_after_a_pick(server, ann):
    among_friends(server, ann, "parlour", 1)
    said = ann.page.locator(".kit .words")
    ann.field("Say").fill("<b>hi</b>  there")
    ann.page.keyboard.press("Enter")
    expect(said).to_have_text("say <b>hi</b> there")
    ann.square("baron").click()
    ann.pick("ore", "wood")
    expect(ann.page.get_by_role("button", name="Keep")).to_be_disabled()
    ann.press("Take")
    expect(said).to_have_text("take wood ore")
    for copy in (1, 0):
        ann.square("guard").nth(copy).click()
    ann.press("Keep")
    expect(said).to_have_text("keep guard guard")
    expect(ann.page.get_by_role("spinbutton")).to_have_count(0)
    ann.square("b2").focus()
    for key in ("Enter", "4", "Enter"):
        ann.page.keyboard.press(key)
    expect(said).to_have_text("camp 4")
    for pick in ("b2", "baron"):
        assert lies_on(ann.signs(pick), ann.square(pick))


def test_a_piece_slides_and_a_click_meanwhile_counts(server, ann):
    table = among_friends(server, ann, "race", 2)
    ann.press("Roll the die")
    ann.page.evaluate(SPY)
    ann.pick("1")
    ann.page.wait_for_function("() => animated.some(([key]) => key === 'piece 0')")
    slid = dict(ann.page.evaluate("animated"))["piece 0"]
    assert slid.startswith("translate(-")
    table.play(1, "roll", "from 1")
    ann.press("Roll the die")
    expect(ann.page.locator(".cell.pickable").first).to_be_visible()
    assert table.seen()["view"]["has_rolled"]
