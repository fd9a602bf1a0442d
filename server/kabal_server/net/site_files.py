"""Makes the files that are served from the browser client's sources."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Final

from .scripts import link

_PAGE: Final = "/index.html"
_ENTRY: Final = "/js/main.js"
_WORKER: Final = "/service-worker.js"
_STYLES: Final = "/css/all.css"
_STYLESHEET: Final = re.compile(rb' *<link rel="stylesheet" href="([^"]+)">\r?\n')


def prepare(sources: Mapping[str, bytes]) -> dict[str, bytes]:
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

    version = sha256(b"".join(url.encode() + content for url, content in sorted(files.items()))).hexdigest()[:20]
    for url in (_PAGE, _WORKER):
        files[url] = files[url].replace(b"{{version}}", version.encode())
    needed = sorted(url.removesuffix("index.html") for url in files.keys() - {*linked.stand_ins, *sheets, _WORKER})
    return files | {"/version.json": json.dumps({"version": version, "files": needed}).encode()}
