"""Replay, fork, export and import."""

import json
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.service.tables.drafts import Draft
from tabletop.storage import keys
from tabletop.tables.refusals import Refused
from tests.servers import Table
from tests.site import Site, refusal
from tests.tables.games import Counting, LaterCounting, registry_with


@pytest.fixture(scope="module")
def counting(redis_url):
    return Site(redis_url, registry_with(Counting))


@pytest.fixture(scope="module")
def game(counting):
    """A finished game with dice, chat, an undo and a clock in it."""
    table = counting.table(ruleset="counting", clock={"seconds": 60, "starts": "seated"}, sit=False)
    table.sit(0, "Zoë")
    table.sit(1)
    table.play(0, "1")
    table.do(1, "chat", text="hello")
    table.play(1, "roll")
    table.do(1, "undo")
    table.do(0, "offer", accept=True)
    table.post(1, "actions", key="a retry key", action="100", version=8).raise_for_status()
    table.export = table.get(None, "export").text
    return table


def sealed(lines):
    """Lines with a right count and checksum, as docs/reference/formats.md gives them."""
    canonical = (json.dumps(x, sort_keys=True, separators=",:", ensure_ascii=False) for x in lines)
    digest = sha256("".join(f"{line}\n" for line in canonical).encode()).hexdigest()
    return "\n".join(map(json.dumps, [*lines, {"commits": len(lines) - 1, "sha256": digest}]))


def unsealed(export):
    return [json.loads(line) for line in export.splitlines()[:-1]]


def test_an_earlier_version_shows_the_view_of_that_time_and_offers_nothing(site):
    table = site.table()
    then = table.seen(0)
    table.play(0, "e2-e3")
    replayed = table.seen(0, at=then["version"])
    assert (replayed["view"], replayed["legal"], replayed["can"]) == (then["view"], [], [])
    assert refusal(table.get(0, at=99)) == refusal(table.get(0, at="x")) == (422, "bad-field")


def test_secrets_stay_at_the_table_until_the_game_is_over(site):
    table = site.table(ruleset="focus-icehouse")
    hands = [{card["name"] for card in table.seen(seat)["view"]["hand"]} for seat in (0, 1)]
    attempts = [
        lambda: table.get(0, reveal=1, at=3),
        lambda: table.get(0, "history", reveal=1),
        lambda: table.get(0, "export"),
        lambda: table.post(0, "fork", at=3, seats=["human", "human"]),
    ]
    assert {refusal(attempt()) for attempt in attempts} == {(403, "secret")}
    table.do(0, "resign")
    assert all(attempt().is_success for attempt in attempts)
    spectators, revealed = (
        json.dumps(table.seen(at=3, reveal=r), ensure_ascii=False) for r in (0, 1)
    )
    for name in hands[0] | hands[1]:
        assert name in revealed
        assert name not in spectators


def test_a_fork_goes_on_from_any_position_and_outlives_its_parent(site):
    parent = site.table()
    parent.do(0, "chat", text="private words")
    point = parent.play(0, "e2-e3")
    parent.play(1, "e7-e6")
    fork = Table.of(site.http, parent.post(None, "fork", at=point["version"], seats=["human"] * 2))
    site.service.store.redis.delete(keys.log(parent.id))
    assert (fork.seen(1)["view"], fork.seen(1)["chat"]) == (point["view"], [])
    fork.tokens["old"] = parent.tokens[1]
    assert refusal(fork.get("old")) == (401, "unknown-token")
    played = fork.play(1, "a7-a6")
    assert site.imported(fork.get(None, "export").content).seen()["view"] == played["view"]


def test_a_fork_from_the_end_or_with_other_seats_is_refused(game):
    assert refusal(game.post(0, "fork", at=9, seats=["human"] * 2)) == (422, "bad-field")
    assert refusal(game.post(0, "fork", at=4, seats=["human"] * 3)) == (422, "bad-field")


def test_an_export_holds_nothing_private_and_is_sealed_as_documented(counting, game):
    records = [json.loads(entry.record) for entry in counting.stored(game)]
    private = [*counting.log(game).table.hosts, records[-1]["id"], records[-1]["digest"], "hello"]
    private += [key for player in counting.log(game).table.players for key in player.keys]
    assert not [word for word in private if word in game.export]
    assert game.export.splitlines()[-1].replace(" ", "") == (
        sealed(unsealed(game.export)).splitlines()[-1].replace(" ", "")
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("\n" + text.replace("\n", "\n \n")).encode("utf-16"),
        lambda text: text.replace("\n", "\r").strip().encode("cp1252"),
        lambda text: sealed(unsealed(text)).encode(),
    ],
)
def test_an_import_is_the_same_game_however_the_file_was_saved(counting, game, save):
    copy = counting.imported(save(game.export))
    assert copy.history()[:-1] == game.history()
    for version in range(10):
        assert copy.seen(at=version)["view"] == game.seen(at=version)["view"]
    assert copy.get(None, "export").text == game.export


def test_an_unfinished_game_waits_for_its_people_and_goes_on(site):
    table = site.table(["human", "bot:easy"], clock={"seconds": 60, "starts": "seated"})
    site.wait(10)
    view = table.play(0, "e1-e2")["view"]
    site.wait(1000)
    copy = site.imported(table.get(None, "export").content, sit=False)
    assert [player["name"] for player in copy.seen()["players"]] == [None, "Easy bot"]
    copy.sit(0)
    assert (copy.seen()["view"], copy.seen()["clocks"]) == (view, [50, 60])
    copy.play(0, "end")
    assert site.imported(copy.get(None, "export").content).seen()["to_act"] == [1]


