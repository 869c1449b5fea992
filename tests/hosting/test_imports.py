"""A file that claims older rules may say anything."""

import copy
import random

import pytest

from tabletop.service.tables import drafts
from tests.servers import ROOT
from tests.site import refusal
from tests.tables.test_copies import sealed, unsealed

GAMES = ["focus-stacks", "focus-classic", "focus-icehouse"]


@pytest.fixture(autouse=True)
def corrected(registry, monkeypatch):
    """The installed games are a version ahead of their files."""
    for ruleset in GAMES:
        monkeypatch.setattr(registry.rulesets[ruleset], "version", 2)


def older(ruleset):
    return unsealed((ROOT / f"seeds/{ruleset}.jsonl").read_text())


def send(site, lines):
    return site.http.post("/api/tables/import", content=sealed(lines))


def plays(lines):
    return [line for line in lines if "action" in line]


def repeating(events, times):
    """A checkerboard game in which one made-up commit comes again and again."""
    lines = older("focus-stacks")
    first = plays(lines)[0]
    asked = ["asked", 1, {**first["table"][0][2], "seats": [first["seat"]]}]
    return lines[: lines.index(first)] + [first | {"game": events, "table": [asked]}] * times


def step(source, target, count=1):
    return ["moved", 1, {"seat": 0, "source": source, "target": target, "count": count}]


def assert_opens(site, table, versions):
    path = f"/tables/{table['id']}"
    pages = [path, f"{path}?reveal=1", f"/api{path}/history?reveal=1", f"/api{path}/export"]
    pages += [f"{path}/frame?at={at}&reveal={reveal}" for at in versions for reveal in (0, 1)]
    for page in pages:
        assert site.http.get(page).status_code == 200, page


@pytest.mark.parametrize("ruleset", GAMES)
def test_an_honest_one_opens_for_replay_and_keeps_its_winner(site, ruleset):
    table = send(site, older(ruleset)).raise_for_status().json()
    assert "could not be checked" in table["notices"][0]
    assert "could not be checked" in site.http.get(f"/tables/{table['id']}").text
    assert table["outcome"]["winners"] == older(ruleset)[-1]["table"][-1][2]["winners"] != []
    assert_opens(site, table, [0, 1, 5, table["version"]])


@pytest.mark.parametrize("is_resigned", [False, True])
def test_one_that_cannot_be_checked_has_no_winner(site, is_resigned):
    lines = copy.deepcopy(repeating([step("e1", "e2")], 1))
    lines[-1]["action"] = "made up"
    ending = ["finished", 1, {"winners": [1], "reason": "Made up."}]
    if is_resigned:
        for name, _, fields in (event for line in lines[1:] for event in line["table"]):
            if name == "seated":
                fields["bot"] = None
        left = ["left", 1, {"seat": 0, "why": "resigned"}]
        lines.append({"time": lines[-1]["time"], "seat": 0, "table": [left, ending]})
    else:
        lines[-1]["table"].append(ending)
    table = site.imported(sealed(lines), sit=False)
    for each in (table, site.imported(table.get(None, "export").content, sit=False)):
        shown = each.seen()
        assert shown["outcome"]["winners"] == []
        assert "says that Black won, which could not be checked" in shown["outcome"]["reason"]
        assert not any(each.seen(at=at)["outcome"] for at in range(len(lines) - is_resigned))
        assert not any("wins" in x["text"] or "drawn" in x["text"] for x in each.history())
        assert_opens(site, shown, [shown["version"]])


@pytest.mark.parametrize(
    "lines",
    [
        repeating([step("e1", "e2"), step("e2", "e1")], 2500),
        repeating([["added", 1, {"seat": 0, "square": "d4", "checkers": [0] * 50}]] * 500, 2),
        repeating([step("e1", "e1", 9**9)] * 99, 2),
    ],
    ids=["a turn without an end", "much at once", "doubling"],
)
def test_a_position_cannot_be_made_to_grow(site, lines):
    answer = send(site, lines)
    assert refusal(answer) == (422, "bad-file")
    assert "far larger" in answer.json()["detail"]


def test_other_tables_are_served_while_one_is_read(site, monkeypatch):
    pauses = []
    monkeypatch.setattr(drafts, "_SECONDS_AT_A_TIME", -1)
    monkeypatch.setattr(drafts, "let_others_run", lambda: pauses.append(1))
    assert send(site, repeating([["turn-ended", 1, {}]] * 2000, 1)).status_code == 201
    assert len(pauses) > 2000


def test_a_line_too_long_to_read_without_a_pause_is_refused(site):
    for events, why in ((60_000, "too long to be a commit"), (2001, "more than 2,000 events")):
        answer = send(site, repeating([["turn-ended", 1, {}]] * events, 1))
        assert why in answer.json()["detail"]


def spoil(value, rng):
    """Change one thing somewhere inside, to another of its type."""
    if isinstance(value, dict | list) and value:
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = spoil(value[place], rng)
        return value
    return rng.choice(
        {int: [-1, 0, 3, 7, 99], str: ["", "z9", "a1", "red"]}.get(type(value), [value])
    )


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", GAMES)
def test_nonsense_is_refused_or_opens_on_every_page(site, ruleset):
    rng, honest, statuses = random.Random(1), older(ruleset)[:24], set()
    for _ in range(10):
        lines = copy.deepcopy(honest)
        at = rng.choice([n for n, line in enumerate(lines) if line.get("game")])
        for event in lines[at]["game"]:
            spoil(event[2], rng)
        answer = send(site, lines[: at + 2])
        statuses.add(answer.status_code)
        if answer.status_code == 201:
            assert_opens(site, answer.json(), [at])
    assert statuses == {201, 422}
