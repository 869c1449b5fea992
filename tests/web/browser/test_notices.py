"""A push subscription that the browser changes by itself."""

import pytest
from playwright.sync_api import expect

from tests.club.members import Member
from tests.servers import Server, eventually
from tests.web.browser.people import NOTIFY, SUBSCRIBE

CHANGE = """(isReplaced) => new Promise((waitUntil) => {
    const newSubscription = isReplaced ? subscription : null;
    self.asked = null;
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), {newSubscription, waitUntil}));
}).then(() => asked)"""


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    flags = ("--push-service", push.url, "--base-path", "/games")
    with Server(tmp_path_factory.mktemp("notices"), *flags) as running:
        yield running


@pytest.fixture
def ann(arrive, server, push):
    ann = arrive(permissions=["notifications"])
    ann.page.goto(f"{server.url}/me")
    ann.subscribe(push.device())
    return ann


@pytest.mark.parametrize("is_replaced", [True, False])
def test_notices_follow_a_changed_subscription(ann, server, push, is_replaced):
    [worker], device = ann.page.context.service_workers, push.device()
    worker.evaluate(SUBSCRIBE, device.subscription)
    asked = worker.evaluate(CHANGE, is_replaced)
    ann_id = ann.page.request.get(f"{server.url}/api/me").json()["id"]
    Member(server.http, "Bob").open(["human", f"person:{ann_id}"])
    assert eventually(lambda: device.messages)[0]["title"] == "You are challenged"
    [key] = device.senders
    assert asked == (
        None if is_replaced else {"userVisibleOnly": True, "applicationServerKey": key}
    )


def test_the_box_is_ticked_only_while_the_browser_has_its_subscription(ann):
    ann.page.reload()
    expect(ann.field(NOTIFY)).not_to_be_checked()
    ann.page.add_init_script(
        "PushManager.prototype.getSubscription = async () => (window.wasAsked = true, {})"
    )
    ann.page.reload()
    eventually(lambda: ann.page.evaluate("window.wasAsked"))
    expect(ann.field(NOTIFY)).to_be_checked()