@pytest.mark.parametrize("name", ["Al™", "Æ★", "李雷", "Ã©", "🙂"])
def test_any_name_survives_the_journey(counting, name):
    table = counting.table(ruleset="counting", sit=False)
    table.sit(0, name)
    assert name in counting.imported(table.get(None, "export").content).history()[0]["text"]


def test_a_game_from_a_server_whose_clock_is_ahead_runs_on_this_ones(site):
    site.wait(3600)
    export = site.table(clock={"seconds": 60, "starts": "seated"}).get(None, "export").content
    site.wait(-3600)
    copy = site.imported(export)
    site.wait(10)
    assert copy.seen()["clocks"] == [50, 60]
    assert site.imported(copy.get(None, "export").content).seen()["status"] == "playing"


def resealed(line, old, new):
    def spoil(export):
        rows = export.splitlines()[:-1]
        assert old in rows[line - 1]
        rows[line - 1] = rows[line - 1].replace(old, new)
        return sealed([json.loads(row) for row in rows])

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: "", "Line 1: this is not a Tabletop game"),
        (lambda text: "1. e4 e5", "Line 1: this is not a Tabletop game"),
        (lambda text: text.replace('"version":1', '"version":2', 1), "Line 1: the format is"),
        (lambda text: "\n".join(text.splitlines()[:5]), "Line 5: the file is cut short"),
        (lambda text: text[:-30], "Line 11: it is damaged or cut short"),
        (lambda text: text + text, "Line 12: it comes after"),
        (lambda text: text.replace("Zoë", "Zoe"), "Line 11: the checksum"),
        (lambda text: text.replace("\n", "\n" + "[" * 99_999 + "\n", 1), "Line 2: it is damaged"),
        (resealed(2, "counting", "chess"), "Line 2: This game needs the plugin chess"),
        (resealed(2, '"version":1', '"version":3'), "Line 2: This game needs version 3"),
        (resealed(2, '"seats":2', '"seats":9'), "Line 2: counting takes 2 to 4 seats"),
        (resealed(5, '"action":"1"', '"action":"7"'), "Line 5: The rules do not allow"),
        (resealed(5, '"seat":0', '"seat":1'), "Line 5: It is not your turn"),
        (resealed(5, '"by":1', '"by":50'), "Line 5: the rules give another result"),
        (resealed(7, '"by":', '"by":1'), "Line 7: the rules give another result"),
        (resealed(10, "The total", "\\u001b"), "Line 10: The reason holds a control character"),
        (resealed(9, '"to":4', '"to":3'), "Line 9: the rules give another result"),
        (resealed(10, '"winners":[1]', '"winners":[0]'), "Line 10: the rules give another result"),
    ],
)
def test_a_bad_file_is_refused_by_line_and_nothing_is_stored(counting, game, spoil, complaint):
    stored = counting.service.store.redis.dbsize()
    answer = counting.http.post("/api/tables/import", content=spoil(game.export))
    assert refusal(answer) == (422, "bad-file")
    assert answer.json()["detail"].startswith(complaint)
    assert counting.service.store.redis.dbsize() == stored


def test_later_rules_go_on_with_a_stored_game_but_only_replay_a_file(counting, game, redis_url):
    later = Site(redis_url, registry_with(LaterCounting))
    stored = counting.table(ruleset="counting")
    stored.play(0, "1")
    stored.http = later.http
    assert stored.play(1, "1")["view"]["total"] == 3

    shown = later.imported(game.export).seen()
    assert (shown["view"], shown["can"]) == (game.seen()["view"], ["export"])
    assert "replay only" in shown["notices"][0]
    unfinished = later.imported(stored.get(None, "export").content)
    assert later.imported(unfinished.get(None, "export").content).seen()["view"]["total"] == 3


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def places(value):
    """Each container in a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Counting, LaterCounting])
def test_fuzzed_files_are_refused_or_give_a_table_that_can_be_shown(game, redis_url, rules):
    site = Site(redis_url, registry_with(rules))

    @settings(max_examples=400)
    @given(st.data())
    def fuzz(data):
        lines = unsealed(game.export)
        container, key = data.draw(st.sampled_from([p for line in lines for p in places(line)]))
        if data.draw(st.booleans()):
            container[key] = data.draw(json_values)
        else:
            del container[key]
        answer = site.http.post("/api/tables/import", content=sealed(lines))
        if answer.status_code != 201:
            assert refusal(answer) == (422, "bad-file")
        else:
            table = Table(site.http, answer.json()["id"])
            assert table.history(reveal=0)
            assert all(table.get(at=at).is_success for at in range(answer.json()["version"]))

    fuzz()


@given(st.data())
def test_bytes_damaged_anywhere_are_refused_or_harmless(counting, game, data):
    whole = game.export.encode()
    at = data.draw(st.integers(0, len(whole) - 2))
    damaged = whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + 1 :]
    registry = counting.service.registry
    try:
        records = Draft.read(registry, damaged, "x").records
    except Refused as refused:
        assert refused.detail.startswith("Line ")
    else:
        assert records == Draft.read(registry, whole, "x").records
