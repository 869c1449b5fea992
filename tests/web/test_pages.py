"""The pages without a browser: forms, cookies, files, frames and refusals."""

import html
import io
import json
import re

import msgspec
import pytest
from attrs import evolve

from tabletop.rules.registry import Registry
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.service.tables import advice, estimates
from tabletop.service.tables.advice import Review
from tabletop.tables.commits import encode
from tabletop.tables.picture import SeenAction, SeenTable
from tabletop.tables.review import Assessment, Mistake
from tabletop.web.app import create_app
from tabletop.web.pages import words
from tabletop.web.pages.manual import read_manual
from tabletop.web.streams import EVENT_PING
from tests.servers import ROOT

DECK = "30 Forest\n30 Lim-Dûl's Pet {red summon}\n"
AS_JSON = {"Accept": "application/json"}
FRAME = re.compile(rb"event: frame\n.*\ndata: (.*)")
FRIENDS = {"seat": ["me", "human"]}


@pytest.fixture(scope="module")
def app(redis_url):
    registry = Registry.load(ROOT / "tests/web/browser/plugins")
    return create_app(Service(Settings(redis_url, rate_limits=False), registry))


@pytest.fixture
def ann(app):
    return app.test_client()


@pytest.fixture
def bob(app):
    return app.test_client()


def submit(client, ruleset, fields=()):
    data = {**FRIENDS, **dict(fields)}
    return client.post(f"/games/{ruleset}/new", data=data, content_type="multipart/form-data")


def made(client, answer):
    assert answer.status_code == 303, answer.text
    return client.get(f"/api{answer.location}").json


def problem(answer):
    return html.unescape(re.search(r'id="problem"[^>]*>(.*?)</p>', answer.text, re.S)[1])


def confirmed(answer):
    """The deck fields as a browser would send them back from a preview."""
    pasted = re.search(r'name="option.deck.own"[^>]*>\n(.*?)</textarea>', answer.text, re.S)[1]
    return {
        "option.deck.own": html.unescape(pasted).replace("\n", "\r\n"),
        "previewed": re.search(r'name="previewed" value="(\w*)"', answer.text)[1],
    }


def start(ann, bob, ruleset, fields=()):
    path = submit(ann, ruleset, fields).location
    assert bob.post(f"{path}/sit", data={"seat": 1}).json == {"url": path}
    return path


def play(client, path, action):
    version = client.get(f"/api{path}").json["version"]
    answer = client.post(f"/api{path}/actions", json={"action": action, "version": version})
    return answer.json["version"]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_private_lasting_and_secure_when_the_request_is(ann, scheme):
    ann.get("/", base_url=f"{scheme}://localhost")
    cookie = ann.get_cookie("tabletop")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", scheme == "https")
    assert cookie.max_age > 365 * 86_400
    ann.get("/", base_url=f"{scheme}://localhost")
    assert ann.get_cookie("tabletop").value == cookie.value


def test_a_quick_start_seats_the_visitor_and_remembers_the_name(ann):
    table = made(ann, ann.post("/games/countdown/start", data={"name": ' Zoë; "Z" '}))
    assert (table["seat"], table["host"], table["players"][0]["name"]) == (0, True, 'Zoë; "Z"')
    assert 'value="Zoë; &#34;Z&#34;"' in ann.get("/games/countdown/new").text


def test_a_bad_name_stays_in_its_field(ann):
    answer = ann.post("/games/countdown/start", data={"name": "n" * 41})
    assert (answer.status_code, problem(answer)) == (422, "The name is longer than 40 characters.")
    assert "n" * 41 in answer.text


def test_every_kind_of_option_reaches_the_table(ann):
    typed = {"stones": "9", "pace": '"fast"', "mood": '"wild"', "stake": "2", "motto": " a "}
    fields = {f"option.{name}": text for name, text in {**typed, "lucky": "[7]"}.items()}
    assert made(ann, submit(ann, "countdown", fields))["options"] == {
        "stones": 9,
        "pace": "fast",
        "mood": "wild",
        "stake": 2.0,
        "motto": " a ",
        "loud": False,
        "lucky": [7],
    }
    form = ann.get("/games/countdown/new").text
    assert re.search(r'<select id="option.mood".*?value="&#34;wild&#34;">wild<', form, re.S)
    assert re.search(r'name="option.loud"[^>]* checked', form)


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ({}, None),
        ({"clock": "5+3"}, {"seconds": 300, "increment": 3}),
        ({"clock": "increment", "minutes": "1.5"}, {"seconds": 90, "increment": 0}),
        ({"clock": "per-move", "per_move": "14", "unit": "days"}, {"per_move_seconds": 1_209_600}),
    ],
)
def test_clocks(ann, fields, clock):
    shown = made(ann, submit(ann, "countdown", fields))["clock"]
    assert shown == clock or {**clock, "starts": "first-move"}.items() <= shown.items()


