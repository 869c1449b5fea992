"""What a stranger's extension can do, and what leaving one out does."""

import re

import pytest

from tabletop.rules.registry import Registry
from tabletop.service.access import require_guards
from tabletop.service.tables.seeds import import_examples
from tabletop.storage.connection import StorageError
from tests.club.members import Browser, Cup, Member, end, new_browser, under_way
from tests.hosting.helpers import tabletop
from tests.servers import ROOT, Server, eventually
from tests.site import Site, run_reactions

BUILT_IN = ("club", "ratings", "tournaments", "study", "lab")
GUIDE = re.findall(r"```python\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
GUARD = """
from tabletop import hookimpl

@hookimpl
def tabletop_authorize(verb):
    return None
"""


@pytest.fixture
def empty(site):
    site.service.store.redis.flushall()
    return site.service.store.url


def site_with(url, folder, *sources, **settings):
    for number, source in enumerate(sources):
        (folder / f"plugin_{number}.py").write_text(source)
    site = Site(url, Registry.load(folder), **settings)
    assert [each.error for each in site.service.extensions.plugins if each.error] == []
    return site


def test_an_operation_may_have_the_name_of_another(empty, tmp_path):
    source = """
from tabletop import hookimpl
from tabletop.extend import Api

api = Api("mine", __name__)

@api.operation("POST /api/shout", "Shout")
def chat(service, caller, loudness: int) -> dict[str, int]:
    "Shout."
    return {}

@hookimpl
def tabletop_routes():
    return [api]
"""
    described = site_with(empty, tmp_path, source).http.get("/api/openapi.json").json()

    def fields(path):
        body = described["paths"][path]["post"]["requestBody"]["content"]["application/json"]
        name = body["schema"]["$ref"].rpartition("/")[2]
        return list(described["components"]["schemas"][name]["properties"])

    assert fields("/api/shout") == ["loudness"]
    assert "text" in fields("/api/tables/{id}/chat")


def test_the_guides_extensions_work(empty, tmp_path, capsys):
    site = site_with(empty, tmp_path, *GUIDE)
    run_reactions(site.service)
    site.table().do(0, "resign")
    run_reactions(site.service)
    assert "Seat 1 wins." in capsys.readouterr().out
    assert 'href="/guest-book"' in site.http.get("/").text
    site.http.post("/guest-book", data={"text": "<b>Hello"})
    assert "&lt;b&gt;Hello" in site.http.get("/guest-book").text
    assert tabletop("backup", tmp_path / "backup", "--redis-url", empty).exit_code == 0
    site.service.store.redis.flushall()
    assert tabletop("restore", tmp_path / "backup", "--redis-url", empty).exit_code == 0
    assert "&lt;b&gt;Hello" in site_with(empty, tmp_path).http.get("/guest-book").text


def test_an_extensions_page_is_for_members_unless_it_is_public(empty, tmp_path):
    opened = GUIDE[0].replace("def results", "@public\ndef results").replace("/results", "/open")
    opened = opened.replace("import Reaction", "import Reaction, public").replace('"results', '"o')
    site = site_with(empty, tmp_path, GUIDE[0], opened.replace('"announce"', '"o"'), private=True)
    assert [site.http.get(path).status_code for path in ("/results", "/open")] == [401, 200]


def test_with_every_extension_out_a_visitor_plays_undoes_replays_and_exports(empty, registry):
    site = Site(empty, registry, without=BUILT_IN)
    ann, bob = new_browser(site), new_browser(site)
    path = ann.post("/games/focus-stacks/start", data={"opponent": "human"}).url.path
    bob.post(f"{path}/sit", data={"seat": 1, "name": "Bob"}).raise_for_status()

    def do(browser, route, **body):
        version = browser.get(f"/api{path}").json()["version"]
        answer = browser.post(f"/api{path}/{route}", json={"version": version, **body})
        return answer.raise_for_status().json()

    do(ann, "actions", action="e2-e3")
    do(ann, "undo")
    assert do(bob, "offer", accept=True)["to_act"] == [0]
    do(ann, "resign")
    assert bob.get(f"{path}?at=3").is_success
    assert "Bob" in ann.get(f"/api{path}/export").raise_for_status().text
    pages = [ann.get(each).text for each in ("/", path, "/games/focus-stacks/new")]
    links = {link for page in pages for link in re.findall(r'(?:href|src)="(/[^"#]*)', page)}
    assert [link for link in links if not ann.get(link).is_success] == []
    gone = ("/me", "/api/me", "/lab", "/games/focus-stacks/ratings", "/lists/analyses")
    assert {ann.get(each).status_code for each in gone} == {404}


def test_work_waits_for_an_extension_that_is_out_also_through_a_backup(empty, registry, tmp_path):
    site = Site(empty, registry)
    run_reactions(site.service)
    ann, bob, cup = Member(site.http, "Ann"), Member(site.http, "Bob"), Cup(site, 2)
    rated, game = under_way(site, ann, bob, rated=True), cup.start()["tables"][0]
    bare = Site(empty, registry, without=BUILT_IN)
    end(bare, rated, (0,))
    rated.id = game
    end(bare, rated, (0,))
    assert tabletop("backup", tmp_path / "backup", "--redis-url", empty).exit_code == 0
    site.service.store.redis.flushall()
    assert tabletop("restore", tmp_path / "backup", "--redis-url", empty).exit_code == 0
    cup.site = back = Site(empty, registry)
    ann.http = cup.organiser.http = back.http
    assert cup.seen()["status"] == "finished"
    assert ann.rating()["games"] == 1


def test_a_removed_device_stays_out_without_the_club(empty, registry):
    site = Site(empty, registry)
    first, second = Browser(site, "Ann"), Browser(site, "Phone")
    second.become(first)
    table = first.open()
    first.sit(table, 0)
    second.remove(first)
    site.sweep()
    bare = Site(empty, registry, without=BUILT_IN).http
    assert (
        bare.get(table.path, headers={"Cookie": f"tabletop={first.token}"}).json()["seat"] is None
    )


def test_access_fails_closed(empty, tmp_path):
    require_guards(site_with(empty, tmp_path, GUARD).service)
    (tmp_path / "plugin_0.py").write_text(GUARD + "oops")
    with pytest.raises(StorageError, match="plugin_0 decides who gets in, and it did not load"):
        require_guards(Site(empty, Registry.load(tmp_path)).service)
    (tmp_path / "plugin_0.py").unlink()
    with pytest.raises(StorageError, match="plugin_0 decides who gets in, and it is not installed"):
        require_guards(Site(empty, Registry.load(tmp_path)).service)
    without = ("plugin_0", *BUILT_IN)
    require_guards(Site(empty, Registry.load(tmp_path), without=without).service)
    with pytest.raises(StorageError, match="This store is private"):
        require_guards(Site(empty, Registry.load(tmp_path), private=True, without=without).service)


def test_a_stuck_or_failing_extension_holds_up_no_move(tmp_path):
    (tmp_path / "bad.py").write_text("""
import time
from tabletop import hookimpl
from tabletop.extend import Reaction, Slot

@hookimpl
def tabletop_reactions():
    stuck = Reaction("stuck", "turn", lambda table: print("STUCK", flush=True) or time.sleep(600))
    return [stuck, Reaction("failing", "turn", lambda table: 1 / 0)]

@hookimpl
def tabletop_page_slots():
    return [Slot("head", lambda values: 1 / 0)]
""")
    with Server(tmp_path / "server", "--plugins-dir", tmp_path) as server:
        table = server.table(("human", "bot:random"))
        eventually(lambda: "STUCK" in server.output and "failing failed" in server.output)
        for _ in range(3):
            table.play(0, table.await_turn(0)["legal"][0]["action"])
        assert server.http.get(f"/tables/{table.id}").is_success
        timed = server.table(clock={"per_move_seconds": 1, "starts": "seated"})
        eventually(lambda: timed.seen()["status"] == "finished", "the clock")


def test_a_reaction_does_not_hear_of_an_imported_game_s_past(empty, tmp_path, capsys):
    source = """
from tabletop import hookimpl
from tabletop.extend import Reaction

@hookimpl
def tabletop_reactions():
    for on in ("started", "turn", "ended"):
        yield Reaction(on, on, lambda table, on=on: print(on))
"""
    site = site_with(empty, tmp_path, source)

    def heard():
        run_reactions(site.service)
        return sorted(capsys.readouterr().out.split())

    heard()
    import_examples(site.service)
    assert site.http.get("/api/tables").json()["tables"]
    assert heard() == []
    table = site.table()
    unfinished = table.get(0, "export").content
    table.do(0, "resign")
    assert heard() == ["ended", "started", "turn"]
    site.imported(table.get(0, "export").content, sit=False)
    assert heard() == []
    site.imported(unfinished)
    assert heard() == ["started", "turn"]
