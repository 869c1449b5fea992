"""Mending a list in the new-table form, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.conftest import ann, arrive  # noqa: F401 (fixtures)


@pytest.fixture
def host(ann):  # noqa: F811
    ann.page.goto("/games/focus-icehouse/new")
    ann.box = ann.field("Or paste your own")
    yield ann
    ann.excuse("422")


def selected(box):
    return box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def test_a_fault_points_into_the_box_and_one_click_mends_it(host):
    host.box.fill("\n// 🎲\n20 Ilsand\n" + "1 Opt\n" * 30 + "4 Ragavan\n1 <b>Qqqzzz</b>")
    host.press("Preview")
    host.sees("#problem", "no card called “<b>Qqqzzz</b>”")
    host.page.get_by_role("link", name="Line 34").click()
    expect(host.box).to_be_focused()
    assert selected(host.box) == "Ragavan" and host.box.evaluate("box => box.scrollTop") > 0
    assert host.page.locator("#problem b").count() == 0
    host.press("Island")
    host.box.fill(host.box.input_value().replace("\n1 <b>Qqqzzz</b>", "").lstrip())
    host.press("Ragavan, Nimble Pilferer")
    mended = "// 🎲\n20 Island\n" + "1 Opt\n" * 30 + "4 Ragavan, Nimble Pilferer"
    expect(host.box).to_have_value(mended)
    host.press("Preview")
    host.sees(".preview", "54 cards")


def test_a_guess_in_the_preview_can_be_overruled(host):
    host.box.fill("30 Forest\nReserves:\n4 Opt")
    host.press("Start the game")
    host.sees(".preview", "“Reserves:” was taken for a heading of the main deck")
    host.press("Leave its cards out")
    host.press("Start the game")
    host.sees(".preview", "Skipped the maybeboard (4 cards)")


def test_an_upload_says_that_it_replaces_pasted_text_which_can_be_put_back(host):
    pasted = '30 Forest\n// "mine" & <yours>'
    host.box.fill(pasted)
    expect(host.page.locator(".will-replace")).to_be_hidden()
    upload = {"name": "blue.txt", "mimeType": "text/plain", "buffer": b"40 Island"}
    host.field("Or upload a file").set_input_files(upload)
    expect(host.page.locator(".will-replace")).to_be_visible()
    host.press("Start the game")
    host.sees(".preview", "“blue.txt”, which replaced the text")
    expect(host.box).to_have_value("40 Island")
    host.press("Put my text back")
    expect(host.box).to_have_value(pasted)
    host.press("Start the game")
    host.sees(".preview", "30 cards")
