"""Names that cannot be seen, or that pass for another's."""

import unicodedata

import pytest

from tests.club.members import Member, game
from tests.site import refusal

INVISIBLE = ["\u200b", "\u3164", "\u2800", "\ufe0f", "\u115f\u1160", "\u0301", "\u200d \u200c"]
STACKED = ["a" + "\u0301" * 9, "a" + "\u0301\u200d" * 9, "\u0e01" + "\u0e49" * 9]
BOTS = ["Strong bot", "Str\u043eng bot", "Strong\u200b bot", "STR0NG BOT", "Mediurn bot"]


@pytest.mark.parametrize("name", [*INVISIBLE, *STACKED, *BOTS], ids=ascii)
def test_such_a_name_is_refused_at_every_way_in(site, admin, ann, name):
    table = ann.open()
    assert refusal(site.http.post("/api/people", json={"name": name})) == (422, "bad-field")
    assert refusal(table.post(None, "seats/0", name=name)) == (422, "bad-field")
    assert ann.form("/me", do="rename", name=name).status_code == 422
    assert ann.form("/games/focus-stacks/start", name=name).status_code == 422
    assert admin.form(f"/people/{ann.id}", do="rename", name=name).status_code == 422


@pytest.mark.parametrize("text", [INVISIBLE[0], *STACKED], ids=ascii)
def test_so_is_such_a_chat_line_or_title(site, ann, bob, text):
    assert refusal(game(ann, bob).post(0, "chat", text=text)) == (422, "bad-field")
    made = ann.post("tables", ruleset="focus-stacks", seats=["human"] * 2, title=text)
    assert refusal(made) == (422, "bad-field")


@pytest.mark.parametrize(
    "name",
    ["می\u200cخواهم", "👩\u200d💻", "❤\ufe0f", "Nguyễn", "Иван", "李", "မြွှို့", "שָׁלוֹם"],
    ids=ascii,
)
def test_names_of_any_script_stay_as_they_are(site, name):
    assert Member(site.http, name).get("me").json()["name"] == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Kim", "Kim\u200b"),
        ("Kim", "Ki\u200dm"),
        ("Anna", "Ann\u0430"),
        ("Anna", "\u0391nna"),
        ("Zoé", "Zoe\u0301"),
        ("Bill", "BiII"),
        ("Kim", "Kim #0000"),
    ],
    ids=ascii,
)
def test_look_alikes_are_told_apart(site, bob, name, twin):
    people = Member(site.http, name), Member(site.http, twin)
    page = bob.page(f"/tables/{game(*people).id}").text
    assert all(f" #{each.id[:4]}" in page for each in people)


def test_an_api_seat_does_not_pass_for_a_person(site, ann, bob):
    table = ann.open()
    ann.sit(table, 0), table.sit(1, "\u0410nn")
    assert f"Ann #{ann.id[:4]}" in bob.page(f"/tables/{table.id}").text
    assert " #" not in bob.page(f"/tables/{game(ann, bob).id}").text.split('"roster"')[1][:600]
