"""What the pages share: the cookie, lists of tables, refusals and static files."""

import re

import pytest

from tests.web.visits import submit


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_private_lasting_and_secure_when_the_request_is(ann, scheme):
    name = ann.get("/", base_url=f"{scheme}://localhost").headers["Set-Cookie"].partition("=")[0]
    cookie = ann.get_cookie(name)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", scheme == "https")
    assert cookie.max_age > 365 * 86_400
    ann.get("/", base_url=f"{scheme}://localhost")
    assert ann.get_cookie(name).value == cookie.value


def test_lists_are_paged_and_show_only_what_is_public_or_mine(ann, bob):
    mine = [submit(ann, "countdown").location for _ in range(27)]
    public = submit(bob, "countdown", {"public": "on"}).location
    assert not any(path in bob.get("/").text for path in mine)
    assert public in ann.get("/lists/open").text

    listed, page = [], ann.get("/").text.partition('class="games"')[0]
    while True:
        listed += re.findall(r'href="(/tables/\w+)"', page)
        if not (older := re.search(r'class="older" href="(.*?)"', page)):
            break
        page = ann.get(older[1]).text
    assert sorted(listed) == sorted(mine)


def test_refusals_are_pages_for_people_and_json_for_programs(ann):
    path = submit(ann, "countdown").location
    for address, status, why in [
        ("/games/chess/rules", 404, "no game called chess"),
        ("/lists/all", 404, "nothing at this address"),
        (f"{path}?at=99", 422, "The versions run from 0"),
        (f"{path}?at=<b>", 422, "not “&lt;b&gt;”"),
    ]:
        page = ann.get(address)
        assert (page.status_code, page.mimetype, why in page.text) == (status, "text/html", True)
    assert ann.get("/api/nothing").json["code"] == "not-found"
    assert ann.get("/nothing", headers={"Accept": "application/json"}).json["code"] == "not-found"


def test_static_files_are_kept_only_under_their_own_stamp(ann):
    front = ann.get("/")
    assert front.cache_control.no_store
    with ann.get(re.search(r"/static/\w+/css/site.css", front.text)[0]) as current:
        assert current.cache_control.max_age > 30 * 86_400
    with ann.get("/static/older/css/site.css") as other:
        assert other.cache_control.no_cache
