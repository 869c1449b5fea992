"""What stands in front of a server: proxies, a path, other machines, and the size of a body."""

import io
import re
import socket
from types import SimpleNamespace

import pytest

from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.web.addresses import reachable_host
from tabletop.web.app import create_app
from tabletop.web.guards import MAX_BODY, MAX_SETTINGS_BODY
from tests.hosting.helpers import tabletop
from tests.servers import ROOT


@pytest.fixture
def app_with(redis_url, registry):
    return lambda **settings: create_app(Service(Settings(redis_url, **settings), registry))


@pytest.mark.parametrize(
    ("proxies", "schemes", "is_secure"),
    [
        (2, "https, http", True),
        (2, "https", True),
        (3, "https,http", True),
        (2, "https, http, http", False),
        (1, "https, http", False),
        (0, "https", False),
    ],
)
def test_the_outermost_proxy_says_whether_cookies_are_secure(app_with, proxies, schemes, is_secure):
    answer = (
        app_with(proxies=proxies).test_client().get("/", headers={"X-Forwarded-Proto": schemes})
    )
    assert ("; Secure" in answer.headers["Set-Cookie"]) == is_secure


def test_under_a_path_only_health_is_also_at_the_root(app_with):
    http = app_with(base_path="/games").test_client()
    for path in ("/games/", "/games/games/focus-stacks/new", "/games/healthz", "/healthz"):
        assert http.get(path).status_code == 200, path
    assert http.get("/games").location == "/games/"
    for path in ("/", "/api/rulesets", "/gamesx/"):
        answer = http.get(path)
        assert answer.status_code == 404 and "pass on the whole path" in answer.text


def test_no_template_script_or_style_links_from_the_root():
    rooted = re.compile(r"""(?:(?:href|src|action)=|(?:url|fetch|request|post)\()["'`]?/""")
    folders = (ROOT / "tabletop/web", ROOT / "plugins")
    files = [x for each in folders for x in each.rglob("*") if x.suffix in (".html", ".js", ".css")]
    assert files and [file for file in files if rooted.search(file.read_text())] == []


@pytest.mark.parametrize("path", ["/a b", "https://example.org/games", "/..", "/a?b"])
def test_a_base_path_is_only_a_path(path):
    result = tabletop("web", "--base-path", path, "--redis-url", "unix:///none")
    assert result.exit_code == 2 and "such as /games" in result.output


@pytest.fixture
def interfaces(monkeypatch):
    known = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "10.0.0.9", "wlan0": "192.168.1.7"}
    addresses = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in known.items()}
    states = {name: SimpleNamespace(isup=name != "eth1") for name in known}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)


def test_the_printed_address_is_one_that_a_friend_can_use(interfaces):
    shown = [reachable_host(host) for host in ("0.0.0.0", "127.0.0.1", "::1", "::")]
    assert shown == ["192.168.1.7", "127.0.0.1", "[::1]", "[::1]"]


@pytest.mark.parametrize(
    ("listening", "asked", "given"),
    [
        ("0.0.0.0", "http://localhost:8000/games/", "http://192.168.1.7:8000/games/"),
        ("0.0.0.0", "http://127.0.0.1/", "http://192.168.1.7/"),
        ("0.0.0.0", "https://example.org/", "https://example.org/"),
        ("127.0.0.1", "http://localhost:8000/", "http://localhost:8000/"),
    ],
)
def test_so_is_an_invitations(app_with, interfaces, listening, asked, given):
    http = app_with(host=listening).test_client()
    made = http.post("/api/tables", json={"ruleset": "focus-stacks", "seats": ["human"] * 2}).json
    assert f'"{given}tables/{made["id"]}"' in http.get(f"/tables/{made['id']}", base_url=asked).text


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "most"), [("/api/tables/x/chat", MAX_BODY), ("/api/preview", MAX_SETTINGS_BODY)]
)
def test_a_body_of_exactly_the_limit_is_read_and_one_more_byte_is_not(
    server, path, most, is_chunked
):
    def send(size):
        body = b"{}".ljust(size)
        return server.http.post(path, content=iter(io.BytesIO(body)) if is_chunked else body)

    assert send(most).json()["code"] == "bad-field"
    assert f"at most {most:,} bytes" in send(most + 1).json()["detail"]


def test_so_is_a_form(server):
    def send(size):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        body = b"seat=me&seat=human&preview=".ljust(size, b"x")
        return server.http.post("/games/focus-stacks/new", content=body, headers=headers)

    assert [send(MAX_SETTINGS_BODY + more).status_code for more in (0, 1)] == [200, 413]
