"""Lists of words to bar, as hosts really keep them."""

import pytest

from kabal_cli.storage.word_lists import read_word_list
from kabal_engine import Refusal
from kabal_server.accounts.name_policy import read_barred_word


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "words.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_word_list(path, read_barred_word)

    return read


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("frog\r\n\r\n# Reptiles\r\ntree frog\r\n*newt*\r\n\x1a", ["frog", "tree frog", "*newt*"]),
        ("frog, toad, newt", ["frog", "toad", "newt"]),
        ("frog; toad; newt;\nasp; boa", ["frog", "toad", "newt", "asp", "boa"]),
        ("青蛙，蛇、龟", ["青蛙", "蛇", "龟"]),
        ("88, 1488", ["88", "1488"]),
        ('["cobra","mamba"]', ["cobra", "mamba"]),
        ('```json\n{"words": [\n  "cobra"\n]}\n```', ["cobra"]),
        ("adder # asked for\nf#ck\nasp // too", ["adder", "f#ck", "asp"]),
        ("Words to bar:\n1. gecko\n2) skink\n3.boa\n88", ["gecko", "skink", "boa", "88"]),
        ("* rat\n- mouse\n• *vole\n*mole", ["rat", "mouse", "*vole", "*mole"]),
        ("word,count\nviper,2", ["viper"]),
        ("word,count\nviper,2\nTotal,2", ["viper"]),
        pytest.param(", ".join(["frog"] * 30_000), ["frog"] * 30_000, id="a long line"),
        ("Word\nviper", ["viper"]),
        ("animal,times\nviper,2", ["viper"]),
        ("1\tviper\n2\tasp", ["viper", "asp"]),
        ('sep=;\nClass 5\n;\nWhy;Word\n"rude, very";viper\n;asp', ["viper", "asp"]),
        ("| word | why |\n|---|---|\n| viper | rude |", ["viper"]),
        ("жаба\nblåbær".encode("utf-8-sig"), ["жаба", "blåbær"]),
        ("жаба\nblåbær".encode("utf-16"), ["жаба", "blåbær"]),
        ("frog".encode("utf-16-le"), ["frog"]),
    ],
)
def test_the_words_are_found(read, content, words):
    assert read(content) == words


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("жаба".encode("cp1251"), "Save it as UTF-8"),
        ("blåbær\n".encode("cp1252"), "Save it as UTF-8"),
        (b"frog\ntoad\0\1newt", "Save it as UTF-8"),
        ('[{"word": "cobra"}]', "one list of strings"),
        ("frog, 88\ntoad, newt", "Line 1: It is not clear which of these"),
        ('["cobra",]', "not valid JSON"),
        ("frog toad newt", "Put one on each line"),
        pytest.param("x" * 200_000, "Put one on each line", id="a long word"),
        ("viper,2", "Line 1: It is not clear which of these"),
        ("# Ours\nanimal,why\nviper,rude", "Line 2: It is not clear which of these"),
        ("frog\nadder (asked for)", "Line 2: It is not clear which part"),
        ("**rat**", "Line 1: It is not clear which part"),
        ("1 otter\n2 stoat", "Line 1: It is not clear which part"),
        ("frog\nto*ad", "Line 2: .* cannot be barred"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(read, content, says):
    with pytest.raises(Refusal, match=says):
        read(content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "film.mp4").open("wb") as file:
        file.truncate(3 * 2**30)
    with pytest.raises(Refusal, match="far too large"):
        read_word_list(path, read_barred_word)
