"""A page for a shared link: a chat program shows its title and summary, and a browser goes straight on."""

from html import escape

from .http import HttpResponse


def unfurling_page(title: str, summary: str, target: str) -> HttpResponse:
    title, summary, target = escape(title), escape(summary), escape(target)
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<meta name="description" content="{summary}">
<meta property="og:site_name" content="kabal">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{summary}">
<meta name="twitter:card" content="summary">
<meta http-equiv="refresh" content="0; url={target}">
<p><a href="{target}">{title}</a></p>
</html>
"""
    headers = {"Content-Security-Policy": "default-src 'none'", "Referrer-Policy": "no-referrer"}
    return HttpResponse(200, page.encode(), "text/html; charset=utf-8", headers)
