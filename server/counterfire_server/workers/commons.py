"""What the supervisor makes once, and every worker inherits."""

import socket
from dataclasses import dataclass

from counterfire_server.listening import bind_shared
from counterfire_server.monitoring.metrics import metrics_refusal
from counterfire_server.settings import Settings
from counterfire_server.workers.board import Row, make_board
from counterfire_server.workers.mail import Mailbox


@dataclass(frozen=True)
class Commons:
    listeners: list[socket.socket]
    metrics: list[socket.socket]
    board: list[Row]
    mailboxes: list[Mailbox]

    @classmethod
    def open(cls, settings: Settings) -> "Commons":
        listeners, metrics = bind_shared(settings.host, settings.port), []
        if settings.metrics_port is not None:
            with metrics_refusal(settings.metrics_host, settings.metrics_port):
                metrics = bind_shared(settings.metrics_host, settings.metrics_port)
        mailboxes = [Mailbox() for _ in range(settings.workers)]
        return cls(listeners, metrics, make_board(settings.workers), mailboxes)

    def stop_listening(self) -> None:
        """Once the workers have too, a new connection is refused, and not left to wait."""
        for listener in self.listeners:
            listener.close()
