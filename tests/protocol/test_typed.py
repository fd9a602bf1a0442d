"""Numbers, codes and games' names as people give them, read alike by Python and by the browser."""

import json
import subprocess
from pathlib import Path

import pytest

import kabal_web
from kabal_engine import GAMES, Refusal, find_game
from kabal_engine.deal import read_number
from kabal_protocol.codes import read_code, server_in
from kabal_protocol.listings import GameInfo
from tests.support.optional import program

LINK = "http://127.0.0.1:8765/#/room/K7QF2M"
CASES = {
    "number": {
        617: ["617", "ms617", "MS 617", "ms-617", "#617", " # 617 ", "deal 617", "Game #617", "No. 617", "0617"],
        7: ['"7".', "+7", "７", "٧", "۷", "\u200e7\n", "`7`"],
        1000: ["1,000", "1 000", "1\u202f000", "1_000", "1'000", "ms1,000"],
        2147483647: ["2,147,483,647"],
        "bad_deal.out_of_range": ["0", "-1", "−1", "2147483648", "ms0"],
        "bad_deal.not_a_number": [
            "",
            "abc",
            "1.5",
            "1.000",
            ".5",
            "1,00",
            "1,2",
            "1 2",
            "1e3",
            "0x10",
            "1²",
            "9" * 5000,
        ],
    },
    "code": {
        "K7QF2M": [
            *("k7qf2m", '"K7QF2M".', "“K7QF2M”", "`K7QF2M`", "K7Q F2M", "k7q–f2m\n", "Ｋ７ＱＦ２Ｍ"),
            *("Room K7QF2M", "room code: K7QF2M!", "#K7QF2M", "\u200bK7QF2M\ufeff", "/#/watch/k7qf2m"),
            *(LINK, f"<{LINK}>", f"{LINK}/", f"{LINK}?from=chat", f"Join me: {LINK}. Soon!", f"[race]({LINK})"),
            *(LINK.replace("#", "%23"), "kabal race --join K7QF2M --server http://club:8765", "kabal watch K7QF2M"),
        ],
        "4XK7QF2M": ["https://example.org/#/challenge/4XK7QF2M", "kabal challenge --join 4XK7QF2M"],
        "AB23CD45": ["ab23-cd45.", "kabal account link AB23-CD45"],
        "100%": ["100%"],
    },
    "game": {
        "easthaven": ["Easthaven", "EAST HAVEN", "easthaven."],
        "eight-off": ["Eight Off", "eight_off", "Åtterkabal", "atterkabal"],
        "eight-off-easy": ["Eight-Off-Easy"],
        "unknown_game": ["klondike", ""],
    },
}
FLAT = [(kind, text, meant) for kind, cases in CASES.items() for meant, texts in cases.items() for text in texts]
IN_NODE = """
const { findGame, readCode, readDealNumber } = await import(process.argv[1]);
const { cases, games } = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const readers = { number: readDealNumber, code: readCode, game: (text) => findGame(text, games).id };
console.log(JSON.stringify(cases.map(([kind, text]) => {
  try { return readers[kind](text); } catch (refusal) { return kind === "game" ? refusal.code : refusal.key; }
})));
"""


def read(kind, text):
    try:
        return {"number": read_number, "code": read_code, "game": lambda name: find_game(name).id}[kind](text)
    except Refusal as refusal:
        return refusal.key


def test_python_reads_what_was_meant():
    assert [(kind, text, read(kind, text)) for kind, text, _ in FLAT] == FLAT


def test_the_browser_reads_what_was_meant():
    module = (Path(kabal_web.__file__).parent / "static/js/game/typed.js").as_uri()
    given = json.dumps({"cases": FLAT, "games": [GameInfo.of(game).model_dump() for game in GAMES.values()]})
    command = [program("node"), "--input-type=module", "-e", IN_NODE, module]
    answers = json.loads(subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True).stdout)
    assert [(kind, text, answer) for (kind, text, _), answer in zip(FLAT, answers, strict=True)] == FLAT


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (f"<{LINK}>.", "http://127.0.0.1:8765"),
        ("kabal race --join K7QF2M --server club:81", "club:81"),
        ("K7QF2M", None),
    ],
)
def test_a_link_names_its_server(typed, server):
    assert server_in(typed) == server
