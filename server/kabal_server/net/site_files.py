"""Makes the files that are served from the browser client's sources."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Final

from kabal_language import STAND_INS

from .scripts import compact, link

_PAGE: Final = "/index.html"
_ENTRY: Final = "/js/main.js"
_WORKER: Final = "/service-worker.js"
_CHOOSER: Final = "/choose-language.js"
_STYLES: Final = "/css/all.css"
_STYLESHEET: Final = re.compile(rb' *<link rel="stylesheet" href="([^"]+)">\r?\n')


def prepare(sources: Mapping[str, bytes], catalogues: Mapping[str, bytes]) -> dict[str, bytes]:
    """A first visit then takes one script and one stylesheet, and the page can tell when it is out of date."""
    files = dict(sources)
    if _PAGE not in files:
        return files
    linked = link({url: source.decode() for url, source in sources.items() if url.startswith("/js/")}, _ENTRY)
    files |= {url: script.encode() for url, script in (linked.stand_ins | linked.scripts).items()}

    sheets = [url.decode() for url in _STYLESHEET.findall(files[_PAGE])]
    files[_STYLES] = b"".join(sources[url] for url in sheets)
    before, *_, after = _STYLESHEET.split(files[_PAGE])
    files[_PAGE] = before + f'    <link rel="stylesheet" href="{_STYLES}">\n'.encode() + after

    tags = {code: code.replace("_", "-") for code in catalogues}
    words = {f"/words/{tags[code]}.json": catalogue for code, catalogue in catalogues.items()}
    files |= words
    offered = {wish: code for wish, code in STAND_INS.items() if code in tags} | {
        it.lower(): it for it in tags.values()
    }
    chooser = compact(files.pop(_CHOOSER).decode())
    files[_PAGE] = files[_PAGE].replace(f'<script src="{_CHOOSER}">'.encode(), f"<script>{chooser}".encode())
    files[_PAGE] = files[_PAGE].replace(b"{{languages}}", " ".join(map("=".join, offered.items())).encode())

    version = sha256(b"".join(url.encode() + content for url, content in sorted(files.items()))).hexdigest()[:20]
    for url in (_PAGE, _WORKER):
        files[url] = files[url].replace(b"{{version}}", version.encode())
    unneeded = {*linked.stand_ins, *sheets, *words, _WORKER}
    needed = sorted(url.removesuffix("index.html") for url in files.keys() - unneeded)
    return files | {"/version.json": json.dumps({"version": version, "files": needed}).encode()}
