"""The browser client, over HTTP on the game's own port."""

import gzip
import mimetypes
from http import HTTPStatus
from pathlib import Path
from typing import Final

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

PAGE: Final = Path(__file__).parent.parent / "page"

# Map symbols are drawn to data addresses. With no trusted types, no string can become markup.
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)


class Pages:
    """Every file is read at start-up, so no request's path ever reaches the file system."""

    def __init__(self) -> None:
        self._files = {
            "/" + file.relative_to(PAGE).as_posix(): file.read_bytes()
            for file in PAGE.rglob("*")
            if file.is_file()
        }
        self._gzipped = {path: gzip.compress(data, 6) for path, data in self._files.items()}

    def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served here.")
        response = self._find(request, path)
        if request.method == "HEAD":
            response.body = b""
        return response

    def _find(self, request: Request, path: str) -> Response:
        path = "/index.html" if path == "/" else path
        if path not in self._files:
            return plain(HTTPStatus.NOT_FOUND, "There is nothing at this address.")
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        zipped = "gzip" in ",".join(request.headers.get_all("Accept-Encoding"))
        response = _response(HTTPStatus.OK, kind, (self._gzipped if zipped else self._files)[path])
        if zipped:
            response.headers["Content-Encoding"] = "gzip"
        response.headers["Vary"] = "Accept-Encoding"
        # The build puts a hash of its contents in each asset's name.
        lasting = path.startswith("/assets/")
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
        return response


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{text}\n".encode())


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = Headers(
        {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
        }
    )
    return Response(status.value, status.phrase, headers, body)
