"""Every route, as every kind of caller, on an open and a private server."""

import re

import pytest

from tabletop.web.metrics import measure
from tabletop_club.invitations import issue
from tests.club.members import invited
from tests.site import Site

PEOPLE = {"member", "seat", "host", "admin"}
"""The host also runs the tournament, and a seat at the table is kept for the member."""
CALLERS = {"stranger", "removed", "seat's token", *PEOPLE}
ANYBODY, LET_IN = "anybody", "whoever is let in"
SEAT, HOST, ADMIN = {"seat", "seat's token"}, {"host"}, {"admin"}
TABLE, PAGE = "/api/tables/<id>", "/tables/<id>"
SETTINGS = {"ruleset": "focus-stacks", "seats": ["human", "human"]}
AT = {"version": 1}


def rows(who, *routes, **body):
    return dict.fromkeys(routes, (who, body))


ROWS = {
    **rows(ANYBODY, "GET /healthz", "GET /static/<stamp>/<path:name>", "GET /manifest.json"),
    **rows(ANYBODY, "GET /service-worker.js", "GET /welcome", "POST /welcome"),
    **rows(ANYBODY, "GET /invite/<code>", "POST /invite/<code>", name="Ivy"),
    **rows(LET_IN, "GET /metrics", "GET /api/openapi.json", "GET /api/rulesets", "GET /api/tables"),
    **rows(LET_IN, "POST /api/tables", "POST /api/preview", **SETTINGS),
    **rows(LET_IN, "GET /live", "GET /watched", f"GET {PAGE}/rating-change"),
    **rows(LET_IN, "POST /api/tables/import", "GET /api/people/<id>", "GET /api/ratings/<ruleset>"),
    **rows(LET_IN, f"GET {TABLE}", *(f"GET {TABLE}/{x}" for x in ("stream", "history", "export"))),
    **rows(LET_IN, f"POST {TABLE}/again", f"POST {TABLE}/review", "GET /api/tournaments/<id>"),
    **rows(LET_IN, f"POST {TABLE}/fork", at=0, seats=["human"] * 3),
    **rows(LET_IN, f"POST {TABLE}/seats/<int:seat>", name="Sam"),
    **rows(SEAT, f"POST {TABLE}/actions", action="pass", **AT),
    **rows(SEAT, f"POST {TABLE}/offer", accept=True, **AT),
    **rows(SEAT, f"POST {TABLE}/auto", action="pass"),
    **rows(SEAT, f"POST {TABLE}/chat", text="Hello"),
    **rows(SEAT, *(f"POST {TABLE}/{x}" for x in ("undo", "draw", "withdraw", "retract")), **AT),
    **rows(SEAT, *(f"POST {TABLE}/{x}" for x in ("resign", "rematch", "hint"))),
    **rows(SEAT | HOST, f"POST {TABLE}/tokens", f"POST {TABLE}/seats/<int:seat>/free"),
    **rows(SEAT | HOST, f"POST {PAGE}/private-link"),
    **rows(HOST, *(f"POST {TABLE}/{x}" for x in ("seats/<int:seat>/bot", "cancel", "edition"))),
    **rows(HOST, f"POST {TABLE}/variations", at=0, action="pass"),
    **rows(HOST, f"POST {TABLE}/comments", at=0, text="Good"),
    **rows(
        LET_IN, f"POST {TABLE}/analysis", f"POST {TABLE}/estimate", f"POST {PAGE}/analyse", at=0
    ),
    **rows(LET_IN, "POST /api/analyses", ruleset="focus-stacks", seats=2),
    **rows({"member"}, f"POST {TABLE}/decline"),
    **rows(ANYBODY, "POST /api/people", name="Ivy"),
    **rows(
        PEOPLE, "GET /api/me", "GET /api/me/tables", "GET /api/me/stream", "GET /lists/mine/live"
    ),
    **rows(
        PEOPLE, "POST /api/tournaments", name="Cup", format="knockout", settings={"ruleset": "x"}
    ),
    **rows(PEOPLE, "POST /api/tournaments/<id>/join", "POST /api/tournaments/<id>/withdraw"),
    **rows(HOST | ADMIN, "POST /api/tournaments/<id>/start"),
    **rows(HOST | ADMIN, "POST /tournaments/<id>", do="cancel"),
    **rows(ADMIN, "POST /people", "POST /people/<id>", do="mute"),
    **rows(ADMIN, f"GET {PAGE}/moderate", f"POST {PAGE}/moderate", do="delete"),
    **rows(ADMIN, "POST /lab/<id>/train", "POST /lab/<id>/stop-training", variant=0, minutes=1),
    **rows(HOST | ADMIN, "POST /lab/<id>/cancel"),
    **rows({"open": ADMIN, "private": PEOPLE}, "GET /people"),
    **rows(LET_IN, "GET /", "GET /lists/<name>", "GET /lists/mine", "GET /lists/played"),
    **rows(LET_IN, "GET /import", "POST /import", "GET /people/<id>"),
    **rows(LET_IN, "GET /me", "POST /me", "GET /me/notices", "POST /me/notices"),
    **rows(LET_IN, "GET /tournaments/<id>", "GET /tournaments/<id>/live"),
    **rows(LET_IN, f"GET {PAGE}", *(f"GET {PAGE}/{x}" for x in ("frame", "stream"))),
    **rows(LET_IN, f"GET {PAGE}/styles/<int:index>.css", f"GET {PAGE}/styles/<path:name>"),
    **rows(LET_IN, "GET /games/<id>/<path:stem>.<any(avif,gif,jpeg,jpg,png,svg,webp):suffix>"),
    **rows(LET_IN, *(f"POST {PAGE}/{x}" for x in ("sit", "carry", "fork", "again", "review"))),
    **rows(LET_IN, f"POST {PAGE}/attempt"),
    **rows(LET_IN, "GET /lists/analyses", "GET /games/<id>/study", "POST /games/<id>/study"),
    **rows(LET_IN, f"GET {PAGE}/positions/<int:version>", f"POST {PAGE}/positions/<int:version>"),
    **rows(LET_IN, *(f"GET /games/<id>/{x}" for x in ("rules", "rules/<path:name>", "ratings"))),
    **rows(LET_IN, *(f"GET /games/<id>/{x}" for x in ("picture.svg", "style.css"))),
    **rows(LET_IN, *(f"GET /games/<id>/{x}" for x in ("editor", "editor/frame"))),
    **rows(LET_IN, *(f"GET /games/<id>/lessons/<int:number>{x}" for x in ("", "/frames"))),
    **rows(
        LET_IN, *(f"GET /games/<id>/{x}" for x in ("start", "new", "tournament", "puzzle", "lab"))
    ),
    **rows(
        LET_IN, *(f"POST /games/<id>/{x}" for x in ("start", "new", "tournament", "puzzle", "lab"))
    ),
    **rows(LET_IN, "GET /lab", "GET /lab/<id>", "GET /lab/<id>/games"),
    **rows(LET_IN, "GET /lab/<id>/progress", "GET /lab/<id>/report.json"),
    **rows(LET_IN, "POST /lab/<id>/games/<int:index>"),
}


