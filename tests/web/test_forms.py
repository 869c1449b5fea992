"""The forms that make a table."""

import io
import re

import pytest

from tests.web.visits import DECK, FRIENDS, confirmed, made, problem, start, submit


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
    assert (
        re.findall(r' name="(?!guest)([^"]+)"', answer.text.partition('id="problem"')[0])[-1]
        == beside
    )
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
