"""Stories that need a server besides the shared one."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.servers import Server, eventually
from tests.web.browser.people import ON_ITS_SIDE, PLUGINS, lies_on


class Restartable:
    def __init__(self, folder):
        self.folder, self.port, self.running = folder, 0, ExitStack()

    def start(self):
        server = Server(self.folder, "--plugins-dir", PLUGINS, port=self.port)
        self.server = self.running.enter_context(server)
        self.url = server.url
        self.port = urlsplit(self.url).port

    def stop(self):
        self.running.close()


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    server = Restartable(tmp_path_factory.mktemp("other"))
    server.start()
    yield server
    server.stop()


def test_two_friends_play_replay_fork_and_carry_the_game_away(ann, bob, other, tmp_path):
    ann.set_up("focus-stacks", {"Your name": "Ann", "Seat 2": "A friend", "Clock": "10+5"})
    bob.join(ann.field("Invitation link").input_value(), "Bob")
    ann.pick("d2", "d3")
    bob.pick("e7", "e6")
    expect(bob.page.locator(".clock.running")).to_have_text(re.compile(r"^\d+:\d\d"))
    ann.pick("a2", "a3")

    expect(ann.status).to_have_text("Bob to play")
    ann.press("Undo")
    bob.sees("#offer", "Red moves a2 to a3")
    bob.press("Accept")
    ann.pick("d3", "d4")
    expect(bob.page.locator("#moves .undone")).to_contain_text("Red moves a2 to a3.")
    bob.confirm("Resign")
    expect(ann.status).to_have_text("Ann wins")

    ann.press("First position")
    expect(ann.square("d2")).to_have_accessible_name("d2: Red")
    ann.page.keyboard.press("ArrowRight")
    expect(ann.square("d3")).to_have_accessible_name("d3: Red")
    ann.press("Autoplay")
    expect(ann.square("d4")).to_have_accessible_name("d4: Red")
    ann.field("Position").fill("2")
    expect(ann.square("d4")).to_have_accessible_name("d4: empty")
    expect(ann.page).to_have_url(re.compile(r"\?at=\d+$"))
    bob.page.goto(ann.page.url)
    expect(bob.page.locator("#moves [aria-current]")).to_contain_text("Black moves e7 to e6.")

    ann.press("Play on from here")
    ann.field("Black").select_option("Easy bot")
    ann.press("Start the game")
    ann.sees("#players", "Easy bot")
    ann.pick("d3", "c4")
    expect(ann.moves.nth(3)).to_contain_text("Black moves")

    with bob.page.expect_download() as download:
        bob.page.get_by_role("link", name="Export the game").click()
    download.value.save_as(tmp_path / "game.jsonl")
    bob.page.goto(other.url)
    bob.page.locator("[type=file]").set_input_files(tmp_path / "game.jsonl")
    bob.press("Import")
    expect(bob.status).to_have_text("Ann wins")
    expect(bob.moves).to_have_count(4)


def test_a_game_with_no_template_is_played_by_buttons_across_a_restart(arrive, other):
    ann = arrive(other.url)
    ann.set_up("countdown", {"Stones": "4", "Seat 2": "Random bot"})
    ann.sees("#board", "<i>go</i>")
    other.stop()
    ann.sees("#connection", "Connection lost")
    ann.press("Take <1>")
    other.start()
    ann.sees("#moves", "Player 2 takes")
    expect(ann.page.locator("#connection")).to_be_empty()
    ann.page.locator("#choices button").last.click()
    expect(ann.status).to_have_text("Guest 1 wins")
    ann.excuse("Failed to load resource")


def test_a_bot_that_keeps_failing_is_replaced_from_the_page(arrive, other):
    ann = arrive(other.url)
    ann.set_up("countdown", {"Stones": "9", "Seat 2": "Faulty bot"})
    ann.press("Take <1>")
    ann.sees("#seating .notice", "keeps failing")
    ann.field("Faulty bot has stopped. Another bot can take over.").select_option("Random bot")
    ann.press("Seat the bot")
    ann.sees("#moves", "Player 2 takes")
    expect(ann.page.locator("#seating")).to_be_empty()


def test_marks_lie_on_a_strangers_svg_board_whose_panels_cannot_be_drawn(arrive, other):
    ann = arrive(other.url)
    ann.set_up("garden", {"Seat 2": "A friend"}, ["Labels", "Weeds"])
    ann.press("Seat the bot")
    ann.press("Sow")
    expect(ann.page.get_by_role("button", name="Sow")).to_have_attribute("aria-pressed", "true")
    ann.pick("right")
    expect(ann.square("right")).to_have_accessible_description("<b>Sown</b>: 1; Shade")
    expect(ann.page.locator(".legend li")).to_contain_text(["<b>Sown</b>", "Shade", "Shed"])
    expect(ann.signs("shed")).to_be_hidden()
    for width in (1200, 390):
        ann.page.set_viewport_size({"width": width, "height": 800})
        assert eventually(lambda: lies_on(ann.signs("right"), ann.square("right")))
    ann.press("First position")
    expect(ann.square("right")).to_have_accessible_description("Shade")
    expect(ann.page.locator(".signs:visible")).to_have_count(1)
    assert "A panel was left out: " in other.server.output


def test_a_clash_of_house_rules_is_on_the_screen_before_and_after_sending(arrive, other):
    ann = arrive(other.url, viewport=ON_ITS_SIDE)
    ann.page.goto("/games/countdown/new")
    warning = ann.page.locator("main").get_by_role("alert")
    for rule in ("Hurry", "Dawdle"):
        expect(warning).to_have_count(0)
        ann.field(rule).check()
    expect(warning).to_contain_text("Dawdle cannot be played with Hurry")
    expect(warning).to_be_in_viewport(ratio=1)
    ann.field("Hurry").uncheck()
    expect(warning).to_have_count(0)
    ann.field("Hurry").check()
    ann.press("Start the game")
    expect(ann.page.locator("#problem")).to_be_in_viewport(ratio=1)
    ann.excuse("422")