class Club:
    """It is put back as it was after every request that changes it."""

    def __init__(self, redis_url, registry, is_private):
        self.site = site = Site(redis_url, registry, private=is_private)
        self.redis, self.is_private = site.service.store.redis, is_private
        self.redis.flushall()
        measure(site.app)
        people = {name: invited(site, name, name == "admin") for name in (*PEOPLE, "removed")}
        host, seat = people["host"], people["seat"]
        people["admin"].form(f"/people/{people['removed'].id}", do="remove")
        table = host.open(["human", "human", f"person:{people['member'].id}"], "focus-classic")
        self.secrets = {name: member.token for name, member in people.items()}
        self.secrets["seat's token"] = seat.post(f"tables/{table.id}/seats/0").json()["token"]
        cup = {"name": "Cup", "format": "knockout", "settings": {"ruleset": "focus-stacks"}}
        lab = host.form("/games/focus-stacks/lab", house_rule="reserves", games=2, bot="easy")
        self.ids = {
            "tables": table.id,
            "people": seat.id,
            "games": "focus-stacks",
            "tournaments": host.post("tournaments", **cup).json()["id"],
            "lab": lab.headers["location"].split("/")[-1],
        }
        self.code = issue(site.service, False)
        self.stored = self.dump()

    def dump(self):
        keys = sorted(self.redis.keys("tabletop:{[0-9]*"))
        pipeline = self.redis.pipeline()
        for key in keys:
            pipeline.dump(key)
        return dict(zip(keys, pipeline.execute(), strict=True))

    def put_back(self, now):
        pipeline = self.redis.pipeline().delete(*now)
        for key, value in self.stored.items():
            pipeline.restore(key, 0, value)
        pipeline.execute()
        self.site.service.cache.clear()
        self.stored = self.dump()

    def ask(self, route, caller, body):
        """The status, and whether anything was stored."""
        method, pattern = route.split()
        path = re.sub(r"(\w+)/<id>", lambda found: f"{found[1]}/{self.ids[found[1]]}", pattern)
        path = path.replace("<code>", self.code).replace("<ruleset>", "focus-stacks")
        path = re.sub("<.*?>", "0", path.replace("lists/<name>", "lists/open"))
        is_api, secret = path.startswith("/api/"), self.secrets.get(caller)
        if route == "POST /api/people":
            body = body | {"invitation": self.code}
        if route.endswith("/carry"):
            body = {"token": self.secrets["seat's token"]}
        sent = {"json" if is_api else "data": body} if method == "POST" else {}
        is_token = is_api or caller == "seat's token"
        header = (
            ("Authorization", f"Bearer {secret}") if is_token else ("Cookie", f"tabletop={secret}")
        )
        client = self.site.app.test_client(use_cookies=False)
        answer = client.open(path, method=method, headers=[header] if secret else [], **sent)
        answer.close()
        if is_changed := (now := self.dump()) != self.stored:
            self.put_back(now)
        return answer.status_code, is_changed

    def expected(self, route, caller):
        """Whether the caller is served, is a stranger (401), or is known but refused."""
        who, is_api = ROWS[route][0], " /api/" in route or "healthz" in route
        if isinstance(who, dict):
            who = who["private" if self.is_private else "open"]
        is_of_table = "/tables/<id>" in route
        if caller == "removed" and " /api/" in route:
            return "stranger"
        if who != ANYBODY and self.is_private and caller not in PEOPLE:
            if caller != "seat's token" or not is_of_table:
                return "stranger"
            if not is_api:
                return None  # A page asks for a cookie, and its script for either.
        return "served" if who in (ANYBODY, LET_IN) or caller in who else "refused"


@pytest.fixture(params=[False, True], ids=["open", "private"])
def club(request, redis_url, registry, tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    made = Club(redis_url, registry, request.param)
    yield made
    made.site.app.extensions["streams"].close()


@pytest.mark.slow
def test_every_route_has_a_row_and_keeps_to_it(club):
    rules = club.site.app.url_map.iter_rules()
    routes = {f"{method} {rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes ^ ROWS.keys() == set()
    wrong = []
    for route, (_, body) in ROWS.items():
        for caller in sorted(CALLERS):
            status, is_changed = club.ask(route, caller, body)
            is_right = {
                "served": status not in (401, 403),
                "stranger": status == 401,
                "refused": status in (401, 403),
                None: True,
            }[club.expected(route, caller)]
            may_write = route.startswith("POST") and status not in (401, 403)
            if not is_right or status >= 500 or (is_changed and not may_write):
                wrong.append(f"{route} as {caller}: {status}{', stored' * is_changed}")
    assert not wrong, "\n".join(wrong)
    assert club.site.http.get("/api/nowhere").status_code == (401 if club.is_private else 404)
