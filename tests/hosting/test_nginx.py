"""A server behind real nginx, set up with the block in docs/private-club.md."""

import os
import re
import shutil
import ssl
import subprocess

import httpx
import pytest

from tabletop.service.rates import NEW_TABLES
from tabletop.tables.limits import MAX_EXPORT_BYTES
from tests.hosting.helpers import client, free_ports, is_healthy, play_a_turn, port_of, stream
from tests.servers import ROOT, Server, Table, eventually

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


def configuration(folder, port, upstream, base_path):
    """The documented block, with only its paths, its ports and its certificate's folder changed."""
    manual = (ROOT / "docs/private-club.md").read_text()
    [block] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    for documented, ours in {
        "location = /metrics": f"location = {base_path}/metrics",
        "location / ": f"location {base_path}/ ",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "/etc/ssl/tabletop": str(folder),
    }.items():
        assert documented in block
        block = block.replace(documented, ours)
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    process = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    return f"{process} http {{ access_log off; {paths} {block} }}"


@pytest.fixture(scope="module", params=["", "/games"])
def base_path(request):
    return request.param


@pytest.fixture(scope="module")
def server(tmp_path_factory, base_path):
    flags = ("--proxies", 1, "--rate-limits", "on", "--workers", 0, "--base-path", base_path)
    with Server(tmp_path_factory.mktemp("server"), *flags) as running:
        yield running


@pytest.fixture(scope="module")
def trust(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
    return folder, ssl.create_default_context(cafile=folder / "fullchain.pem")


@pytest.fixture(scope="module")
def https(server, trust, base_path):
    (folder, context), [port] = trust, free_ports(1)
    (folder / "nginx.conf").write_text(configuration(folder, port, port_of(server), base_path))
    with (
        subprocess.Popen([NGINX, "-p", folder, "-c", folder / "nginx.conf"]) as nginx,
        client(f"https://127.0.0.1:{port}{base_path}", verify=context) as http,
    ):
        try:
            eventually(lambda: nginx.poll() is not None or is_healthy(http), "nginx")
            assert nginx.poll() is None
            yield http
        finally:
            nginx.kill()


def test_a_move_comes_through_a_stream_that_stays_open(https):
    table = Table.create(https)
    with stream(table, 1) as heard:
        played = play_a_turn(table, 0)
        assert next(shown for shown in heard if shown["legal"])["view"] == played["view"]


def test_limits_count_the_visitors_address_and_not_one_that_they_claim(https, trust):
    def preview(http, claimed):
        body = {"ruleset": "focus-stacks", "seats": ["human", "human"]}
        return http.post("/api/preview", json=body, headers={"X-Forwarded-For": claimed})

    transport = httpx.HTTPTransport(verify=trust[1], local_address="127.0.0.2")
    with client(https.base_url, transport=transport) as neighbour:
        # A new minute may start the count again.
        claims = (f"192.0.2.{n % 256}" for n in range(3 * NEW_TABLES.amount))
        assert any(preview(neighbour, claimed).status_code == 429 for claimed in claims)
    assert preview(https, "127.0.0.2").status_code == 200


def test_cookies_are_secure_over_tls_and_the_sites_own_forms_are_accepted(https, server):
    origin = {"Origin": f"https://{https.base_url.netloc.decode()}"}
    path = f"/tables/{Table.create(https, sit=False).id}"
    answer = https.post(f"{path}/sit", data={"seat": 0, "name": "Ann"}, headers=origin)
    assert not answer.is_error, answer.text
    cookies = answer.headers.get_list("Set-Cookie")
    assert cookies
    assert all("; Secure; HttpOnly" in cookie for cookie in cookies)
    assert "Secure" not in server.http.get(path).headers["Set-Cookie"]


def test_the_largest_file_gets_through_by_api_and_by_form(https):
    table = Table.create(https)
    game = table.get(None, "export").content.ljust(MAX_EXPORT_BYTES)
    assert https.post("/api/tables/import", content=game).status_code == 201
    assert https.post("/api/tables/import", content=game + b" ").status_code == 413
    assert https.post("/import", files={"file": game}).status_code == 303


def test_metrics_stay_private(https, server):
    assert "tabletop_moves_total" in server.http.get("/metrics").text
    for path in ("/metrics", "/metrics?x", "/%6detrics", "/.//metrics"):
        assert https.get(path).status_code == 404


def test_a_browser_plays_and_never_leaves_the_sites_path(https, browser):
    root, asked = str(https.base_url), []
    page = browser.new_page(ignore_https_errors=True)
    page.on("response", lambda answer: asked.append((answer.url, answer.status)))
    table = Table.create(https, sit=False)
    table.sit(1)
    page.goto(f"{root.rstrip('/')}/tables/{table.id}")
    page.get_by_role("button", name="Sit down as Red").click()
    page.get_by_text("Pick a stack").wait_for()
    for square in ("e2", "e3"):
        page.click(f'[data-pick="{square}"]')
    table.await_turn(1)
    table.play(1, "e7-e6")
    page.wait_for_selector('[data-pick="e6"].occupied')
    page.click(".brand")
    page.click(f'a[href$="{table.id}"]')
    page.wait_for_selector("#board")
    assert [each for each in asked if not each[0].startswith(root) or each[1] >= 400] == []
    assert {cookie["path"] for cookie in page.context.cookies()} == {
        https.base_url.path.rstrip("/") or "/"
    }
    page.close()
