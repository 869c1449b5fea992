import os
import pty
import stat
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from redis import Redis

from tabletop.service.callers import Caller
from tabletop.service.sweeping import sweep
from tabletop.service.tables import opening, playing, seeds
from tabletop.service.upkeep import pruning
from tabletop.storage import heartbeat, keys
from tabletop.storage.indexes import member_of
from tabletop.storage.store import Store
from tabletop.tables.clocks import Clock
from tabletop.tables.export import write_game
from tests.hosting.helpers import tabletop
from tests.servers import ROOT, TABLETOP, Server, running_redis
from tests.storage.helpers import Made, contents, empty_service

HOUR = 3_600_000


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


@pytest.fixture(scope="module")
def other_url(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("other")) as url:
        yield url


@pytest.fixture
def other(other_url, registry):
    return empty_service(other_url, registry)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.jsonl"


def run(service, *arguments, code=0):
    """The commands are given no plugins folder, so they have tic-tac-toe only from the store."""
    result = tabletop(*arguments, "--redis-url", service.store.url)
    assert result.exit_code == code, result.output
    return result.output


@contextmanager
def earlier(service, milliseconds):
    """What the service does meanwhile is stamped with a time so long ago."""
    then = service.store.now() - milliseconds
    service.store.now = lambda: then
    yield then
    del service.store.now


@contextmanager
def busy(service):
    """Tables are made, played and finished for as long as this lasts."""
    stop, made = threading.Event(), []

    def play():
        while not stop.is_set():
            made.append(Made(service, public=True, clock=Clock(60)).play(3).finish())

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    assert made


def all_sorts(service):
    Made(service, sit=False, public=True)
    Made(service, public=True, clock=Clock(600)).play(3)
    Made(service, "focus-icehouse").play(2).finish()
    return Made(service, "tic-tac-toe", public=True, clock=Clock(600)).play(2)


class TestBackupAndRestore:
    def test_every_log_and_index_comes_back_even_without_its_plugin(self, service, other, file):
        all_sorts(service)
        assert run(service, "backup", file) == f"Backed up 4 tables to {file}.\n"
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert run(other, "restore", file).splitlines()[1:] == [
            "The backup carries the code of these plugins: tic_tac_toe.",
            "Restored 4 tables.",
        ]
        assert contents(other.store) == contents(service.store)

    def test_seats_chat_and_retries_work_afterwards(self, service, other, file):
        made, asking = (
            Made(service, sit=False),
            Caller(address="here", retry_key="5f0c9a7e-31d4-4b68"),
        )
        token = playing.take_seat(service, asking, made.id, 0, "Ann")
        playing.say(service, Caller(token, retry_key="2"), made.id, "Hello")
        run(service, "backup", file)
        run(other, "restore", file)
        assert token not in file.read_text()
        assert playing.take_seat(other, asking, made.id, 0, "Ann") == token
        log = playing.say(other, Caller(token, retry_key="2"), made.id, "Hello")
        assert [line.text for line in log.table.chat] == ["Hello"]

    def test_a_damaged_log_is_kept_and_a_key_that_is_no_log_is_named(self, service, other, file):
        damaged = Made(service).play(2).damage()
        service.store.redis.set(keys.log("junk"), "a string")
        assert "Table junk: Left out" in run(service, "backup", file)
        run(other, "restore", file)
        assert other.store.read(damaged.id) == service.store.read(damaged.id)

    def test_a_backup_taken_during_play_is_sound(self, service, other, file):
        all_sorts(service)
        with busy(service):
            run(service, "backup", file)
        run(other, "restore", file)
        assert "0 faults" in run(other, "verify")
        for id, entries in contents(other.store)[0].items():
            assert service.store.read(id)[: len(entries)] == entries

    @pytest.mark.parametrize("target_is_running", [False, True])
    def test_clocks_are_charged_up_to_the_backup_only(
        self, service, other, file, target_is_running
    ):
        with earlier(service, 5 * HOUR) as then:
            made = Made(service, clock=Clock(4 * 3600))
        heartbeat.replace_outages(service.store, [(then + HOUR, then + 2 * HOUR)])
        service.store.redis.set(keys.HEARTBEAT, then + 3 * HOUR)
        run(service, "backup", file)
        if target_is_running:
            sweep(other)
        run(other, "restore", file)
        sweep(other)
        table = other.tables.load(made.id).table
        left = table.clocks_when(other.store.now())[table.to_act[0]]
        assert left == pytest.approx(2 * HOUR, abs=60_000)

    def test_the_examples_of_a_new_server_are_replaced(self, service, other, file):
        game = write_game(service.tables.load(Made(service).play().finish().id))
        for each, name in ((service, "old"), (other, "old"), (other, "new")):
            opening.import_game(each, Caller(), game, seeds.PREFIX + name, public=True)
        service.store.redis.set(keys.SEEDED, 1)
        run(service, "backup", file)
        run(other, "restore", file)
        seeds.import_examples(other)
        assert contents(other.store) == contents(service.store)

    def test_a_store_in_use_is_left_alone(self, service, other, file):
        Made(service), Made(other)
        run(service, "backup", file)
        before = contents(other.store)
        assert "The store is not empty" in run(other, "restore", file, code=1)
        assert contents(other.store) == before

    def test_a_file_cut_short_stores_nothing(self, service, other, file, tmp_path):
        all_sorts(service)
        run(service, "backup", file)
        file.write_bytes(file.read_bytes()[:-100])
        assert "Error: Line 7: it is damaged or cut short" in run(other, "restore", file, code=1)
        assert other.store.redis.keys() == []
        assert tabletop("restore", file, "--data-dir", tmp_path / "new").exit_code == 1
        assert not (tmp_path / "new").exists()

    def test_a_restore_that_was_cut_short_can_be_finished(self, service, other, file, monkeypatch):
        def append_then_fail(store, *arguments, append=Store.append):
            append(store, *arguments)
            raise KeyboardInterrupt

        all_sorts(service)
        run(service, "backup", file)
        with monkeypatch.context() as patch:
            patch.setattr(Store, "append", append_then_fail)
            run(other, "restore", file, code=1)
        assert "A restore was cut short" in run(other, "verify", code=1)
        run(other, "restore", file)
        assert contents(other.store) == contents(service.store)
        run(other, "verify")

    def test_a_data_directory_needs_no_running_server(self, service, file, tmp_path):
        all_sorts(service)
        run(service, "backup", file)
        assert tabletop("restore", file, "--data-dir", tmp_path / "data").exit_code == 0
        tabletop("backup", tmp_path / "again", "--data-dir", tmp_path / "data")
        first, second = (
            [line for line in path.read_text().splitlines() if '"log":' in line]
            for path in (file, tmp_path / "again")
        )
        assert first == second and len(first) == 4

    def test_a_mistyped_data_directory_does_not_replace_a_good_backup(self, file, tmp_path):
        file.write_text("good")
        result = tabletop("backup", file, "--data-dir", tmp_path / "typo")
        assert (result.exit_code, file.read_text()) == (1, "good")
        assert "No games are kept in" in result.output

    def test_a_missing_folder_is_one_clear_line(self, service, tmp_path):
        Made(service)
        path = tmp_path / "no" / "file"
        output = run(service, "backup", path, code=1)
        assert output == f"Error: Cannot write {path}: No such file or directory.\n"

    def test_a_terminal_is_shown_progress(self, service, file):
        all_sorts(service)
        ours, theirs = pty.openpty()
        command = [*TABLETOP, "backup", file, "--redis-url", service.store.url]
        with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
            os.close(theirs)
            shown = b""
            with suppress(OSError):
                while chunk := os.read(ours, 4096):
                    shown += chunk
        os.close(ours)
        assert b"Backing up" in shown
        assert b"4/4" in shown


