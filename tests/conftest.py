import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")

from support.services import Redis, Server  # noqa: E402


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
