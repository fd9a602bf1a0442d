"""Finds every sentence that a player may read."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple, get_args

from babel.messages import Catalog

from kabal_engine import GAMES, Undo
from kabal_engine.card import SUIT_NAMES
from kabal_engine.grade import Grade
from kabal_language import HAS_A_KEY
from kabal_protocol.parts import Kind, Outcome
from kabal_protocol.tournaments.parts import Door, EntryStatus, Format, State, TournamentSettings

ROOT: Final = Path(__file__).parents[2]
_LITERAL: Final = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TEXT: Final = rf"(?:{_LITERAL})(?:\s*\+\s*(?:{_LITERAL}))*"
# Babel's own reader of JavaScript loses its way in nested template strings, and says nothing.
_CALL: Final = re.compile(rf"(?<![\w$])(?<!\w\.)(t[ncx]?)\(\s*({_TEXT})(?:\s*,\s*({_TEXT}))?")
_NOT_LITERAL: Final = re.compile(r"""(?<![\w$.])t[ncx]?\(\s*(?:`|f"|[^,()"`?]*\?\s*["`]|"[^"]*"\s+if\b).*""")
_IN_PAGE: Final = re.compile(r'data-words[^>]*>([^<]+)<|(?:aria-label|name="description" content)="([^"]+)"')
_ENTRY: Final = re.compile(rf'^  "?([\w.]+)"?:\s+({_LITERAL}),$', re.MULTILINE)
_OTHER_VALUES: Final = "lost struck unwinnable unknown winnable any yes no live closed void organiser member"
_BROWSERS_REFUSALS: Final = "clients/kabal_web/static/js/refusals.js"


class Found(NamedTuple):
    file: str
    english: str | tuple[str, str]
    context: str | None = None
    note: str | None = None


def template() -> Catalog:
    catalogue, sources = Catalog(), _sources()
    readers = {".py": _in_python, ".js": _in_javascript, ".html": _in_page}
    in_calls = [it for file, source in sources.items() for it in readers[Path(file).suffix](file, source)]
    for it in (*in_calls, *keyed(), *_values()):
        catalogue.add(it.english, context=it.context, auto_comments=[it.note] if it.note else [])
        entry = catalogue.get(it.english, it.context)
        assert entry is not None
        entry.locations = sorted({*entry.locations, (it.file, None)})  # type: ignore[arg-type]  # None: no line number
        entry.flags = {"python-brace-format"} if "{" in str(entry.id) else set()
    return catalogue


def not_literal() -> list[str]:
    """The calls whose sentence is put together or chosen in the call, so that it cannot be found."""
    return [f"{file}: {call}" for file, source in _sources().items() for call in _NOT_LITERAL.findall(source)]


def _sources() -> dict[str, str]:
    paths = sorted(path for folder in ("clients", "protocol", "server") for path in (ROOT / folder).rglob("*.*"))
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for path in paths
        if path.suffix in (".py", ".js", ".html") and path.parent.name != "bundle"
    }


def _of_call(file: str, name: str, texts: list[str]) -> Iterator[Found]:
    if name == "tn" and len(texts) > 1:
        yield Found(file, (texts[0], texts[1]))
    elif name == "tc" and len(texts) > 1:
        yield Found(file, texts[1], context=texts[0])
    elif name in ("t", "tx") and texts:
        yield Found(file, texts[0])


def _in_javascript(file: str, source: str) -> Iterator[Found]:
    for name, *arguments in _CALL.findall(source):
        texts = ["".join(map(_unquoted, re.findall(_LITERAL, it))) for it in arguments if it]
        yield from _of_call(file, name, texts)


def _unquoted(literal: str) -> str:
    return str(json.loads(literal) if literal[0] == '"' else ast.literal_eval(literal))


def _in_page(file: str, source: str) -> Iterator[Found]:
    return (Found(file, text or label) for text, label in _IN_PAGE.findall(source))


def _in_python(file: str, source: str) -> Iterator[Found]:
    if not re.search(r"\b(t[nc]?|headings)\(", source):
        return
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id="t" | "tn" | "tc" as name), args=arguments):
                sentences = arguments[: 2 if name in ("tn", "tc") else 1]
                yield from _of_call(file, name, [str(it.value) for it in sentences if isinstance(it, ast.Constant)])
            case ast.Call(func=ast.Name(id="headings"), args=arguments):
                yield from (Found(file, it, "column") for it in map(ast.literal_eval, arguments) if it not in ("", "#"))


def keyed() -> Iterator[Found]:
    """The entries of every `sentences.py`, and the browser's own refusals. The context of each is its key."""
    for file, source in _sources().items():
        if file == _BROWSERS_REFUSALS:
            yield from (Found(file, _unquoted(english), key, HAS_A_KEY) for key, english in _ENTRY.findall(source))
        elif file.endswith("/sentences.py"):
            for table in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Dict)):
                for key, english in zip(table.keys, table.values, strict=True):
                    assert key is not None
                    yield Found(file, ast.literal_eval(english), ast.literal_eval(key), HAS_A_KEY)


def _values() -> Iterator[Found]:
    """The games' titles, the protocol's fixed words, and the English words that fill the server's sentences."""
    yield from (Found("protocol/kabal_engine/game.py", game.title) for game in GAMES.values())
    kinds = (Kind, Outcome, Grade, Undo, Format, State, Door, EntryStatus)
    fixed = {*GAMES, *_OTHER_VALUES.split(), *(value for kind in kinds for value in get_args(kind))}
    yield from (Found("clients/kabal_cli/text/words.py", it, "value") for it in sorted(fixed - {"ghost", "entered"}))
    settings = [name.removesuffix("_ms").replace("_", " ") for name in TournamentSettings.model_fields]
    words = {"suit": SUIT_NAMES, "kind": get_args(Kind), "changed": [*settings, "name"]}
    for name, values in words.items():
        note = f"It fills {{{name}}} in the server's sentences."
        yield from (Found("protocol/kabal_protocol/sentences.py", value, name, note) for value in values)
