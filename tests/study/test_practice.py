"""What the pages for lessons, puzzles and positions refuse, and what they keep back."""

import pytest

from tabletop_study.links import packed
from tests.site import refusal

AS_JSON = {"Accept": "application/json"}
WIN_IN_ONE = {"position": {"board": {"d4": [0], "e5": [1]}}}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("focus-stacks/lessons/0", "not-found"),
        ("tic-tac-toe/lessons/1", "not-found"),
        ("tic-tac-toe/editor", "not-found"),
        ("focus-stacks/lessons/1/frames?played=a1-a2", "illegal-action"),
        ("focus-stacks/lessons/1/frames?played=c3-d4&played=end", "not-now"),
        ("focus-stacks/editor/frame?edit=paint", "illegal-action"),
        ("focus-stacks/editor?position=é", "bad-field"),
        (f"focus-stacks/editor?position={packed(WIN_IN_ONE)[:-4]}", "bad-field"),
        (f"focus-stacks/editor?position={packed({'position': ' ' * 10**6})}", "bad-field"),
        (f"focus-stacks/editor?position={packed({'colour': 1})}", "bad-field"),
        (
            f"focus-stacks/editor?position={packed({'position': {'board': {'a1': [7]}}})}",
            "bad-field",
        ),
        (f"focus-classic/puzzle?position={packed({'position': {'board': {}}})}", "bad-field"),
    ],
)
def test_bad_addresses_are_refused(site, path, code):
    assert refusal(site.http.get(f"/games/{path}", headers=AS_JSON))[1] == code


def test_a_solved_lesson_says_so_and_has_no_hint(site):
    (frame,) = site.http.get("/games/focus-stacks/lessons/1/frames?played=c3-d4").json()
    assert (frame["verdict"], frame["hint"]) == ("solved", None)


def test_a_puzzle_fills_in_the_form_for_a_table(site):
    page = site.http.get(f"/games/focus-stacks/study?position={packed(WIN_IN_ONE)}").text
    assert "&#34;d4&#34;: [0], &#34;e5&#34;: [1]" in page


def test_a_link_to_a_position_tells_nothing_of_what_came_after(site):
    table = site.table(options=WIN_IN_ONE)
    version = table.seen()["version"]
    table.play(0, "d4-e5")
    link = f"/tables/{table.id}/positions/{version}"
    page, whole = (site.http.get(path).text for path in (link, f"/tables/{table.id}?at={version}"))
    told = ("holds every stack", "d4 to e5", "Seat 0")
    assert [(words in page, words in whole) for words in told] == [(False, True)] * 3
    assert "<title>Red to play" in page
    fork = site.http.post(link, data={"level": "easy"}).headers["Location"]
    shown = site.http.get(f"/api{fork}").json()
    assert (shown["status"], shown["seat"], shown["players"][1]["bot"]) == ("playing", 0, "easy")


def test_a_link_to_a_position_keeps_secrets(site):
    table = site.table(ruleset="focus-icehouse")
    link = f"/tables/{table.id}/positions/{table.seen()['version']}"
    page = site.http.get(link).text
    assert "Owl and Fox to play" in page
    assert "playing-card" not in page.replace("playing-card back", "")
    assert refusal(site.http.get(f"{link}?reveal=1", headers=AS_JSON))[1] == "secret"
    assert refusal(site.http.post(link, data={"level": "easy"}, headers=AS_JSON))[1] == "secret"


def test_a_miss_is_explained_and_the_last_lesson_leads_to_the_easy_bot(site, registry):
    def verdict(number, *played):
        path = f"/games/focus-classic/lessons/{number}/frames"
        return site.http.get(path, params={"played": played}).json()[-1]["parts"]["verdict"]

    assert "without leaving a black piece on top" in verdict(4, "c4-e4")
    assert 'name="opponent" value="bot:easy"' in verdict(6, "c4-e4", "@f6")
    for id in ("focus-stacks", "focus-classic", "focus-icehouse"):
        assert all(lesson.missed for lesson in registry.rulesets[id].lessons)
