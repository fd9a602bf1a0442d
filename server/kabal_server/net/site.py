"""Delivers the browser client. Its files are read and compressed once, at the start."""

import gzip
import re
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_web import STATIC

from .site_files import prepare

_TYPES: Final = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".png": "image/png",
    ".ico": "image/vnd.microsoft.icon",
}
_REFUSED: Final = re.compile(r"\s*q=0(\.0*)?\s*")
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
        "manifest-src 'self'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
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
    def __init__(self, folder: Path = STATIC) -> None:
        paths = {f"/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*") if path.suffix in _TYPES}
        self._files: dict[str, _File] = {}
        for url, plain in prepare({url: path.read_bytes() for url, path in paths.items()}).items():
            etag = f'W/"{sha256(plain).hexdigest()[:20]}"'
            file = _File(_TYPES[Path(url).suffix], plain, gzip.compress(plain), etag)
            self._files[url.removesuffix("index.html")] = file

    def serve(self, request: HttpRequest) -> HttpResponse | None:
        if (file := self._files.get(request.path)) is None:
            return None
        headers = {**_HEADERS, "ETag": file.etag}
        held = request.headers.get("if-none-match", "")
        if held == "*" or file.etag.removeprefix("W/") in held:
            return HttpResponse(304, b"", file.content_type, headers)
        if _takes_gzip(request.headers.get("accept-encoding", "")):
            return HttpResponse(200, file.packed, file.content_type, {**headers, "Content-Encoding": "gzip"})
        return HttpResponse(200, file.plain, file.content_type, headers)


def _takes_gzip(accept_encoding: str) -> bool:
    offers = (offer.partition(";") for offer in accept_encoding.lower().split(","))
    taken = {coding.strip(): not _REFUSED.fullmatch(weight) for coding, _, weight in offers}
    return taken.get("gzip", taken.get("*", False))
