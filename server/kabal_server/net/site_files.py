"""Makes the files that are served from the browser client's sources."""

import json
import logging
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from kabal_language import STAND_INS
from kabal_web import BUNDLE, digest_of

from .site_words import catalogue_for_browser

log = logging.getLogger("kabal")

_PAGE: Final = "/index.html"
_CONSOLE: Final = "/js/console.js"
_WORKER: Final = "/service-worker.js"
_INLINED: Final = ("/choose-language.js", "/ask-early.js")
_MANIFEST: Final = "/manifest.webmanifest"
_STYLES: Final = "/css/all.css"
_STYLESHEET: Final = re.compile(rb' *<link rel="stylesheet" href="([^"]+)">\r?\n')


def prepare(sources: Mapping[str, bytes], translations: Mapping[str, Path]) -> dict[str, bytes]:
    """A first visit then takes one script and one stylesheet, and the page can tell when it is out of date."""
    if _PAGE not in sources:
        return dict(sources)
    modules = {url: source for url, source in sources.items() if url.startswith("/js/")}
    scripts, on_demand, for_console = _scripts(modules)
    files = {url: source for url, source in sources.items() if url not in modules} | scripts

    sheets = [url.decode() for url in _STYLESHEET.findall(files[_PAGE])]
    files[_STYLES] = b"".join(sources[url] for url in sheets)
    before, *_, after = _STYLESHEET.split(files[_PAGE])
    files[_PAGE] = before + f'    <link rel="stylesheet" href="{_STYLES}">\n'.encode() + after

    words = _in_each_language(translations, frozenset(on_demand), files[_MANIFEST])
    files |= words
    files[_PAGE] = _with_languages(files[_PAGE], [_tag(code) for code in translations])
    for url in _INLINED:
        # A browser drops carriage returns before it checks a script's hash.
        script = b"<script>" + files.pop(url).replace(b"\r", b"")
        files[_PAGE] = files[_PAGE].replace(f'<script src="{url}">'.encode(), script)

    version = digest_of(files)
    for url in (_PAGE, _WORKER):
        files[url] = files[url].replace(b"{{version}}", version.encode())
    unneeded = {*for_console, _CONSOLE, *sheets, *words, _WORKER}
    needed = sorted(url.removesuffix("index.html") for url in files.keys() - unneeded)
    return files | {"/version.json": json.dumps({"version": version, "files": needed}).encode()}


def _scripts(modules: dict[str, bytes]) -> tuple[dict[str, bytes], list[str], list[str]]:
    """What to serve for the modules, those that are loaded on demand, and those served only for the console."""
    about = json.loads((BUNDLE / "about.json").read_bytes())
    if about["sources"] != digest_of(modules):
        log.warning(
            "The browser client's modules have changed since they were bundled, so they are served one by one, "
            "which is slow on a phone. Run scripts/generate.py to bundle them again."
        )
        return modules, [], []
    scripts = dict.fromkeys(about["for_console"], f'export * from "{_CONSOLE}";'.encode())
    scripts |= {f"/js/{path.name}": path.read_bytes() for path in BUNDLE.glob("*.js")}
    return scripts, about["on_demand"], about["for_console"]


def _tag(code: str) -> str:
    return code.replace("_", "-")


def _in_each_language(translations: Mapping[str, Path], on_demand: frozenset[str], manifest: bytes) -> dict[str, bytes]:
    files = {}
    for code, path in translations.items():
        first, rest = catalogue_for_browser(path, on_demand)
        tag, app = _tag(code), json.loads(manifest)
        app |= {"lang": tag, "description": json.loads(first)["words"].get(app["description"], app["description"])}
        files[f"/words/{tag}.json"], files[f"/words/{tag}.rest.json"] = first, rest
        files[f"/words/{tag}.webmanifest"] = json.dumps(app).encode()
    return files


def _with_languages(page: bytes, tags: list[str]) -> bytes:
    """The page is told which language to give for each that a browser may wish for."""
    offered = {wish: tag for wish, tag in STAND_INS.items() if tag in tags} | {tag.lower(): tag for tag in tags}
    return page.replace(b"{{languages}}", " ".join(map("=".join, offered.items())).encode())
