import gc
from functools import cache, partial

import pytest
from hypothesis import HealthCheck, settings

from counterfire_engine import is_compiled

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")

from counterfire_server.accounts import passwords  # noqa: E402
from counterfire_server.matches import shelf  # noqa: E402
from counterfire_server.matches.terms import Content  # noqa: E402
from counterfire_server.store.redis_store import RedisStore  # noqa: E402
from counterfire_server.store.sqlite_store import SqliteStore  # noqa: E402
from support.admin import InCluster, InRedis, InSqlite  # noqa: E402
from support.hosts import Host  # noqa: E402
from support.members import QuickHasher  # noqa: E402
from support.redises import Cluster  # noqa: E402
from support.services import Redis, Server  # noqa: E402

# Opening a map is most of what starting a node costs, so the tests' nodes share them.
_open_content = cache(Content)
_open_content.from_stored = cache(Content.from_stored)


@pytest.fixture(autouse=True, scope="module")
def _set_caches_aside():
    """Cached catalogues pile up, until each full collection takes seconds."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture
def server(tmp_path):
    """`counterfire serve` on SQLite."""
    running = Server("--data", tmp_path / "data").start()
    yield running
    running.kill()


@pytest.fixture
def redis_server(tmp_path):
    running = Redis(tmp_path).start()
    yield running
    running.kill()


@pytest.fixture(scope="session")
def _shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def cluster(_shared_cluster):
    """Three empty primaries. They are shared between tests, so kill none."""
    for node in _shared_cluster.primaries:
        node.client.flushall()
        node.client.script_flush()
    return _shared_cluster


@pytest.fixture(params=["sqlite", "redis"])
def make_store(request, tmp_path):
    """Each call gives a new connection to the same store. The test runs once on each kind."""
    if request.param == "sqlite":
        return partial(SqliteStore, tmp_path / "matches.sqlite3")
    return partial(RedisStore, request.getfixturevalue("redis_server").url)


@pytest.fixture(params=["sqlite", "redis"])
def kind(request):
    return request.param


@pytest.fixture
def places(tmp_path, request):
    """Gives the numbered place for a store of a `kind`, on which `counterfire admin` can be run."""

    def place(kind, number=0):
        if kind == "sqlite":
            return InSqlite(tmp_path / str(number))
        if kind == "cluster":
            return InCluster(request.getfixturevalue("cluster"))
        return InRedis(request.getfixturevalue("redis_server"), number)

    return place


@pytest.fixture
async def start_host(tmp_path, monkeypatch):
    """Starts a node in this process, on SQLite unless it is given another store."""
    monkeypatch.setattr(shelf, "Content", _open_content)
    hosts = []

    async def start(make_store=None, **settings):
        make_store = make_store or partial(SqliteStore, tmp_path / "matches.sqlite3")
        hosts.append(await Host(make_store, **settings).start())
        return hosts[-1]

    yield start
    for host in hosts:
        await host.leave()
        await host.stop()


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", hasher := QuickHasher())
    return hasher


@pytest.fixture
async def host(start_host):
    return await start_host()


def pytest_runtest_setup(item):
    if item.get_closest_marker("interpreted") and is_compiled():
        pytest.skip("a patch does not reach compiled code")
