"""A Redis that others use too: access control, and database numbers."""

import re

import pytest
from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tabletop.storage import keys
from tabletop.storage.indexes import UNLISTED
from tabletop.storage.rights import LEAST
from tabletop.storage.store import Store, new_entry
from tests.hosting.helpers import DURABLE, free_ports, play_a_turn, stream, tabletop, tcp_redis
from tests.servers import ROOT, Server, eventually

MANUAL = (ROOT / "docs/scaling.md").read_text()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with tcp_redis(tmp_path_factory.mktemp("redis"), *free_ports(1), *DURABLE) as running:
        yield running


@pytest.fixture
def user(url):
    """Makes the manual's user, changed by more rules; gives its URL."""

    def make(*rules):
        line = re.search(r"^ACL SETUSER .*", MANUAL, re.MULTILINE)[0]
        assert line.endswith(LEAST)
        admin.execute_command(*line.split(), *rules)
        return url.replace("//", "//tabletop:PASSWORD@")

    with Redis.from_url(url) as admin:
        yield make
        admin.acl_deluser("tabletop")


def test_the_manuals_rights_are_enough_for_everything(url, user, tmp_path):
    limited = user()
    with Server(tmp_path, "--redis-url", limited, "--rate-limits", "on") as server:
        table = server.table(("human", "bot:random"), clock={"seconds": 600}, public=True)
        with stream(table) as heard:
            play_a_turn(table, 0)
            assert next(heard)
        table.await_turn(0)
        table.do(0, "resign")
        table.do(0, "rematch")
        eventually(lambda: server.http.get(f"/api/tables/{table.seen()['rematch']}").is_success)
        for path in ("/", "/healthz", "/metrics"):
            assert server.http.get(path).status_code == 200
        for command in ("verify", f"backup {tmp_path}/b", f"prune {tmp_path}/p --older-than 0"):
            assert tabletop(*command.split(), "--redis-url", limited).exit_code == 0
    with Redis.from_url(url) as admin:
        refused = {entry["object"] for entry in admin.acl_log(100)}
    # RQ asks for it in case it is allowed.
    assert refused <= {"client|list"}


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("resetchannels", "it needs &tabletop:*"),
        ("resetkeys ~tabletop:*", "it needs ~rq:*"),
        ("resetkeys ~rq:*", "it needs ~tabletop:*"),
        ("-publish -xadd", "it needs +xadd +publish"),
        ("-config|get", "Its user needs +config|get"),
        ("-info", "it needs +info"),
        ("-@scripting", "'eval' command"),
    ],
)
def test_a_missing_right_is_named_at_the_start(user, rules, named):
    result = tabletop("web", "--port", 0, "--redis-url", user(*rules.split()))
    assert result.exit_code == 1 and named in result.output
    assert "PASSWORD" not in result.output


def commit_twice(store, name):
    first, second = new_entry(1, b"{}"), new_entry(2, b"{}")
    assert store.append(name, b"", [first], UNLISTED, UNLISTED)
    assert store.append(name, first.id, [second], UNLISTED, UNLISTED)


def test_a_move_that_is_stored_is_acknowledged_even_if_it_cannot_be_announced(user):
    commit_twice(Store(user("resetchannels") + "/5"), "quiet")


def test_sites_in_different_databases_do_not_hear_each_other(url):
    ours, theirs = Store(f"{url}/1"), Store(f"{url}/2")
    heard = ours.announcements()
    assert next(heard) is None
    commit_twice(theirs, "theirs")
    commit_twice(ours, "ours")
    assert next(heard).log == "ours"
    heard.close()


def test_the_manual_says_how_an_evenly_split_cluster_shares_the_tables():
    slots = [key_slot(keys.prefix(partition).encode()) for partition in keys.PARTITIONS]
    rows = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) of 16 \|$", MANUAL, re.MULTILINE)
    assert {"8", "16"} <= {row[0] for row in rows}
    for nodes, used, most in ([int(cell) for cell in row] for row in rows):
        homes = [slot * nodes // REDIS_CLUSTER_HASH_SLOTS for slot in slots]
        assert (len(set(homes)), max(map(homes.count, homes))) == (used, most)
