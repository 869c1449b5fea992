"""The logs on a real Redis Cluster of three nodes, with the queues on a Redis of their own."""

from contextlib import ExitStack

import psutil
import pytest
from redis import Redis

from tabletop.cli.stores import require_durability
from tabletop.storage import keys
from tabletop.storage.replicas import count_replicas
from tabletop.storage.store import Store
from tests.hosting.helpers import (
    DURABLE,
    free_ports,
    is_gone,
    metric,
    play_a_turn,
    stream,
    tabletop,
    tcp_redis,
)
from tests.servers import Server, eventually
from tests.storage.helpers import contents

SLOTS = 16384


@pytest.fixture(scope="module")
def ports():
    """Those of the three nodes, then those on which they talk to each other."""
    return free_ports(6)


@pytest.fixture(scope="module")
def start_node(ports, tmp_path_factory):
    def start(n):
        settings = ("--cluster-enabled", "yes", "--cluster-port", ports[3 + n])
        settings += ("--appendonly", "yes", "--appendfsync", "always")
        return stack.enter_context(tcp_redis(folder / str(n), ports[n], *settings))

    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="module")
def nodes(ports, start_node):
    urls = [start_node(n) for n in range(3)]
    for n, url in enumerate(urls):
        with Redis.from_url(url) as node:
            slots = (SLOTS * n // 3, SLOTS * (n + 1) // 3 - 1)
            node.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            node.execute_command("CLUSTER", "MEET", "127.0.0.1", ports[0], ports[3])
    eventually(lambda: all(map(is_ready, urls)), "the cluster to form")
    return urls


def is_ready(url):
    with Redis.from_url(url) as node:
        return "cluster_state:ok" in str(node.execute_command("CLUSTER", "INFO"))


@pytest.fixture(scope="module")
def server(nodes, redis_url, tmp_path_factory):
    flags = ("--redis-url", nodes[0], "--queue-url", redis_url, "--rate-limits", "on")
    with Server(tmp_path_factory.mktemp("server"), *flags) as running:
        yield running


@pytest.fixture(scope="module")
def tables(server, nodes):
    """Public tables, oldest first: more than a page of them, and some on every node."""
    made, cluster = [], Store(nodes[0]).redis
    while len(made) < 25 or len(one_a_node(cluster, made)) < 3:
        made.append(server.table(public=True))
    return made


def one_a_node(cluster, tables):
    return {cluster.get_node_from_key(keys.log(table.id)).name: table for table in tables}


def test_jobs_need_a_redis_of_their_own(nodes):
    result = tabletop("worker", "--redis-url", nodes[0])
    assert result.exit_code == 1
    assert result.output == "Error: Jobs cannot be queued on Redis Cluster: give --queue-url too.\n"


def test_an_unsafe_setting_on_any_node_is_refused(nodes, ports, redis_url):
    with Redis.from_url(nodes[2]) as node:
        node.config_set("appendfsync", "no")
        result = tabletop("worker", "--redis-url", nodes[0], "--queue-url", redis_url)
        node.config_set("appendfsync", "always")
    assert result.exit_code == 1
    assert f"Redis at 127.0.0.1:{ports[2]} can lose games: appendfsync is no." in result.output


def test_moves_on_every_node_reach_the_streams(server, nodes, tables):
    for table in one_a_node(Store(nodes[0]).redis, tables).values():
        with stream(table, 1) as heard:
            played = play_a_turn(table, 0)
            assert next(shown for shown in heard if shown["legal"])["view"] == played["view"]
    assert metric(server.http, "tabletop_moves_total", by="person") >= 3


def test_the_lobby_pages_through_every_node(server, tables):
    listed, query = [], {"status": "playing"}
    while True:
        page = server.http.get("/api/tables", params=query).json()
        listed += [table["id"] for table in page["tables"]]
        if not page["next"]:
            break
        query["cursor"] = page["next"]
    assert listed == [table.id for table in reversed(tables)]


def test_bots_play_and_clocks_fall(server):
    timed = server.table(clock={"seconds": 1, "starts": "seated"})
    assert server.table(("bot:random", "human")).await_turn(1)["legal"]
    eventually(lambda: timed.seen()["status"] == "finished", "time to run out")


def test_play_resumes_when_the_node_that_was_named_comes_back(server, nodes, ports, start_node):
    cluster, table = Store(nodes[0]).redis, server.table()
    while cluster.get_node_from_key(keys.log(table.id)).port != ports[0]:
        table = server.table()
    played = play_a_turn(table, 0)
    with Redis.from_url(nodes[0]) as node:
        victim = psutil.Process(node.info("server")["process_id"])
    victim.kill()
    eventually(lambda: is_gone(victim), "the node to die")
    assert table.get().status_code == 503
    start_node(0)
    eventually(lambda: table.get().status_code == 200, "the table to come back")
    assert table.seen(0)["view"] == played["view"]
    with stream(table) as heard:
        play_a_turn(table, 1)
        assert next(heard)["version"] > played["version"]
    timed = server.table(clock={"seconds": 1, "starts": "seated"})
    eventually(lambda: timed.seen()["status"] == "finished", "time to run out")
    assert "Traceback" not in server.output


def test_upkeep(nodes, tables, tmp_path):
    def run(*arguments):
        return tabletop(*arguments, "--redis-url", nodes[1]).exit_code

    store, file = Store(nodes[0]), tmp_path / "backup"
    before = contents(store)
    assert run("backup", file) == 0
    store.redis.delete(*before[1])
    assert (run("verify"), run("verify", "--rebuild")) == (1, 0)
    assert contents(store) == before
    store.redis.flushall()
    assert run("restore", file) == 0
    assert contents(store) == before
    ended = one_a_node(store.redis, tables).values()
    for table in ended:
        table.do(0, "resign")
    assert run("prune", tmp_path / "old", "--older-than", 0) == 0
    for table in ended:
        assert (tmp_path / "old" / f"{table.id}.jsonl").exists()
        assert table.get().status_code == 404
    assert run("verify") == 0


def test_each_primary_awaits_its_own_replicas(nodes, ports, tmp_path):
    port, bus = free_ports(2)
    settings = ("--cluster-enabled", "yes", "--cluster-port", bus, *DURABLE)
    with tcp_redis(tmp_path, port, *settings) as url, Redis.from_url(url) as replica:
        primary, cluster = Redis.from_url(nodes[1]), Store(nodes[0]).redis
        primary.config_set("repl-diskless-sync-delay", 0)
        id = primary.execute_command("CLUSTER", "MYID").decode()
        replica.execute_command("CLUSTER", "MEET", "127.0.0.1", ports[1], ports[4])
        eventually(lambda: id in str(replica.execute_command("CLUSTER", "NODES")), "the meeting")
        replica.execute_command("CLUSTER", "REPLICATE", id)
        eventually(lambda: any(count_replicas(cluster).awaited), "the replica")
        homes = [cluster.get_node_from_key(keys.due(each)).port for each in keys.PARTITIONS]
        counts = require_durability(nodes[0], False, None)
        assert counts.awaited == tuple(int(home == ports[1]) for home in homes)
