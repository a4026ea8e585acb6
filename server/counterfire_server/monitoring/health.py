"""The answers to a supervisor's and a load balancer's checks."""

from http import HTTPStatus
from typing import Final

from websockets.http11 import Request, Response

from counterfire_server.gateway.pages import plain

# HAProxy takes only a 404 to mean "send no more, but leave those that it has".
_NOT_READY: Final = {
    "/readyz": HTTPStatus.SERVICE_UNAVAILABLE,
    "/readyz?unready=404": HTTPStatus.NOT_FOUND,
}


def answer_check(request: Request, ready: bool) -> Response | None:
    """None if the request is not a check."""
    path = request.path.partition("?")[0]
    if path not in ("/healthz", "/readyz"):
        return None
    if ready or path == "/healthz":
        response = plain(HTTPStatus.OK, "ok")
    else:
        status = _NOT_READY.get(request.path, _NOT_READY[path])
        response = plain(status, "This node is starting, stopping or without its store.")
    response.headers["Cache-Control"] = "no-store"
    if request.method == "HEAD":
        response.body = b""
    return response
