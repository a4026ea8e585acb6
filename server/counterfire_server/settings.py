"""What a host can set. Each is a flag of `serve`, with its docstring as help, and a variable."""

from pathlib import Path
from typing import Annotated, Final, Literal

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from counterfire_server.networks import read_address, read_networks, read_origins

ENV_PREFIX: Final = "COUNTERFIRE_"

Positive = Annotated[int, Field(gt=0)]


class SettingError(Exception):
    """A setting cannot be acted on."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX,
        env_ignore_empty=True,
        use_attribute_docstrings=True,
        allow_inf_nan=False,
    )

    host: str = "127.0.0.1"
    """Address to listen on."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    """Port to listen on; 0 picks a free one."""
    workers: Annotated[int, Field(ge=1, le=64)] = 1
    """Nodes to run on that port, each a process."""
    data: Path = user_data_path("counterfire", appauthor=False)
    """Folder of the SQLite store."""
    redis: str | None = None
    """URL of a Redis to use as the store. Give one with a password in the environment."""
    redis_replicas: Annotated[int, Field(ge=0, le=100)] | None = None
    """Replicas that must confirm each commit, in place of all that could be promoted."""
    volatile_redis: bool = False
    """Accept a Redis that could lose matches."""
    content: Path | None = None
    """Folder of your own scenarios/, maps/, catalogue/ and designs/."""
    closed: bool = False
    """Let in only the members you add."""
    advertise: str | None = None
    """HOST or HOST:PORT at which other nodes reach this one, if not the one that it finds."""
    trusted_proxies: str = ""
    """Addresses and networks, comma separated, whose X-Forwarded-For is believed."""
    allowed_origins: str = ""
    """Other sites, comma separated, whose pages may open a socket."""

    log_format: Literal["auto", "json", "text"] = "auto"
    """Of the log on standard error; auto is text on a terminal, and otherwise JSON."""
    log_level: Literal["info", "warning", "error"] = "info"
    """The least that is logged."""
    metrics_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    """Serve Prometheus metrics on this port. Keep it private."""
    metrics_host: str = "127.0.0.1"
    """Address on which to serve metrics."""

    commit_ms: Annotated[int, Field(ge=0, le=1000)] = 10
    """How long writes gather into one commit."""
    lease_ms: Annotated[int, Field(ge=300)] = 2000
    """How long a dead node's matches wait before another may take them."""
    worker_stall_s: Annotated[float, Field(ge=1)] = 10
    """How long one of several workers may stall before it is replaced."""
    bot_wait_s: Annotated[float, Field(gt=0)] = 10
    """How long a person who is ready waits for the server's bots."""
    sleep_s: Annotated[float, Field(gt=0)] = 20
    """How long a match with no person connected stays in memory."""

    max_matches: Positive = 10_000
    """Matches in one node's memory."""
    max_load: Annotated[float, Field(gt=0, le=1)] = 0.85
    """Share of a core at which a node refuses new matches."""
    max_connections: Positive = 25_000
    """Connections to one node."""
    watchers_per_match: Positive = 200
    """Sockets that watch one match."""
    connections_per_address: Positive = 100
    """Connections from one address to one node."""
    connections_per_account: Positive = 50
    """Seats and watchers that one account has connected to one node."""
    matches_per_address_hour: Positive = 60
    """Matches that one address can create in an hour."""
    matches_per_account_hour: Positive = 60
    """Matches that one account can create in an hour."""
    unfinished_per_address: Positive = 1000
    """Unfinished matches that one address has created."""
    unfinished_per_account: Positive = 200
    """Unfinished matches that one account has created."""
    accounts_per_address_hour: Positive = 60
    """Guests and registrations from one address in an hour."""
    log_ins_per_address_hour: Positive = 120
    """Passwords that one address can try in an hour."""
    limit_own_machine: bool = False
    """Apply the per-address limits to the server's own machine too."""
    work_per_second: Positive = 100
    """Each seat's points of work."""
    hello_s: Annotated[float, Field(gt=0)] = 10
    """How long a socket with no seat may go without a request."""
    ping_s: Annotated[float, Field(gt=0)] = 20
    """Silence before a ping; three times this drops the connection."""
    outbox_bytes: Positive = 4 * 1024 * 1024
    """Unsent output at which a client is dropped."""

    @field_validator("advertise")
    @classmethod
    def _is_address(cls, text: str | None) -> str | None:
        if text is not None:
            read_address(text)
        return text

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, text: str) -> str:
        read_networks(text)
        return text

    @field_validator("allowed_origins")
    @classmethod
    def _are_origins(cls, text: str) -> str:
        read_origins(text)
        return text
