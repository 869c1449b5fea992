"""People, as programs and as browsers, for the club's tests."""

import html
import re

import httpx

from tabletop.service.people.invitations import issue
from tests.servers import Table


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


def game(*players, **settings):
    """A table under way. A player is a member, or a seat such as `bot:easy`."""
    people = {seat: each for seat, each in enumerate(players) if isinstance(each, Member)}
    seats = ["human" if seat in people else each for seat, each in enumerate(players)]
    table = next(iter(people.values())).open(seats, **settings)
    for seat, member in people.items():
        member.sit(table, seat)
    return table


def invited(site, name, is_admin=False):
    return Member(site.http, name, invitation=issue(site.service, is_admin))


def new_browser(site):
    transport = httpx.WSGITransport(site.app)
    return httpx.Client(transport=transport, base_url="http://site", follow_redirects=True)


def value_of(page, id):
    return html.unescape(re.search(rf'id="{id}" value="([^"]*)"', page.text)[1])
