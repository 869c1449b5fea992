"""A server at another machine's name, without HTTPS. Browsers keep much from such a page."""

import pytest
from playwright.sync_api import expect

from tests.chromium import OTHER_NAME
from tests.web.browser.people import FRIEND


@pytest.fixture
def url(server):
    return server.url.replace("127.0.0.1", OTHER_NAME)


def test_a_friend_opens_the_link_and_plays(arrive, url):
    ann, bob = arrive(url), arrive(url)
    ann.set_up("focus-stacks", FRIEND)
    ann.press("Copy")
    # The clipboard cannot be read here either, so the link is pasted as a person would.
    ann.page.goto("/")
    ann.field("Your name").evaluate("field => field.removeAttribute('maxlength')")
    ann.field("Your name").press("ControlOrMeta+v")
    link = ann.field("Your name").input_value()
    assert link.startswith(f"{url}/tables/")
    ann.page.goto(link)
    bob.join(link, "Bob")
    assert bob.page.evaluate("isSecureContext") is False
    ann.pick("e2", "e3")
    bob.pick("e7", "e6")
    ann.sees("#moves", "e6")
    bob.confirm("Resign")
    expect(ann.page.locator("#rematch")).to_be_visible()


def test_notices_say_why_they_cannot_be_had(arrive, url):
    ann = arrive(url)
    ann.page.goto("/me")
    ann.sees("#push-note", "only on a site with HTTPS")
    expect(ann.page.locator("#push")).to_be_disabled()