class TestTheWrongStore:
    @pytest.mark.parametrize("command", ["backup b", "verify", "prune p", "export id", "invite"])
    def test_a_typo_makes_no_store(self, service, tmp_path, command, monkeypatch):
        monkeypatch.chdir(tmp_path)
        Made(service)
        database = f"{service.store.url}?db=7"
        for store in (("--data-dir", "typo"), ("--redis-url", database)):
            result = tabletop(*command.split(), *store)
            assert result.exit_code == 1 and "No games are kept in" in result.output
        assert list(tmp_path.iterdir()) == Redis.from_url(database).keys() == []

    def test_a_new_server_says_so_and_its_backup_replaces_no_other(self, service, file, tmp_path):
        def back_up(path):
            return tabletop("backup", path, "--data-dir", server.data_dir)

        assert Made(service) and service.store.secret
        run(service, "backup", file)
        good = file.read_bytes()
        with Server(tmp_path, "--workers", 0) as server:
            assert f"No games were kept in {server.data_dir}, so a new store" in server.output
            assert "this store is empty" in back_up(file).output
            assert [back_up(tmp_path / "own").exit_code for _ in range(2)] == [0, 0]
            server.table()
            assert "the backup of another store" in back_up(file).output
            assert [back_up(tmp_path / "own").exit_code for _ in range(2)] == [0, 0]
        assert file.read_bytes() == good
        with Server(tmp_path, "--workers", 0) as server:
            assert "new store" not in server.output

    def test_a_restored_store_carries_on_its_backups(self, service, other, file):
        assert Made(service) and service.store.secret
        run(service, "backup", file)
        run(other, "restore", file)
        Made(other)
        assert "Backed up 2 tables" in run(other, "backup", file)


