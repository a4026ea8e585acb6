"""What a URL can name, what is refused at the start, and a Cluster's slots."""

import subprocess
from functools import partial

import pytest

from counterfire_server.cli.stores import opened
from counterfire_server.store.interface import StoreError, UnsafeStoreError, Write
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.redis_url import read_url
from support.redises import Group, in_step, wait_for
from support.services import free_port

WRITES = [Write(f"m{n}", "a:1", 0, 1000, [b"one"], state=b"s", roster=b"r") for n in range(100)]


@pytest.fixture
def group(tmp_path):
    with Group(tmp_path) as servers:
        yield servers


async def visit(url, **options):
    store = RedisStore(url, **options)
    async with opened(store):
        assert all(await store.commit(WRITES))


def test_a_url_names_several_hosts_and_both_passwords():
    url = read_url("redis+sentinel://me:p%40ss@a,[::1]:7/my%20games/2?sentinel_password=other")
    assert (url.seeds, url.service) == ([("a", 26379), ("::1", 7)], "my games")
    assert url.options == {"username": "me", "password": "p@ss", "db": 2}
    assert url.sentinel_login == {"username": None, "password": "other"}


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://:hunter2@127.0.0.1:1",
        "redis+sentinel://:hunter2@127.0.0.1:1,/games",
        "redis+sentinel://:hunter2@127.0.0.1:1/games/x",
        "redis+cluster://:hunter2@127.0.0.1:1/1",
        "redis+cluster://127.0.0.1:hunter2",
        "redis+cluster://127.0.0.1:1?hunter2=1",
        "redis+ring://:hunter2@127.0.0.1:1",
        "redis://:hunter2@127.0.0.1:1,127.0.0.1:2",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(StoreError, match="not a Redis URL") as refused:
        RedisStore(url)
    assert "hunter2" not in str(refused.value)


async def test_a_url_of_the_wrong_kind_is_told_the_right_one(group, cluster):
    primary, replica = group.replicated(1)
    url, sentinel = group.sentinels(primary, 1)
    for wrong, advice in [
        (replica.url, f"is a replica. Its primary is at 127.0.0.1:{primary.port}"),
        (sentinel.url, rf"Use redis\+sentinel://127.0.0.1:{sentinel.port}/NAME"),
        (cluster.primaries[0].url, r"Use redis\+cluster://127.0.0.1"),
        (url + "x", "No Sentinel names a primary `gamesx`"),
        (f"redis+sentinel://127.0.0.1:{primary.port}/games", "not a Sentinel"),
        (f"redis+cluster://127.0.0.1:{primary.port}", "Cluster mode is not enabled"),
    ]:
        with pytest.raises(StoreError, match=advice):
            await visit(wrong)


@pytest.mark.parametrize("setting", [("appendonly", "no"), ("maxmemory-policy", "volatile-lru")])
async def test_an_unsafe_replica_is_named_though_config_is_disabled(group, setting):
    hidden = "--rename-command", "CONFIG", ""
    primary = group.add(*hidden)
    replica = group.add(*hidden, f"--{setting[0]}", setting[1])
    replica.client.replicaof("127.0.0.1", primary.port)
    in_step(primary, 1)
    with pytest.raises(UnsafeStoreError, match=f"{replica.port}, a replica, .*{setting[0]}"):
        await visit(primary.url)
    await visit(primary.url, allow_volatile=True, replicas=0)


async def test_any_primary_of_a_cluster_can_be_unsafe_or_nearly_full(cluster, request):
    for node in cluster.primaries:
        request.addfinalizer(partial(node.client.config_set, "maxmemory", 0))
        request.addfinalizer(partial(node.client.config_set, "maxmemory-policy", "noeviction"))
    store = RedisStore(cluster.url)
    async with opened(store):
        for node in cluster.primaries:
            assert not await store.nearly_full()
            node.client.config_set("maxmemory", 1, "maxmemory-policy", "volatile-lru")
            assert await store.nearly_full()
            with pytest.raises(UnsafeStoreError, match=f"{node.port} could evict"):
                await visit(cluster.url)
            node.client.config_set("maxmemory", 0, "maxmemory-policy", "noeviction")


async def test_tls_and_passwords_reach_sentinels_and_a_cluster(group, tmp_path):
    key, cert = tmp_path / "key.pem", tmp_path / "cert.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext"
    command = [*command.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert]
    subprocess.run(command, check=True, capture_output=True)
    files = {"tls-key-file": key, "tls-cert-file": cert, "tls-ca-cert-file": cert}
    tls = [str(word) for name, file in files.items() for word in (f"--{name}", file)]
    tls += ["--tls-auth-clients", "no", "--tls-replication", "yes", "--tls-port"]
    ports = [str(free_port()) for _ in range(4)]
    clustered = "--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-port", ports[3]
    node = group.add(*tls, ports[0], *clustered)
    node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    primary = group.add(*tls, ports[1])
    sentinel = group.sentinel(ports[1], 1, "sentinel auth-pass games hunter2", *tls, ports[2])
    sentinel.client.acl_setuser("default", enabled=True, passwords=["+other"])
    primary.client.config_set("requirepass", "hunter2")

    trust = f"?ssl_ca_certs={cert}"
    url = f"rediss+sentinel://:hunter2@127.0.0.1:{ports[2]}/games{trust}&sentinel_password=other"
    await visit(url)
    for wrong in (url + "x", url.replace("hunter2", "hunter2x")):
        with pytest.raises(StoreError, match="invalid username-password") as refused:
            await visit(wrong)
        assert "hunter2" not in str(refused.value)
        assert "other" not in str(refused.value)
    wait_for(lambda: node.client.cluster("INFO")["cluster_state"] == "ok")
    node.client.config_set("requirepass", "hunter2")
    await visit(f"rediss+cluster://:hunter2@127.0.0.1:{ports[0]}{trust}")
    with pytest.raises(StoreError, match="certificate verify failed"):
        await visit(f"rediss+cluster://:hunter2@127.0.0.1:{ports[0]}")


async def test_the_shards_spread_over_the_primaries(cluster):
    await visit(cluster.url)
    assert [len(node.client.keys("*:heads")) for node in cluster.primaries] == [6, 6, 4]


async def test_play_waits_for_a_slot_to_move_and_then_follows_it(cluster, start_host):
    host = await start_host(partial(RedisStore, cluster.url))
    west, east = await host.duel()
    (source,) = (node for node in cluster.primaries if node.client.keys("*:heads"))
    target = next(node for node in cluster.primaries if node is not source)
    slot = source.client.cluster("KEYSLOT", source.client.keys("*:heads")[0])

    def move(source, target, most):
        target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        keys = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, most)
        source.client.migrate("127.0.0.1", target.port, keys, 0, 30_000)
        if len(keys) < most:
            for node in (target, *cluster.primaries):
                node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target.id)

    move(source, target, 2)
    asked = await west.send("orders", window=0, orders=[west.emplace()])
    await east.next(type="paused", paused=True)
    move(source, target, 100)
    await west.next(type="ack", id=asked)
    move(target, source, 100)
    assert (await west.ask("orders", window=0, orders=[west.emplace()]))["type"] == "ack"
    await host.restart()
    assert len((await host.resume(west.welcome)).plan()) == 2
