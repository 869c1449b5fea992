import re

import pytest
from playwright.sync_api import expect

from tabletop.service.callers import key_of
from tabletop.service.tables.editions import follow_edits
from tests.editions import plugins
from tests.editions.plugins import edit
from tests.hosting.helpers import tabletop
from tests.servers import PATIENCE, Server, eventually
from tests.site import Site


def test_pages_tables_and_bots_follow_edits(browser, tmp_path):
    folder = plugins.write(tmp_path / "plugins")
    edit(folder / "a_bot.py", ('"2" if', '"3" if'))
    with Server(tmp_path / "server", "--plugins-dir", folder, "--reload") as server:
        table = server.table(["bot:twoer", "human"], "adding", house_rules=["twos"])
        page, patience = browser.new_page(), {"timeout": PATIENCE * 1000}
        page.goto(eventually(lambda: re.search(r"http\S+/authoring/\w+", server.output))[0])
        page.goto(f"{server.url}/tables/{table.id}")
        edit(folder / "twos.py", ("class Other", "1 / 0\nclass Other"))
        expect(page.locator("#authoring pre")).to_contain_text("1 / 0", **patience)
        edit(folder / "twos.py", ("1 / 0\n", ""), ("Twos: ", "Deuces: "))
        expect(page.locator("main")).to_contain_text("Deuces: 0", **patience)
        eventually(lambda: table.seen()["notices"], "the bot to stop")
        edit(folder / "a_bot.py", ('"3" if', '"2" if'))
        expect(page.locator("main")).to_contain_text("Deuces: 1", **patience)
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Inspect").click()
        for text in ("Memory of twos", "Added(amount=2)", "(2, 1)"):
            expect(opened.value.locator("main")).to_contain_text(text)


@pytest.mark.parametrize(
    ("key", "link", "is_shown"),
    [("k3y", "k3y", True), ("k3y", "", False), ("k3y", "këy", False), ("", "", False)],
)
def test_secrets_and_tracebacks_are_for_the_author_alone(redis_url, tmp_path, key, link, is_shown):
    """Every request comes from this machine with no header, as through the barest proxy."""
    edit(plugins.write(tmp_path) / "adding.py", ('"total": state[0]', '"total": state[9]'))
    (tmp_path / "broken.py").write_text("raise ValueError('my password')")
    site = Site(redis_url, None, plugins_dir=str(tmp_path), reload=bool(key), author_key=key)
    table, client = site.table(ruleset="focus-icehouse"), site.app.test_client()
    assert client.get(f"/authoring/{link}").status_code == (303 if is_shown else 404)
    if not is_shown:
        client.set_cookie(f"tabletop-author-{key_of(key)[:8]}", link)
    copies = [client.post(f"{api}/tables/{table.id}/again").status_code for api in ("/api", "")]
    assert [status == 403 for status in copies] == [not is_shown] * 2 and max(copies) < 404
    inspector = client.get(f"/tables/{table.id}/inspect")
    assert inspector.status_code == (200 if is_shown else 404)
    assert (table.seen(1)["view"]["hand"][0]["name"].split("'")[0] in inspector.text) == is_shown
    front = client.get("/").text
    assert ("my password" in front, f"{tmp_path}/broken.py" in front) == (is_shown, is_shown)
    settings = {"ruleset": "adding", "seats": ["human"] * 2}
    detail = client.post("/api/tables", json=settings).json["detail"]
    assert "adding failed: view raised IndexError" in detail
    assert ("out of range') (adding.py, line" in detail) == is_shown


def test_a_table_that_is_left_behind_says_so(redis_url, tmp_path):
    site = Site(redis_url, None, plugins_dir=str(plugins.write(tmp_path)), reload=True)
    table, client = site.table(ruleset="adding", house_rules=["twos"]), site.app.test_client()
    assert "your latest edit" not in client.get(f"/tables/{table.id}").text
    edit(tmp_path / "twos.py", plugins.COUNT_ONES)
    assert "your latest edit" in client.get(f"/tables/{table.id}").text


def test_a_broken_page_loads_again_once_its_table_has_the_mended_rules(redis_url, tmp_path):
    board = plugins.write(tmp_path) / "adding.html"
    board.write_text("{{ missing }}")
    site = Site(redis_url, None, plugins_dir=str(tmp_path), reload=True)
    path = f"/tables/{site.table(ruleset='adding').id}"
    board.write_text("Mended")
    # The page hears of the edit, and loads again, before the sweeper has moved the table.
    page = site.http.get(path, headers={"Accept": "text/html"})
    stamp, url = re.search(r'data-stamp="(.*?)" data-url="(.*?)"', page.text).groups()
    assert (page.status_code, site.http.get(url).text) == (500, stamp)
    list(follow_edits(site.service))
    assert site.http.get(url).text != stamp and "Mended" in site.http.get(path).text


@pytest.mark.parametrize("actions", ["22", "229"])
def test_a_game_from_another_edition_opens_for_replay_and_names_it(redis_url, tmp_path, actions):
    site = Site(redis_url, None, plugins_dir=str(plugins.write(tmp_path)))
    table = site.table(ruleset="adding")
    for turn, action in enumerate(actions):
        table.play(turn % 2, action)
    view, export = table.seen()["view"], table.get(None, "export").content
    edit(tmp_path / "adding.py", ("int(action)", "1"))
    site.service.store.redis.flushall()
    edited = Site(redis_url, None, plugins_dir=str(tmp_path))
    for _ in range(2):
        copy = edited.imported(export, sit=False)
        shown, export = copy.seen(), copy.get(None, "export").content
        assert "another edition of adding" in shown["outcome"]["reason"]
        assert (shown["view"], shown["outcome"]["winners"]) == (view, [])
        assert "fork" not in shown["can"]


def test_reload_needs_a_folder():
    assert "give --plugins-dir" in tabletop("serve", "--reload").output
