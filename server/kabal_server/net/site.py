"""Delivers the browser client. Its files are made and compressed once, at the start.

Starlette's `StaticFiles` would tag a file by its date, which differs between nodes, and `GZipMiddleware` would compress
it again for every visitor.
"""

import gzip
import re
from base64 import b64encode
from functools import cache, lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Final, NamedTuple

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles

from kabal_engine import Refusal
from kabal_language import FOLDER, translations
from kabal_server.core.web import site_of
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
_INLINE_SCRIPT: Final = re.compile(rb"<script>(.*?)</script>", re.DOTALL)
_POLICY: Final = (
    "default-src 'none'; script-src 'self'{inline}; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; manifest-src 'self'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS: Final = {"Referrer-Policy": "no-referrer", "Vary": "Accept-Encoding"}


class _File(NamedTuple):
    content_type: str
    plain: bytes
    packed: bytes
    etag: str
    policy: str


class Site:
    def __init__(self, folder: Path = STATIC, languages: Path = FOLDER) -> None:
        self._files = _files(folder, languages)

    def serve(self, request: Request) -> Response:
        if (file := self._files.get(request["path"])) is None:
            raise Refusal.of("not_found")
        if request["path"] == "/":
            file = _page_at(site_of(request), file.plain)
        headers = {**_HEADERS, "Content-Security-Policy": file.policy, "ETag": f"W/{file.etag}"}
        if StaticFiles().is_not_modified(Headers({"ETag": file.etag}), request.headers):
            return NotModifiedResponse(Headers(headers))
        if _takes_gzip(request.headers.get("accept-encoding", "")):
            return Response(file.packed, 200, {**headers, "Content-Encoding": "gzip"}, file.content_type)
        return Response(file.plain, 200, headers, file.content_type)


@cache
def _files(folder: Path, languages: Path) -> dict[str, _File]:
    paths = {f"/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*") if path.suffix in _TYPES}
    made = prepare({url: path.read_bytes() for url, path in paths.items()}, translations(languages))
    return {url.removesuffix("index.html"): _file(url, plain) for url, plain in made.items()}


def _file(url: str, plain: bytes) -> _File:
    etag = f'"{sha256(plain).hexdigest()[:20]}"'
    return _File(_TYPES[Path(url).suffix], plain, gzip.compress(plain), etag, _policy_of(url, plain))


@lru_cache(maxsize=8)
def _page_at(site: str, page: bytes) -> _File:
    """A link's preview needs whole addresses, and only a request says what this server is called."""
    return _file("/index.html", page.replace(b"{{site}}", escape(site).encode()))


def _policy_of(url: str, content: bytes) -> str:
    scripts = _INLINE_SCRIPT.findall(content) if url.endswith(".html") else []
    return _POLICY.format(inline="".join(f" 'sha256-{b64encode(sha256(it).digest()).decode()}'" for it in scripts))


def _takes_gzip(accept_encoding: str) -> bool:
    offers = (offer.partition(";") for offer in accept_encoding.lower().split(","))
    taken = {coding.strip(): not _REFUSED.fullmatch(weight) for coding, _, weight in offers}
    return taken.get("gzip", taken.get("*", False))