class TestVerify:
    def test_a_missing_plugin_is_told_but_is_no_fault(self, service):
        made = all_sorts(service)
        assert run(service, "verify") == "4 sound logs, 0 faults.\n"
        service.store.redis.delete(keys.EDITIONS)
        output = run(service, "verify")
        assert f"Table {made.id}: " in output
        assert output.endswith("3 sound logs, 0 faults, 1 unchecked.\n")
        output = run(service, "verify", "--plugins-dir", ROOT / "examples")
        assert output == "4 sound logs, 0 faults.\n"

    def test_damaged_logs_are_faults_that_a_rebuild_leaves_alone(self, service):
        garbled, holed = Made(service).damage(), Made(service).play(3)
        service.store.redis.xdel(holed.key, service.store.read(holed.id)[3].id)
        before = contents(service.store)
        output = run(service, "verify", "--rebuild", code=1)
        for made in (garbled, holed):
            assert f"Table {made.id}: This table's log is damaged at version 4." in output
        assert contents(service.store) == before

    def test_lost_indexes_are_rebuilt_from_the_logs(self, service):
        all_sorts(service)
        redis, before = service.store.redis, contents(service.store)
        redis.delete(*before[1], *map(keys.due, keys.PARTITIONS))
        output = run(service, "verify", code=1)
        assert "missing from the index public:waiting" in output
        assert "missing from the due set" in output
        assert "Its summary is missing or wrong" in output
        assert contents(service.store)[1:] == ({}, set())
        run(service, "verify", "--rebuild")
        assert contents(service.store) == before

    def test_whatever_does_not_belong_is_taken_out(self, service):
        made, gone = Made(service, public=True, clock=Clock(5)), Made(service, clock=Clock(600))
        redis, partition = service.store.redis, keys.partition_of(made.id)
        member = member_of(made.id, made.table.created_at)
        redis.delete(gone.key)
        redis.zadd(keys.index(partition, "public:finished"), {member: 0})
        redis.zadd(keys.index(partition, "public"), {f"1-{made.id}": 0})
        redis.zadd(keys.index((partition + 1) % 16, "public"), {member: 0, b"\xff\x1b[2J": 0})
        redis.zadd(keys.due(partition), {made.id: service.store.now() + HOUR})
        redis.set(keys.index(partition, "public:waiting"), "a string")
        output = run(service, "verify", code=1)
        assert "8 faults. Give --rebuild" in output
        assert "\x1b" not in output
        assert "0 faults, 8 mended" in run(service, "verify", "--rebuild")
        assert run(service, "verify") == "1 sound log, 0 faults.\n"
        assert service.store.page("public", None, 9) == [member]
        assert service.store.due(made.table.deadline()[0]) == [made.id]

    def test_play_during_a_rebuild_is_neither_blamed_nor_undone(self, service):
        with busy(service):
            outputs = [run(service, "verify", "--rebuild") for _ in range(4)]
        assert not any("mended" in output for output in outputs)
        run(service, "verify")


class TestPrune:
    def test_old_tables_become_files(self, service, tmp_path):
        with earlier(service, 100 * 24 * HOUR):
            finished = Made(service, "focus-icehouse", public=True).play(2).finish()
            waiting, running = Made(service, sit=False, public=True), Made(service).play()
            game = write_game(service.tables.load(finished.id))
            opening.import_game(service, Caller(), game, f"{seeds.PREFIX}one")
        kept = [running.id, Made(service).finish().id, Made(service, sit=False).id, "example-one"]
        folder, before = tmp_path / "old", contents(service.store)
        output = run(service, "prune", folder, "--dry-run")
        assert f"{finished.id}: Would be moved" in output
        assert f"{waiting.id}: Would be moved" in output
        assert (contents(service.store), folder.exists()) == (before, False)
        output = run(service, "prune", folder)
        assert output == f"Moved 2 tables to {folder}.\n"
        assert service.store.tables() == sorted(kept)
        assert (folder / f"{finished.id}.jsonl").read_bytes() == game
        run(service, "verify")
        run(service, "import", folder / f"{finished.id}.jsonl")

    def test_what_cannot_be_exported_is_kept_with_its_reason(self, service, tmp_path):
        with earlier(service, HOUR):
            unknown, damaged = (
                Made(service, "tic-tac-toe").finish(),
                Made(service).finish().damage(),
            )
            clashing = Made(service).finish()
        (tmp_path / f"{clashing.id}.jsonl").write_text("something else")
        service.store.redis.delete(keys.EDITIONS)
        before = contents(service.store)
        output = run(service, "prune", tmp_path, "--older-than", 0)
        assert all(f"Table {made.id}: Kept." in output for made in (unknown, damaged, clashing))
        assert contents(service.store) == before

    def test_a_game_stays_if_its_file_cannot_be_written(self, service, tmp_path):
        with earlier(service, HOUR):
            made = Made(service).finish()
        (tmp_path / f"{made.id}.jsonl").mkdir()
        assert "Is a directory" in run(service, "prune", tmp_path, "--older-than", 0, code=1)
        assert service.store.tables() == [made.id]

    def test_a_table_that_changes_meanwhile_stays(self, service, tmp_path, monkeypatch):
        def chat_instead(path, chunks):
            playing.say(service, Caller(made.tokens[0]), made.id, "Still here")

        with earlier(service, HOUR):
            made = Made(service).finish()
        monkeypatch.setattr(pruning, "write_safely", chat_instead)
        assert "Kept. It has just changed." in run(service, "prune", tmp_path, "--older-than", 0)
        assert made.table.chat_lines
