"""A server without study."""

import re

from tests.site import Site
from tests.tables.test_analyses import analysis, vary

OF_STUDY = re.compile(r"/study|/lessons/|/editor|Analyse|Review|Share this|opinion|My analyses")


def test_no_link_button_or_route_is_left(site, redis_url, registry):
    table = site.table()
    table.play(0, "e1-e2")
    table.do(0, "resign")
    bare = Site(redis_url, registry, without=("study",))
    for path in (
        "/",
        "/games/focus-stacks/new",
        "/games/focus-stacks/rules",
        f"/tables/{table.id}",
    ):
        assert OF_STUDY.search(site.http.get(path).text)
        assert OF_STUDY.findall(bare.http.get(path).raise_for_status().text) == []
    routes = " ".join(rule.rule for rule in bare.app.url_map.iter_rules())
    assert re.findall("analys|lesson|editor|puzzle|position|/review|estimate|variat", routes) == []


def test_a_stored_analysis_opens_for_reading(site, redis_url, registry):
    made = analysis(site)
    at = vary(made, made.seen()["version"], "e1-e2")
    made.post("host", "comments", at=at, text="A quiet start").raise_for_status()
    assert made.seen("host")["legal"]
    made.http = Site(redis_url, registry, without=("study",)).http
    assert made.seen("host")["legal"] == []
    page = made.http.get(f"/tables/{made.id}").text
    assert "A quiet start" in page and "You are reading an analysis." in page
    assert OF_STUDY.findall(page) == []