@pytest.mark.parametrize(
    ("fields", "beside", "why"),
    [
        ({"option.stones": "0"}, "option.stones", "at least 1"),
        ({"option.stones": "nan"}, "option.stones", "Stones must be a number"),
        ({"option.stones": "1.5"}, "option.stones", "stones"),
        ({"option.lucky": "[1,"}, "option.lucky", "Lucky must be written as JSON"),
        ({"option.lucky": "[" * 5000}, "option.lucky", "nested"),
        ({"seat": ["me", "me"]}, "seat", "only one seat"),
        ({"seat": ["me", "bot:genius"]}, "seat", "No bot called genius"),
        ({"house_rule": ["hurry", "dawdle"]}, "house_rule", "dawdle cannot be played with hurry"),
        ({"clock": "per-move", "per_move": "15", "unit": "days"}, "unit", "at most 14 days"),
        ({"clock": "per-move", "per_move": "999", "unit": "hours"}, "unit", "at most 336 hours"),
        ({"clock": "increment", "minutes": "99999"}, "unit", "at most 20,160 minutes"),
        ({"clock": "increment", "minutes": "0.001"}, "unit", "too short: 0.001 minutes"),
        ({"clock": "increment", "minutes": "0"}, "unit", "Minutes each must be more than 0"),
        ({"clock": "increment", "minutes": "1", "increment": "-1"}, "unit", "less than 0"),
        ({"clock": "increment", "minutes": "1e999"}, "unit", "must be a number"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(ann, fields, beside, why):
    answer = submit(ann, "countdown", {"option.motto": "kept <b>", **fields})
    assert answer.status_code == 422
    assert why in problem(answer)
    assert re.findall(r' name="([^"]+)"', answer.text.partition('id="problem"')[0])[-1] == beside
    assert 'value="kept &lt;b&gt;"' in answer.text
    assert "You have no game" in ann.get("/lists/mine").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_previewed_once_and_then_played(ann, encoding):
    upload = io.BytesIO(DECK.replace("\n", "\r\n").encode(encoding)), "deck.txt"
    again = confirmed(submit(ann, "focus-icehouse", {"option.deck.own": upload}))
    assert again["option.deck.own"] == DECK.replace("\n", "\r\n")
    edited = submit(ann, "focus-icehouse", {**again, "option.deck.own": f"{DECK}1 Island"})
    assert 'id="preview"' in edited.text
    assert made(ann, submit(ann, "focus-icehouse", again))["view"]["deck_size"] == 60


def test_a_bad_list_gets_all_its_lines_and_stays_in_the_form(ann):
    answer = submit(ann, "focus-icehouse", {"option.deck.own": "\n4 Nonesuch\n9 Forest\n1 <Imp>"})
    assert re.findall(r"Line \d", problem(answer)) == ["Line 2", "Line 4"]
    assert ">\n\n4 Nonesuch\n9 Forest\n1 &lt;Imp&gt;</textarea>" in answer.text


def test_a_list_of_a_megabyte_passes_and_more_is_refused(ann):
    full = (DECK + ("//" + "x" * 97 + "\n") * 10_000).encode()[:1_000_000].decode()
    preview = submit(ann, "focus-icehouse", {"option.deck.own": full.replace("\n", "\r\n")})
    assert submit(ann, "focus-icehouse", confirmed(preview)).status_code == 303
    assert "1 MB" in problem(submit(ann, "focus-icehouse", {"option.deck.own": f"{full}x"}))
    assert "too much" in problem(submit(ann, "focus-icehouse", {"option.deck.own": full * 5}))


def test_a_bad_import_says_which_line(ann):
    answer = ann.post("/import", data={"file": (io.BytesIO(b"hello"), "game.jsonl")})
    assert (answer.status_code, problem(answer)[:7]) == (422, "Line 1:")
    assert "Choose the file" in problem(ann.post("/import"))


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


def test_a_stream_leads_up_to_the_present_step_by_step(ann, bob):
    path = start(ann, bob, "countdown", {"option.stones": "9"})
    first, *later = [play(client, path, "1") for client in (ann, bob, ann, bob)]
    with ann.get(f"{path}/stream?after={first}") as stream:
        frames = [json.loads(x) for x in FRAME.findall(next(stream.response))]
    assert [frame["version"] for frame in frames] == later
    assert [frame["entries"][-1]["version"] for frame in frames] == later
    assert [bool(frame["legal"]) for frame in frames] == [False, False, True]
    assert ann.get(f"{path}/frame?after={later[-1]}").json is None


def test_a_frame_after_an_undo_corrects_the_lines_already_sent(ann, bob):
    path = start(ann, bob, "countdown", {"option.stones": "9", "takebacks": "on"})
    undone = [play(ann, path, "1"), play(bob, path, "2")]
    offered = ann.post(f"/api{path}/undo", json={"version": undone[-1]}).json["version"]
    bob.post(f"/api{path}/offer", json={"accept": True, "version": offered})
    entries = ann.get(f"{path}/frame?after={offered}").json["entries"]
    assert [entry["version"] for entry in entries if entry["undone"]] == undone


def test_no_page_shows_a_spectator_a_card_in_a_hand(app, ann, bob):
    deck = {"option.deck.own": "30 Zanzibar {green land}\n30 Zeppelin {red summon}"}
    path = start(ann, bob, "focus-icehouse", confirmed(submit(ann, "focus-icehouse", deck)))
    dealt, spectator = ann.get(f"/api{path}").json["version"], app.test_client()
    for address in (path, f"{path}/frame", f"{path}/frame?at={dealt}"):
        assert re.search("Zanzibar|Zeppelin", ann.get(address).text)
        assert not re.search("Zanzibar|Zeppelin", spectator.get(address).text)
    assert ann.get(f"{path}?reveal=1").status_code == 403
    assert ann.get(f"{path}/frame?at={dealt}&reveal=1").status_code == 403


def test_a_wrong_private_link_gives_no_seat(ann, bob):
    path = submit(ann, "countdown").location
    for token in ("", "guess"):
        assert bob.post(f"{path}/carry", data={"token": token}).status_code == 401
    assert bob.get(f"/api{path}").json["seat"] is None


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


@pytest.mark.parametrize("ruleset", ["focus-stacks", "focus-classic", "focus-icehouse"])
def test_a_rules_page_serves_its_pictures_and_no_other_file(ann, ruleset):
    base = f"/games/{ruleset}"
    pictures = re.findall(r'<img src="(rules/.*?)"', ann.get(f"{base}/rules").text)
    assert pictures
    for name in (*pictures, "picture.svg"):
        with ann.get(f"{base}/{name}") as picture:
            assert picture.mimetype == "image/svg+xml"
    for name in (f"{ruleset}.md", "../__init__.py", "%2e%2e/__init__.py"):
        assert ann.get(f"{base}/rules/{name}").status_code == 404


def test_a_game_with_no_manual_still_has_a_rules_page(ann):
    page = ann.get("/games/countdown/rules").text
    assert "Whoever takes the last wins." in page
    assert "Be slow." in page


def test_a_manual_has_no_raw_html_and_no_inline_style(tmp_path):
    path = tmp_path / "rules.md"
    path.write_text("# T\n<script>x</script>\n\n| a |\n|--:|\n| 1 |\n\n![](./a.svg) ![](b.py)")
    manual = read_manual(path)
    assert "&lt;script&gt;" in manual.html
    assert '<td class="align-right">' in manual.html
    assert manual.pictures == {"a.svg"}


def test_static_files_are_kept_only_under_their_own_stamp(ann):
    front = ann.get("/")
    assert front.cache_control.no_store
    with ann.get(re.search(r"/static/\w+/css/site.css", front.text)[0]) as current:
        assert current.cache_control.max_age > 30 * 86_400
    with ann.get("/static/older/css/site.css") as other:
        assert other.cache_control.no_cache


def test_clocks_in_words():
    assert words.clock({"seconds": 90, "increment": 1}) == "90 seconds + 1 second a turn"
    assert words.clock({"per_move_seconds": 172_800, "increment": 0}) == "2 days a move"


def test_players_who_share_a_name_go_by_their_seats(ann):
    path = submit(ann, "focus-classic", {"seat": ["me", "bot:easy", "bot:easy"]}).location
    table = msgspec.convert(ann.get(f"/api{path}").json, SeenTable)
    assert [words.player(table, seat) for seat in range(3)] == ["Guest 1", "Black", "Gold"]


@pytest.mark.parametrize(("ruleset", "theirs"), [("focus-icehouse", []), ("focus-stacks", ["x"])])
def test_a_review_marks_no_rivals_card_in_my_hand(ann, bob, monkeypatch, ruleset, theirs):
    better = (SeenAction("x", "X", ("x",)),)
    found = Review(True, 1, 1, [], [Mistake(seat, 3, 4, 0.2, "Y", better) for seat in (0, 1)])
    monkeypatch.setattr("tabletop.service.tables.advice.review", lambda *_: found)
    marked = ann.post(f"{start(ann, bob, ruleset)}/review").json["mistakes"]
    assert [mistake["better"][0]["picks"] for mistake in marked] == [["x"], theirs]


def test_one_of_three_who_resigns_is_told_of_the_bot_and_offered_a_new_game(ann):
    path = submit(ann, "focus-classic", {"seat": ["me", "bot:easy", "bot:easy"]}).location
    before = ann.get(f"{path}/frame").json
    assert "leave your seat to a bot" in before["parts"]["controls"]
    assert "New game" not in before["parts"]["controls"]
    ann.post(f"/api{path}/resign", json={"version": before["version"]})
    after = ann.get(f"{path}/frame").json
    assert after["status"] == "playing"
    assert "New game" in after["parts"]["controls"]


def test_a_stream_sends_only_the_parts_that_changed_and_pings_with_an_event(ann, bob, monkeypatch):
    monkeypatch.setattr("tabletop.web.pages.table.EVENT_PING", evolve(EVENT_PING, seconds=0.01))
    path = start(ann, bob, "countdown")
    with ann.get(f"{path}/stream") as stream:
        assert b'"board"' in next(stream.response)
        assert next(stream.response) == b"event: ping\ndata:\n\n"
        bob.post(f"/api{path}/chat", json={"text": "Hello"})
        sent = next(each for each in stream.response if each.startswith(b"event: frame"))
    assert list(json.loads(sent.partition(b"data: ")[2])["parts"]) == ["chat"]


@pytest.mark.parametrize("form", ["/games/countdown/start", "/games/countdown/new", "/import"])
def test_a_form_sent_twice_makes_one_table(ann, bob, form):
    export = ann.get(f"/api{start(ann, bob, 'countdown')}/export").data

    def send(key, name):
        file = io.BytesIO(export), "game.jsonl"
        return ann.post(form, data={**FRIENDS, "key": key, "name": name, "file": file}).location

    assert send("a", "Ann") == send("a", "Ann")
    assert len({send("a", "Ann"), send("b", "Ann"), send("a", "Annie")}) == 3


def test_the_address_of_a_form_leads_back_to_the_form(ann):
    assert ann.get("/import").location == "/#import"
    assert ann.get("/games/countdown/start").location == "/"


def test_the_form_names_the_seats_as_the_game_does(ann):
    def names(ruleset):
        return re.findall(r'id="seat-name-\d">(.*?)<', ann.get(f"/games/{ruleset}/new").text)

    assert names("focus-classic") == ["Red", "Black", "Gold", "Blue"]
    assert names("countdown") == []


def test_a_guest_sees_the_deck_before_sitting_down(ann, bob):
    usual = bob.get(submit(ann, "focus-icehouse").location).text
    assert "Deck: Five colours" in usual
    pasted = confirmed(submit(ann, "focus-icehouse", {"option.deck.own": DECK}))
    assert "<li>30 Forest</li>" in bob.get(submit(ann, "focus-icehouse", pasted).location).text


@pytest.mark.parametrize(
    ("host", "travels"),
    [("192.0.2.7:8000", True), ("games.example", True), ("127.0.0.1", False), ("[::1]", False)],
)
def test_a_link_that_another_device_can_follow_has_a_qr_code(ann, host, travels):
    site = {"base_url": f"http://{host}"}
    path = ann.post("/games/countdown/start", **site).location
    for text in (ann.get(path, **site).text, ann.post(f"{path}/private-link", **site).json["html"]):
        assert f'value="http://{host}{path}' in text
        assert ('class="qr-code"' in text, "only on this computer" in text) == (
            travels,
            not travels,
        )


def test_an_attempt_is_judged_only_where_the_review_knows_a_better_move(app, ann, bob):
    path = start(ann, bob, "focus-stacks", {"option.position": '{"board":{"d4":[0],"e5":[1]}}'})
    at = ann.get(f"/api{path}").json["version"]

    def attempt(*actions):
        return ann.post(f"{path}/attempt", data={"at": at, "action": [*actions]}, headers=AS_JSON)

    play(ann, path, "d4-e4")
    known = Assessment((0.9, 0.1), (SeenAction("d4-e5", "", ()),))
    redis, id = app.extensions["service"].queues.redis, path.rpartition("/")[2]
    redis.hset(advice.review_key(id), at, encode(known))
    assert attempt().json["field"] == "at"
    play(bob, path, "e5-e4")
    assert attempt("a1-a2").json["code"] == "illegal-action"
    assert "turn is over" in attempt("d4-d5", "e5-d5").json["detail"]
    assert attempt("d4-c3").json["verdict"] == "thinking"
    for chances, verdict in (((0.85, 0.15), "good"), ((0.7, 0.3), "worse"), (None, "unclear")):
        found = estimates.Estimate(True, (), chances)
        redis.set(estimates.estimate_key(id, at, ["d4-c3"]), encode(found))
        assert attempt("d4-c3").json["verdict"] == verdict
