"""A host's own Redis changes its primary."""

from contextlib import ExitStack

import httpx
import pytest

from tabletop.cli.stores import require_durability
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.web.app import create_app
from tests.hosting.helpers import is_healthy, play_a_turn, stream, tabletop
from tests.hosting.replication import Relay, await_replica, pair
from tests.servers import Server, Table, eventually

PEOPLE = {"ruleset": "focus-stacks", "seats": ["human", "human"]}


@pytest.fixture
def nodes(tmp_path):
    with pair(tmp_path) as both:
        yield both


@pytest.fixture
def site_on(registry):
    def make(url, **settings):
        app = create_app(Service(Settings(url, **settings), registry))
        return httpx.Client(transport=httpx.WSGITransport(app), base_url="http://localhost")

    return make


def test_play_follows_an_address_that_moves_while_old_connections_stay_open(nodes, site_on):
    old, new = nodes
    with Relay(old.port) as address:
        table = Table.create(site_on(f"redis://127.0.0.1:{address.port}"))
        await_replica(old)
        new.promote()
        old.redis.replicaof("127.0.0.1", 1)
        assert not is_healthy(table.http)
        assert table.post(0, "resign", version=table.seen()["version"]).status_code == 503
        address.target = new.port
        assert table.play(0, "e1-e2")["version"] == new.redis.xlen(
            *new.redis.keys(f"*log:{table.id}")
        )
        assert is_healthy(table.http)


def test_a_whole_server_follows_a_demoted_primary_to_the_one_that_it_names(nodes, tmp_path):
    old, new = nodes
    with Server(tmp_path, "--redis-url", old.url) as server:
        table = server.table(("human", "bot:random"))
        await_replica(old)
        new.promote()
        old.follow(new.port)
        await_replica(new)
        played = play_a_turn(table, 0)
        assert table.await_turn(0)["version"] > played["version"]
        with stream(table) as heard:
            table.do(0, "resign")
            assert next(heard)["status"] == "finished"
        assert "Traceback" not in server.output


def test_neither_a_move_nor_its_retry_is_acknowledged_until_a_replica_has_it(nodes, site_on):
    primary, replica = nodes
    with ExitStack() as stack:
        link = stack.enter_context(Relay(primary.port))
        replica.follow(link.port)
        await_replica(primary)
        table = Table.create(http := site_on(primary.url, wait_replicas=1))
        move = {"action": "e1-e2", "version": table.seen()["version"]}
        commands = [
            lambda: table.post(0, "actions", key="move", **move),
            lambda: http.post(
                "/api/tables", json=PEOPLE, headers={"Idempotency-Key": "5f0c9a7e-31d4-4b68"}
            ),
        ]
        link.is_flowing.clear()
        assert [send().status_code for send in commands * 2] == [503] * 4
        link.is_flowing.set()
        assert [send().status_code for send in commands] == [200, 201]
    primary.kill()
    replica.promote()
    table.http = site_on(replica.url)
    assert table.seen()["version"] == move["version"] + 1
    assert len(replica.redis.keys("*:log:*")) == 2


def test_a_site_that_lacks_its_replicas_is_not_healthy(nodes, site_on):
    assert is_healthy(site_on(nodes[0].url, wait_replicas=1))
    answer = site_on(nodes[0].url, wait_replicas=2).get("/healthz")
    assert (answer.status_code, answer.json()["detail"][:15]) == (503, "Only 1 of the 2")


def test_the_private_redis_has_no_replicas_to_wait_for(tmp_path):
    result = tabletop("serve", "--port", 0, "--data-dir", tmp_path, "--wait-replicas", 1)
    assert result.exit_code == 2 and "give --redis-url" in result.output


def test_the_replicas_that_are_there_are_awaited_unless_the_host_opts_out(nodes, tmp_path):
    primary, replica = nodes
    with (
        Server(tmp_path, "--redis-url", primary.url, command="web") as careful,
        Server(tmp_path, "--redis-url", primary.url, "--wait-replicas", 0, command="web") as hasty,
    ):
        assert careful.http.post("/api/tables", json=PEOPLE).status_code == 201
        replica.kill()
        assert careful.http.post("/api/tables", json=PEOPLE).status_code == 503
        assert hasty.http.post("/api/tables", json=PEOPLE).status_code == 201


def test_a_start_just_after_a_failover_awaits_the_replica_once_it_is_back(nodes, tmp_path):
    old, new = nodes
    with Server(tmp_path, "--redis-url", old.url, command="web") as server:
        server.table()
    old.kill()
    new.promote()
    with Server(tmp_path, "--redis-url", new.url, command="web") as server:
        assert "a replica that Redis has had is not ready" in server.output
        server.table()
        old.rejoin(new)
        await_replica(new)
        waits = sum(map(int, new.redis.mget(new.redis.keys("*:awaited"))))
        eventually(
            lambda: (
                server.table()
                and sum(map(int, new.redis.mget(new.redis.keys("*:awaited")))) > waits
            )
        )
        old.kill()
        eventually(lambda: not is_healthy(server.http), "the replica to be missed")


def test_the_address_of_a_demoted_primary_counts_the_new_ones_replicas(nodes):
    assert set(require_durability(nodes[1].url, False, None).awaited) == {1}


def test_a_replica_that_can_be_promoted_must_be_safe_too(nodes):
    primary, replica = nodes
    replica.redis.config_set("appendonly", "no")
    result = tabletop("worker", "--redis-url", primary.url)
    assert result.exit_code == 1
    assert f"replica at 127.0.0.1:{replica.port} can lose games: appendonly is no" in result.output
    replica.redis.config_set("replica-priority", 0)
    assert require_durability(primary.url, False, None)
