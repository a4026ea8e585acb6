"""What a host can set. Each is also read from an environment variable, `COUNTERFIRE_<NAME>`."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

Positive = Annotated[int, Field(gt=0)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COUNTERFIRE_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    data: Path = user_data_path("counterfire", appauthor=False)
    redis: str | None = None
    volatile_redis: bool = False
    content: Path | None = None
    closed: bool = False

    commit_ms: Annotated[int, Field(ge=0, le=1000)] = 10
    lease_ms: Annotated[int, Field(ge=300)] = 3000
    bot_wait_s: Annotated[float, Field(gt=0)] = 10
    sleep_s: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 20

    max_matches: Positive = 10_000
    max_connections: Positive = 25_000
    watchers_per_match: Positive = 200
    connections_per_address: Positive = 100
    matches_per_address_hour: Positive = 60
    accounts_per_address_hour: Positive = 60
    log_ins_per_address_hour: Positive = 120
    limit_own_machine: bool = False
    work_per_second: Positive = 100
    hello_s: Annotated[float, Field(gt=0)] = 10
    ping_s: Annotated[float, Field(gt=0)] = 20
    outbox_bytes: Positive = 4 * 1024 * 1024
