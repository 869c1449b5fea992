"""Editing a plugin changes no game. Each `restart` is a new server on the same store."""

import json
import shutil

import pytest

from tabletop import Rng, Sight, Viewer
from tabletop.rules.editions import Edition, read_folder
from tabletop.rules.registry import Registry
from tabletop.service.tables.drafts import Draft
from tabletop.service.tables.editions import follow_edits
from tabletop.storage import keys
from tabletop.storage.archive import Archive
from tests.editions import plugins
from tests.editions.plugins import COUNT_ONES, RAISE_VERSION, edit
from tests.hosting.helpers import tabletop
from tests.servers import Table
from tests.site import Site, refusal
from tests.tables.test_copies import sealed, unsealed

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path):
    return plugins.write(tmp_path / "plugins")


@pytest.fixture
def restart(redis_url, folder):
    def restart(*tables, folder=folder):
        site = Site(redis_url, None, plugins_dir=folder and str(folder))
        for table in tables:
            table.http = site.http
        return site

    restart().service.store.redis.flushall()
    return restart


def played(site, actions, rules=("twos",), **settings):
    table = site.table(ruleset="adding", house_rules=rules, **settings)
    for number, action in enumerate(actions):
        table.play(number % 2, action)
    return table


def past(table):
    shown = (table.seen(at=at) for at in range(table.seen()["version"] + 1))
    return [(each["view"], each["house_rules"], each["notices"]) for each in shown]


def note(table):
    return table.seen()["house_rules"][0]["note"]


def verify(site, folder):
    return tabletop("verify", "--redis-url", site.service.store.url, "--plugins-dir", folder)


def forget_editions(site):
    site.service.store.redis.delete(keys.EDITIONS)


@pytest.mark.parametrize(
    ("file", "changes"),
    [
        ("twos.py", [COUNT_ONES, RAISE_VERSION]),
        ("twos.py", [("version = 1", "clashes = ('other',)")]),
        ("twos.py", [("class Other", "class (")]),
        ("adding.py", [("amount", "pips")]),
        ("adding.html", [("Total", "{{ broken")]),
    ],
)
def test_an_edit_changes_no_game_and_its_export_comes_back(restart, folder, file, changes):
    table = played(restart(), "2129", ["twos", "other"], public=True)
    before, export = past(table), table.get(None, "export").content
    edit(folder / file, *changes)
    site = restart(table)
    assert past(table) == before
    assert "Total 14" in site.http.get(f"/tables/{table.id}").text
    imported = site.imported(export)
    assert past(imported)[: len(before)] == before
    assert ("fork" in imported.seen()["can"]) == ("twos" in site.service.registry.house_rules)
    assert table.id in site.http.get("/api/tables").text
    assert verify(site, folder).output == "2 sound logs, 0 faults.\n"


