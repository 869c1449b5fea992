"""A table on a bad network."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.browser.people import FRIEND


class Relay:
    """Passes connections on to a server. While `dead`, it passes nothing and closes nothing."""

    def __init__(self, url):
        self.dead = False
        self._server = urlsplit(url).hostname, urlsplit(url).port
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self.url = f"http://127.0.0.1:{self._sockets[0].getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._sockets[0].accept()[0], socket.create_connection(self._server)
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._pass, args=pair, daemon=True).start()

    def _pass(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.dead:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def relay(server):
    relay = Relay(server.url)
    yield relay
    relay.close()


def test_a_stream_that_dies_in_silence_is_noticed_and_mended_and_the_clocks_wait(
    relay, arrive, bob
):
    ann = arrive(relay.url)
    ann.page.clock.install()
    link = bob.set_up("tic-tac-toe", {**FRIEND, "Clock": "3+2"})
    ann.join(urlsplit(link).path)
    bob.pick("b2")
    ann.pick("a1")
    ann.sees("#moves", "O marks a1")
    relay.dead = True
    bob.pick("c3")
    ann.page.clock.run_for(10_000)
    assert "Connection lost" in ann.page.locator("#connection").inner_text()

    clocks = ann.page.locator(".clock").all_inner_texts()
    ann.page.clock.fast_forward(600_000)
    expect(ann.page.locator(".clock")).to_have_text(clocks)
    relay.dead = False
    ann.page.clock.run_for(15_000)
    ann.sees("#moves", "X marks c3")
    expect(ann.page.locator("#connection")).to_be_empty()
    expect(ann.page.locator(".clock.running")).to_have_count(1)
    ann.excuse("Failed to load resource")


def test_a_move_shows_as_on_its_way_then_as_slow_and_outlasts_a_reload(ann):
    ann.page.clock.install()
    ann.set_up("focus-stacks")
    held = []
    ann.page.route("**/actions", lambda route: held.append(route.request), times=1)
    ann.stop_time()
    ann.pick("d2", "d3")
    ann.sees("#sending", "Sending: d2 to d3")
    expect(ann.page.locator(".picked")).to_have_count(2)
    expect(ann.page.locator("#connection")).to_be_empty()
    ann.page.clock.run_for(2000)
    ann.sees("#connection", "slow to answer")

    with ann.page.expect_request("**/actions") as again:
        ann.page.reload()
    assert again.value.headers["idempotency-key"] == held[0].headers["idempotency-key"]
    ann.sees("#moves", "Red moves d2 to d3")
    expect(ann.page.locator("#sending")).to_be_empty()


def test_a_server_that_cannot_take_a_move_is_quoted_until_it_can(ann):
    ann.set_up("tic-tac-toe")
    ann.page.route("**/actions", lambda route: route.fulfill(status=503, json={"detail": "Full."}))
    ann.pick("b2")
    ann.sees("#connection", "Full. Still trying")
    ann.page.unroute("**/actions")
    ann.sees("#moves", "X marks b2")
    expect(ann.page.locator("#connection")).to_be_empty()
    ann.excuse("503")


def test_an_open_page_says_why_nobody_can_move(ann):
    ann.set_up("tic-tac-toe")
    ping = {"content_type": "text/event-stream", "body": "event: ping\ndata:The disk is full.\n\n"}
    ann.page.route("**/tables/*/stream*", lambda route: route.fulfill(**ping))
    ann.page.reload()
    ann.sees("#connection", "The disk is full.")
    ann.page.unroute("**/tables/*/stream*")
    expect(ann.page.locator("#connection")).to_be_empty()


def test_a_friend_can_sit_down_before_the_script_has_come(ann, bob):
    link = ann.set_up("focus-stacks", FRIEND)
    bob.page.route("**/table/main.js*", lambda route: route.fulfill(content_type="text/javascript"))
    bob.join(link, "Bob")
    assert bob.page.url == link
    assert bob.table()["seat"] == 1
    ann.sees("#players", "Bob")
    again = bob.page.request.post(f"{link}/sit", form={"seat": 1}, headers={"Accept": "text/html"})
    assert (again.ok, again.url) == (True, link)
