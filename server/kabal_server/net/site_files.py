"""Makes the files that are served from the browser client's sources."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final

from kabal_language import STAND_INS

from .scripts import compact, link
from .site_words import catalogue_for_browser

_PAGE: Final = "/index.html"
_ENTRY: Final = "/js/main.js"
_WORKER: Final = "/service-worker.js"
_INLINED: Final = ("/choose-language.js", "/ask-early.js")
_MANIFEST: Final = "/manifest.webmanifest"
_STYLES: Final = "/css/all.css"
_STYLESHEET: Final = re.compile(rb' *<link rel="stylesheet" href="([^"]+)">\r?\n')


def prepare(sources: Mapping[str, bytes], translations: Mapping[str, Path]) -> dict[str, bytes]:
    """A first visit then takes one script and one stylesheet, and the page can tell when it is out of date."""
    files = dict(sources)
    if _PAGE not in files:
        return files
    modules = {url: source.decode() for url, source in sources.items() if url.startswith("/js/")}
    linked = link(modules, _ENTRY, before_import=("/js/ui/language.js", "fetchRest"))
    files |= {url: script.encode() for url, script in (linked.stand_ins | linked.scripts).items()}

    sheets = [url.decode() for url in _STYLESHEET.findall(files[_PAGE])]
    files[_STYLES] = b"".join(sources[url] for url in sheets)
    before, *_, after = _STYLESHEET.split(files[_PAGE])
    files[_PAGE] = before + f'    <link rel="stylesheet" href="{_STYLES}">\n'.encode() + after

    words = _in_each_language(translations, frozenset(linked.scripts.keys() - {_ENTRY}), files[_MANIFEST])
    files |= words
    files[_PAGE] = _with_languages(files[_PAGE], [_tag(code) for code in translations])
    for url in _INLINED:
        script = f"<script>{compact(files.pop(url).decode())}"
        files[_PAGE] = files[_PAGE].replace(f'<script src="{url}">'.encode(), script.encode())

    version = sha256(b"".join(url.encode() + content for url, content in sorted(files.items()))).hexdigest()[:20]
    for url in (_PAGE, _WORKER):
        files[url] = files[url].replace(b"{{version}}", version.encode())
    unneeded = {*linked.stand_ins, *sheets, *words, _WORKER}
    needed = sorted(url.removesuffix("index.html") for url in files.keys() - unneeded)
    return files | {"/version.json": json.dumps({"version": version, "files": needed}).encode()}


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