def test_a_game_goes_on_without_its_folder_after_a_restore(restart, folder, tmp_path, monkeypatch):
    site = restart()
    table, url = played(site, "22"), site.service.store.url
    tabletop("backup", tmp_path / "backup", "--redis-url", url)
    site.service.store.redis.flushall()
    shutil.rmtree(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another-machine"))
    tabletop("restore", tmp_path / "backup", "--redis-url", url)
    site = restart(table, folder=None)
    assert [action["action"] for action in table.seen(0)["legal"]] == ["1", "9"]
    assert table.play(0, "9")["outcome"]["winners"] == [0]


@pytest.mark.parametrize("removed", ["twos.py", "adding.py"])
def test_a_removed_plugin_starts_no_table(restart, folder, removed):
    site = restart()
    running, over, offered = (played(site, actions) for actions in ("12", "129", "129"))
    offered.do(0, "rematch")
    analysis = Table.of(site.http, over.post(None, "analysis", at=5), sit=False)
    exports = [each.get(None, "export").content for each in (running, over, analysis)]
    (folder / removed).unlink()
    site = restart(running, over, offered, analysis)
    imported = [site.imported(export, sit=False) for export in exports]
    for each in imported:
        assert (each.seen()["status"], each.seen()["can"]) == ("finished", ["export"])
        assert "replay only" in each.seen()["notices"][0]
    assert imported[1].seen()["outcome"]["winners"] == [0]
    count = len(list(site.service.store.tables()))
    for each in (running, over, analysis, *imported):
        for route, body in (("fork", {"seats": ["human"] * 2}), ("analysis", {})):
            assert "no longer offers" in each.post(None, route, at=4, **body).json()["detail"]
        assert refusal(each.post(None, "again")) == (409, "not-now")
    assert not {"rematch", "fork"} & set(over.seen(0)["can"])
    for answer in (over.post(0, "rematch"), offered.post(1, "rematch")):
        assert "no longer offers" in answer.json()["detail"]
    version = offered.seen()["version"]
    answer = offered.post(1, "offer", accept=True, version=version)
    assert "no longer offers" in answer.json()["detail"]
    assert len(list(site.service.store.tables())) == count


def test_new_tables_and_rematches_get_the_newest_and_forks_do_not(restart, folder):
    table = played(restart(), "129")
    edit(folder / "twos.py", ("Twos: ", "Deuces: "))
    site = restart(table)
    table.do(0, "rematch")
    rematch = Table(site.http, table.do(1, "rematch")["rematch"])
    fork = Table.of(site.http, table.post(None, "fork", at=5, seats=["human"] * 2))
    notes = [note(each) for each in (played(site, ""), rematch, fork)]
    assert notes == ["Deuces: 0", "Deuces: 0", "Twos: 1"]


def test_its_host_moves_a_table_to_an_edition_with_the_same_past(restart, folder):
    table = played(restart(), "22")
    assert refusal(table.post("host", "edition")) == (409, "not-now")
    follower = restart()
    follower.log(table)
    edit(folder / "twos.py", ("< 2", "< 3"), RAISE_VERSION)
    edit(folder / "adding.py", ('{"total"', '{"new": 1, "total"'), ("int(action)", "1"))
    site = restart(table)
    assert table.seen()["outdated"]
    assert refusal(table.post(0, "edition")) == (403, "not-yours")
    assert not table.do("host", "edition")["outdated"]
    assert table.play(0, "2")["view"] == {"new": 1, "total": 5}
    for reader in (follower, restart()):
        assert Table(reader.http, table.id).seen()["view"] == {"new": 1, "total": 5}
    fork = Table.of(site.http, table.post(None, "fork", at=7, seats=["human"] * 2))
    for each in (table, fork):
        assert site.imported(each.get(None, "export").content).seen()["status"] == "playing"
    assert verify(site, folder).exit_code == 0


@pytest.mark.parametrize(
    ("file", "change", "words"),
    [
        ("twos.py", ("event == Added(2)", "2 * (event == Added(2))"), "twos shows version 5"),
        ("adding.py", ("state[0] + event.amount", "state[0] + 1"), "shows version 5"),
        ("adding.py", ("seat == state[1] % 2", "seat != state[1] % 2"), "shows version 3"),
        ("twos.py", ("< 2", "< 0"), "version 5 is not legal"),
        ("twos.py", ("< 2]", "< 0]\n    version = 2"), "version 5 is not legal"),
        ("adding.py", ("int(action)", "1"), "version 5 is not legal or has another result"),
        ("adding.py", ("amount", "pips"), "adding cannot read the event added"),
    ],
)
def test_a_table_stays_where_the_past_would_differ(restart, folder, file, change, words):
    table = played(restart(), "12")
    before = past(table)
    edit(folder / file, change)
    restart(table)
    assert words in table.post("host", "edition").json()["detail"]
    assert past(table) == before


@pytest.mark.parametrize(
    ("file", "change", "total"),
    [
        ("twos.py", ("< 2", "< 1"), 4),
        ("adding.py", ("int(action)", "int(action) ** 2"), 5),
        ("twos.py", ("Twos: ", "Deuces: "), 6),
    ],
)
def test_a_game_is_played_again_until_the_editions_part(restart, folder, file, change, total):
    table = played(restart(), "12129")
    edit(folder / file, change)
    site = restart(table)
    again = Table.of(site.http, table.post(None, "again")).seen()
    assert (again["view"]["total"], again["status"], again["outdated"]) == (total, "playing", False)


def test_a_table_that_follows_edits_can_be_imported_where_only_the_newest_is(restart, folder):
    site = restart()
    moved, left = played(site, "11"), played(site, "22")
    edit(folder / "twos.py", ("< 2", "< 1"))
    site = restart(moved, left)
    list(follow_edits(site.service))
    assert [each.seen()["outdated"] for each in (moved, left)] == [False, True]
    export = moved.get(None, "export").content
    assert Draft.read(Registry.load(folder), export, "").log.table.status == "playing"


@pytest.mark.parametrize("version", [0, -1, 2])
@pytest.mark.parametrize("plugin", ["adding", "twos"])
def test_an_export_from_a_version_that_never_existed_is_refused(restart, plugin, version):
    site = restart()
    lines = unsealed(played(site, "129").get(None, "export").text)
    setup = lines[1]["table"][0][2]["setup"]
    (setup["ruleset"] if plugin == "adding" else setup["house_rules"][0])["version"] = version
    answer = site.http.post("/api/tables/import", content=sealed(lines))
    assert refusal(answer) == (422, "bad-file")
    assert f"no version {version} of the plugin {plugin}" in answer.json()["detail"]


def test_a_running_game_with_secrets_is_not_played_again(restart):
    table = restart().table(ruleset="focus-icehouse")
    assert refusal(table.post(0, "again")) == (403, "secret")


def test_a_bot_imports_the_edition_of_the_game_that_its_table_plays(restart, folder):
    old = played(restart(), "")
    edit(folder / "adding.py", ("Plus", "And"))
    site = restart(old)
    for table in (old, played(site, "")):
        position = site.log(table).table.moment.position
        bot = site.service.registry.bot(position.game, "twoer")("twoer")
        assert bot.think(Sight(position, Viewer(0)), Rng(0), 1).actions == ("2",)


def test_an_import_brings_no_code_and_runs_under_what_is_here(restart, folder):
    site = restart()
    export = played(site, "21").get(None, "export").content
    assert b"class" not in export
    site.service.store.redis.flushall()
    edit(folder / "twos.py", ("Twos: ", "Deuces: "))
    imported = restart().imported(export)
    edit(folder / "twos.py", ("Deuces: ", "Pairs: "))
    restart(imported)
    assert note(imported) == "Deuces: 1"


def test_an_archived_edition_that_was_altered_is_not_run(restart, folder):
    site = restart()
    table, redis = played(site, "2"), site.service.store.redis
    for id, stored in redis.hgetall(keys.EDITIONS).items():
        redis.hset(keys.EDITIONS, id, json.dumps(json.loads(stored) | {"files": {"../x.py": ""}}))
    restart(table, folder=None)
    assert refusal(table.get()) == (500, "plugin-missing")


class TestWithoutTheOldCode:
    @pytest.mark.parametrize(
        ("file", "changes", "plugin"),
        [
            ("twos.py", [("event == Added(2)", "0")], "twos"),
            ("twos.py", [("event == Added(2)", "0"), RAISE_VERSION], "twos"),
            (
                "adding.py",
                [("+ event.amount", "+ 1"), ("secrets", "version = 2\n    secrets")],
                "adding",
            ),
        ],
    )
    def test_a_changed_past_is_named_with_its_first_version(
        self, restart, folder, file, changes, plugin
    ):
        site = restart()
        table = played(site, "1121")
        forget_editions(site)
        edit(folder / file, *changes)
        for action in ("1", None):
            site = restart(table)
            (notice,) = table.seen()["notices"]
            assert notice.startswith(f"The plugin {plugin} ") and "from version 6 on" in notice
            assert (verify(site, folder).exit_code, notice in verify(site, folder).output) == (
                1,
                True,
            )
            if action:
                table.play(0, action)

    def test_an_edit_that_shows_the_same_past_is_no_fault(self, restart, folder):
        site = restart()
        table = played(site, "1121", ["twos", "other"])
        forget_editions(site)
        edit(folder / "adding.py", ('{"total"', '{"new": 1, "total"'))
        edit(
            folder / "twos.py", ("version = 1", "version = 2; clashes = ('other',); min_seats = 3")
        )
        assert verify(restart(table), folder).exit_code == 0
        assert table.play(0, "1")["notices"] == []

    def test_an_event_that_cannot_be_read_is_blamed_on_its_plugin(self, restart, folder):
        site = restart()
        table = played(site, "1")
        forget_editions(site)
        edit(folder / "adding.py", ("amount", "pips"))
        site = restart(table)
        words = "The plugin adding has changed since this game was played: at version 4 it cannot"
        assert words in table.get().json()["detail"]
        assert words in verify(site, folder).output

    def test_a_memory_that_had_no_checksum_is_not_taken_to_have_changed(self, restart):
        """Format 2 has none for a memory that held a `Checkerboard`, which JSON now can hold."""
        site = restart()
        table, redis = played(site, "121"), site.service.store.redis
        entries = site.stored(table)
        redis.delete(keys.log(table.id))
        for entry in entries:
            record = json.loads(entry.record)
            record |= {"sums": record["sums"].split()[0] + " -"} if "sums" in record else {}
            redis.xadd(keys.log(table.id), {"r": json.dumps(record)}, entry.id)
        restart(table)
        assert table.seen()["notices"] == []

    def test_a_log_of_format_1_shows_a_change_in_what_was_legal(self, restart, folder):
        site = restart()
        table, redis = played(site, "1121"), site.service.store.redis
        entries = site.stored(table)
        redis.delete(keys.log(table.id))
        for entry in entries:
            record = {
                k: v for k, v in json.loads(entry.record).items() if k not in ("sums", "keys")
            }
            if entry is entries[0]:
                setup = record["table"][0][2]["setup"]
                for pin in (setup["ruleset"], *setup["house_rules"]):
                    del pin["edition"]
            redis.xadd(keys.log(table.id), {"r": json.dumps(record)}, entry.id)
        restart(table)
        assert table.seen()["notices"] == []
        edit(folder / "twos.py", COUNT_ONES, RAISE_VERSION)
        restart(table)
        (notice,) = table.seen()["notices"]
        assert "plugin twos has changed" in notice and "from version 6 on" in notice


def test_an_edition_holds_what_its_plugin_names_and_nothing_else(folder):
    (folder / "adding.html").write_text('{% include "parts/row.html" %} {# "data" #}')
    for name in ("parts/row.html", "notes.txt", "data/tabletop.lock", "data/games"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("")
    before = {source.edition.name: source.edition for source in read_folder(folder)}
    assert set(before["adding"].files) == {"adding.py", "adding.html", "parts/row.html"}
    edit(folder / "twos.py", COUNT_ONES)
    changed = [
        each.edition.name for each in read_folder(folder) if each.edition not in before.values()
    ]
    assert changed == ["twos"]


def test_neighbours_import_by_name_but_hide_nothing_of_pythons(folder, restart):
    (folder / "_sums.py").write_text("ONE = 1")
    (folder / "random.py").write_text("raise SystemExit")
    (folder / "worked-out.txt").write_text("2")
    (folder / "pack").mkdir()
    (folder / "pack/inner.py").write_text("import random, adding\nrandom.random()")
    (folder / "pack/__init__.py").write_text(
        "import _sums, adding, pack.inner, pathlib\n"
        "assert pack.inner.adding is adding and _sums.ONE\n"
        "assert (pathlib.Path(__file__).parents[1] / ('worked' + '-out.txt')).read_text() == '2'\n"
        + plugins.BOT
    )
    for registry in (Registry.load(folder), restart().service.registry):
        assert [plugin.name for plugin in registry.plugins if plugin.error] == ["random"]


def test_an_archived_edition_imports_its_neighbours_by_the_names_that_it_recorded(restart):
    service = restart(folder=None).service
    game = Edition("adding", {"adding.py": plugins.GAME.encode()}, {})
    code = plugins.RULE.replace("from adding", "from tabletop_plugin_adding").encode()
    rule = Edition("twos", {"twos.py": code}, {"tabletop_plugin_adding": game.id})
    Archive(service.store).keep([game, rule])
    assert service.registry.edition_store.plugin(rule.id).house_rules[0].id == "twos"
