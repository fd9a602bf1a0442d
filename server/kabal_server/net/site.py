"""Delivers the browser client. Its files are read and compressed once, at the start."""

import gzip
from hashlib import sha256
from typing import Final, NamedTuple

from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_web import STATIC

_TYPES: Final = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}


class _File(NamedTuple):
    content_type: str
    plain: bytes
    packed: bytes
    etag: str


class Site:
    def __init__(self) -> None:
        paths = {f"/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*") if path.suffix in _TYPES}
        # Naming every module up front spares the browser one round trip for each level of imports.
        preloads = "".join(f'<link rel="modulepreload" href="{url}">' for url in sorted(paths) if url.endswith(".js"))
        self._files: dict[str, _File] = {}
        for url, path in paths.items():
            plain = path.read_bytes().replace(b"<!-- modules -->", preloads.encode())
            file = _File(
                f"{_TYPES[path.suffix]}; charset=utf-8",
                plain,
                gzip.compress(plain),
                f'W/"{sha256(plain).hexdigest()[:20]}"',
            )
            self._files[url.removesuffix("index.html")] = file

    def serve(self, request: HttpRequest) -> HttpResponse | None:
        if (file := self._files.get(request.path)) is None:
            return None
        headers = {**_HEADERS, "ETag": file.etag}
        if file.etag.removeprefix("W/") in request.headers.get("if-none-match", ""):
            return HttpResponse(304, b"", file.content_type, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return HttpResponse(200, file.packed, file.content_type, {**headers, "Content-Encoding": "gzip"})
        return HttpResponse(200, file.plain, file.content_type, headers)
