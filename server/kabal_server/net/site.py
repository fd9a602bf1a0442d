"""Delivers the browser client. Its files are read and compressed once, at the start."""

import gzip
import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Final, NamedTuple

from kabal_language import FOLDER, translations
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
        paths = {f"/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*") if path.suffix in _TYPES}
        self._files: dict[str, _File] = {}
        sources = {url: path.read_bytes() for url, path in paths.items()}
        for url, plain in prepare(sources, translations(languages)).items():
            self._files[url.removesuffix("index.html")] = _file(url, plain)

    def serve(self, request: HttpRequest) -> HttpResponse | None:
        if (file := self._files.get(request.path)) is None:
            return None
        if request.path == "/":
            file = _page_at(request.site, file.plain)
        headers = {**_HEADERS, "Content-Security-Policy": file.policy, "ETag": file.etag}
        held = request.headers.get("if-none-match", "")
        if held == "*" or file.etag.removeprefix("W/") in held:
            return HttpResponse(304, b"", file.content_type, headers)
        if _takes_gzip(request.headers.get("accept-encoding", "")):
            return HttpResponse(200, file.packed, file.content_type, {**headers, "Content-Encoding": "gzip"})
        return HttpResponse(200, file.plain, file.content_type, headers)


def _file(url: str, plain: bytes) -> _File:
    etag = f'W/"{sha256(plain).hexdigest()[:20]}"'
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
