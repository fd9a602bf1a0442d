"""Joins the browser's modules that every visit needs into one file, for a phone pays two round trips for each file.

The sources need no build step, and run as they are. This reads only the forms that they are written in, at the start
of a line: `import { a, b } from "./x.js";`, `export const`, `export class`, `export function` and `const a = await`.
Modules that are reached only by `import()` stay files of their own, and take what they share from the joined one.
Comments and indentation are dropped, so no string may span lines.
"""

import json
import re
from collections.abc import Mapping
from posixpath import dirname, join, normpath
from typing import Final, NamedTuple

_IMPORT: Final = re.compile(r'^import \{([^}]*)\} from "([^"]+)";\n', re.MULTILINE)
_LATER_IMPORT: Final = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT: Final = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_UNREAD: Final = re.compile(r"^(?:import|export)\b(?!\().*", re.MULTILINE)
_AWAIT: Final = re.compile(r"^(?:export )?const \w+ = await ", re.MULTILINE)
_INDENT: Final = re.compile(r"^ +", re.MULTILINE)
_COMMENT: Final = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


class Linked(NamedTuple):
    scripts: dict[str, str]
    """The joined file, at the entry's address, and the modules that are not in it."""
    stand_ins: dict[str, str]
    """At the address of each joined module, one that exports the same things, for the console and for tests."""


def link(sources: Mapping[str, str], entry: str, before_import: tuple[str, str] | None = None) -> Linked:
    """What to serve at each module's address. Raises ValueError if a module is written in another form.

    `before_import` names a joined module and an async function of it, which each `import()` in the joined file awaits.
    """
    modules = {url: _Module(url, source) for url, source in sources.items()}
    joined: dict[str, str] = {}
    begun: set[str] = set()
    # In a cycle, a module gets its imports once the module that has them has run.
    waiting: dict[str, list[str]] = {}

    def add(module: _Module) -> None:
        begun.add(module.url)
        for url, _ in module.imports:
            if url not in begun:
                add(modules[url])
        head = ""
        for url, names in module.imports:
            if url in joined:
                head += f"const {{{names}}} = {_exports_of(url)};\n"
            else:
                late = f"$late{sum(map(len, waiting.values()))}"
                waiting.setdefault(url, []).append(late)
                local = ",".join(name.rpartition(":")[2] for name in names.split(","))
                head += f"let {local};\n{late} = (it) => ({{{names}}} = it);\n"
        opening = "await (async " if module.awaits else "("
        joined[module.url] = (
            f"{_exports_of(module.url)} = {opening}() => {{\n{head}{_EXPORT.sub('', module.body)}"
            f"return {{{module.exports}}};\n}})();\n"
            + "".join(f"{late}({_exports_of(module.url)});\n" for late in waiting.get(module.url, ()))
        )

    add(modules[entry])
    shared = f'import {{ $modules }} from "{entry}";\n'
    linked = Linked({}, {})
    for url, module in modules.items():
        if url in joined:
            linked.stand_ins[url] = f"{shared}export const {{{module.exports}}} = {_exports_of(url)};\n"
        else:
            imports = (
                f"const {{{names}}} = {_exports_of(other)};\n"
                if other in joined
                else f'import {{{names.replace(":", " as ")}}} from "{other}";\n'
                for other, names in module.imports
            )
            linked.scripts[url] = shared + "".join(imports) + module.body
    declared = "".join(f"let {late};\n" for lates in waiting.values() for late in lates)
    del linked.stand_ins[entry]
    script = "".join(joined.values())
    if before_import:
        url, function = before_import
        script = re.sub(r'\bimport\("/[^"]+"\)', rf"{_exports_of(url)}.{function}().then(() => \g<0>)", script)
    linked.scripts[entry] = f"export const $modules = {{}};\n{declared}{script}"
    return linked


def compact(source: str) -> str:
    return _INDENT.sub("", _COMMENT.sub("", source.replace("\r\n", "\n")))


class _Module:
    def __init__(self, url: str, source: str) -> None:
        def address(relative: str) -> str:
            return normpath(join(dirname(url), relative))

        source = _COMMENT.sub("", source.replace("\r\n", "\n"))
        self.url = url
        self.awaits = bool(_AWAIT.search(source))
        self.imports = [
            (address(path), ",".join(name.strip().replace(" as ", ":") for name in names.split(",") if name.strip()))
            for names, path in _IMPORT.findall(source)
        ]
        self.exports = ",".join(_EXPORT.findall(source))
        self.body = _LATER_IMPORT.sub(lambda found: f'import("{address(found[1])}")', _IMPORT.sub("", source))
        if unread := _UNREAD.search(_EXPORT.sub("", self.body)):
            raise ValueError(f"{url} has a form of import or export that cannot be joined: {unread[0]}")
        self.body = _INDENT.sub("", self.body)


def _exports_of(url: str) -> str:
    return f"$modules[{json.dumps(url)}]"
