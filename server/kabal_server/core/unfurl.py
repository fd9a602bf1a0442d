"""A page for a shared link: a chat program shows its title and summary, and a browser goes straight on."""

from html import escape
from typing import Final
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from kabal_protocol.codes import read_code

from .web import site_of

PAGES: Final = {"t": "tournament", "j": "join", "c": "club", "i": "club"}
"""The browser client's page for each kind of link. Its addresses follow a `#`, which a chat program never sends."""


def unfurling_page(request: Request, title: str, summary: str, status: int = 200) -> Response:
    first, *rest = request["path"][1:].split("/")
    if first in PAGES and rest:
        code = quote(read_code(rest[0]), safe="")
        path, target = f"/{first}/{code}", f"/#/{PAGES[first]}/{code}"
    else:
        path, target = quote(request["path"]), f"/#/{quote(request['path'][1:])}"
    title, summary, site = escape(title), escape(summary), escape(site_of(request))
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<link rel="icon" href="/icon.svg">
<meta name="description" content="{summary}">
<meta property="og:site_name" content="kabal">
<meta property="og:type" content="website">
<meta property="og:url" content="{site}{path}">
<meta property="og:image" content="{site}/icon-512.png">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{summary}">
<meta name="twitter:card" content="summary">
<meta http-equiv="refresh" content="0; url={target}">
<p><a href="{target}">{title}</a></p>
</html>
"""
    headers = {"Content-Security-Policy": "default-src 'none'; img-src 'self'", "Referrer-Policy": "no-referrer"}
    return HTMLResponse(page, status, headers)
