"""People, as programs and as browsers, for the club's tests."""

import html
import re

import httpx
from hypothesis import strategies as st

from tabletop.service.callers import key_of
from tabletop.service.tables.commands import execute
from tabletop.tables.commits import Change
from tabletop.tables.events import Created, Finished
from tabletop_club.invitations import issue
from tabletop_tournaments import commands, tabletop_tournament_formats
from tabletop_tournaments import events as e
from tabletop_tournaments.tournament import Tournament
from tests.servers import Table
from tests.site import run_reactions

FORMATS = {each.id: each for each in tabletop_tournament_formats()}


class Member:
    """A person with a token, which serves as their browser's cookie too."""

    def __init__(self, http, name, **more):
        self.http, self.name = http, name
        made = http.post("/api/people", json={"name": name, **more})
        assert made.status_code == 201, made.text
        self.id, self.token = made.json()["id"], made.json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def get(self, path, **query):
        return self.http.get(f"/api/{path}", params=query, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(f"/api/{path}", json=body, headers=self.headers)

    def page(self, path):
        return self._as_browser("GET", path)

    def form(self, path, **fields):
        return self._as_browser("POST", path, data=fields)

    def _as_browser(self, method, path, **more):
        answer = self.http.request(
            method, path, headers={"Cookie": f"tabletop={self.token}"}, **more
        )
        self.http.cookies.clear()
        return answer

    def open(self, seats=("human", "human"), ruleset="focus-stacks", **settings):
        made = self.post("tables", ruleset=ruleset, seats=seats, **settings)
        return Table.of(self.http, made, sit=False)

    def sit(self, table, seat):
        assert self.post(f"tables/{table.id}/seats/{seat}").status_code == 201
        table.tokens[seat] = self.token

    def inbox(self, **query):
        return self.get("me/tables", **query).raise_for_status().json()["tables"]

    def rating(self, ruleset="focus-stacks"):
        return self.get("me").json()["ratings"].get(ruleset)


class Browser(Member):
    """A person's first browser, whose cookie serves as a token too. It can be linked to another."""

    def __init__(self, site, name):
        self.http, self.name, browser = site.http, name, new_browser(site)
        browser.post("/me", data={"do": "rename", "name": name}).raise_for_status()
        self._hold(cookie_of(browser))

    def _hold(self, cookie):
        self.token, self.headers = cookie, {"Authorization": f"Bearer {cookie}"}
        self.id = self.get("me").json()["id"]

    def link(self):
        return value_of(self.form("/me", do="link"), "device-link")

    def become(self, owner):
        self._hold(cookie_of(self.form("/welcome", code=owner.link(), confirmed="")))

    def remove(self, other):
        assert self.form("/me", do="remove", device=key_of(other.token)).status_code == 303


def cookie_of(client_or_answer):
    (cookie,) = client_or_answer.cookies.values()
    return cookie


def game(*players, **settings):
    """A table under way. A player is a member, or a seat such as `bot:easy`."""
    people = {seat: each for seat, each in enumerate(players) if isinstance(each, Member)}
    seats = ["human" if seat in people else each for seat, each in enumerate(players)]
    table = next(iter(people.values())).open(seats, **settings)
    for seat, member in people.items():
        member.sit(table, seat)
    return table


def under_way(site, *players, **settings):
    """A table at which every seat has moved, and the first is to act."""
    table, moved = game(*players, **settings), set()
    while len(moved) < len(players) or 0 not in table.seen()["to_act"]:
        seat = table.seen()["to_act"][0]
        site.move(table, seat)
        moved.add(seat)
    return table


def end(site, table, winners):
    execute(site.service, table.id, lambda log, now: Change((Finished(winners, "Played out"),)))
    site.sweep()


def invited(site, name, is_admin=False):
    return Member(site.http, name, invitation=issue(site.service, is_admin))


def new_browser(site):
    transport = httpx.WSGITransport(site.app)
    return httpx.Client(transport=transport, base_url="http://site", follow_redirects=True)


def value_of(page, id):
    return html.unescape(re.search(rf'id="{id}" value="([^"]*)"', page.text)[1])


def played_out(format, size, data, clock=None, withdrawals=False):
    """Games end in any order and any way. Yields the tournament after each."""
    founded = e.Founded("", format, "", Created(None, clock, True, False), {})
    players, format = tuple(map(str, range(size))), FORMATS.get(format, format)
    now = Tournament("id", founded, 0, "", players=players, is_live=bool(clock))
    events = commands.start(now)
    while True:
        for event in commands.with_sequel(now, format, events):
            now = now.after(event)
        yield now
        if now.status == "finished":
            return
        number = data.draw(st.sampled_from(list(now.open_games)))
        points = data.draw(st.sampled_from([(1, 0), (0, 1), (0.5, 0.5)]))
        events = [e.Scored(number, points)]
        if withdrawals and data.draw(st.booleans()):
            events = commands.withdraw(now, data.draw(st.sampled_from(now.players))) or events


class Cup:
    def __init__(self, site, size, format="round-robin", **settings):
        self.site, self.players = site, [Member(site.http, f"P{n}") for n in range(size)]
        self.organiser = Member(site.http, "Olga")
        asked = {
            "name": "Cup",
            "format": format,
            "settings": {"ruleset": "focus-stacks", **settings},
        }
        self.path = f"tournaments/{self.organiser.post('tournaments', **asked).json()['id']}"
        for player in self.players:
            player.post(f"{self.path}/join").raise_for_status()

    def start(self):
        return self.organiser.post(f"{self.path}/start").raise_for_status().json()

    def seen(self):
        self.site.sweep()
        # A departure, a resignation, a result and the next round each take a round of reactions.
        run_reactions(self.site.service, rounds=4)
        return self.organiser.get(self.path).json()

    def points(self):
        found = {row["person"]: row["points"] for row in self.seen()["standings"]}
        return [found[player.id] for player in self.players]

    def table(self, id):
        return self.organiser.get(f"tables/{id}").json()

    def seated(self, id):
        by_id = {player.id: player for player in self.players}
        return [by_id[player["person"]] for player in self.table(id)["players"]]
