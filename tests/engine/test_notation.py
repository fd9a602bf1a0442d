import pytest

from kabal_engine import BadFile, MalformedMove, Position, parse_move, play_back, read_move, read_record
from kabal_engine.record import decode_text
from tests.support.wins import RECORDS

CLEAN = "game: eight-off\ndeal: 1\nTC-c 7D-c\n7S-c\n"


@pytest.mark.parametrize("text", ["7H-3", "TD-f", "AS-c", "KC-c5", "deal", "undo", "restart"])
def test_the_wire_forms_read_and_write_alike(text):
    assert str(parse_move(text)) == text


@pytest.mark.parametrize("text", ["7h-3", "10D-f", "7H 3", "7H-0", "7H-03", "7H-F", "7H-3\n", "7H-٣", "DEAL", ""])
def test_the_wire_takes_nothing_else(text):
    with pytest.raises(MalformedMove):
        parse_move(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7h 3", "7H-3"),
        ("10d-F", "TD-f"),
        ("q♠ C5", "QS-c5"),
        ("a♥\ufe0f–f", "AH-f"),
        (" Deal ", "deal"),
        ("tc c", "TC-c"),
    ],
)
def test_people_may_type_loosely(typed, meant):
    assert str(read_move(typed)) == meant


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        *(CLEAN.encode(it) for it in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *(CLEAN.replace(": 1", f": {it}").encode() for it in ("#1", "# 1 # the first", "ms1", "1 #2 is next", "#1#")),
        f"```\n{CLEAN}```".encode(),
        f"Note: my best game\n```text\n{CLEAN}```\nDeal with that!".encode(),
        f"```{CLEAN.strip()}```".encode(),
        CLEAN.join(["~~~\n", ""]).replace("7S-c", "~~~\n7S-c").encode(),
        CLEAN.lower().encode(),
        CLEAN.upper().encode(),
        CLEAN.replace("TC", "10♣").encode(),
        CLEAN.replace("-c ", "-c, ").replace("-c\n", "-c,\n").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        f"# Åse: a win\n\n{CLEAN.replace('eight-off', 'Åtterkabal # her name for it')}\n\n".encode("cp1252"),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert str(read_record(decode_text(saved))) == "game: eight-off\ndeal: 1\nTC-c 7D-c 7S-c\n"


@pytest.mark.parametrize("text", ["", "7D→3 ", "10♣ c", "å"])
def test_a_short_text_in_utf_8_is_never_taken_for_a_code_page(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deal: 1", "needs a line such as 'game"),
        ("game: easthaven\ndeal", "needs a line such as 'deal"),
        ("game: spider", "Line 1: There is no game called 'spider'"),
        ("game: easthaven\ndeal: 1.5", "Line 2: '1.5' is not a deal number"),
        ("game: easthaven\nseed: 12", "Line 2: A seed is 64"),
        (f"{CLEAN}deal: 2", "Line 5: The deal is given twice"),
        (f"{CLEAN}7X-1", "Line 5: '7x-1' is not a move"),
        ("Freecells: 2H - QD - 3D - AS -\nJD KD 2S", "This is a board.*'game: eight-off'"),
        (": JD KD 2S 4C 3S 6D\n", "This is a board"),
        (f"dael: 1\n{CLEAN}", "Line 1: 'dael' is not a heading"),
    ],
)
def test_a_bad_record_is_told_its_fault(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_record(text)


@pytest.mark.parametrize("record", RECORDS)
def test_the_known_wins_win_and_survive_being_written(record):
    assert play_back(Position.start(record.game, record.deal), record.moves).last.table.won
    assert read_record(str(record)) == record
