"""A page's stream sends changes, and makes them once for all who see the same."""

import json
import random
import re
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.web.pages.frames import Framer
from tabletop.web.pages.patches import patch

LINES = st.lists(st.sampled_from(["", "a", "b", "c", "d"]))


def applied(old, pieces):
    return [x for p in pieces for x in (old[p[0] : p[1]] if isinstance(p, list) else [p])]


class Reader:
    """It does what `patches.js` does."""

    def __init__(self, stack, site, table, seat):
        self.http, self.headers = site.app.test_client(), table.headers(seat)
        self.path, self.parts, self.known, self.sizes = f"/tables/{table.id}", {}, [], []
        stream = stack.enter_context(self.http.get(f"{self.path}/stream", headers=self.headers))
        self.events = (each for each in stream.response if each.startswith(b"event: frame"))
        self.read()

    def read(self):
        self.sizes.append(len(events := next(self.events)))
        for frame in map(json.loads, re.findall(rb"data: (.*)", events)):
            for name, part in frame["parts"].items():
                old = self.parts.get(name, "").split("\n")
                self.parts[name] = part if isinstance(part, str) else "\n".join(applied(old, part))
            self.legal = applied(self.known, frame["legal"])
            self.known = self.legal if len(self.legal) * 2 >= len(self.known) else self.known

    def fresh(self):
        frame = self.http.get(f"{self.path}/frame", headers=self.headers).json
        return frame["parts"], frame["legal"]


def play(table, rng):
    seat = table.seen()["to_act"][0]
    table.play(seat, rng.choice(table.seen(seat)["legal"])["action"])


@given(LINES, LINES)
def test_a_patch_gives_the_new_lines_and_spells_out_no_old_one(old, new):
    pieces = patch(old, new)
    assert applied(old, pieces) == new
    assert not any(piece in old for piece in pieces)


@pytest.mark.parametrize("ruleset", ["focus-stacks", "focus-classic", "focus-icehouse"])
def test_each_reader_ends_up_with_its_own_picture_whenever_it_came(site, ruleset, monkeypatch):
    table, rng = site.table(ruleset=ruleset, clock={"seconds": 600}), random.Random(1)
    with ExitStack() as stack:
        readers = [Reader(stack, site, table, seat) for seat in (0, 1, None)]
        for step in range(12):
            play(table, rng)
            for reader in readers:
                reader.read()
            with monkeypatch.context() as forgetting:
                forgetting.setattr("tabletop.web.pages.parts._cache", {})
                assert [(x.parts, x.legal) for x in readers] == [x.fresh() for x in readers]
            if step == 5:
                readers += [Reader(stack, site, table, seat) for seat in (None, 1, "host")]
    assert sum(readers[0].sizes[1:]) / 12 < readers[0].sizes[0] / 2


def test_a_page_that_has_just_loaded_is_not_sent_its_parts_again(site):
    table, http = site.table(), site.app.test_client()
    held = re.search(r'"digest":"(\w+)"', http.get(f"/tables/{table.id}").text)[1]

    def first_parts():
        with http.get(f"/tables/{table.id}/stream?held={held}") as stream:
            return json.loads(re.search(rb"data: (.*)", next(stream.response))[1])["parts"]

    assert first_parts() == {}
    table.play(0, "e2-e3")
    assert "board" in first_parts()


def test_a_move_is_drawn_once_for_all_spectators(site, monkeypatch):
    table, drawn, since = site.table(), [], Framer.since
    monkeypatch.setattr("tabletop.web.sharing._FRESH_SECONDS", 90)
    with ExitStack() as stack:
        readers = [Reader(stack, site, table, None) for _ in range(5)]
        monkeypatch.setattr(Framer, "since", lambda *given: drawn.append(1) or since(*given))
        table.play(0, "e2-e3")
        for reader in readers:
            reader.read()
    assert len(drawn) == 1


def test_a_mover_who_prefers_it_is_told_only_the_version(site):
    table = site.table()
    body = {"action": "e2-e3", "version": table.seen()["version"]}
    headers = table.headers(0) | {"Prefer": "wait=5, return=minimal", "Idempotency-Key": "a"}
    for _ in range(2):
        answer = site.http.post(f"{table.path}/actions", json=body, headers=headers)
        assert (answer.status_code, answer.content) == (204, b"")
        assert answer.headers["Table-Version"] == str(table.seen()["version"])
    refused = site.http.post(
        f"{table.path}/actions", json=body, headers=headers | {"Idempotency-Key": "b"}
    )
    assert refused.json()["code"] == "stale"
