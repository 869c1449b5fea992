"""What is deleted leaves the private Redis's files."""

from contextlib import ExitStack

from tabletop.cli.private_redis import run_thread
from tabletop.storage import erasure, keys
from tabletop.storage.indexes import UNLISTED
from tabletop.storage.store import Store, new_entry
from tests.club.members import Member
from tests.servers import Server, eventually, running_redis

NAME = "Zebulon Quist"


def holds(folder, text):
    try:
        return any(text.encode() in file.read_bytes() for file in folder.rglob("*.aof"))
    except FileNotFoundError:
        return True


def store_and_delete(store, name, how):
    entry = new_entry(1, NAME.encode())
    store.append(name, b"", [entry], UNLISTED, UNLISTED)
    assert (
        store.erase(name, entry.id, b"")
        if how == "erase"
        else store.remove(name, entry.id, UNLISTED)
    )


def is_clean(store):
    return not any(int(n or 0) for n in store.redis.mget(map(keys.erased, keys.PARTITIONS)))


def test_a_deleted_persons_name_leaves_the_files(tmp_path):
    with Server(tmp_path, "--workers", 0) as server:
        leaving, _ = Member(server.http, NAME), Member(server.http, "Staying")
        assert holds(server.data_dir, NAME)
        leaving.form("/me", do="delete")
        eventually(lambda: not holds(server.data_dir, NAME), "the name to go")
        assert holds(server.data_dir, "Staying")


def test_a_kill_before_or_during_the_rewrite_only_puts_it_off(tmp_path):
    with running_redis(tmp_path) as url:
        store_and_delete(Store(url), "table", "remove")
    (tmp_path / "temp-rewriteaof-1.aof").write_text(NAME)
    with running_redis(tmp_path) as url, ExitStack() as stack:
        run_thread(stack, erasure.rewrite_after_deletions, tmp_path, url)
        eventually(lambda: is_clean(Store(url)) and not holds(tmp_path, NAME), "the name to go")


def test_a_flood_of_deletions_shares_its_rewrites(tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "PAUSE_SECONDS", 3600)
    monkeypatch.setattr(erasure, "_LOOK_SECONDS", 0.001)
    with running_redis(tmp_path) as url, ExitStack() as stack:
        run_thread(stack, erasure.rewrite_after_deletions, tmp_path, url)
        store = Store(url)
        store_and_delete(store, "person:first", "erase")
        eventually(lambda: is_clean(store), "the first rewrite")
        for number in range(200):
            store_and_delete(store, f"person:{number}", "erase")
        assert (store.redis.info()["aof_rewrites"], is_clean(store)) == (1, False)
